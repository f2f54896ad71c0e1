//! Finds the modules that a Python source may import on a judge.

use std::ops::Range;

use super::GRAMMAR;
use super::bundle::conditions::local_code;
use crate::outline::Import;
use crate::outline::tree::find_all;

/// A name that a source may import.
pub struct ImportedName {
    /// The full name, such as `library.graphs`.
    pub name: String,
    /// Whether the source fails if there is no such module. It does not if the import is in a `try`,
    /// or if the name may be that of a function, as `b` may in `from a import b`.
    pub is_required: bool,
}

/// Every name that the text may import, apart from those that only local code does. For `from a.b
/// import c`, these are `a.b` and `a.b.c`. `package` is the one that a relative import starts from.
pub fn imports(text: &str, package: &str) -> Vec<ImportedName> {
    let Some(tree) = GRAMMAR.parse(text) else { return Vec::new() };
    let local_spans = local_code(tree.root_node(), text);
    let try_statements = find_all(tree.root_node(), &["try_statement"]);
    let try_spans: Vec<Range<usize>> =
        try_statements.iter().map(|node| node.byte_range()).collect();

    let outline = (GRAMMAR.outline)(text);
    let mut names = Vec::new();
    for import in &outline.imports {
        let start = outline.start_of(import.statement);
        let is_in = |spans: &[Range<usize>]| spans.iter().any(|span| span.contains(&start));
        if is_in(&local_spans) {
            continue;
        }
        let Some(module) = full_name(import, package) else { continue };
        for member in &import.names {
            names.push(ImportedName { name: format!("{module}.{member}"), is_required: false });
        }
        names.push(ImportedName { name: module, is_required: !is_in(&try_spans) });
    }
    names
}

/// The full name of the module that is imported from. It is `a.c` for `..c` in the package `a.b`, and
/// `None` if the dots lead out of every package.
fn full_name(import: &Import<'_>, package: &str) -> Option<String> {
    let path = import.path.trim_start_matches('.');
    let dots = import.path.len() - path.len();
    let mut parts = Vec::new();
    if dots > 0 {
        parts.extend(package.split_terminator('.'));
        // The first dot is the package itself, and each further one is a step up.
        let kept = parts.len().checked_sub(dots)? + 1;
        parts.truncate(kept);
    }
    parts.extend(path.split_terminator('.').map(str::trim));
    Some(parts.join("."))
}
