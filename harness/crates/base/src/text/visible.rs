//! Makes any bytes safe to print, and shows the characters that would otherwise be invisible.

use std::fmt::Write;

use super::names::typed_name;

/// One line in which control characters, invisible characters and invalid bytes are escapes, such
/// as `\n`, `\u{200b}` and `\xff`.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), is_unprintable)
}

/// Like [`visible`], for a message that keeps its line breaks and indentation.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |c| is_unprintable(c) && !is_layout(c))
}

/// Like [`visible`], for the name of a problem, a solution or a case. It is shown as the user would
/// type it, with plain spaces and composed letters.
pub fn visible_name(name: &str) -> String {
    visible(typed_name(name))
}

/// Like [`visible_lines`], but leaves spaces of special widths, such as U+3000, as they are, because
/// a path in the message may have them. The no-break space U+00A0 is still escaped, because it is
/// more often the fault that the message is about.
pub fn visible_message(message: &str) -> String {
    escape(message.as_bytes(), |c| is_unprintable(c) && !is_layout(c) && !is_typographic_space(c))
}

/// Writes each byte that is not valid UTF-8 as an escape, and leaves every character as it is.
pub(super) fn escape_invalid_bytes(bytes: &[u8]) -> String {
    escape(bytes, |_| false)
}

/// Writes invalid bytes, and the characters for which `needs_escape` is true, as escapes.
fn escape(bytes: &[u8], needs_escape: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if needs_escape(character) {
                push_escaped_character(&mut text, character);
            } else {
                text.push(character);
            }
        }
        for &byte in chunk.invalid() {
            push_escaped_byte(&mut text, byte);
        }
    }
    text
}

fn push_escaped_character(text: &mut String, character: char) {
    match character {
        '\t' | '\n' | '\r' => text.extend(character.escape_default()),
        _ if character.is_ascii() => push_escaped_byte(text, character as u8),
        _ => text.extend(character.escape_unicode()),
    }
}

fn push_escaped_byte(text: &mut String, byte: u8) {
    _ = write!(text, "\\x{byte:02x}");
}

/// Whether a character acts on the terminal, prints as nothing, or looks like a plain space and is
/// not one.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || is_invisible(character)
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' // the soft hyphen
            | '\u{61c}' // the Arabic letter mark
            | '\u{180e}' // the Mongolian vowel separator
            | '\u{200b}'..='\u{200f}' // the zero-width space, joiners, and marks of direction
            | '\u{202a}'..='\u{202e}' // embeddings and overrides of direction
            | '\u{2060}'..='\u{206f}' // the word joiner, invisible operators, and isolates
            | '\u{3164}' // the Hangul filler
            | '\u{feff}' // the byte-order mark
            | '\u{fffe}'..='\u{ffff}' // noncharacters
    )
}

/// Whether a character breaks or indents a line.
fn is_layout(character: char) -> bool {
    matches!(character, '\n' | '\t')
}

/// Whether a character is a space of a special width, such as the em space or the ideographic one.
fn is_typographic_space(character: char) -> bool {
    matches!(character, '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_moves_a_cursor_or_hides_survives() {
        assert_eq!(visible(b"\x1b[2J\r\n\t\0\xff"), r"\x1b[2J\r\n\t\x00\xff");
        assert_eq!(visible("\u{9b}\u{a0}\u{202e}\u{feff}"), r"\u{9b}\u{a0}\u{202e}\u{feff}");
        assert_eq!(visible("불 끄기 é"), "불 끄기 é");
        assert_eq!(visible_lines("a\n\tb\x07"), "a\n\tb\\x07");
    }
}
