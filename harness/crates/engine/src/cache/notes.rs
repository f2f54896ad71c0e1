//! Notes: small values in the cache, each in a file of its own.
//!
//! The file's second line is the value as JSON. Its first line is the fingerprint of that JSON, by
//! which a damaged file is recognised.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use harness_base::{Fingerprint, disk};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Cache;

/// A note's file is named by its key, followed by this.
pub(super) const NOTE_SUFFIX: &str = ".json";

impl Cache {
    /// The value that [`remember`](Self::remember) stored under this key, if it is there and intact.
    pub(crate) fn recall<T: DeserializeOwned>(&self, key: Fingerprint) -> Option<T> {
        let folder = self.folder().ok()?;
        read(&folder.join(file_name(key)))
    }

    /// Stores a value under a key. A failure is ignored, since it only means that the value must be
    /// worked out again.
    pub(crate) fn remember(&self, key: Fingerprint, value: &impl Serialize) {
        _ = self.write_note(key, value);
    }

    fn write_note(&self, key: Fingerprint, value: &impl Serialize) -> Result<()> {
        let folder = self.open()?;
        let bytes = encode(value)?;
        let draft = folder.draft_path()?;
        fs::write(&draft, &bytes)?;
        folder.add_usage([bytes.len() as u64]);
        disk::rename(&draft, &folder.path().join(file_name(key)))?;
        Ok(())
    }
}

fn file_name(key: Fingerprint) -> String {
    format!("{key}{NOTE_SUFFIX}")
}

/// The content of a file that holds this value.
pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    let mut bytes = checksum_line(&json).into_bytes();
    bytes.extend_from_slice(&json);
    Ok(bytes)
}

/// Reads a file whose content came from [`encode`], if it is intact. Also sets the file's time to now,
/// which tells pruning that it is in use.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let mut file = disk::patiently(|| disk::open_to_mark(path)).ok()?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;

    let newline = memchr::memchr(b'\n', &bytes)?;
    let (first_line, json) = bytes.split_at(newline + 1);
    if first_line != checksum_line(json).as_bytes() {
        return None;
    }
    _ = file.set_modified(SystemTime::now());
    serde_json::from_slice(json).ok()
}

fn checksum_line(json: &[u8]) -> String {
    format!("{}\n", Fingerprint::of(json))
}
