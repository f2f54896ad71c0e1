//! Stores things that were made once and can be made again, such as built programs. Each is stored
//! under a key: the fingerprint of what it was made from.
//!
//! An *entry* is a folder, and a *note* is a small value. Each appears whole or not at all, by a
//! rename, and its content is checked when it is found. So the cache may be shared by several
//! harnesses, and may be damaged or deleted between runs.

mod dependencies;
mod entries;
mod folder;
mod keys;
mod notes;
mod prune;
mod search;
mod snapshot;
mod stamp;
mod used_snapshots;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use harness_base::units::Bytes;
use harness_base::{Fingerprint, disk};

pub use dependencies::Dependencies;
pub(crate) use entries::{Entry, MANIFEST};
use folder::CacheFolder;
pub use search::Search;
pub(crate) use snapshot::NO_SOURCE_FOLDER;
pub use snapshot::Snapshot;
pub use used_snapshots::UsedSnapshots;

/// The folder in which builds and results are kept between runs. Dropping this value prunes the
/// folder, if it has grown past the limit.
pub struct Cache {
    /// The folders that may hold the cache. The first that can be written to is used.
    candidates: Vec<PathBuf>,
    /// The folder in use, or why none can be used. It is chosen when it is first needed.
    chosen: OnceLock<Result<CacheFolder, String>>,
    /// The size past which the cache is pruned.
    pub limit: Bytes,
}

impl Cache {
    /// `cargo_root` is the folder of the user's Cargo workspace, if there is one. Nothing is made on
    /// disk until it is needed.
    pub fn new(cargo_root: Option<&Path>, limit: Bytes) -> Self {
        Self { candidates: candidate_folders(cargo_root), chosen: OnceLock::new(), limit }
    }

    /// The cache's folder, which is made if need be. Fails if no folder can be written to.
    pub fn folder(&self) -> Result<&Path> {
        Ok(self.open()?.path())
    }

    /// Where Cargo builds the packages that lie below the root. It is stored like an entry with no
    /// manifest, so it is the first to be pruned.
    pub(crate) fn cargo_folder(&self) -> Result<PathBuf> {
        Ok(self.folder()?.join(Fingerprint::of("cargo").to_string()))
    }

    fn open(&self) -> Result<&CacheFolder> {
        match self.chosen.get_or_init(|| open_first_usable(&self.candidates)) {
            Ok(folder) => Ok(folder),
            Err(failure) => bail!("{failure}; set HARNESS_CACHE_DIR to another folder"),
        }
    }
}

/// The folder in `HARNESS_CACHE_DIR`, if that is set. Otherwise a folder in Cargo's `target`, and then
/// one among the user's caches.
fn candidate_folders(cargo_root: Option<&Path>) -> Vec<PathBuf> {
    if let Some(folder) = path_in_variable("HARNESS_CACHE_DIR") {
        return vec![folder];
    }
    let mut candidates = Vec::new();
    if let Some(root) = cargo_root {
        let target = path_in_variable("CARGO_TARGET_DIR").unwrap_or_else(|| root.join("target"));
        if disk::suits_every_program(&target) {
            candidates.push(target.join("harness"));
        }
    }
    if let Some(user_caches) = disk::user_caches() {
        candidates.push(user_caches.join("harness"));
    }
    candidates
}

/// The path that an environment variable holds, made absolute.
fn path_in_variable(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name)?;
    std::path::absolute(value).ok()
}

/// If none of the folders can be used, the error says what was wrong with the last.
fn open_first_usable(candidates: &[PathBuf]) -> Result<CacheFolder, String> {
    let mut failure = "there is no home folder for a cache".to_owned();
    for path in candidates {
        match CacheFolder::open(path) {
            Ok(folder) => return Ok(folder),
            Err(error) => failure = format!("cannot use {} as the cache: {error}", path.display()),
        }
    }
    Err(failure)
}
