//! Rewrites the paths and the macros of a crate for a bundle, in which each library is a module.
//! For example, `library::gcd` becomes `crate::bundled::library::gcd`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use harness_base::text::{Syntax, tokens};

use super::modules::closing;
use crate::bundle::edits::Edits;

/// How a path from the root of the bundle begins.
const ROOT: &str = "crate";
/// The module that holds the libraries.
pub const OUTER_MODULE: &str = "bundled";

/// A library crate that becomes a module of the bundle.
pub struct Library {
    /// The name of that module.
    pub name: String,
    /// The root file of its crate.
    pub source: PathBuf,
    /// All its code, with its own modules put in.
    pub text: String,
    /// The names of its exported macros.
    pub macros: Vec<String>,
    /// The libraries that it uses: the name that its text knows each by, and that library's index
    /// in the bundle.
    pub used: BTreeMap<String, usize>,
}

impl Library {
    /// The path of its module from the root of the bundle.
    fn path(&self) -> String {
        format!("{OUTER_MODULE}::{}", self.name)
    }

    /// The name that one of its macros has in the bundle. Every exported macro lands at the root,
    /// where two libraries' names could clash.
    fn macro_name(&self, name: &str) -> String {
        format!("__{}_{name}", self.name)
    }

    /// The library as a `pub mod`, which exports its macros under their old names. `all` are the
    /// libraries of the bundle.
    pub fn as_module(&self, all: &[Self]) -> String {
        let mut module = format!("pub mod {} {{\n", self.name);
        module += &rewrite(&self.text, Some(self), &self.used, all);
        for name in &self.macros {
            module += &format!("pub use {ROOT}::{} as {name};\n", self.macro_name(name));
        }
        module + "}\n"
    }
}

/// Whether the token at this index begins a path, as a crate's name does.
fn begins_a_path(words: &[&str], at: usize) -> bool {
    let (before, after) = (&words[..at], &words[at + 1..]);
    let is_inner = match before {
        [.., earlier, ":", ":"] => {
            *earlier == ">"
                || (earlier.ends_with(|c: char| c.is_alphanumeric() || c == '_')
                    && !KEYWORDS.contains(earlier))
        }
        [.., earlier, "."] => *earlier != ".",
        _ => false,
    };
    !is_inner
        && (after.starts_with(&[":", ":"])
            || before.ends_with(&["use"])
            || before.ends_with(&["extern", "crate"]))
}

/// The words after which `::` begins a path, and does not go on with one.
const KEYWORDS: [&str; 9] = ["use", "as", "in", "return", "impl", "for", "dyn", "mut", "match"];

/// The names that begin paths in a text, other than those of its own modules. Every crate that it
/// uses is among them.
pub fn first_segments(text: &str) -> HashSet<String> {
    let words = tokens(text, Syntax::Rust);
    let own: HashSet<&str> =
        words.array_windows().filter(|[word, _]| *word == "mod").map(|[_, name]| *name).collect();
    let starts =
        (0..words.len()).filter(|&at| begins_a_path(&words, at) && !own.contains(words[at]));
    starts.map(|at| words[at].to_owned()).collect()
}

/// The indices of the names of the macros that are defined under `#[macro_export]`.
fn exported_at(words: &[&str]) -> Vec<usize> {
    let marks = (2..words.len()).filter(|&at| words[at - 2..=at] == ["#", "[", "macro_export"]);
    let name_after = |mark: usize| {
        words[mark..]
            .array_windows()
            .position(|pair| *pair == ["macro_rules", "!"])
            .map(|length| mark + length + 2)
    };
    marks
        .filter_map(name_after)
        .filter(|&at| words.get(at).is_some_and(|name| !name.starts_with('$')))
        .collect()
}

/// The names of the macros that a text defines under `#[macro_export]`, sorted and each once.
pub fn exported_macros(text: &str) -> Vec<String> {
    let words = tokens(text, Syntax::Rust);
    let mut names = Vec::from_iter(exported_at(&words).into_iter().map(|at| words[at].to_owned()));
    names.sort();
    names.dedup();
    names
}

/// Rewrites one crate's text for the bundle. `own` is the library whose text this is, or `None`
/// for the solution's. `used` gives, for each library's name in the text, its index in `all`.
pub fn rewrite(
    text: &str,
    own: Option<&Library>,
    used: &BTreeMap<String, usize>,
    all: &[Library],
) -> String {
    let (words, mut edits) = (tokens(text, Syntax::Rust), Edits::new(text));
    let definitions = own.map(|_| exported_at(&words)).unwrap_or_default();
    // The libraries whose macros may be called here by their bare names.
    let mut in_scope = Vec::from_iter(own);
    let mut group_end = 0;
    for (at, &word) in words.iter().enumerate() {
        let (before, after) = (&words[..at], &words[at + 1..]);
        // In `use a::{b::c}`, the `b` is no crate.
        if word == "{" && before.ends_with(&[":", ":"]) {
            group_end = group_end.max(closing(&words, at));
        }
        let is_bare = !before.ends_with(&[":", ":"]);
        let is_call =
            after.first() == Some(&"!") && matches!(after.get(1), Some(&("(" | "[" | "{")));
        let is_reexport =
            before.ends_with(&["use"]) && matches!(after.first(), Some(&(";" | "as")));
        let has_macro = |library: &&&Library| library.macros.iter().any(|name| name == word);
        match (word, own, used.get(word).map(|&index| &all[index])) {
            (_, Some(own), _) if definitions.contains(&at) => {
                edits.replace(&[word], own.macro_name(word))
            }
            ("crate" | "$crate", Some(own), _) if after.starts_with(&[":", ":"]) => {
                edits.replace(&[word], format!("{word}::{}", own.path()))
            }
            (_, _, Some(library)) if before.ends_with(&["extern", "crate"]) => {
                let has_macros = before.ends_with(&["#", "[", "macro_use", "]", "extern", "crate"]);
                in_scope.extend(has_macros.then_some(library));
                let alias = if after.first() == Some(&"as") {
                    String::new()
                } else {
                    format!(" as {word}")
                };
                edits.replace(
                    &words[at - if has_macros { 6 } else { 2 }..=at],
                    format!("use {ROOT}::{}{alias}", library.path()),
                );
            }
            (_, _, Some(library)) if at > group_end && begins_a_path(&words, at) => {
                let alias =
                    if after.first() == Some(&";") { format!(" as {word}") } else { String::new() };
                edits.replace(
                    &words[if is_bare { at } else { at - 2 }..=at],
                    format!("{ROOT}::{}{alias}", library.path()),
                );
            }
            _ if is_bare
                && (is_call || is_reexport)
                && let Some(library) = in_scope.iter().find(has_macro) =>
            {
                let alias =
                    if after.first() == Some(&";") { format!(" as {word}") } else { String::new() };
                edits.replace(&[word], format!("{ROOT}::{}{alias}", library.macro_name(word)));
            }
            _ => {}
        }
    }
    edits.apply()
}
