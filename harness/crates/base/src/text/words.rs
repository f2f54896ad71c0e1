//! Command lines as people type them, in the shells of their own system.

use std::ffi::OsStr;

use super::visible;

/// Splits a line as a POSIX shell would. `None` if a quote is not closed.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(line) } else { shlex::split(line) }
}

/// On Windows a backslash is part of a path, unless a double quote or a line break follows it.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let hidden = line.replace('\\', "\0").replace("\0\"", "\\\"").replace("\0\n", "\\\n");
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// A word that a shell reads back unchanged.
pub fn quote_word(word: &OsStr) -> String {
    if cfg!(windows) { quote_for_windows(&word.to_string_lossy()) } else { quote_for_posix(word) }
}

/// For PowerShell, and also for `cmd` and Git Bash unless the word has a character that one of the
/// three expands within double quotes.
fn quote_for_windows(word: &str) -> String {
    let word = visible(word);
    // PowerShell reads a word such as `01` or `1e3` as a number, but passes it on as it was typed.
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:+".contains(c)) {
        word
    } else if !word.contains(['"', '“', '”', '„', '$', '`', '%', '!']) && !word.ends_with('\\')
    {
        format!("\"{word}\"")
    } else {
        let doubled = |c| vec![c; if "'‘’‚‛".contains(c) { 2 } else { 1 }];
        format!("'{}'", String::from_iter(word.chars().flat_map(doubled)))
    }
}

/// Unlike `shlex`, this never holds a raw control
/// character: those go in the `$'…'` form.
fn quote_for_posix(word: &OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    match word.to_str().filter(|text| visible(text) == *text) {
        Some(text)
            if !text.is_empty()
                && text.chars().all(|c| c.is_alphanumeric() || "-_./:,+@".contains(c)) =>
        {
            text.to_owned()
        }
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => {
            let mut quoted = "$'".to_owned();
            for chunk in bytes.utf8_chunks() {
                for c in chunk.valid().chars().map(String::from) {
                    let is_plain = visible(&c) == c && c != "'" && c != "\\";
                    quoted += &if is_plain { c } else { octal(c.as_bytes()) };
                }
                quoted += &octal(chunk.invalid());
            }
            quoted + "'"
        }
    }
}

fn octal(bytes: &[u8]) -> String {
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
