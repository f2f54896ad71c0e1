//! `harness doctor`

use anyhow::Result;

use super::{Context, Exit};
use crate::build::Builder;
use crate::exec::{self, Runner, Scratch};
use crate::model::Language;
use crate::report::doctor::{self, Finding};
use crate::text::shown;

pub fn doctor(context: &mut Context) -> Result<Exit> {
    let root = context.root()?;
    let (cache, scratch) = (root.cache(), Scratch::new()?);
    let builder = Builder::new(&root.folder, &cache, root.compile_limits);
    let mut runner = Runner::new(&scratch, &context.cancel, false);

    let languages = root.languages.all().iter();
    let languages = languages
        .map(|language| examine(language, &builder, &mut runner))
        .collect::<Result<_>>()?;
    let limits =
        exec::enforcement().into_iter().map(|(subject, how)| Finding::of(subject, how)).collect();
    let cache = cache.folder().map(|folder| folder.display().to_string());
    let folders = vec![
        Finding::of("root", Ok(root.folder.display().to_string())),
        Finding::of("cache", cache.map_err(|error| error.to_string())),
    ];
    let sections = [("Languages", languages), ("Limits", limits), ("Folders", folders)];
    context.console.print(&doctor::human(&sections));
    Ok(Exit::Success)
}

fn examine(language: &Language, builder: &Builder<'_>, runner: &mut Runner) -> Result<Finding> {
    let mut found = Vec::new();
    for name in language.tools() {
        let Some(tool) = builder.tool(runner, name.as_ref())? else {
            let missing = format!("`{name}` was not found{}", language.advice());
            return Ok(Finding::of(&language.name, Err(missing)));
        };
        // The JVM's warnings come before the version of whatever runs on it.
        let is_version = |line: &&str| !line.contains("warning") && !line.starts_with("Picked up");
        let version = tool.version.lines().find(is_version).unwrap_or_default();
        found.push(format!("{version} ({})", shown(&tool.path)));
    }
    Ok(Finding::of(&language.name, Ok(found.join("\n"))))
}
