//! Makes a source that an editor on Windows saved fit for tools that expect UTF-8.
//!
//! Nothing says which code page such a source is in. For a comment that does not matter, so every
//! stray byte is read as Windows-1252, in which each has a character of its own.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use harness_base::text::{decoded, span_of};
use harness_model::Language;

use crate::languages::{BuiltInLanguage, SourceEncoding};
use crate::outline::Outline;

/// In Shift-JIS, GBK and Big5, the second byte of a character may be a backslash. That does harm in
/// a comment or a docstring only before one of these: a line's end, an escape that takes digits or
/// a name, or the docstring's end.
const HARMFUL_AFTER_BACKSLASH: [&str; 7] = ["\n", "u", "U", "x", "N", "\"\"\"", "'''"];

/// Python and Ruby look for the declaration of an encoding in this many lines.
const LINES_WITH_DECLARATION: usize = 2;

/// The content of a source as its language's tools can read it, or `None` if they can as it is.
pub fn recoded(language: &Language, content: &[u8]) -> Option<Vec<u8>> {
    let encoding = BuiltInLanguage::of(language)?.encoding;
    if str::from_utf8(content).is_ok() {
        return None;
    }
    let text = decoded(content).ok()?;
    let is_utf_16 = Encoding::for_bom(content).is_some_and(|(encoding, _)| encoding != UTF_8);
    if is_utf_16 {
        return Some(text);
    }
    if has_stated_encoding(language, encoding, &text) {
        return None;
    }
    let text = without_harmful_second_bytes(text);
    if encoding == SourceEncoding::Bytes {
        return Some(text);
    }
    Some(with_stray_bytes_decoded(&text).into_bytes())
}

/// The number of the first line that has bytes which are not UTF-8 outside its comments, so that the
/// program may not do what its author meant.
pub fn first_misread_line(language: &Language, content: &[u8]) -> Option<usize> {
    recoded(language, content)?;
    let bytes = without_harmful_second_bytes(decoded(content).ok()?);
    let text = String::from_utf8_lossy(&bytes);
    let outline = Outline::of(language, &text)?;
    let comments: Vec<Range<usize>> =
        outline.comments.iter().map(|it| span_of(it, &text)).collect();
    for (position, _) in text.match_indices(char::REPLACEMENT_CHARACTER) {
        let index = comments.partition_point(|comment| comment.end <= position);
        if !comments.get(index).is_some_and(|comment| comment.contains(&position)) {
            return Some(text[..position].matches('\n').count() + 1);
        }
    }
    None
}

/// Whether the source or its row names an encoding other than UTF-8, as `# coding: cp949` and
/// `javac -encoding MS949` do. The tools then read the source rightly.
fn has_stated_encoding(language: &Language, encoding: SourceEncoding, text: &[u8]) -> bool {
    let is_other_encoding = |words: &str| !words.to_lowercase().contains("utf");
    if let Some([_, name]) = language.compile.array_windows().rfind(|[flag, _]| flag == "-encoding")
    {
        return is_other_encoding(name);
    }
    if encoding != SourceEncoding::Declared {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    text.lines().take(LINES_WITH_DECLARATION).any(|line| {
        let is_declaration = line.contains("coding:") || line.contains("coding=");
        line.trim_start().starts_with('#') && is_declaration && is_other_encoding(line)
    })
}

/// Replaces each backslash that seems to be the second byte of a character, and would do harm.
fn without_harmful_second_bytes(mut text: Vec<u8>) -> Vec<u8> {
    for index in 1..text.len() {
        if text[index] != b'\\' || text[index - 1].is_ascii() {
            continue;
        }
        let after = &text[index + 1..];
        // GCC joins two lines even if there are spaces after the backslash.
        let spaces = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let after = if after.get(spaces) == Some(&b'\n') { &after[spaces..] } else { after };
        if HARMFUL_AFTER_BACKSLASH.iter().any(|harmful| after.starts_with(harmful.as_bytes())) {
            text[index] = b'?';
        }
    }
    text
}

/// Keeps what is UTF-8, since a line in a code page may have been pasted into a UTF-8 file.
fn with_stray_bytes_decoded(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        let (stray, _had_errors) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        text += &stray;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(extension: &str) -> Language {
        Language { extensions: vec![extension.to_owned()], ..Language::default() }
    }

    #[test]
    fn a_second_byte_is_no_backslash() {
        let java = recoded(&language("java"), b"// \x95\\user\r\n\"caf\xe9\\n\"").unwrap();
        assert_eq!(java, "// •?user\n\"café\\n\"\n".as_bytes());
        let c = recoded(&language("c"), b"// \x95\\ \r\nputs(\"\xb0\xa1\");").unwrap();
        assert_eq!(c, b"// \x95? \nputs(\"\xb0\xa1\");\n");
    }

    #[test]
    fn a_stated_encoding_is_left_to_the_tools() {
        assert_eq!(recoded(&language("py"), b"# coding: cp949\nprint('\xb0\xa1')"), None);
        assert!(recoded(&language("py"), b"# coding: utf-8\n# \xb0\xa1").is_some());
        let compile = ["javac", "-encoding", "UTF-8", "-encoding", "MS949"].map(String::from);
        let java = Language { compile: compile.into(), ..language("java") };
        assert_eq!(recoded(&java, b"// \xb0\xa1"), None);
    }

    #[test]
    fn only_bytes_outside_comments_can_be_misread() {
        let comments = b"# \xb0\xa1\n\"\"\"\x95\\\"\"\"\n";
        assert_eq!(first_misread_line(&language("py"), comments), None);
        let printed = [&comments[..], b"print('\xb0\xa1')"].concat();
        assert_eq!(first_misread_line(&language("py"), &printed), Some(3));
    }
}
