//! Things that were made once and can be made again, stored by the fingerprint of what they were
//! made from.
//!
//! An *entry* is a folder, and a *note* is a small value. Each appears whole or not at all, by a
//! rename, and its content is checked when it is found. So the cache may be shared by several
//! harnesses, damaged or deleted between runs.

mod dependencies;
mod entries;
mod folder;
mod notes;
mod prune;
mod search;
mod used_snapshots;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
pub use dependencies::{Dependencies, Snapshot};
pub use entries::{Entry, MANIFEST};
use harness_base::units::Bytes;
use harness_base::{Fingerprint, disk};

use folder::CacheFolder;
pub use search::Search;
pub use used_snapshots::UsedSnapshots;

/// Dropping it prunes the folder, if that has grown past the limit.
pub struct Cache {
    /// The first that can be written to is used.
    candidates: Vec<PathBuf>,
    chosen: OnceLock<Result<CacheFolder, String>>,
    pub limit: Bytes,
}

impl Cache {
    /// Nothing is made on disk until it is needed.
    pub fn new(cargo_root: Option<&Path>, limit: Bytes) -> Self {
        let variable =
            |name| std::env::var_os(name).and_then(|value| std::path::absolute(value).ok());
        let target = cargo_root
            .map(|root| variable("CARGO_TARGET_DIR").unwrap_or_else(|| root.join("target")));
        let (target, user) =
            (target.filter(|it| disk::suits_every_program(it)), disk::user_caches());
        let candidates = match variable("HARNESS_CACHE_DIR") {
            Some(folder) => vec![folder],
            None => target.into_iter().chain(user).map(|parent| parent.join("harness")).collect(),
        };
        Self { candidates, chosen: OnceLock::new(), limit }
    }

    pub fn folder(&self) -> Result<&Path> {
        Ok(self.open()?.path())
    }

    /// Where Cargo builds the packages that lie below the root. It is stored like an entry with no
    /// manifest, so it is the first to be pruned.
    pub fn cargo_folder(&self) -> Result<PathBuf> {
        Ok(self.folder()?.join(Fingerprint::of("cargo").to_string()))
    }

    fn open(&self) -> Result<&CacheFolder> {
        let choose = || {
            let mut failure = "there is no home folder for a cache".to_owned();
            for path in &self.candidates {
                match CacheFolder::open(path) {
                    Ok(folder) => return Ok(folder),
                    Err(error) => {
                        failure = format!("cannot use {} as the cache: {error}", path.display())
                    }
                }
            }
            Err(failure)
        };
        let chosen = self.chosen.get_or_init(choose).as_ref();
        chosen.map_err(|failure| anyhow!("{failure}; set HARNESS_CACHE_DIR to another folder"))
    }
}
