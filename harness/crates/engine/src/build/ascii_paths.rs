//! Keeps the user's folders out of GCC's command on Windows.
//!
//! There GCC or its linker gets its arguments in the system's code page, so a Korean folder may
//! arrive as question marks. But it can work in any folder, and reach others from there.

use std::path::{Path, PathBuf};

use harness_base::disk::suits_every_program;

/// How to spell `path` for a compiler that works in `folder`: in full if that is safe, or else relative.
pub fn from_folder(folder: &Path, path: &Path) -> PathBuf {
    if suits_every_program(path) { path.to_owned() } else { relative(folder, path) }
}

/// The way from `folder` to `path`, such as `./../lib`. It is `path` itself if that is on another drive.
fn relative(folder: &Path, path: &Path) -> PathBuf {
    let mut way = PathBuf::from(".");
    for ancestor in folder.ancestors() {
        if let Ok(way_down) = path.strip_prefix(ancestor) {
            way.extend(way_down);
            return way;
        }
        way.push("..");
    }
    path.to_owned()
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
