//! `harness grade`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use harness_base::disk;
use harness_base::text::visible_name;
use harness_engine::build::{Builder, go_cache};
use harness_engine::run::{self, JudgeOptions};
use harness_exec::can_isolate;
use harness_load::{Entrants, Selection};
use harness_model::{
    EntrantResult, Event, Grade, GradeReport, GradedProblem, GroupId, LoadedProblem, Points,
    Remark, RemarkKind, Report, SolutionResult, Verdict,
};
use harness_report::{Console, Format};

use super::{Context, Exit, publish};
use crate::commands::open_cache;

/// What a problem with no subtasks is worth.
const WHOLE_PROBLEM: Points = Points(100.0);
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
    let judging = JudgeOptions { is_for_entrants: true, ..JudgeOptions::default() };
    let mut follow = |event: Event<'_>| context.console.show_progress(&event);
    let judged = run::run(to_judge, &root, &builder, &pool, judging, &mut follow).report;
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

/// Fills in the grades of the sources that were judged.
fn tabulate(
    problems: &[LoadedProblem],
    judged: &Report,
    mut entrants: Vec<EntrantResult>,
) -> (Vec<GradedProblem>, Vec<EntrantResult>) {
    let mut columns = Vec::new();
    for (index, loaded @ LoadedProblem { problem, .. }) in problems.iter().enumerate() {
        let parts = judged.problems.iter().filter(|part| part.name == problem.name);
        let results: HashMap<&String, &SolutionResult> =
            parts.flat_map(|part| &part.solutions).map(|it| (&it.name, it)).collect();
        let scoring = problem.groups[GroupId::TOP].scoring.as_ref();
        for entrant in &mut entrants {
            if let Some(result) = results.get(&entrant.name) {
                fill_in(&mut entrant.results[index], result, scoring.is_some());
            }
        }
        let seen = || {
            results
                .values()
                .filter_map(|result| result.max_score)
                .reduce(|a, b| if a < b { b } else { a })
        };
        let max_score = scoring.map_or(Some(WHOLE_PROBLEM), |scoring| scoring.most.or_else(seen));
        columns.push(GradedProblem {
            name: problem.name.clone(),
            max_score,
            error: loaded.fault(),
        });
    }
    for entrant in &mut entrants {
        entrant.total =
            entrant.results.iter().filter_map(|grade| grade.score).sum::<Points>().rounded();
    }
    (columns, entrants)
}

fn fill_in(grade: &mut Grade, result: &SolutionResult, is_scored: bool) {
    let verdict = if result.has_judge_error() { Verdict::Je } else { result.verdict };
    let all_or_nothing = if verdict == Verdict::Ac { WHOLE_PROBLEM } else { Points(0.0) };
    let failure =
        result.cases.iter().find(|case| case.verdict == verdict && verdict != Verdict::Ac);
    let of_case = failure
        .map(|case| format!("case {}: {}", case.name, case.message.as_deref().unwrap_or_default()));
    grade.verdict = Some(verdict);
    grade.score = if is_scored { result.score } else { Some(all_or_nothing) }
        .filter(|_| verdict != Verdict::Je);
    (grade.groups, grade.message) = (result.groups.clone(), result.message.clone().or(of_case));
}
