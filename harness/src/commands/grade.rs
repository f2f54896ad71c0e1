//! `harness grade`

use std::path::PathBuf;

use anyhow::Result;
use harness_base::disk;
use harness_base::text::visible_name;
use harness_engine::build::{Builder, go_cache};
use harness_engine::run::JudgeOptions;
use harness_engine::score::tabulate;
use harness_exec::can_isolate;
use harness_load::{Entrants, Selection};
use harness_model::{GradeReport, Remark, RemarkKind};
use harness_report::{Console, Format};

use super::judging::Judging;
use super::{Context, Exit, publish};
use crate::commands::open_cache;

const MOST_WARNINGS: usize = 20;

pub struct GradeOptions {
    pub folder: PathBuf,
    pub selection: Selection,
    pub format: Format,
    pub files: Vec<PathBuf>,
}

pub fn grade(context: &mut Context, options: &GradeOptions) -> Result<Exit> {
    let check = |file: &PathBuf| publish::check_file(file, |writer| writer.grade.is_some());
    let formats: Vec<Format> = options.files.iter().map(check).collect::<Result<_>>()?;
    let report = judge_entrants(context, options)?;
    report.errors.iter().for_each(|error| context.console.error(error));
    // CSV has no place for them.
    for Remark { kind, subject, message } in
        report.remarks().into_iter().filter(|_| options.format == Format::Csv)
    {
        let say = if kind == RemarkKind::Note { Console::warn } else { Console::error };
        say(&context.console, &format!("{}: {message}", visible_name(&subject)));
    }
    context.console.print(&options.format.grade(&report));
    // A table that was cut short must not take the place of a whole one.
    if report.interrupted {
        return Ok(Exit::Interrupted);
    }
    for (file, format) in options.files.iter().zip(formats) {
        disk::replace(file, format.grade(&report).as_bytes())?;
    }
    Ok(if report.is_complete() { Exit::Success } else { Exit::Error })
}

fn judge_entrants(context: &mut Context, options: &GradeOptions) -> Result<GradeReport> {
    let (root, pool) = (context.root()?, context.pool(&context.cancel)?);
    let (mut loaded, cache) = (harness_load::load(&root, &options.selection)?, open_cache(&root));
    let isolated = context.may_confine && can_isolate();
    if !isolated {
        let cause =
            if context.may_confine { "this system has no Landlock" } else { "of --no-sandbox" };
        context.console.warn(&format!(
            "the entrants' programs can read the cases and each other's files, because {cause}"
        ));
    }
    let hidden = [cache.folder()?, pool.scratch.path()]
        .map(ToOwned::to_owned)
        .into_iter()
        .chain(go_cache())
        .collect();
    let is_filtered = !options.selection.filters.is_empty();
    let entries = std::mem::take(&mut loaded.entries);
    let Entrants { problems, to_judge, results, warnings } = harness_load::load_entrants(
        &root,
        entries,
        &options.folder,
        is_filtered,
        isolated.then_some(hidden),
    )?;
    loaded.entries = problems;
    loaded.warnings.extend(warnings);
    context.warn_of(&loaded, MOST_WARNINGS);

    let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
    let options = JudgeOptions { is_for_entrants: true, ..JudgeOptions::default() };
    let judging = Judging { root: &root, builder: &builder, pool: &pool, options };
    let judged = judging.run(to_judge, &mut context.console, |_, _| {}).report;
    context.console.end_stage();
    if loaded.entries.is_empty() && loaded.errors.is_empty() {
        loaded.errors.push("there is no problem to grade".to_owned());
    }
    let (problems, entrants) = tabulate(&loaded.entries, &judged, results);
    Ok(GradeReport {
        problems,
        entrants,
        errors: loaded.errors,
        interrupted: judged.interrupted,
        isolated,
    })
}
