//! Makes any bytes safe to print, and shows the characters that would otherwise be invisible.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use super::typed_name;

/// One line in which control characters, invisible characters and invalid bytes are escapes.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), is_hidden)
}

/// Like [`visible`], for a message that keeps its line breaks and indentation.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes.as_ref(), |c| is_hidden(c) && c != '\n' && c != '\t')
}

/// The name of a problem, a solution or a case, as the user would type it.
pub fn visible_name(name: &str) -> String {
    visible(typed_name(name))
}

/// Like [`visible_lines`], for a message that may have paths with unusual spaces in them. A
/// no-break space is still escaped, because it is more often the fault that the message is about.
pub fn visible_message(message: &str) -> String {
    let is_space = |c| {
        matches!(c, '\n' | '\t' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
    };
    escape(message.as_bytes(), |c| is_hidden(c) && !is_space(c))
}

/// A file's name or path as text, with `/` on every system. Invalid bytes become escapes, so that two
/// names never collide.
pub fn name_of(name: impl AsRef<OsStr>) -> String {
    let name = name.as_ref();
    match name.to_str() {
        Some(text) => text.replace(MAIN_SEPARATOR, "/"),
        None => escape(name.as_encoded_bytes(), |_| false),
    }
}

/// A path as the user would type it: from the current folder, if it lies below.
pub fn display_path(path: &Path) -> String {
    static CURRENT: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_dir().ok());
    match CURRENT.as_ref().and_then(|current| path.strip_prefix(current).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".to_owned(),
        below => name_of(below.unwrap_or(path)),
    }
}

/// At most `most` characters, with an ellipsis where the rest was.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn escape(bytes: &[u8], needs_escape: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                _ if !needs_escape(c) => text.push(c),
                '\t' | '\n' | '\r' => text.extend(c.escape_default()),
                '\0'..='\x7f' => _ = write!(text, "\\x{:02x}", u32::from(c)),
                _ => text.extend(c.escape_unicode()),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

fn is_hidden(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// A path from the root, if it lies below.
pub fn relative_name(path: &Path, root: &Path) -> String {
    name_of(path.strip_prefix(root).unwrap_or(path))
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

    #[test]
    fn clipping_counts_characters() {
        assert_eq!([clip("가나다", 2), clip("가나", 2)], ["가나…", "가나"]);
    }
}
