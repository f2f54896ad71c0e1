//! Leaves out those modules of the libraries that the solution does not use, directly or through
//! another module, since judges limit the size of a source.
//!
//! This goes by names alone, so the result must be built to be sure that nothing is missing.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use harness_base::text::{Syntax, tokens};

use super::modules::{closing, item_start};
use crate::bundle::edits::Edits;

/// A module, or a `pub use`, that can be left out.
struct Part<'a> {
    /// The indices of its tokens.
    span: RangeInclusive<usize>,
    /// It is kept if one of these names is used.
    names: Vec<&'a str>,
    is_kept: bool,
}

/// The parts that could be left out of a library with these tokens.
fn parts_of<'a>(words: &[&'a str]) -> Vec<Part<'a>> {
    let part = |at: usize| {
        let (end, names) = match words[at..] {
            ["mod", name, "{", ..] => {
                let end = closing(words, at + 2);
                let macros = words[at..end]
                    .array_windows()
                    .filter(|[word, _, _]| *word == "macro_rules")
                    .map(|[_, _, name]| *name);
                (end, macros.chain([name]).collect())
            }
            ["use", ..] if words[..at].ends_with(&["pub"]) => {
                let end = at + words[at..].iter().position(|&word| word == ";")?;
                let last_names = words[at..=end].array_windows().filter(|[name, next]| {
                    [",", "}", ";"].contains(next) && ![",", "}"].contains(name)
                });
                (
                    end,
                    Some(Vec::from_iter(last_names.map(|[name, _]| *name)))
                        .filter(|names| !names.contains(&"*") && !names.contains(&"self"))?,
                )
            }
            _ => return None,
        };
        Some(Part { span: item_start(words, at)..=end, names, is_kept: false })
    };
    // What a macro would expand to is left alone.
    let mut macro_end = 0;
    let outside_macros = (0..words.len()).filter(|&at| {
        if matches!(words[at..], ["macro_rules", "!", _, _, ..]) {
            macro_end = macro_end.max(closing(words, at + 3));
        }
        at >= macro_end
    });
    outside_macros.filter_map(part).collect()
}

/// The names in some code that may stand for a module, a macro or an item from elsewhere. Only
/// the tokens whose indices pass `is_read` count.
fn names_in<'a>(words: &[&'a str], is_read: impl Fn(usize) -> bool) -> Vec<&'a str> {
    let mut is_in_use = false;
    let is_name = |&at: &usize| {
        is_in_use = (is_in_use || words[at] == "use") && words[at] != ";";
        let is_in_path = words[..at].ends_with(&[":", ":"])
            || matches!(words[at + 1..], [":", ":", ..] | ["!", ..]);
        is_read(at) && (is_in_use || is_in_path || words[at].starts_with(char::is_uppercase))
    };
    (0..words.len()).filter(is_name).map(|at| words[at]).collect()
}

/// Returns each library's text without the modules and the re-exports that `solution` does not
/// need.
pub fn prune(solution: &str, libraries: &[&str]) -> Vec<String> {
    let own = tokens(solution, Syntax::Rust);
    // After `use library::*`, any of the solution's words may be one of the library's.
    let has_glob = own.array_windows().any(|pair| *pair == [":", "*"]);
    let mut used: HashSet<&str> = if has_glob {
        own.iter().copied().collect()
    } else {
        names_in(&own, |_| true).into_iter().collect()
    };
    let all_words = Vec::from_iter(libraries.iter().map(|text| tokens(text, Syntax::Rust)));
    let mut all_parts = Vec::from_iter(all_words.iter().map(|words| parts_of(words)));
    loop {
        let before = used.len();
        for (words, parts) in all_words.iter().zip(&mut all_parts) {
            let mut is_read = vec![true; words.len()];
            for part in parts {
                part.is_kept = part.names.iter().any(|name| used.contains(name));
                if !part.is_kept {
                    is_read[part.span.clone()].fill(false);
                }
            }
            used.extend(names_in(words, |at| is_read[at]));
        }
        if used.len() == before {
            break;
        }
    }
    let pruned = |((text, words), parts): ((&&str, &Vec<&str>), &Vec<Part<'_>>)| {
        let mut edits = Edits::new(text);
        parts
            .iter()
            .filter(|part| !part.is_kept)
            .for_each(|part| edits.replace(&words[part.span.clone()], ""));
        edits.apply()
    };
    libraries.iter().zip(&all_words).zip(&all_parts).map(pruned).collect()
}
