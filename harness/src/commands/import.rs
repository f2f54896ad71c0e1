//! `harness new` and `harness import`

use std::path::PathBuf;

use anyhow::Result;
use harness_base::text::{counted, display_path, visible};
use harness_load::import::{self, Destination, ImportOptions, ImportResult, Listener};

use super::{Context, Exit};

const FILES_SHOWN: usize = 12;

pub fn new(context: &mut Context, name: &str, language: Option<&str>) -> Result<Exit> {
    let root = context.root()?;
    let added = Destination::new(&root, name)?.create(language)?;
    announce(context, &added);
    Ok(Exit::Success)
}

pub fn import(context: &mut Context, files: &[PathBuf], choices: &ImportOptions) -> Result<Exit> {
    for file in files {
        // Each import may change what the root holds.
        let root = context.root()?;
        import::import_file(&root, file, choices)?
            .iter()
            .for_each(|added| announce(context, added));
    }
    Ok(Exit::Success)
}

pub fn listen(context: &mut Context, port: Option<u16>, choices: &ImportOptions) -> Result<Exit> {
    context.root()?;
    let listener = Listener::bind(port)?;
    context.console.inform(&format!("listening on 127.0.0.1:{}; press Competitive Companion's button in the browser, and Ctrl-C here to stop", listener.port()?));
    listener.serve(&context.cancel.clone(), |body| {
        let imported = context.root().and_then(|root| import::import_json(&root, body, choices));
        match &imported {
            Ok(all) => all.iter().for_each(|added| announce(context, added)),
            Err(error) => {
                context.console.error(&format!("cannot import what was received: {error:#}"))
            }
        }
        imported.is_ok()
    });
    Ok(Exit::Interrupted)
}

fn announce(context: &mut Context, ImportResult { problem, files, kept, warnings }: &ImportResult) {
    warnings.iter().for_each(|warning| context.console.warn(&format!("{problem}: {warning}")));
    for file in kept {
        context
            .console
            .warn(&format!("{} differs from the imported one, and was kept", display_path(file)));
    }
    let mut lines = vec![format!(
        "{}: {}",
        visible(problem),
        if files.is_empty() { "nothing new" } else { "added" }
    )];
    lines.extend(
        files.iter().take(FILES_SHOWN).map(|file| format!("  {}", visible(display_path(file)))),
    );
    lines.extend(
        (files.len() > FILES_SHOWN)
            .then(|| format!("  and {}", counted(files.len() - FILES_SHOWN, "more file"))),
    );
    lines.push(format!("judge it with: {}\n", context.repro.command(problem, None, None)));
    context.console.print(&lines.join("\n"));
}
