//! Folders that tools fill, and in which sources are not solutions.

use crate::load::files::{Item, Listing};

/// Each marks the folder that it lies in.
const MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"];
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", "site-packages", "dist-packages"];
const BUILD_FOLDERS: [&str; 7] =
    ["target", "venv", "obj", "nbproject", "CMakeFiles", "x64", "gradle"];
/// What a virtual environment adds to a folder that is the user's own.
const ENVIRONMENT_FOLDERS: [&str; 6] = ["bin", "lib", "lib64", "include", "Scripts", "share"];

#[derive(Clone, Copy, PartialEq)]
pub enum Noise {
    No,
    /// Only its name says so, and a user may have chosen that name too.
    Likely,
    Certain,
}

/// What a subfolder is, given its parent's listing and its own.
pub fn noise(item: &Item, parent: &Listing, own: &Listing) -> Noise {
    let name = item.name.to_lowercase();
    if own.items.iter().any(|inner| MARKS.contains(&inner.name.as_str()))
        || item.is_named(&PACKAGE_FOLDERS)
        || (name == "target" && parent.file("Cargo.toml").is_some())
        || (item.is_named(&ENVIRONMENT_FOLDERS) && parent.file("pyvenv.cfg").is_some())
    {
        Noise::Certain
    } else if item.is_named(&BUILD_FOLDERS)
        || name.starts_with("cmake-build-")
        || [".dsym", ".xcodeproj", ".egg-info"].iter().any(|ending| name.ends_with(ending))
    {
        Noise::Likely
    } else {
        Noise::No
    }
}
