//! `harness submit`: judges and bundles a solution, and hands it to the user's `submit-command`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::text::{display_path, read_small_file, visible_message};
use harness_engine::build::Placeholders;
use harness_exec::{ToolEnding, run_tool};
use harness_load::import::sibling_at_link;
use harness_load::{Selection, SolutionChoice};
use harness_model::{Case, Data, Missing, Problem};

use super::submission::{BundleCheck, Submission};
use super::{Context, Exit};

/// Submits a solution, if both its source and its bundle pass every case.
pub fn submit(context: &mut Context, selection: &Selection) -> Result<Exit> {
    let submission = Submission::load(context, selection)?;
    let root = &submission.single.root;
    let template = root.config.submit_command.as_ref().context(
        "set the command in harness.toml, such as `submit-command = \"oj submit {url} {file}\"`",
    )?;
    let url = url_for(template, submission.single.problem())?;
    check_that_it_is_meant_to_pass(&submission, selection)?;
    check_that_it_can_be_judged(&submission)?;
    check_that_some_answer_is_sure(&submission)?;
    check_that_some_answer_has_text(&submission)?;

    let Ok(proved) = submission.proved_bundle(context, BundleCheck::Judge)? else {
        context.console.inform("nothing was submitted");
        return Ok(Exit::Failure);
    };

    let file = proved.folder.path().join(&proved.bundle.file_name);
    let placeholders = Placeholders::default().with("file", file).with("url", url);
    context.cancel.check()?;
    announce(context, &submission, template);
    run_submit_command(context, placeholders.fill(template), &root.folder)
}

/// Says which source is being sent, for which problem, and where to.
fn announce(context: &Context, submission: &Submission, template: &[String]) {
    let problem = submission.single.problem();
    let source = match submission.solution.source.path() {
        Some(path) => display_path(path),
        None => submission.solution.name.clone(),
    };
    let mut line = format!("submitting {source} for {}", problem.name);
    if let Some(title) = &problem.title {
        line += &format!(" ({title})");
    }
    if let Some(url) = link_of(problem) {
        line += &format!(" at {url}");
    }
    context.console.print_to_stderr(&format!("{}\n", visible_message(&line)));
    if !has_placeholder(template, "{file}") {
        let warning = "`submit-command` has no `{file}`, so it is not given the bundle that passed";
        context.console.warn(warning);
    }
}

fn has_placeholder(template: &[String], placeholder: &str) -> bool {
    template.iter().any(|word| word.contains(placeholder))
}

/// The problem's link, unless it is blank, or starts with a dash and so would be read as a flag.
fn link_of(problem: &Problem) -> Option<&str> {
    let url = problem.url.as_deref()?.trim();
    if url.is_empty() || url.starts_with('-') { None } else { Some(url) }
}

/// The value of `{url}` in the command's template. Fails if the template needs a link and the problem
/// has none, or if the link is plainly another problem's.
fn url_for<'a>(template: &[String], problem: &'a Problem) -> Result<&'a str> {
    if let Some(url) = link_of(problem) {
        if let Some(sibling) = sibling_at_link(&problem.name, url) {
            bail!(
                "nothing was submitted, as {} has the link of {sibling}; mend `url` in its {}",
                problem.name,
                problem.settings_file()
            );
        }
        return Ok(url);
    }
    ensure!(
        !has_placeholder(template, "{url}"),
        "{} has no link for `{{url}}`; set `url` in its {}",
        problem.name,
        problem.settings_file()
    );
    Ok("")
}

/// Fails if the solution is known to be wrong, unless `--solution` names it. That it passes the cases
/// here shows only that they are too weak.
fn check_that_it_is_meant_to_pass(submission: &Submission, selection: &Selection) -> Result<()> {
    let solution = &submission.solution;
    let is_named = !matches!(selection.solution, SolutionChoice::All);
    ensure!(
        is_named || solution.expected.allows_passing(),
        "nothing was submitted, as {} is expected to fail; if you mean it, name it with --solution",
        solution.name
    );
    Ok(())
}

/// Fails unless the problem is complete. Unlike `bundle`, `submit` does not pass over a case that has
/// no answer.
fn check_that_it_can_be_judged(submission: &Submission) -> Result<()> {
    let first_missing = submission.single.missing.first().map(Missing::to_string);
    if let Some(why) = submission.why_it_cannot_be_judged().or(first_missing) {
        bail!(
            "nothing was submitted, as {} cannot be judged: {why}\n`bundle` gives the source to send by hand",
            submission.single.problem().name
        );
    }
    Ok(())
}

/// Fails if every answer is blank, as one is that the user has yet to fill in.
fn check_that_some_answer_has_text(submission: &Submission) -> Result<()> {
    let selected = &submission.single.selected;
    let has_blank_answer = |case: &Case| {
        let file = case.answer.as_ref().and_then(Data::file);
        file.is_some_and(|file| read_small_file(file).is_ok_and(|text| text.trim().is_empty()))
    };
    ensure!(
        !selected.problem.only_compares() || !selected.cases.iter().all(has_blank_answer),
        "nothing was submitted, as every answer is empty; fill in the judge's sample, or use `bundle` \
         and send the source by hand"
    );
    Ok(())
}

/// Fails if every answer may be what the solution wrote itself, as `output.txt` may.
fn check_that_some_answer_is_sure(submission: &Submission) -> Result<()> {
    let selected = &submission.single.selected;
    if selected.cases.iter().any(|case| !case.answer_may_be_output) {
        return Ok(());
    }
    let first_answer = selected.cases.iter().find_map(|case| case.answer.as_ref());
    bail!(
        "nothing was submitted, as {} may be the program's own output, and no case has a surer \
         answer; add the judge's sample under another name, or use `bundle` and send the source by hand",
        first_answer.map(Data::origin).unwrap_or_default()
    )
}

/// Runs the user's command at the terminal, and fails if it does.
fn run_submit_command(
    context: &Context,
    mut words: Vec<OsString>,
    root_folder: &Path,
) -> Result<Exit> {
    // A bare name is looked for on `PATH`. A path, such as `tools/submit`, starts from the root.
    let mut program = words.remove(0);
    if Path::new(&program).components().count() > 1 {
        program = root_folder.join(&program).into();
    }
    let name = display_path(program.as_ref());
    // On Windows, `Command` alone would not find a batch file.
    if let Ok(found) = which::which(&program) {
        program = found.into();
    }

    let mut command = Command::new(program);
    command.args(words);
    let ending = run_tool(&mut command, &context.cancel);
    match ending.with_context(|| format!("cannot run `{name}`"))? {
        ToolEnding::Exited(status) => {
            ensure!(status.success(), "`{name}` failed, with {status}");
            Ok(Exit::Success)
        }
        ToolEnding::NotStarted => {
            context.console.inform("interrupted; nothing was submitted");
            Ok(Exit::Interrupted)
        }
        ToolEnding::Interrupted => {
            let warning = format!("`{name}` was interrupted; it may have sent the source already");
            context.console.warn(&warning);
            Ok(Exit::Interrupted)
        }
    }
}
