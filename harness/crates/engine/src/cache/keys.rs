//! Keys for work whose dependencies are known only once it has been done, such as a build that reads
//! headers.
//!
//! The *partial key* of such work covers all that is known beforehand. It leads to a note with the
//! snapshot of what the work depended on the last time. The result is stored under the *whole key*,
//! which covers both the partial key and the snapshot.

use std::path::Path;

use harness_base::Fingerprint;

use super::{Cache, Snapshot};

/// Where the result of some work is stored, if it has been done with the files as they are now.
pub struct CurrentKey {
    pub whole_key: Fingerprint,
    /// The present state of what the work depended on the last time.
    pub snapshot: Snapshot,
}

impl Cache {
    /// Notes what some work depended on, and returns the whole key to store its result under.
    pub(crate) fn record_key(&self, partial_key: Fingerprint, snapshot: &Snapshot) -> Fingerprint {
        self.remember(key_of_snapshot(partial_key), snapshot);
        whole_key(partial_key, snapshot)
    }

    /// The whole key that the work would get now, if it depends on the same things as it did the last
    /// time. `None` if it has never been recorded.
    pub(crate) fn current_key(
        &self,
        partial_key: Fingerprint,
        source_folder: &Path,
    ) -> Option<CurrentKey> {
        let earlier: Snapshot = self.recall(key_of_snapshot(partial_key))?;
        let current = earlier.retake(source_folder);
        let current_key = whole_key(partial_key, &current);

        // A file that was touched has the same content and a new stamp. With that stamp noted, the
        // file need not be read again next time.
        let has_same_content = current_key == whole_key(partial_key, &earlier);
        if has_same_content && current != earlier {
            self.remember(key_of_snapshot(partial_key), &current);
        }
        Some(CurrentKey { whole_key: current_key, snapshot: current })
    }
}

fn whole_key(partial_key: Fingerprint, snapshot: &Snapshot) -> Fingerprint {
    Fingerprint::of(&(partial_key, snapshot))
}

/// The key of the note that holds the work's latest snapshot.
fn key_of_snapshot(partial_key: Fingerprint) -> Fingerprint {
    Fingerprint::of(&("snapshot", partial_key))
}
