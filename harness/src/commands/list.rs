//! `harness list`: shows problems with their cases, limits and solutions, and builds nothing.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Error;
use harness_load::{Loaded, Selection};
use harness_report::{Format, ProblemList};

use super::{Context, Exit};

/// Prints the problems that match the filters. Errors go into the list, so that a script always gets
/// a list to read.
pub fn list(context: &mut Context, filters: Vec<OsString>, format: Format) -> Exit {
    let selection = Selection { filters, ..Selection::default() };
    let mut root_folder = PathBuf::new();
    let loaded = match context.open_root() {
        Ok(root) => {
            root_folder.clone_from(&root.folder);
            harness_load::load(&root, &selection).unwrap_or_else(|error| only_an_error(&error))
        }
        Err(error) => only_an_error(&error),
    };

    context.show_all_warnings(&loaded);
    for error in &loaded.errors {
        context.console.error(error);
    }
    let list =
        ProblemList { problems: &loaded.entries, errors: &loaded.errors, root: &root_folder };
    context.console.print(&format.list(&list));

    // A problem that cannot be read is an error. An unfinished one is not, since it can still be
    // listed.
    let has_error =
        !loaded.errors.is_empty() || loaded.entries.iter().any(|entry| entry.error.is_some());
    // The process ends next, and freeing the cases of a large root one by one would add a tenth to its time.
    std::mem::forget(loaded);
    if context.cancel.is_set() {
        Exit::Interrupted
    } else if has_error {
        Exit::Error
    } else {
        Exit::Success
    }
}

/// The result of a load that could not begin.
fn only_an_error(error: &Error) -> Loaded {
    Loaded { entries: Vec::new(), errors: vec![format!("{error:#}")], warnings: Vec::new() }
}
