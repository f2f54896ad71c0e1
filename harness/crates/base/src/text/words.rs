//! Finds names in a text, and where a piece of a text lies.

use std::ops::Range;

use memchr::memmem;

/// The range of bytes that `piece` takes in `source`. It must be a slice of that very string, and
/// not a copy.
pub fn span_of(piece: &str, source: &str) -> Range<usize> {
    let start = piece.as_ptr() as usize - source.as_ptr() as usize;
    start..start + piece.len()
}

/// Does what `str::contains` does. That one is generic, and so is slow in a crate that is not optimised.
pub fn has_piece(text: &str, piece: &str) -> bool {
    memmem::find(text.as_bytes(), piece.as_bytes()).is_some()
}

/// Whether `word` stands in the text by itself, and not only as a part of a longer name.
pub fn has_word(text: &str, word: &str) -> bool {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    memmem::find_iter(text.as_bytes(), word).any(|start| {
        let before = text.get(..start).unwrap_or_default();
        let after = text.get(start + word.len()..).unwrap_or_default();
        !before.ends_with(is_in_name) && !after.starts_with(is_in_name)
    })
}

/// The lines of a text that have one of the words, with their newlines.
pub fn lines_with_any(text: &str, words: &[&str]) -> String {
    let has_any = |line: &&str| words.iter().any(|word| line.contains(word));
    text.split_inclusive('\n').filter(has_any).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_name_is_no_word() {
        assert!(has_word("reopen(); open()", "open"));
        assert!(!has_word("reopen(); open_all(); éopen", "open"));
    }
}
