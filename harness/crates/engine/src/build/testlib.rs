//! Finds `testlib.h`, which the harness does not ship.

use std::path::{Path, PathBuf};

pub const NAME: &str = "testlib.h";
pub const ADVICE: &str = "\
testlib.h was not found. Get it from https://github.com/MikeMirzayanov/testlib and put it beside the
source or in a folder above, or name its folder in `include = [...]` of harness.toml.
";
/// Where it is looked for, in the source's folder and each one above it.
const PLACES: [&str; 4] = ["", "files", "third_party/testlib", "common"];

/// The nearest folder that holds it.
pub fn near(folder: &Path) -> Option<PathBuf> {
    let mut places = folder.ancestors().flat_map(|above| PLACES.map(|place| above.join(place)));
    places.find(|place| is_in(place))
}

pub fn is_in(folder: &Path) -> bool {
    folder.join(NAME).is_file()
}
