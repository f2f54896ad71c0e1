//! Finds the modules that a Python source imports.

use super::GRAMMAR;

/// The full name of every module that the text may import, with the packages above it. For `from
/// a.b import c`, these are `a`, `a.b` and `a.b.c`. `package` is the one that a relative import
/// starts from.
pub fn imports(text: &str, package: &str) -> Vec<String> {
    let outline = (GRAMMAR.outline)(text);
    let mut modules = Vec::new();
    for import in &outline.imports {
        let start = outline.start_of(import.statement);
        let mut branches = outline.branches.iter().filter(|branch| branch.contains(&start));
        if branches.any(|branch| outline.tokens_in(0..branch.start).ends_with(&["if", "LOCAL"])) {
            continue;
        }
        let relative = import.path.trim_start_matches('.');
        let dots = import.path.len() - relative.len();
        let mut parts: Vec<&str> = package.split('.').filter(|part| !part.is_empty()).collect();
        parts.truncate(if dots == 0 { 0 } else { parts.len().saturating_sub(dots - 1) });
        parts.extend(relative.split('.').filter(|part| !part.is_empty()));
        modules.extend((1..=parts.len()).map(|count| parts[..count].join(".")));
        for name in &import.names {
            modules.push([&parts[..], &[name]].concat().join("."));
        }
    }
    modules
}
