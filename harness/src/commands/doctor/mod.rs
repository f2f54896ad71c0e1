//! `harness doctor`: shows which compilers work, and how each limit is enforced here.

mod templates;

use anyhow::Result;
use harness_base::text::{display_path, name_of, visible};
use harness_engine::build::{Builder, program_environment};
use harness_engine::cache::Cache;
use harness_exec::{KnownLoad, Runner, Scratch};
use harness_model::Language;
use harness_report::doctor::{self, Check, Section};

use super::building::{new_builder, open_cache};
use super::{Context, Exit};
use templates::{TemplateOutcome, try_templates};

/// Empties the root's cache, and says how much that freed.
pub fn clear_cache(context: &mut Context) -> Result<Exit> {
    let cache = open_cache(&context.open_root()?);
    let removed = cache.clear()?;
    let folder = display_path(cache.folder()?);
    context.console.print(&format!("removed {removed} from {}\n", visible(folder)));
    Ok(Exit::Success)
}

/// Checks the machine, and prints what was found. A bad finding does not change the exit status.
pub fn doctor(context: &mut Context) -> Result<Exit> {
    let root = context.open_root()?;
    let cache = open_cache(&root);
    let scratch = Scratch::new()?;
    let builder = new_builder(&root, &cache);
    let may_confine = false;
    let mut runner = Runner::new(&scratch, &context.cancel, may_confine);

    let pool = context.start_pool(&context.cancel)?;
    let outcomes = try_templates(&root, &cache, &builder, &pool);
    context.cancel.check()?;
    let mut languages = Vec::new();
    for language in root.config.languages.all() {
        let outcome = outcomes.get(&language.name);
        languages.push(check_language(language, outcome, &builder, &mut runner)?);
    }
    let limits = check_limits();
    let measurement = check_measurement(&mut runner);
    context.cancel.check()?;
    let folders = vec![Check::good("root", name_of(&root.folder)), check_cache(&cache)?];

    let sections = [
        Section { title: "Languages", checks: languages },
        Section { title: "Limits", checks: limits },
        Section { title: "Measurement", checks: measurement },
        Section { title: "Folders", checks: folders },
    ];
    context.console.print(&doctor::terminal_report(&sections));
    Ok(Exit::Success)
}

/// Gives the version and the path of each of a language's tools, or names the first that is missing.
/// `outcome` is that of the language's template, if it has one.
fn check_language(
    language: &Language,
    outcome: Option<&TemplateOutcome>,
    builder: &Builder<'_>,
    runner: &mut Runner,
) -> Result<Check> {
    let mut lines = Vec::new();
    for name in language.tools() {
        let Some(tool) = builder.tool(runner, name.as_ref())? else {
            let missing = format!("`{name}` was not found{}", language.install_advice());
            return Ok(Check::bad(&language.name, missing));
        };
        lines.push(format!("{} ({})", version_line(&tool.version), display_path(&tool.path)));
    }
    match outcome {
        Some(TemplateOutcome::Passed) => {}
        Some(TemplateOutcome::Failed(why)) => {
            lines.push(why.clone());
            return Ok(Check::bad(&language.name, lines.join("\n")));
        }
        None => lines.push("no program was tried, because it has no built-in template".to_owned()),
    }
    // The advice to set `self-contained` is only for a language that `harness.toml` defines or
    // changes.
    if !language.is_built_in && !builder.can_reuse(runner, language)? {
        let advice = "its work is done again on every run; if it reads only its source, set `self-contained = true`";
        lines.push(advice.to_owned());
    }
    Ok(Check::good(&language.name, lines.join("\n")))
}

/// The line that gives the version, out of all that a tool printed when it was asked for that.
fn version_line(printed: &str) -> &str {
    // The JVM's own warnings come before the version of whatever runs on it.
    let is_warning = |line: &str| line.contains("warning") || line.starts_with("Picked up");
    printed.lines().find(|line| !is_warning(line)).unwrap_or_default()
}

/// Says how each limit is enforced on this machine.
fn check_limits() -> Vec<Check> {
    let mut checks = Vec::new();
    for enforcement in harness_exec::enforcement() {
        checks.push(Check {
            subject: enforcement.subject.to_owned(),
            is_good: enforcement.is_complete,
            text: enforcement.description,
        });
    }
    checks
}

/// Runs a program whose time and memory are known, and says whether they were measured rightly.
fn check_measurement(runner: &mut Runner) -> Vec<Check> {
    match KnownLoad::measure(runner, program_environment()) {
        Ok(load) => doctor::measurements(&load),
        Err(error) => vec![Check::bad("program", format!("{error:#}"))],
    }
}

/// Says where the cache is and how full it is, or why it has no folder.
fn check_cache(cache: &Cache) -> Result<Check> {
    let folder = match cache.folder() {
        Ok(folder) => name_of(folder),
        Err(error) => return Ok(Check::bad("cache", error.to_string())),
    };
    let used = cache.size()?;
    Ok(Check::good("cache", format!("{folder}\n{used} used, of a limit of {}", cache.limit)))
}
