//! The files that programs have turned out to depend on, wherever they lie.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use harness_base::disk::RealPath;
use harness_engine::cache::UsedSnapshots;

/// For each path, the folders of the sources that depend on it.
#[derive(Default)]
pub struct Dependents(HashMap<PathBuf, BTreeSet<PathBuf>>);

impl Dependents {
    pub fn add(&mut self, snapshots: &UsedSnapshots, root: &Path) {
        let mut real_paths = HashMap::new();
        // A compiler's own files have no snapshot here. A change to them takes effect with the next save.
        for (owner, snapshot) in snapshots.iter() {
            for path in snapshot.paths(owner) {
                let real = real_paths.entry(path).or_insert_with_key(|path| {
                    // A link matters, and so does the file that it leads to.
                    [Some(as_watched(path)), path.real().ok()]
                });
                for path in real.iter().flatten() {
                    let owners = self.0.entry(path.clone()).or_default();
                    // A change outside the root affects every problem, so its owners are not needed.
                    owners.extend(path.starts_with(root).then(|| owner.to_owned()));
                }
            }
        }
    }

    pub fn owners_of(&self, path: &Path) -> Option<&BTreeSet<PathBuf>> {
        self.0.get(&as_watched(path))
    }

    pub fn folders(&self) -> BTreeSet<&Path> {
        self.0.keys().filter_map(|path| path.parent()).collect()
    }
}

/// A path in the form in which a change to it is reported: in a folder that exists, and with no links
/// on the way to that. If folders are missing, this is the first of them.
fn as_watched(path: &Path) -> PathBuf {
    let in_real_folder = |step: &Path| Some(step.parent()?.real().ok()?.join(step.file_name()?));
    path.ancestors().find_map(in_real_folder).unwrap_or_else(|| path.to_owned())
}
