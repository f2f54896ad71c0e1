//! Leaves out those modules of the libraries that the solution does not use, directly or through
//! another module, since judges limit the size of a source.
//!
//! This goes by names alone, so the result must be built to be sure that nothing is missing.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::items::{closing, item_start, leaves, macro_name_at};
use crate::bundle::edits::Edits;

/// Returns each library's text without the modules and the re-exports that `solution` does not
/// need.
pub fn prune(solution: &str, libraries: &[&str]) -> Vec<String> {
    let own = leaves(solution).tokens;
    // After `use library::*`, any of the solution's words may be one of the library's.
    let has_glob = own.array_windows().any(|pair| *pair == ["::", "*"]);
    let mut used = HashSet::new();
    used.extend(if has_glob { own } else { names_in(&own) });

    let libraries: Vec<Library<'_>> = libraries.iter().map(|text| Library::new(text)).collect();
    loop {
        let count_before = used.len();
        for library in &libraries {
            let names = names_in(&library.kept_tokens(&used));
            used.extend(names);
        }
        if used.len() == count_before {
            return libraries.iter().map(|library| library.kept_text(&used)).collect();
        }
    }
}

/// The names in some code that may stand for a module, a macro or an item from elsewhere.
fn names_in<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut is_in_use = false;
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "use" => is_in_use = true,
            ";" => is_in_use = false,
            _ => {}
        }
        let is_in_path =
            tokens[..at].ends_with(&["::"]) || matches!(tokens[at + 1..], ["::" | "!", ..]);
        if is_in_use || is_in_path || token.starts_with(char::is_uppercase) {
            names.push(token);
        }
    }
    names
}

struct Library<'a> {
    text: &'a str,
    tokens: Vec<&'a str>,
    parts: Vec<Part<'a>>,
}

/// A module, or a `pub use`, that can be left out.
struct Part<'a> {
    /// The indices of its tokens.
    span: RangeInclusive<usize>,
    /// It is kept if one of these names is used.
    names: Vec<&'a str>,
}

impl<'a> Library<'a> {
    fn new(text: &'a str) -> Self {
        let tokens = leaves(text).tokens;
        let mut parts = Vec::new();
        let mut at = 0;
        while at < tokens.len() {
            match tokens[at..] {
                ["mod", _, "{", ..] => parts.push(module_at(&tokens, at)),
                ["pub", "use", ..] => parts.extend(reexport_at(&tokens, at)),
                // What a macro would expand to is left alone.
                _ if let Some(name) = macro_name_at(&tokens, at) => at = closing(&tokens, name + 1),
                _ => {}
            }
            at += 1;
        }
        Self { text, tokens, parts }
    }

    fn unused_parts(&self, used: &HashSet<&str>) -> Vec<&Part<'a>> {
        let is_unused = |part: &&Part<'_>| part.names.iter().all(|name| !used.contains(name));
        self.parts.iter().filter(is_unused).collect()
    }

    /// The tokens, with an empty one in the place of each that is left out.
    fn kept_tokens(&self, used: &HashSet<&str>) -> Vec<&'a str> {
        let mut tokens = self.tokens.clone();
        for part in self.unused_parts(used) {
            tokens[part.span.clone()].fill("");
        }
        tokens
    }

    fn kept_text(&self, used: &HashSet<&str>) -> String {
        let mut edits = Edits::new(self.text);
        for part in self.unused_parts(used) {
            edits.replace(&self.tokens[part.span.clone()], "");
        }
        edits.apply()
    }
}

/// A module is needed for its own name, and for that of any macro in it.
fn module_at<'a>(tokens: &[&'a str], keyword: usize) -> Part<'a> {
    let end = closing(tokens, keyword + 2);
    let mut names = vec![tokens[keyword + 1]];
    for name in (keyword..end).filter_map(|at| macro_name_at(tokens, at)) {
        names.push(tokens[name]);
    }
    Part { span: item_start(tokens, keyword)..=end, names }
}

/// Returns `None` for a `pub use` whose names cannot be told, as with a `*`.
fn reexport_at<'a>(tokens: &[&'a str], keyword: usize) -> Option<Part<'a>> {
    let end = keyword + tokens[keyword..].iter().position(|&token| token == ";")?;
    let mut names = Vec::new();
    for &[name, next] in tokens[keyword..=end].array_windows() {
        match (name, next) {
            ("*" | "self", "," | "}" | ";") => return None,
            ("," | "}", _) => {}
            (_, "," | "}" | ";") => names.push(name),
            _ => {}
        }
    }
    Some(Part { span: item_start(tokens, keyword)..=end, names })
}
