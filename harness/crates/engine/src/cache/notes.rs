//! Small values in the cache, and among them the snapshots of what things depended on.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use harness_base::disk;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, Fingerprint, Snapshot};

pub(super) const NOTE_EXTENSION: &str = "json";

/// A value as JSON, after a line with the fingerprint of that.
pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let json = serde_json::to_vec(value)?;
    Ok([format!("{}\n", Fingerprint::of(&json[..])).into_bytes(), json].concat())
}

/// Reads what [`encode`] gave, if it is intact, and marks the file as used now.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let (mut file, mut bytes) = (disk::patiently(|| disk::open_to_mark(path)).ok()?, Vec::new());
    file.read_to_end(&mut bytes).ok()?;
    let (check, json) = bytes.split_at(memchr::memchr(b'\n', &bytes)? + 1);
    (check == format!("{}\n", Fingerprint::of(json)).as_bytes()).then_some(())?;
    _ = file.set_modified(SystemTime::now());
    serde_json::from_slice(json).ok()
}

impl Cache {
    /// The value that [`remember`](Self::remember) stored.
    pub fn recall<T: DeserializeOwned>(&self, key: Fingerprint) -> Option<T> {
        read(&self.folder().ok()?.join(format!("{key}.{NOTE_EXTENSION}")))
    }

    /// A failure is ignored, since it only costs finding the value out again.
    pub fn remember(&self, key: Fingerprint, value: &impl Serialize) {
        let write = || -> Result<()> {
            let (folder, bytes) = (self.open()?, encode(value)?);
            let draft = folder.draft_path()?;
            fs::write(&draft, &bytes)?;
            folder.add_usage([bytes.len() as u64]);
            Ok(disk::rename(&draft, &folder.path().join(format!("{key}.{NOTE_EXTENSION}")))?)
        };
        _ = write();
    }

    /// What some work depends on is known only once it has been done. So its result is stored under
    /// `key` together with a snapshot of its dependencies, and this returns that whole key.
    pub fn record_key(&self, key: Fingerprint, snapshot: &Snapshot) -> Fingerprint {
        self.remember(snapshot_key(key), snapshot);
        Fingerprint::of(&(key, snapshot))
    }

    /// The whole key under which the same work would be recorded now, if it depends on the same
    /// things as it did the last time. `base` is the source's folder.
    pub fn current_key(&self, key: Fingerprint, base: &Path) -> Option<(Fingerprint, Snapshot)> {
        let earlier: Snapshot = self.recall(snapshot_key(key))?;
        let now = earlier.retake(base);
        let [earlier_key, current] =
            [&earlier, &now].map(|snapshot| Fingerprint::of(&(key, snapshot)));
        // With the files' new stamps, they need not be read again next time.
        if current == earlier_key && now != earlier {
            self.remember(snapshot_key(key), &now);
        }
        Some((current, now))
    }
}

fn snapshot_key(key: Fingerprint) -> Fingerprint {
    Fingerprint::of(&("snapshot", key))
}
