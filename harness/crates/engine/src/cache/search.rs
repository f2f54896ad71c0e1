//! Names that a compiler or an interpreter looked for in some folders.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use harness_base::disk;
use serde::{Deserialize, Serialize};

use super::Fingerprint;

/// A file's times come from a clock that ticks. Within this long of a change, a second change
/// might get the same times.
const CLOCK_TICK: Duration = Duration::from_millis(50);

/// While a file or a folder keeps this identity, size and time of change, it need not be read
/// again. What has only just changed has no stamp.
pub(super) fn stamp(path: &Path, metadata: &Metadata) -> Option<Fingerprint> {
    let identity = disk::identity(path, metadata)?;
    (identity.changed + CLOCK_TICK < SystemTime::now())
        .then(|| Fingerprint::of(&(identity, metadata.len())))
}

/// A file that appears under one of these names may be found before the one that was used, so
/// whatever is there counts as read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Search {
    /// The empty path stands for the source's own folder.
    pub folders: Vec<PathBuf>,
    pub names: Vec<PathBuf>,
}

impl Search {
    /// A search for one file that may not be there.
    pub fn for_file(path: &Path) -> Self {
        let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        Self { folders: [folder.to_owned()].into(), names: [name.into()].into() }
    }

    /// Finds what is there, and returns a stamp of each folder. One whose stamp is in `earlier` has
    /// gained nothing since, and is passed over: a C++ source looks for some 4,000 paths.
    pub(super) fn find(
        &self,
        base: &Path,
        earlier: &[Fingerprint],
        mut found: impl FnMut(PathBuf),
    ) -> Vec<Fingerprint> {
        let mut subfolders: Vec<&Path> =
            self.names.iter().filter_map(|name| name.parent()).collect();
        // Neighbours mostly share their subfolder, which leaves little to sort.
        subfolders.dedup_by_key(|subfolder| subfolder.as_os_str());
        subfolders.sort_unstable();
        subfolders.dedup();
        let names = Fingerprint::of(&self.names);
        let search = |folder: PathBuf| {
            let places = subfolders.iter().map(|below| folder.join(below));
            let stamps = places.map(|place| match place.metadata() {
                Ok(metadata) => stamp(&place, &metadata).map(Some),
                Err(_) => Some(None),
            });
            let stamps: Option<Vec<_>> = stamps.collect();
            let mut stamp = stamps.map(|stamps| Fingerprint::of(&(&folder, names, stamps)));
            if stamp.is_none_or(|stamp| !earlier.contains(&stamp)) {
                for path in self.names.iter().map(|name| folder.join(name)) {
                    match path.symlink_metadata() {
                        // Its target may appear without any change to this folder.
                        Ok(link) if link.is_symlink() && !path.exists() => stamp = None,
                        Ok(_) => found(path),
                        Err(_) => {}
                    }
                }
            }
            stamp
        };
        self.folders.iter().map(|folder| base.join(folder)).filter_map(search).collect()
    }
}
