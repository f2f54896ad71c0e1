//! Reads the Makefile rule in which a compiler lists the files that it read.

use std::path::PathBuf;

use harness_base::disk::path_from_bytes;

/// The environment variables that rustc notes after its rules.
pub fn variables(rules: &[u8]) -> Vec<String> {
    let name = |line: &str| Some(line.strip_prefix("# env-dep:")?.split('=').next()?.to_owned());
    String::from_utf8_lossy(rules).lines().filter_map(name).collect()
}

/// The prerequisites of the first rule.
pub fn parse(rules: &[u8]) -> Vec<PathBuf> {
    let Some(colon) = memchr::memmem::find(rules, b": ") else { return Vec::new() };
    let mut rest = &rules[colon + 2..];
    let mut files = vec![Vec::new()];
    loop {
        let (byte, length) = match rest {
            [] | [b'\n', ..] | [b'\r', b'\n', ..] => break,
            [b'\\', b'\r', b'\n', ..] => (None, 3),
            [b'\\', b'\n', ..] => (None, 2),
            [b' ', ..] => (None, 1),
            [b'\\', escaped @ (b' ' | b'#'), ..] | [b'$', escaped @ b'$', ..] => {
                (Some(*escaped), 2)
            }
            [byte, ..] => (Some(*byte), 1),
        };
        match (byte, files.last_mut()) {
            (Some(byte), Some(file)) => file.push(byte),
            _ => files.push(Vec::new()),
        }
        rest = &rest[length..];
    }
    files.into_iter().filter(|file| !file.is_empty()).map(path_from_bytes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_continuations_and_escapes() {
        let files = parse(b"/out/a: /p/my\\ main.cpp \\\n /p/c\\#$$.h\n\n/p/other.h:\n");
        assert_eq!(files, ["/p/my main.cpp", "/p/c#$.h"].map(PathBuf::from));
        let files = parse(b"C:\\out\\a.exe: C:\\my\\ p\\a.c \\\r\n D:/lib.h\r\nD:/lib.h:\r\n");
        assert_eq!(files, [r"C:\my p\a.c", "D:/lib.h"].map(PathBuf::from));
    }
}
