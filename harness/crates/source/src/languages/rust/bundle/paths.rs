//! Rewrites the paths and the macros of a crate for a bundle, in which each library is a module.
//! For example, `library::gcd` becomes `crate::bundled::library::gcd`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::items::{closing, leaves, macro_name_at};
use crate::bundle::edits::Edits;
use crate::outline::spelling::is_word;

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

/// The words after which `::` begins a path, and does not go on with one.
const KEYWORDS: [&str; 9] = ["use", "as", "in", "return", "impl", "for", "dyn", "mut", "match"];
const EXTERN_CRATE: [&str; 2] = ["extern", "crate"];
const EXTERN_CRATE_WITH_MACROS: [&str; 6] = ["#", "[", "macro_use", "]", "extern", "crate"];

/// Whether the token at this index begins a path, as a crate's name does.
fn begins_a_path(tokens: &[&str], at: usize) -> bool {
    match (&tokens[..at], &tokens[at + 1..]) {
        ([.., "."] | [.., ">" | ">>", "::"], _) => false,
        ([.., earlier, "::"], _) if is_word(earlier) && !KEYWORDS.contains(earlier) => false,
        (_, ["::", ..]) | ([.., "use"] | [.., "extern", "crate"], _) => true,
        _ => false,
    }
}

/// The names that begin paths in a text, other than those of its own modules. Every crate that it
/// uses is among them.
pub fn first_segments(text: &str) -> HashSet<String> {
    let tokens = leaves(text).tokens;
    let mut names = HashSet::new();
    for at in (0..tokens.len()).filter(|&at| begins_a_path(&tokens, at)) {
        names.insert(tokens[at].to_owned());
    }
    for &[keyword, name] in tokens.array_windows() {
        if keyword == "mod" {
            names.remove(name);
        }
    }
    names
}

/// The indices of the names of the macros that are defined under `#[macro_export]`.
fn exported_at(tokens: &[&str]) -> Vec<usize> {
    let mut names = Vec::new();
    let mut is_exported = false;
    for at in 0..tokens.len() {
        is_exported |= tokens[at..].starts_with(&["#", "[", "macro_export"]);
        if let Some(name) = macro_name_at(tokens, at) {
            // A name such as `$name` is only known once another macro has been expanded.
            if is_exported && !tokens[name].starts_with('$') {
                names.push(name);
            }
            is_exported = false;
        }
    }
    names
}

/// The names of the macros that a text defines under `#[macro_export]`, sorted and each once.
pub fn exported_macros(text: &str) -> Vec<String> {
    let tokens = leaves(text).tokens;
    let mut names: Vec<String> =
        exported_at(&tokens).iter().map(|&at| tokens[at].to_owned()).collect();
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
    let tokens = leaves(text).tokens;
    let definitions = exported_at(&tokens);
    let mut edits = Edits::new(text);
    // The libraries whose macros may be called here by their bare names.
    let mut in_scope: Vec<&Library> = own.into_iter().collect();
    // In `use a::{b::c}`, the `b` is no crate. This is the index at which such a group ends.
    let mut group_end = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let before = &tokens[..at];
        let after = &tokens[at + 1..];
        let named = used.get(token).map(|&index| &all[index]);
        // `use a;` brings in the name `a`, so it must go on doing that.
        let alias = if after.starts_with(&[";"]) { format!(" as {token}") } else { String::new() };

        if token == "{" && before.ends_with(&["::"]) {
            group_end = group_end.max(closing(&tokens, at));
        } else if let Some(own) = own
            && definitions.contains(&at)
        {
            edits.replace(&[token], own.macro_name(token));
        } else if let Some(own) = own
            && matches!(tokens[at..], ["crate" | "$crate", "::", ..])
        {
            edits.replace(&[token], format!("{token}::{}", own.path()));
        } else if let Some(library) = named
            && before.ends_with(&EXTERN_CRATE)
        {
            let mut start = at - EXTERN_CRATE.len();
            if before.ends_with(&EXTERN_CRATE_WITH_MACROS) {
                start = at - EXTERN_CRATE_WITH_MACROS.len();
                in_scope.push(library);
            }
            edits.replace(&tokens[start..=at], format!("use {ROOT}::{}{alias}", library.path()));
        } else if let Some(library) = named
            && at > group_end
            && begins_a_path(&tokens, at)
        {
            let start = if before.ends_with(&["::"]) { at - 1 } else { at };
            edits.replace(&tokens[start..=at], format!("{ROOT}::{}{alias}", library.path()));
        } else if names_a_macro(before, after)
            && let Some(library) =
                in_scope.iter().find(|it| it.macros.iter().any(|name| name == token))
        {
            edits.replace(&[token], format!("{ROOT}::{}{alias}", library.macro_name(token)));
        }
    }
    edits.apply()
}

/// Whether a bare name between these tokens calls a macro, or may export one again.
fn names_a_macro(before: &[&str], after: &[&str]) -> bool {
    match (before, after) {
        ([.., "::"], _) => false,
        (_, ["!", "(" | "[" | "{", ..]) | ([.., "use"], [";" | "as", ..]) => true,
        _ => false,
    }
}
