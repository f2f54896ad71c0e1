//! Reads which interpreter a script's `#!` line asks for.

use std::path::Path;

/// A script that asks for one of these is run by its row's own runtime.
const USUAL_NAMES: [&str; 7] = ["python", "python3", "node", "nodejs", "ruby", "sh", "bash"];

/// The program in a `#!` line, such as `python2`, unless it is just another name for the row's own
/// `runtime`. It is given by its name alone, because its path is that of the author's machine.
pub fn other_interpreter(source: &[u8], runtime: &str) -> Option<String> {
    let line = source.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let words = str::from_utf8(line).ok()?.split_whitespace();
    let interpreter = words.filter_map(file_name).find(|name| !belongs_to_env(name))?;
    if USUAL_NAMES.contains(&interpreter) || Some(interpreter) == file_name(runtime) {
        return None;
    }
    Some(interpreter.to_owned())
}

/// Whether a word is `env`, or one of its options or assignments, as in `env -S A=1 python2`.
fn belongs_to_env(word: &str) -> bool {
    word == "env" || word.starts_with('-') || word.contains('=')
}

fn file_name(path: &str) -> Option<&str> {
    Path::new(path).file_name()?.to_str()
}
