//! `harness doctor`

use anyhow::Result;
use harness_base::text::{display_path, name_of, visible};
use harness_engine::build::{Builder, program_environment};
use harness_exec::{Enforcement, KnownLoad, Runner, Scratch};
use harness_model::Language;
use harness_report::doctor::{self, Check};

use super::{Context, Exit};
use crate::commands::open_cache;

pub fn clear_cache(context: &mut Context) -> Result<Exit> {
    let cache = open_cache(&context.root()?);
    let removed = cache.clear()?;
    context
        .console
        .print(&format!("removed {removed} from {}\n", visible(display_path(cache.folder()?))));
    Ok(Exit::Success)
}

pub fn doctor(context: &mut Context) -> Result<Exit> {
    let root = context.root()?;
    let (cache, scratch) = (open_cache(&root), Scratch::new()?);
    let builder = Builder::new(&root.folder, &cache, root.config.compile_limits);
    let mut runner = Runner::new(&scratch, &context.cancel, false);

    let languages = root.config.languages.all().iter();
    let languages = languages
        .map(|language| examine(language, &builder, &mut runner))
        .collect::<Result<_>>()?;
    let check_of = |Enforcement { subject, description, is_complete }| Check {
        subject: subject.to_owned(),
        is_good: is_complete,
        text: description,
    };
    let limits = harness_exec::enforcement().into_iter().map(check_of).collect();
    let measured = match KnownLoad::measure(&mut runner, program_environment()) {
        Ok(load) => doctor::measurements(&load),
        Err(error) => vec![Check::bad("program", format!("{error:#}"))],
    };
    context.cancel.check()?;
    let folders = vec![
        Check::good("root", name_of(&root.folder)),
        match cache.folder() {
            Ok(folder) => Check::good(
                "cache",
                format!(
                    "{}\n{} used, of a limit of {}",
                    name_of(folder),
                    cache.size()?,
                    cache.limit
                ),
            ),
            Err(error) => Check::bad("cache", error.to_string()),
        },
    ];
    let sections = [
        ("Languages", languages),
        ("Limits", limits),
        ("Measurement", measured),
        ("Folders", folders),
    ];
    context.console.print(&doctor::human(&sections));
    Ok(Exit::Success)
}

fn examine(language: &Language, builder: &Builder<'_>, runner: &mut Runner) -> Result<Check> {
    let mut found = Vec::new();
    for name in language.tools() {
        let Some(tool) = builder.tool(runner, name.as_ref())? else {
            let missing = format!("`{name}` was not found{}", language.install_advice());
            return Ok(Check::bad(&language.name, missing));
        };
        // The JVM's warnings come before the version of whatever runs on it.
        let is_version = |line: &&str| !line.contains("warning") && !line.starts_with("Picked up");
        let version = tool.version.lines().find(is_version).unwrap_or_default();
        found.push(format!("{version} ({})", display_path(&tool.path)));
    }
    // The advice is for a row that the user wrote.
    if !language.is_built_in && !builder.can_reuse(runner, language)? {
        found.push(
            "its work is done again on every run; if it reads only its source, set `self-contained = true`"
                .to_owned(),
        );
    }
    Ok(Check::good(&language.name, found.join("\n")))
}
