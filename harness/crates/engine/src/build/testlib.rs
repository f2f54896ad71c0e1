//! Finds `testlib.h`, which the harness does not ship.

use std::path::{Path, PathBuf};

pub const NAME: &str = "testlib.h";
/// What the user is told when a source that needs it does not compile.
pub const ADVICE: &str = "\
testlib.h was not found. Get it from https://github.com/MikeMirzayanov/testlib and put it beside the
source or in a folder above, or name its folder in `include = [...]` of harness.toml.
";
/// The subfolders in which it is looked for, below the source's folder and each folder above that.
const PLACES: [&str; 4] = ["", "files", "third_party/testlib", "common"];

/// The folder with `testlib.h` that is nearest to a source's folder.
pub fn nearest_folder(source_folder: &Path) -> Option<PathBuf> {
    for ancestor in source_folder.ancestors() {
        for place in PLACES {
            let folder = ancestor.join(place);
            if is_in(&folder) {
                return Some(folder);
            }
        }
    }
    None
}

/// Whether this folder holds `testlib.h`.
pub fn is_in(folder: &Path) -> bool {
    folder.join(NAME).is_file()
}
