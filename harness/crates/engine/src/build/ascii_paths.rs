//! Keeps the user's folders out of GCC's command on Windows.
//!
//! There GCC or its linker gets its arguments in the system's code page, so a Korean folder may
//! arrive as question marks. But it can work in any folder, and reach others from there.

use std::path::{Path, PathBuf};

use harness_base::disk::suits_every_program;

/// The way to `path` for a compiler that works in `folder`.
pub fn from_folder(folder: &Path, path: &Path) -> PathBuf {
    if suits_every_program(path) { path.to_owned() } else { relative(folder, path) }
}

/// The path itself if it is on another drive.
fn relative(folder: &Path, path: &Path) -> PathBuf {
    let mut ways = folder.ancestors().enumerate().filter_map(|(steps_up, above)| {
        let below = path.strip_prefix(above).ok()?.iter();
        let up = std::iter::repeat_n("..".as_ref(), steps_up);
        Some(PathBuf::from_iter([".".as_ref()].into_iter().chain(up).chain(below)))
    });
    ways.next().unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folders_that_two_paths_share_are_not_named() {
        let from_problem = |path: &str| relative("/문제/백준/1000".as_ref(), path.as_ref());
        assert_eq!(from_problem("/문제/백준/1000"), Path::new("."));
        assert_eq!(from_problem("/문제/lib"), Path::new("./../../lib"));
    }
}
