//! Puts a command's words and its environment into the two UTF-16 strings that `CreateProcessW`
//! takes.
//!
//! The standard library does this too, but cannot be used, because it has no way to resume a
//! program that was started suspended.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, io, iter};

use crate::command::{path_variable, refuse_nul};

const NUL: u16 = 0;
const SPACE: u16 = b' ' as u16;
const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;

/// Besides ASCII letters and digits, a word may have these characters and need no quotes.
const PLAIN_PUNCTUATION: &[u8] = br"-_.:/\";

/// Within quotes, `cmd` takes every character as text but these.
const UNSAFE_IN_BATCH_FILES: [char; 4] = ['"', '%', '\r', '\n'];

/// What comes before the quoted command line of a batch file. The flags skip the AutoRun commands
/// (`/d`), turn extensions on (`/e:on`) and the expansion of `!NAME!` off (`/v:off`), and have only
/// the outer quotes removed (`/s`).
const CMD_PREFIX: &str = "cmd.exe /d /e:on /v:off /s /c ";

/// The variables in which programs look for a temporary folder.
const TEMPORARY_FOLDER_VARIABLES: [&str; 3] = ["TMP", "TEMP", "TMPDIR"];

/// What to give `CreateProcessW` in order to run a command.
pub(super) struct Invocation {
    /// The file to start: the program itself, or `cmd.exe` for a batch file.
    pub executable: PathBuf,
    /// The command line, ended by NUL.
    pub line: Vec<u16>,
}

/// Tells how to run `words`, which are a program's path and then its arguments.
pub(super) fn invocation(words: &[OsString]) -> io::Result<Invocation> {
    let Some((program, arguments)) = words.split_first() else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    // The absolute form has only backslashes, which some programs need of their own path.
    let program = std::path::absolute(program)?;

    let mut line = quoted(&utf16(program.as_os_str())?);
    for argument in arguments {
        line.push(SPACE);
        line.extend(quoted(&utf16(argument)?));
    }

    if is_batch_file(&program) {
        refuse_unsafe_batch_words(words)?;
        return Ok(through_cmd(&line));
    }
    line.push(NUL);
    Ok(Invocation { executable: program, line })
}

fn is_batch_file(program: &Path) -> bool {
    let Some(extension) = program.extension() else {
        return false;
    };
    extension.eq_ignore_ascii_case("bat") || extension.eq_ignore_ascii_case("cmd")
}

/// Fails if `cmd` would take part of a word as a variable or as another command.
fn refuse_unsafe_batch_words(words: &[OsString]) -> io::Result<()> {
    for word in words {
        if word.to_string_lossy().contains(UNSAFE_IN_BATCH_FILES) {
            return Err(io::Error::other(format!(
                "a batch file cannot be given `{}`, which has a quote, a `%` or a line break",
                word.display()
            )));
        }
    }
    Ok(())
}

/// Has `cmd.exe` run the command line of a batch file.
fn through_cmd(batch_line: &[u16]) -> Invocation {
    let system_root = env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
    let executable = Path::new(&system_root).join(r"System32\cmd.exe");

    let mut line: Vec<u16> = CMD_PREFIX.encode_utf16().collect();
    line.push(QUOTE);
    line.extend_from_slice(batch_line);
    line.push(QUOTE);
    line.push(NUL);
    Invocation { executable, line }
}

/// Writes a word so that the C runtime reads it back unchanged, and `cmd` sees no operator in it.
fn quoted(word: &[u16]) -> Vec<u16> {
    if !word.is_empty() && word.iter().all(|&unit| is_plain(unit)) {
        return word.to_vec();
    }

    // Backslashes are special only just before a quote, where each of them must be doubled. One
    // more backslash then makes the quote a part of the word.
    let mut text = vec![QUOTE];
    let mut trailing_backslashes = 0;
    for &unit in word {
        if unit == QUOTE {
            text.extend(iter::repeat_n(BACKSLASH, trailing_backslashes + 1));
        }
        text.push(unit);
        if unit == BACKSLASH {
            trailing_backslashes += 1;
        } else {
            trailing_backslashes = 0;
        }
    }
    text.extend(iter::repeat_n(BACKSLASH, trailing_backslashes));
    text.push(QUOTE);
    text
}

/// Whether this character needs no quotes around its word.
fn is_plain(unit: u16) -> bool {
    let Ok(byte) = u8::try_from(unit) else {
        return false;
    };
    byte.is_ascii_alphanumeric() || PLAIN_PUNCTUATION.contains(&byte)
}

/// Makes the environment block of `variables`, with `scratch` as the temporary folder. Each
/// `NAME=value` in it is ended by NUL, and another NUL ends the block.
///
/// The variables are sorted by name. Case does not count in a name, and the last of a name wins.
pub(super) fn environment_block(variables: &[OsString], scratch: &Path) -> io::Result<Vec<u16>> {
    let temporary_folders = TEMPORARY_FOLDER_VARIABLES.map(|name| path_variable(name, scratch));
    let mut by_name = BTreeMap::new();
    for variable in variables.iter().chain(&temporary_folders) {
        by_name.insert(uppercase_name(variable), nul_terminated(variable)?);
    }

    let mut block: Vec<u16> = by_name.into_values().flatten().collect();
    block.push(NUL);
    Ok(block)
}

/// The name in `NAME=value`, in upper case. A name may itself begin with `=`, as `=C:` does.
fn uppercase_name(variable: &OsStr) -> String {
    let mut text = variable.to_string_lossy().to_uppercase();
    let separator = text.char_indices().skip(1).find(|&(_, character)| character == '=');
    if let Some((name_length, _)) = separator {
        text.truncate(name_length);
    }
    text
}

/// The text in UTF-16, ended by NUL. Fails if it has a NUL of its own.
pub(super) fn nul_terminated(text: &OsStr) -> io::Result<Vec<u16>> {
    let mut units = utf16(text)?;
    units.push(NUL);
    Ok(units)
}

/// The text in UTF-16. Fails if it has a NUL.
fn utf16(text: &OsStr) -> io::Result<Vec<u16>> {
    refuse_nul(text.as_encoded_bytes())?;
    Ok(text.encode_wide().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(words: &[&str]) -> io::Result<String> {
        let words: Vec<OsString> = words.iter().map(OsString::from).collect();
        Ok(String::from_utf16_lossy(&invocation(&words)?.line))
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
        let block = environment_block(&given, Path::new("S")).unwrap();
        assert_eq!(String::from_utf16_lossy(&block), "=C:=C:\\\0B=2\0TEMP=S\0TMP=S\0TMPDIR=S\0\0");
    }
}
