//! Puts a command's words and environment into the single strings that Windows takes.
//!
//! The standard library does this too, but gives no way to let a suspended program go.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// A string that ends with NUL.
pub fn wide(text: &OsStr) -> io::Result<Vec<u16>> {
    if text.as_encoded_bytes().contains(&0) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the command holds a NUL byte"));
    }
    Ok(text.encode_wide().chain([0]).collect())
}

/// The file to start, and its command line.
pub fn of(words: &[OsString]) -> io::Result<(PathBuf, Vec<u16>)> {
    // The absolute form has only backslashes, which some programs need of their own path.
    let program = std::path::absolute(words.first().ok_or(io::ErrorKind::InvalidInput)?)?;
    let mut line = Vec::new();
    for word in [program.as_os_str()].into_iter().chain(words[1..].iter().map(|word| &**word)) {
        let text = wide(word)?;
        line.extend((!line.is_empty()).then_some(u16::from(b' ')));
        line.extend(quoted(&text[..text.len() - 1]));
    }
    let is_script = |end: &OsStr| ["bat", "cmd"].iter().any(|it| end.eq_ignore_ascii_case(it));
    if !program.extension().is_some_and(is_script) {
        line.push(0);
        return Ok((program, line));
    }
    // Within quotes, `cmd` takes every character as text but these.
    let is_unsafe = |word: &&OsString| word.to_string_lossy().contains(['"', '%', '\r', '\n']);
    if let Some(word) = words.iter().find(is_unsafe) {
        return Err(io::Error::other(format!(
            "a batch file cannot be given `{}`, which has a quote, a `%` or a line break",
            word.display()
        )));
    }
    let system = std::env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
    let start = r#"cmd.exe /d /e:on /v:off /s /c ""#.encode_utf16();
    Ok((
        Path::new(&system).join(r"System32\cmd.exe"),
        start.chain(line).chain([QUOTE, 0]).collect(),
    ))
}

/// A word that the C runtime reads back unchanged, and in which `cmd` sees no operator.
fn quoted(word: &[u16]) -> Vec<u16> {
    let is_plain = |&unit: &u16| {
        u8::try_from(unit).is_ok_and(|it| it.is_ascii_alphanumeric() || br"-_.:/\".contains(&it))
    };
    if !word.is_empty() && word.iter().all(is_plain) {
        return word.to_vec();
    }
    // Backslashes are special only before a quote, where each must be doubled.
    let (mut text, mut backslashes) = (vec![QUOTE], 0);
    for &unit in word {
        text.extend(vec![BACKSLASH; if unit == QUOTE { backslashes + 1 } else { 0 }]);
        text.push(unit);
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
    }
    text.extend(vec![BACKSLASH; backslashes]);
    text.push(QUOTE);
    text
}

/// The variables in the order of their names, in which case does not count. The last of a name wins.
pub fn environment(variables: &[OsString], scratch: &Path) -> io::Result<Vec<u16>> {
    let temporary = ["TMP", "TEMP", "TMPDIR"]
        .map(|name| [name.as_ref(), scratch.as_os_str()].join("=".as_ref()));
    let mut by_name = BTreeMap::new();
    for variable in variables.iter().chain(&temporary) {
        let text = variable.to_string_lossy().to_uppercase();
        // A name may begin with `=`.
        let end = text.match_indices('=').find(|&(at, _)| at > 0).map_or(text.len(), |(at, _)| at);
        by_name.insert(text[..end].to_owned(), wide(variable)?);
    }
    Ok(by_name.into_values().flatten().chain([0]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(words: &[&str]) -> io::Result<String> {
        let (_, line) = of(&Vec::from_iter(words.iter().map(OsString::from)))?;
        Ok(String::from_utf16_lossy(&line))
    }

    #[test]
    fn words_are_quoted_as_the_c_runtime_reads_them() {
        assert_eq!(
            line(&["C:/a b/p.exe", "", r"C:\x\", r"a b\", r#"say \"hi""#, "불"]).unwrap(),
            concat!(r#""C:\a b\p.exe" "" C:\x\ "a b\\" "say \\\"hi\"" "불""#, "\0")
        );
    }

    #[test]
    fn a_batch_file_is_given_text_and_never_a_command() {
        assert_eq!(
            line(&[r"C:\k.BAT", "a&b"]).unwrap(),
            concat!(r#"cmd.exe /d /e:on /v:off /s /c "C:\k.BAT "a&b"""#, "\0")
        );
        for word in ["%PATH%", "a\"&b", "a\nb"] {
            assert!(line(&[r"C:\k.cmd", word]).is_err(), "{word}");
        }
    }

    #[test]
    fn a_name_is_in_the_environment_once() {
        let given = ["b=1", "Tmp=old", "=C:=C:\\", "B=2"].map(OsString::from);
        assert_eq!(
            String::from_utf16_lossy(&environment(&given, "S".as_ref()).unwrap()),
            "=C:=C:\\\0B=2\0TEMP=S\0TMP=S\0TMPDIR=S\0\0"
        );
    }
}
