//! `harness new` and `harness import`: add problems to the root.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use harness_base::text::{LARGEST_SMALL_FILE, counted, decoded, display_path, visible};
use harness_exec::Keyboard;
use harness_load::import::{self, Destination, ImportOptions, ImportResult, Listener};

use super::{Context, Exit, clipboard};

/// At most this many of a problem's new files are named. The rest are only counted.
const MOST_FILES_NAMED: usize = 12;

/// Makes a problem's folder, with an empty case and a solution to fill in.
pub fn new_problem(context: &mut Context, name: &str, language: Option<&str>) -> Result<Exit> {
    let root = context.open_root()?;
    let result = Destination::new(&root, name)?.create(language)?;
    announce(context, &result);
    Ok(Exit::Success)
}

/// Imports the problems in each file, and stops at the first that cannot be imported. `-` is stdin.
pub fn import_files(
    context: &mut Context,
    files: &[PathBuf],
    options: &ImportOptions,
) -> Result<Exit> {
    for file in files {
        if file.as_os_str() == "-" {
            let content = read_stdin(context)?;
            import_text(context, &content, options).context("cannot import the standard input")?;
            continue;
        }
        // Each import may change what the root holds, so the root is opened anew.
        let root = context.open_root()?;
        for result in import::import_file(&root, file, options)? {
            announce(context, &result);
        }
    }
    Ok(Exit::Success)
}

/// Imports the statement that is on the clipboard.
pub fn import_clipboard(context: &mut Context, options: &ImportOptions) -> Result<Exit> {
    let content = clipboard::paste()?;
    import_text(context, &content, options).context("cannot import the clipboard")?;
    Ok(Exit::Success)
}

/// Reads one byte more than a statement may have, which is enough to refuse it.
fn read_stdin(context: &mut Context) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        context.console.inform(&format!("paste the statement, and then {}", Keyboard::end_key()));
    }
    let mut content = Vec::new();
    let mut limited = io::stdin().take(LARGEST_SMALL_FILE.0 + 1);
    limited.read_to_end(&mut content).context("cannot read the standard input")?;
    context.cancel.check()?;
    Ok(content)
}

fn import_text(context: &mut Context, content: &[u8], options: &ImportOptions) -> Result<()> {
    let is_small = content.len() as u64 <= LARGEST_SMALL_FILE.0;
    ensure!(is_small, "it is larger than {LARGEST_SMALL_FILE}");
    let content = decoded(content)?;
    let root = context.open_root()?;
    for result in import::import_statement(&root, &String::from_utf8_lossy(&content), options)? {
        announce(context, &result);
    }
    Ok(())
}

/// Imports each problem that the Competitive Companion browser extension sends, until an interrupt.
pub fn listen(context: &mut Context, port: Option<u16>, options: &ImportOptions) -> Result<Exit> {
    // A bad root is reported at once, and not only when the first problem arrives.
    context.open_root()?;
    let listener = Listener::bind(port)?;
    let port = listener.port()?;
    context.console.inform(&format!(
        "listening on 127.0.0.1:{port}; press Competitive Companion's button in the browser, and Ctrl-C here to stop"
    ));

    let cancel = context.cancel.clone();
    listener.serve(&cancel, |body| {
        let imported = import_request(context, body, options);
        if let Err(error) = &imported {
            context.console.error(&format!("cannot import what was received: {error:#}"));
        }
        imported.is_ok()
    });
    Ok(Exit::Interrupted)
}

/// Imports the JSON body of one of the extension's requests.
fn import_request(context: &mut Context, body: &[u8], options: &ImportOptions) -> Result<()> {
    let root = context.open_root()?;
    for result in import::import_json(&root, body, options)? {
        announce(context, &result);
    }
    Ok(())
}

/// Says what was added to a problem, and how to judge it.
fn announce(context: &mut Context, result: &ImportResult) {
    let problem = &result.problem;
    for warning in &result.warnings {
        context.console.warn(&format!("{problem}: {warning}"));
    }
    for file in &result.kept {
        let file = display_path(file);
        context.console.warn(&format!("{file} differs from the imported one, and was kept"));
    }

    let outcome = if result.files.is_empty() { "nothing new" } else { "added" };
    let mut text = format!("{}: {outcome}\n", visible(problem));
    for file in result.files.iter().take(MOST_FILES_NAMED) {
        text += &format!("  {}\n", visible(display_path(file)));
    }
    if result.files.len() > MOST_FILES_NAMED {
        let more = result.files.len() - MOST_FILES_NAMED;
        text += &format!("  and {}\n", counted(more, "more file"));
    }
    text += &format!("judge it with: {}\n", context.repro.command(problem, None, None));
    context.console.print(&text);
}
