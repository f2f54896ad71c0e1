//! Undoes what a browser does to a page when it copies it as text.
//!
//! The samples lose their boxes, which `boxes` finds again. A formula may appear twice (`twins`), have
//! its exponents and subscripts on lines of their own (`scripts`), and break its sentence (`joins`).

mod boxes;
mod joins;
mod scripts;
mod twins;

use unicode_normalization::UnicodeNormalization;

pub(super) use boxes::{Copied, is_button};
pub(super) use joins::is_wrapped;

/// KaTeX puts this on a line of its own after a subscript.
const ZERO_WIDTH_SPACE: &str = "\u{200b}";
/// How KaTeX draws `≠`: a stroke from its own font, and then `=`.
const KATEX_NOT_EQUAL: [&str; 2] = ["\n\u{e020}\n=", "\u{e020}="];
/// A line with this many words, or with this many letters of an Asian script, is prose.
const WORDS_OF_PROSE: usize = 3;
const ASIAN_LETTERS_OF_PROSE: usize = 4;

/// The paragraphs of a text, with its formulas whole and in their sentences.
pub(super) fn mended_lines(text: &str) -> Vec<String> {
    // MathML has an invisible sign after the name of a function, which is copied as a line.
    let mut text = with_plain_letters(&text.replace("\n\u{2061}\n", "\n"));
    for spelling in KATEX_NOT_EQUAL {
        text = text.replace(spelling, "≠");
    }
    let lines: Vec<&str> = text.lines().collect();
    let lines = twins::without_twins(&lines);
    joins::joined(scripts::restored(lines))
}

/// Whether the text has a line that a copy of KaTeX's formulas has. A text that still has its LaTeX
/// is no such copy, whatever stray spaces it has.
pub(super) fn has_split_scripts(text: &str) -> bool {
    let has_latex = text.contains('$') && text.contains("\\le");
    !has_latex && (text.contains("\n\u{200b}\n") || text.contains("10 \n"))
}

/// The text with `𝑛` as `n`, and without the invisible characters of formulas. A zero-width space stays,
/// as it marks a subscript.
pub(super) fn with_plain_letters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{1d400}'..='\u{1d7ff}' | 'ℎ' => plain.extend(character.nfkc()),
            '∣' => plain.push('|'),
            '\u{2060}'..='\u{2064}' | '\u{200c}' | '\u{200d}' | '\u{feff}' => {}
            _ => plain.push(character),
        }
    }
    plain
}

/// Whether a line reads as a part of a sentence, and not as data or a formula.
pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_small_after_first = word.chars().skip(1).all(|c| c.is_ascii_lowercase());
        word.len() > 1 && word.starts_with(char::is_alphabetic) && is_small_after_first
    };
    line.split_whitespace().filter(is_word).nth(WORDS_OF_PROSE - 1).is_some()
        || line.chars().filter(|&c| is_asian(c)).nth(ASIAN_LETTERS_OF_PROSE - 1).is_some()
}

/// Whether it is a letter of Chinese, Japanese or Korean.
fn is_asian(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

/// Whether a line has text, and no space in it or at its ends. Each piece of a split formula is such.
fn is_tight(line: &str) -> bool {
    !line.is_empty() && !line.contains([' ', '\t']) && line != ZERO_WIDTH_SPACE
}

/// The letters or the digits that a text ends with.
fn last_token(text: &str) -> &str {
    let before = if text.ends_with(|c: char| c.is_ascii_digit()) {
        text.trim_end_matches(|c: char| c.is_ascii_digit())
    } else {
        text.trim_end_matches(|c: char| c.is_ascii_alphabetic())
    };
    &text[before.len()..]
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['−', '-']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
