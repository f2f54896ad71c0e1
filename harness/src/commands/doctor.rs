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
    let builder = Builder::new(&root.folder, &cache, root.compile_time);
    let mut runner = Runner::new(&scratch, &context.cancel, false);

    let mut examine = |language: &Language| -> Result<Finding> {
        let mut found = Vec::new();
        for name in language.tools() {
            let Some(tool) = builder.tool(&mut runner, name.as_ref())? else {
                let advice = language
                    .install
                    .as_ref()
                    .map_or_else(String::new, |install| format!("; install {install}"));
                return Ok(Finding {
                    subject: language.name.clone(),
                    is_good: false,
                    text: format!("`{name}` was not found{advice}"),
                });
            };
            // The JVM's warnings come before the version of whatever runs on it.
            let version = tool
                .version
                .lines()
                .find(|line| !line.contains("warning") && !line.starts_with("Picked up"))
                .unwrap_or_default();
            found.push(format!("{version} ({})", shown(&tool.path)));
        }
        Ok(Finding { subject: language.name.clone(), is_good: true, text: found.join("\n") })
    };
    let languages = root
        .languages
        .all()
        .iter()
        .map(|language| examine(language))
        .collect::<Result<Vec<_>>>()?;
    let limits =
        exec::enforcement().into_iter().map(|(subject, how)| Finding::of(subject, how)).collect();
    let folders = vec![
        Finding::of("root", Ok(root.folder.display().to_string())),
        Finding::of(
            "cache",
            cache
                .folder()
                .map(|folder| folder.display().to_string())
                .map_err(|error| error.to_string()),
        ),
    ];
    context.console.print(&doctor::human(&[
        ("Languages", languages),
        ("Limits", limits),
        ("Folders", folders),
    ]));
    Ok(Exit::Success)
}
