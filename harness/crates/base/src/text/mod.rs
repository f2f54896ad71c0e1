//! Decodes text, sorts names, suggests spellings, and makes any bytes safe to print.

mod colours;
mod decode;
mod names;
mod order;
mod tokens;
mod visible;
mod words;

pub use colours::{ColouredStream, without_colours};
pub use decode::{Decoded, LARGEST_HELD, decoded, is_plain, read_file_up_to, read_small_file};
pub use names::typed_name;
pub use order::natural_order;
pub use tokens::{Syntax, non_tokens, span_of, tokens};
pub use visible::{
    clip, display_path, name_of, relative_name, visible, visible_lines, visible_message,
    visible_name,
};

pub use words::{quote_word, split_words};

/// A closing clause that offers the nearest valid spelling, or else lists the choices.
pub fn suggest<'a>(written: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let valid: Vec<&str> = valid.into_iter().collect();
    let written = written.to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&written, &word.to_lowercase());
    let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(word) if likeness(word) > 0.8 => format!("; did you mean `{word}`?"),
        Some(_) if valid.len() <= MOST_LISTED => format!("; the choices are {}", quoted(valid)),
        _ => String::new(),
    }
}

/// `` `a`, `b`, `c` ``
pub fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| format!("`{}`", word.as_ref())).collect();
    words.join(", ")
}

/// `1 case`, `2 cases`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
