//! Tells whether a compiled program may open files of the user's as it runs.
//!
//! Nothing reports what such a program opens. But it starts in an empty folder, so it can reach
//! another file only if its source names the way there.

use std::fs;
use std::path::Path;

use memchr::memmem;

/// Ways to learn a folder's path without spelling it out.
const FOLDER_WORDS: [&str; 6] = [
    "\"HOME\"",
    "\"USERPROFILE\"",
    "\"user.home\"",
    "home_dir",
    "UserHomeDir",
    "CARGO_MANIFEST_DIR",
];
/// What is below these belongs to one run.
const PASSING: [&str; 3] = ["dev", "proc", "sys"];

pub fn file_names_a_folder(source: &Path) -> bool {
    fs::read(source).is_ok_and(|text| names_a_folder(&text))
}

pub fn names_a_folder(source: &[u8]) -> bool {
    let is_path = |start: usize| {
        let rest = &source[start + 2..];
        let end = rest.iter().position(|byte| b"/\"\n".contains(byte));
        let top = end.filter(|&end| end > 0 && rest[end] == b'/').map(|end| &rest[..end]);
        top.and_then(|top| str::from_utf8(top).ok())
            .is_some_and(|top| !PASSING.contains(&top) && Path::new("/").join(top).is_dir())
    };
    // Such as `"C:\\data`, or `R"(C:\data` in a raw string.
    let has_drive = |text: &[u8]| matches!(text, [b'"' | b'(' | b'`', drive, b':', b'/' | b'\\'] if drive.is_ascii_alphabetic());
    memmem::find_iter(source, "\"/").any(is_path)
        || (cfg!(windows) && source.windows(4).any(has_drive))
        || FOLDER_WORDS.iter().any(|word| memmem::find(source, word.as_bytes()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_that_leads_somewhere_counts() {
        for source in ["fopen(\"/usr/data\", \"r\")", "getenv(\"HOME\")"] {
            assert!(names_a_folder(source.as_bytes()), "{source}");
        }
        for source in ["op == \"/\"", "\"/dev/stdin\"", "\"/no-such/x\"", "\"//\"", "\"/"] {
            assert!(!names_a_folder(source.as_bytes()), "{source}");
        }
    }
}
