//! Reads the Makefile rule in which a compiler lists the files that it read, such as
//! `out: main.cpp lib.h`.

use std::path::PathBuf;

use harness_base::disk::path_from_bytes;

/// This follows a rule's target. The space tells it from the colon of a drive on Windows.
const AFTER_TARGET: &[u8] = b": ";

/// The environment variables that rustc notes after its rules, in lines like `# env-dep:NAME=value`.
pub fn variables(rules: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    for line in String::from_utf8_lossy(rules).lines() {
        if let Some(assignment) = line.strip_prefix("# env-dep:") {
            let name_length = assignment.find('=').unwrap_or(assignment.len());
            names.push(assignment[..name_length].to_owned());
        }
    }
    names
}

/// The files that the first rule lists after its target.
pub fn prerequisites(rules: &[u8]) -> Vec<PathBuf> {
    let Some(colon) = memchr::memmem::find(rules, AFTER_TARGET) else { return Vec::new() };
    let mut rest = &rules[colon + AFTER_TARGET.len()..];
    let mut files = Vec::new();
    let mut name = Vec::new();
    loop {
        match rest {
            [] | [b'\n', ..] | [b'\r', b'\n', ..] => break,
            // A space ends a name, and so does a backslash that continues the rule on the next line.
            [b' ', after @ ..] | [b'\\', b'\n', after @ ..] | [b'\\', b'\r', b'\n', after @ ..] => {
                finish_name(&mut name, &mut files);
                rest = after;
            }
            // Within a name, a space and `#` are escaped by a backslash, and `$` is doubled.
            [b'\\', escaped @ (b' ' | b'#'), after @ ..] | [b'$', escaped @ b'$', after @ ..] => {
                name.push(*escaped);
                rest = after;
            }
            [byte, after @ ..] => {
                name.push(*byte);
                rest = after;
            }
        }
    }
    finish_name(&mut name, &mut files);
    files
}

/// Moves the name that has been read so far, if there is one, to `files`.
fn finish_name(name: &mut Vec<u8>, files: &mut Vec<PathBuf>) {
    if !name.is_empty() {
        files.push(path_from_bytes(std::mem::take(name)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_continuations_and_escapes() {
        let files = prerequisites(b"/out/a: /p/my\\ main.cpp \\\n /p/c\\#$$.h\n\n/p/other.h:\n");
        assert_eq!(files, ["/p/my main.cpp", "/p/c#$.h"].map(PathBuf::from));
        let files =
            prerequisites(b"C:\\out\\a.exe: C:\\my\\ p\\a.c \\\r\n D:/lib.h\r\nD:/lib.h:\r\n");
        assert_eq!(files, [r"C:\my p\a.c", "D:/lib.h"].map(PathBuf::from));
    }
}
