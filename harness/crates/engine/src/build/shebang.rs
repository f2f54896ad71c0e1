//! The interpreter that a script's first line asks for.

use std::path::Path;

/// The program in a `#!` line, unless it is just another name for the row's own `runtime`. It is
/// given by its name alone, because its path is that of the author's machine.
pub fn other_interpreter(source: &[u8], runtime: &str) -> Option<String> {
    let line = source.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let name_of = |word| Path::new(word).file_name()?.to_str();
    let mut names = str::from_utf8(line).ok()?.split_whitespace().filter_map(name_of);
    let name =
        names.find(|name| *name != "env" && !name.starts_with('-') && !name.contains('='))?;
    let is_usual = ["python", "python3", "node", "nodejs", "ruby", "sh", "bash"].contains(&name);
    (!is_usual && Some(name) != name_of(runtime)).then(|| name.to_owned())
}
