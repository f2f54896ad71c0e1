//! `harness submit`: judges and bundles a solution, and hands it to the user's `submit-command`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::text::display_path;
use harness_engine::build::Placeholders;
use harness_exec::run_in_foreground;
use harness_load::Selection;
use harness_model::{Missing, Problem};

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
    check_that_it_can_be_judged(&submission)?;

    let checked = if submission.source_passes(context)? {
        submission.checked_bundle(context, BundleCheck::Judge)?
    } else {
        None
    };
    let Some(checked) = checked else {
        context.console.inform("nothing was submitted");
        return Ok(Exit::Failure);
    };

    let file = checked.folder.path().join(&checked.bundle.file_name);
    let placeholders = Placeholders::default().with("file", file).with("url", url);
    run_submit_command(placeholders.fill(template), &root.folder)?;
    Ok(Exit::Success)
}

/// The value of `{url}` in the command's template. Fails if the template needs a link, and the problem
/// has none.
fn url_for<'a>(template: &[String], problem: &'a Problem) -> Result<&'a str> {
    // The command would read a link that starts with a dash as a flag.
    if let Some(url) = &problem.url
        && !url.starts_with('-')
    {
        return Ok(url);
    }
    let needs_url = template.iter().any(|word| word.contains("{url}"));
    ensure!(
        !needs_url,
        "{} has no link for `{{url}}`; set `url` in its problem.toml",
        problem.name
    );
    Ok("")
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

/// Runs the user's command at the terminal, and fails if it does.
fn run_submit_command(mut words: Vec<OsString>, root_folder: &Path) -> Result<()> {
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
    let status =
        run_in_foreground(&mut command, None).with_context(|| format!("cannot run `{name}`"))?;
    ensure!(status.success(), "`{name}` failed, with {status}");
    Ok(())
}
