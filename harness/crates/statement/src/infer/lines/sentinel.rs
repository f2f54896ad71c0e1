//! Recognises a line, such as `0 0` or `END`, that marks the end of an input.

const END_NUMBERS: [&str; 7] = ["0", "-1", "0.0", "-1.0", "-999", "999", "99999"];
/// A word that begins with one of these, in any letter case, marks the end.
const END_WORDS: [&str; 6] = ["end", "quit", "exit", "stop", "eoi", "endofinput"];

/// Whether the last lines of all inputs are the same, and look like a mark of the end. Each line
/// has single spaces between its words.
pub(super) fn is_sentinel(mut last_lines: impl Iterator<Item = String>) -> bool {
    let Some(first) = last_lines.next() else { return false };
    first.split(' ').all(marks_the_end) && last_lines.all(|line| line == first)
}

fn marks_the_end(word: &str) -> bool {
    END_NUMBERS.contains(&word)
        || word.chars().all(|c| c.is_ascii_punctuation())
        || END_WORDS.iter().any(|end| word.to_lowercase().starts_with(end))
}
