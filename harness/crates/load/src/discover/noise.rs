//! Folders that tools fill, and in which sources are not solutions.

use crate::files::{Item, Listing};

/// Each marks the folder that it lies in.
const MARKS: [&str; 2] = ["conda-meta", "CACHEDIR.TAG"];
/// So do these, but that folder may also hold the user's problems.
const WEAK_MARKS: [&str; 2] = ["pyvenv.cfg", "CMakeCache.txt"];
const PACKAGE_FOLDERS: [&str; 4] = ["node_modules", "site-packages", "dist-packages", "_deps"];
const BUILD_FOLDERS: [&str; 7] =
    ["target", "venv", "obj", "nbproject", "CMakeFiles", "x64", "gradle"];
/// What a virtual environment adds to a folder that is the user's own.
const ENVIRONMENT_FOLDERS: [&str; 6] = ["bin", "lib", "lib64", "include", "Scripts", "share"];

#[derive(Clone, Copy, PartialEq)]
pub enum Noise {
    No,
    /// It may still hold the user's problems, so only sources with no cases are passed over.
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
        || own.items.iter().any(|inner| inner.is_named(&WEAK_MARKS))
        || own.file("__init__.py").is_some()
        || name.starts_with("cmake-build-")
        || [".dsym", ".xcodeproj", ".egg-info"].iter().any(|ending| name.ends_with(ending))
    {
        Noise::Likely
    } else {
        Noise::No
    }
}
