//! Splits and quotes the words of a command line, for the shells of the user's own system.

use std::ffi::OsStr;

use super::visible::{is_unprintable, visible};

/// The punctuation that a word may have and still need no quotes.
const BARE_IN_POSIX: &str = "-_./:,+@";
const BARE_IN_WINDOWS: &str = "-_./:+";
/// What PowerShell, `cmd` or Git Bash expands within double quotes, or takes for their end.
const SPECIAL_IN_DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '$', '`', '%', '!'];
/// PowerShell takes each of these for a single quote.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// Splits a line into words as a POSIX shell would, except that on Windows a path keeps its
/// backslashes. Returns `None` if a quote is not closed.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(line) } else { shlex::split(line) }
}

/// Splits a line in which a backslash is part of a path, unless a double quote or a line break
/// follows it.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    // NUL stands in for the backslashes of paths, so that `shlex` does not take them for escapes.
    let masked = line.replace('\\', "\0").replace("\0\"", "\\\"").replace("\0\n", "\\\n");
    let words = shlex::split(&masked)?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Quotes a word, if it needs that, so that a shell reads it back unchanged.
pub fn quote_word(word: &OsStr) -> String {
    if cfg!(windows) { quote_for_windows(&word.to_string_lossy()) } else { quote_for_posix(word) }
}

/// Whether a word has only letters, digits and the given punctuation, and is not empty.
fn needs_no_quotes(word: &str, punctuation: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

/// Quotes a word for PowerShell. The result also suits `cmd` and Git Bash, unless the word has a
/// character that one of the three expands within double quotes.
fn quote_for_windows(word: &str) -> String {
    let word = visible(word);
    // A word such as `01` or `1e3` can stay bare too. PowerShell reads it as a number, but passes it
    // on as it was typed.
    if needs_no_quotes(&word, BARE_IN_WINDOWS) {
        return word;
    }
    if !word.contains(SPECIAL_IN_DOUBLE_QUOTES) && !word.ends_with('\\') {
        return format!("\"{word}\"");
    }
    let mut escaped = String::new();
    for character in word.chars() {
        escaped.push(character);
        // Within single quotes, a single quote is written twice.
        if SINGLE_QUOTES.contains(&character) {
            escaped.push(character);
        }
    }
    format!("'{escaped}'")
}

/// Quotes a word for a POSIX shell. Unlike that of `shlex`, the result is always safe to print: a
/// word with a control character, an invisible one or an invalid byte takes the `$'…'` form.
fn quote_for_posix(word: &OsStr) -> String {
    match word.to_str() {
        Some(text) if !text.contains(is_unprintable) => quote_printable(text),
        _ => quote_with_escapes(word.as_encoded_bytes()),
    }
}

fn quote_printable(word: &str) -> String {
    if needs_no_quotes(word, BARE_IN_POSIX) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// Writes a word in the `$'…'` form, as in `$'a\011b'` for one with a tab.
fn quote_with_escapes(word: &[u8]) -> String {
    let mut escaped = String::new();
    for chunk in word.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_unprintable(character) || matches!(character, '\'' | '\\') {
                escaped += &octal_escapes(character.to_string().as_bytes());
            } else {
                escaped.push(character);
            }
        }
        escaped += &octal_escapes(chunk.invalid());
    }
    format!("$'{escaped}'")
}

fn octal_escapes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\{byte:03o}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        assert_eq!(
            split_keeping_backslashes(r#"C:\bin\g++ "D:\a b\x.h" '\\host\y' -DX=\"1\""#).unwrap(),
            [r"C:\bin\g++", r"D:\a b\x.h", r"\\host\y", "-DX=\"1\""]
        );
    }

    #[test]
    fn a_word_for_windows_stays_text() {
        assert_eq!(
            ["boj/불", "a b&c", "a,b", "$x's", "%PATH%"].map(quote_for_windows),
            ["boj/불", "\"a b&c\"", "\"a,b\"", "'$x''s'", "'%PATH%'"]
        );
    }
}
