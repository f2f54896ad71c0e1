//! `harness list`

use std::ffi::OsString;

use harness_load::{Loaded, Selection};
use harness_report::{Format, ProblemList};

use super::{Context, Exit};

pub fn list(context: &mut Context, filters: Vec<OsString>, format: Format) -> Exit {
    let selection = Selection { filters, ..Selection::default() };
    let root = context.root();
    let folder = root.as_ref().map(|root| root.folder.clone()).unwrap_or_default();
    let loaded = root.and_then(|root| harness_load::load(&root, &selection));
    let loaded = loaded.unwrap_or_else(|error| Loaded {
        entries: Vec::new(),
        errors: vec![format!("{error:#}")],
        warnings: Vec::new(),
    });
    context.warn_of(&loaded, usize::MAX);
    loaded.errors.iter().for_each(|error| context.console.error(error));
    let list = ProblemList { problems: &loaded.entries, errors: &loaded.errors, root: &folder };
    context.console.print(&format.list(&list));
    // A problem that cannot be read is an error. An unfinished one is not, since it can still be
    // listed.
    let is_broken =
        !loaded.errors.is_empty() || loaded.entries.iter().any(|entry| entry.error.is_some());
    if context.cancel.is_set() {
        Exit::Interrupted
    } else if is_broken {
        Exit::Error
    } else {
        Exit::Success
    }
}
