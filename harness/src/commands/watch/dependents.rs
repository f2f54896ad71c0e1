//! The files that programs have turned out to depend on, wherever they lie.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use harness_base::disk::RealPath;
use harness_engine::cache::UsedSnapshots;

/// Tells which sources depend on a path. A source is known only by its folder.
#[derive(Default)]
pub struct Dependents {
    /// For each dependency, the folders of the sources that depend on it. The set is empty for one
    /// outside the root, because a change to that affects every problem.
    source_folders: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Dependents {
    /// Adds the dependencies of a run's programs. A compiler's own files are not added, so a change
    /// to one of them starts no run.
    pub fn add(&mut self, snapshots: &UsedSnapshots, root: &Path) {
        // Many sources share their headers, so each path's links are followed only once.
        let mut known_paths = HashMap::new();
        for (source_folder, snapshot) in snapshots.iter() {
            for path in snapshot.paths(source_folder) {
                let watched_paths =
                    known_paths.entry(path).or_insert_with_key(|path| watched_paths_of(path));
                for watched_path in watched_paths.iter() {
                    let folders = self.source_folders.entry(watched_path.clone()).or_default();
                    if watched_path.starts_with(root) {
                        folders.insert(source_folder.to_owned());
                    }
                }
            }
        }
    }

    /// Whether any program is known to depend on this path.
    pub fn is_dependency(&self, path: &Path) -> bool {
        self.source_folders_of(path).is_some()
    }

    /// The folders of the sources that depend on this path, or `None` if it is no known dependency.
    pub fn source_folders_of(&self, path: &Path) -> Option<&BTreeSet<PathBuf>> {
        self.source_folders.get(&as_watched(path))
    }

    /// The folders in which the dependencies lie.
    pub fn dependency_folders(&self) -> BTreeSet<&Path> {
        self.source_folders.keys().filter_map(|path| path.parent()).collect()
    }
}

/// The paths at which a change to a dependency may be reported. If it is a link, both the link and the
/// file that it leads to matter.
fn watched_paths_of(path: &Path) -> Vec<PathBuf> {
    let mut watched_paths = vec![as_watched(path)];
    if let Ok(target) = path.real() {
        watched_paths.push(target);
    }
    watched_paths
}

/// A path as the watcher would report a change to it: in a folder that exists, and with no links on the
/// way to that folder. For `a/b/c.h` where `a` has no `b` yet, it is `a/b`.
fn as_watched(path: &Path) -> PathBuf {
    for ancestor in path.ancestors() {
        if let Some(folder) = ancestor.parent()
            && let Ok(real_folder) = folder.real()
            && let Some(name) = ancestor.file_name()
        {
            return real_folder.join(name);
        }
    }
    path.to_owned()
}
