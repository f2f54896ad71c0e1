//! `harness bundle` and `harness submit`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk::{self, RealPath, TempFolder, is_empty_file};
use harness_base::text::{counted, display_path, read_small_file};
use harness_base::units::Bytes;
use harness_engine::build::{BuildError, Builder, Placeholders, Profile};
use harness_engine::prepare::Purpose;
use harness_engine::run::JudgeOptions;
use harness_exec::run_in_foreground;
use harness_load::Selection;
use harness_model::{Case, Data, Expectation, LoadedProblem, Missing, Report, Solution, Source};
use harness_report::{Format, RunNotes};
use harness_source::bundle::{self, Bundle};

use super::judging::{Judged, Judging};
use super::single::{SingleProblem, explain};
use super::{Context, Exit, clipboard};
use crate::commands::open_cache;

/// Codeforces takes no larger source, and other judges little more.
const USUAL_SIZE_LIMIT: Bytes = Bytes(64 << 10);

#[derive(Default)]
pub struct BundleOptions {
    pub wanted: Selection,
    pub output: Option<PathBuf>,
    pub copies: bool,
    /// Whether the bundle is only built, for a problem whose cases have other right answers.
    pub skips_cases: bool,
}

pub fn bundle(context: &mut Context, options: &BundleOptions) -> Result<Exit> {
    options.output.as_deref().map(check_output).transpose()?;
    let (single, solution) = SingleProblem::load_source(context, &options.wanted)?;
    let is_judged = !options.skips_cases && why_not_judged(&single).is_none();
    if is_judged && !passes(context, &single, &solution)? {
        context
            .console
            .inform("nothing was bundled; if the output is right after all, pass --no-judge");
        return Ok(Exit::Failure);
    }
    let Some((bundle, _)) = checked_bundle(context, &single, &solution, is_judged)? else {
        return Ok(Exit::Failure);
    };
    if let Some(file) = &options.output {
        disk::replace(file, bundle.text.as_bytes())?;
        context.console.inform(&format!("wrote {}", display_path(file)));
    }
    if options.copies {
        context.console.inform(&clipboard::copy(&bundle.text)?);
    }
    if options.output.is_none() && !options.copies {
        context.console.print_data(bundle.text.as_bytes());
    }
    Ok(Exit::Success)
}

pub fn submit(context: &mut Context, wanted: &Selection) -> Result<Exit> {
    let (single, solution) = SingleProblem::load_source(context, wanted)?;
    let root = &single.root;
    let problem = single.problem();
    let words = root.config.submit_command.as_ref().context(
        "set the command in harness.toml, such as `submit-command = \"oj submit {url} {file}\"`",
    )?;
    let url = problem.url.as_deref().filter(|url| !url.starts_with('-'));
    let needs_url = words.iter().any(|word| word.contains("{url}"));
    ensure!(
        url.is_some() || !needs_url,
        "{} has no link for `{{url}}`; set `url` in its problem.toml",
        problem.name
    );
    if let Some(why) = why_not_judged(&single).or(single.missing.first().map(Missing::to_string)) {
        bail!(
            "nothing was submitted, as {} cannot be judged: {why}\n`bundle` gives the source to send by hand",
            problem.name
        );
    }
    let bundled = if passes(context, &single, &solution)? {
        checked_bundle(context, &single, &solution, true)?
    } else {
        None
    };
    let Some((bundle, folder)) = bundled else {
        context.console.inform("nothing was submitted");
        return Ok(Exit::Failure);
    };

    let values = Placeholders::default()
        .with("file", folder.path().join(&bundle.file_name))
        .with("url", url.unwrap_or_default());
    let mut words: Vec<OsString> = values.fill(words);
    if Path::new(&words[0]).components().count() > 1 {
        words[0] = root.folder.join(&words[0]).into();
    }
    let name = display_path(words[0].as_ref());
    // On Windows, only this search finds a batch file.
    let program = which::which(&words[0]).map_or_else(|_| words[0].clone(), Into::into);
    let status = run_in_foreground(Command::new(program).args(&words[1..]), None)
        .with_context(|| format!("cannot run `{name}`"))?;
    ensure!(status.success(), "`{name}` failed, with {status}");
    Ok(Exit::Success)
}

/// Only an earlier bundle may be replaced.
fn check_output(file: &Path) -> Result<()> {
    let is_free = file.symlink_metadata().is_err()
        || read_small_file(file).is_ok_and(|text| text.is_empty() || bundle::is_bundle(&text));
    ensure!(
        is_free,
        "--output {}: the file is not an earlier bundle, so it is not overwritten",
        display_path(file)
    );
    disk::check_writable(file)
}

fn why_not_judged(SingleProblem { selected, missing, .. }: &SingleProblem) -> Option<String> {
    let is_blank = |data: &Data| data.file().is_some_and(is_empty_file);
    let is_from_new =
        |case: &Case| is_blank(&case.input) && case.answer.as_ref().is_some_and(is_blank);
    let has_verdict =
        selected.cases.iter().any(|case| !selected.lacks_answer(case) && !is_from_new(case));
    let lack =
        missing.iter().find(|missing| !has_verdict || !matches!(missing, Missing::Answers { .. }));
    selected
        .problem
        .skip
        .clone()
        .or(lack.map(Missing::to_string))
        .or((!has_verdict).then(|| "it has no cases".to_owned()))
}

/// Judges one source on the problem's cases. Also returns the files that it turned out to read.
fn judge(
    context: &mut Context,
    single: &SingleProblem,
    solution: &Solution,
    source: Source,
) -> Result<(Report, Vec<PathBuf>)> {
    let SingleProblem { root, pool, .. } = single;
    let folder = source.path().and_then(Path::parent).map(Path::to_owned);
    let solution =
        Solution { name: solution.name.clone(), source, expected: Expectation::default() };
    let mut selected = single.selected.with_solutions(vec![solution]);
    selected.cases.retain(|case| !single.selected.lacks_answer(case));
    let loaded = LoadedProblem::ready(selected, single.inputs.clone());

    let cache = open_cache(root);
    let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
    let judging = Judging { root, builder: &builder, pool, options: JudgeOptions::default() };
    let Judged { report, snapshots } = judging.run(vec![loaded], &mut context.console, |_, _| {});
    context.console.end_stage();
    context.cancel.check()?;
    let own = snapshots.iter().filter(|(owner, _)| Some(*owner) == folder.as_deref());
    Ok((report, own.flat_map(|(_, snapshot)| snapshot.files()).map(Path::to_owned).collect()))
}

/// Shows a report on stderr if it has a failure, and returns whether it has none.
fn explain_failure(context: &Context, report: &Report) -> Result<bool> {
    let exit = Exit::of(report);
    if exit != Exit::Success {
        let (writer, notes) = (
            Format::Human.writer(),
            RunNotes { repro: &context.repro, elapsed: None, is_verbose: false },
        );
        let rows: String =
            report.problems.iter().map(|problem| (writer.rows)(problem, 0)).collect();
        context.console.aside(&(rows + &Format::Human.run(report, &notes)));
    }
    ensure!(exit != Exit::Error, "it could not be judged");
    Ok(exit == Exit::Success)
}

/// The source itself is judged first, so that its own failure is told in terms of its own files.
fn passes(context: &mut Context, single: &SingleProblem, solution: &Solution) -> Result<bool> {
    let (report, _) = judge(context, single, solution, solution.source.clone())?;
    explain_failure(context, &report)
}

/// The bundle, and the folder in which it was built alone. `None` if the source does not compile.
fn checked_bundle(
    context: &mut Context,
    single: &SingleProblem,
    solution: &Solution,
    is_judged: bool,
) -> Result<Option<(Bundle, TempFolder)>> {
    let cannot = || format!("cannot bundle {}", solution.name);

    let temporary = std::env::temp_dir().real().and_then(|folder| TempFolder::new_in(&folder));
    let folder = temporary.context("cannot make a temporary folder")?;
    let make = |may_prune| -> Result<_> {
        let bundle =
            bundle::make(&solution.source, &single.root.folder, may_prune).with_context(cannot)?;
        Ok((bundle.write_alone(&solution.source, folder.path())?, bundle))
    };
    let built = |context: &mut Context, source: &Source| {
        let solution = Solution { source: source.clone(), ..solution.clone() };
        let built = single
            .build(context, &[&solution], Purpose::Try, Profile::Optimised)
            .solutions
            .remove(0);
        context.console.end_stage();
        built.map(drop)
    };
    let (mut source, mut bundle) = make(true)?;
    if solution.source.workspace_binary().is_some() && built(context, &source).is_err() {
        (source, bundle) = make(false)?;
    }

    let checked = if is_judged {
        let (report, read) = judge(context, single, solution, source)?;
        ensure!(
            explain_failure(context, &report)?,
            "{}: the source passes, but its bundle does not",
            cannot()
        );
        if let Some(file) = read.iter().find(|file| is_local(single, solution, file)) {
            bail!("{}: it still reads {}", cannot(), display_path(file));
        }
        format!("it passes {}", counted(report.summary().cases, "case"))
    } else {
        match built(context, &source)
            .err()
            .map(|error| (built(context, &solution.source).err(), error))
        {
            Some((Some(BuildError::CompileError(words)), _)) => {
                context
                    .console
                    .aside(&harness_report::trial::compile_error(&solution.name, &words));
                return Ok(None);
            }
            Some((_, error)) => return Err(explain("its bundle", error).context(cannot())),
            None => "it builds, and was not judged".to_owned(),
        }
    };
    let size = Bytes(bundle.text.len() as u64);
    context.console.inform(&format!("bundled {} in {size}; {checked}", solution.name));
    if size > USUAL_SIZE_LIMIT {
        context.console.warn(&format!(
            "the bundle is larger than the {USUAL_SIZE_LIMIT} that some judges take"
        ));
    }
    Ok(Some((bundle, folder)))
}

/// Whether a file that the bundle's build or run read is one that the judge will not have.
fn is_local(
    SingleProblem { root, selected, .. }: &SingleProblem,
    solution: &Solution,
    file: &Path,
) -> bool {
    let problem = &selected.problem;
    // What a checker or a grader reads cannot be told from what the solution does.
    let has_others = !problem.helpers.checkers.is_empty()
        || problem.kind.interactor().is_some()
        || !problem.helpers.graders.is_empty();
    // Tools and their packages may be installed below the root, in a hidden folder or an environment.
    let is_own = |below: &Path| {
        !below
            .iter()
            .any(|part| part.as_encoded_bytes().starts_with(b".") || part == "site-packages")
    };
    let folders = root
        .config
        .includes
        .iter()
        .chain([&root.folder])
        .map(PathBuf::as_path)
        .chain(solution.source.path().and_then(Path::parent));
    !has_others
        && folders
            .filter(|folder| folder.parent().is_some())
            .any(|folder| file.strip_prefix(folder).is_ok_and(is_own))
}
