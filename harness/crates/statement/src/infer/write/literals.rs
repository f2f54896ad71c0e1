//! Strings and alphabets as a spec writes them.

use std::collections::BTreeSet;

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Runs of characters become ranges, and letters come first, so that inputs shrink towards `a`.
pub fn alphabet_text(alphabet: &BTreeSet<char>) -> String {
    let mut characters: Vec<char> = alphabet.iter().copied().filter(|&c| c != '-').collect();
    characters.sort_by_key(|&c| {
        (!c.is_lowercase(), !c.is_alphabetic(), !c.is_alphanumeric(), c == ' ', c)
    });
    let run_text = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => String::from_iter(run),
    };
    let mut text: String =
        characters.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(run_text).collect();
    text.extend(alphabet.get(&'-'));
    quoted(&text)
}
