//! The names that Windows does not allow a file to have.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};

use crate::text::{name_of, visible};

/// On Windows, fails unless each part of a relative path can be a name. The system itself would not
/// always refuse: it writes `a:b` into a hidden part of `a`, and `nul.txt` nowhere.
pub fn check_names(path: &Path) -> Result<()> {
    let mut names = path.iter().filter(|_| cfg!(windows));
    match names.find_map(|name| Some((name, why_windows_forbids(name)?))) {
        Some((name, why)) => {
            bail!("`{}` cannot be a name on Windows, because {why}", visible(name_of(name)))
        }
        None => Ok(()),
    }
}

fn why_windows_forbids(name: &OsStr) -> Option<String> {
    let name = name.to_string_lossy();
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_device = matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port
            .is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number));
    if let Some(character) = name.chars().find(|&c| c < ' ' || "<>:\"|?*".contains(c)) {
        Some(format!("it has `{}`", visible(character.to_string())))
    } else if name.ends_with(['.', ' ']) {
        Some("it ends with a dot or a space".to_owned())
    } else {
        is_device.then(|| format!("{stem} is a device"))
    }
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
