//! The names of files that cause trouble on Windows.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};

use crate::text::{name_of, visible};

const RESERVED_CHARACTERS: &str = "<>:\"|?*";
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
/// One of these and one of [`PORT_DIGITS`] make the name of a device too, as in `COM1`.
const PORTS: [&str; 2] = ["COM", "LPT"];
const PORT_DIGITS: &str = "123456789¹²³";

/// Whether every program can open this path. On Windows, C and Java get their arguments in the
/// system's code page, which may lack any letter but ASCII.
pub fn suits_every_program(path: &Path) -> bool {
    !cfg!(windows) || path.as_os_str().is_ascii()
}

/// On Windows, fails unless each part of a relative path can be a name. The system itself would not
/// always refuse: it writes `a:b` into a hidden stream of `a`, and `nul.txt` nowhere.
pub fn check_names(path: &Path) -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    for name in path {
        if let Some(why) = why_windows_forbids(name) {
            bail!("`{}` cannot be a name on Windows, because {why}", visible(name_of(name)));
        }
    }
    Ok(())
}

/// Returns a clause to follow "because", or `None` if Windows allows the name.
fn why_windows_forbids(name: &OsStr) -> Option<String> {
    let name = name.to_string_lossy();
    if let Some(character) = name.chars().find(|&c| c < ' ' || RESERVED_CHARACTERS.contains(c)) {
        return Some(format!("it has `{}`", visible(character.to_string())));
    }
    if name.ends_with(['.', ' ']) {
        return Some("it ends with a dot or a space".to_owned());
    }
    // A device's name counts in any case and with any extension, as in `nul .tar.gz`.
    let before_dot = name.split('.').next().unwrap_or_default();
    let stem = before_dot.trim_end_matches(' ').to_uppercase();
    if is_device(&stem) {
        return Some(format!("{stem} is a device"));
    }
    None
}

/// Whether a name in upper case is that of a device.
fn is_device(stem: &str) -> bool {
    if DEVICES.contains(&stem) {
        return true;
    }
    let Some(number) = PORTS.iter().find_map(|port| stem.strip_prefix(port)) else {
        return false;
    };
    number.chars().count() == 1 && PORT_DIGITS.contains(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_reserved_characters_and_dropped_endings_are_forbidden() {
        let why = |name: &str| why_windows_forbids(name.as_ref());
        for name in
            ["con", "Aux.in", "nul .tar.gz", "com1", "LPT²", "a:b", "why?", "a.", "a ", "a\tb"]
        {
            assert!(why(name).is_some(), "{name}");
        }
        for name in ["contest", "com", "com10", "a.con", "불 끄기", "A＋B？", ".cph"] {
            assert_eq!(why(name), None, "{name}");
        }
        assert_eq!(why("aux.in").unwrap(), "AUX is a device");
    }
}
