//! The snapshots that some work took, which tell `--watch` and `bundle` what its programs read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::Fingerprint;

use super::Snapshot;

/// Snapshots, each with its owner: the folder of the source that it belongs to.
///
/// Collecting them only moves pointers, and it is [`iter`](Self::iter) that pays for finding the duplicates.
#[derive(Clone, Debug, Default)]
pub struct UsedSnapshots(Vec<UsedSnapshot>);

#[derive(Clone, Debug, PartialEq)]
struct UsedSnapshot {
    owner: PathBuf,
    snapshot: Arc<Snapshot>,
}

impl UsedSnapshots {
    pub(crate) fn add(&mut self, owner: &Path, snapshot: &Arc<Snapshot>) {
        let used = UsedSnapshot { owner: owner.to_owned(), snapshot: Arc::clone(snapshot) };
        // A generator or a validator gives the same snapshot for case after case.
        if self.0.last() != Some(&used) {
            self.0.push(used);
        }
    }

    /// Adds all the snapshots of `other`.
    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Each owner's folder with each of its snapshots. Snapshots of the same content count as one.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Snapshot)> {
        let mut seen = HashSet::new();
        let mut distinct = Vec::new();
        for used in &self.0 {
            let is_new = seen.insert((&used.owner, Fingerprint::of(&used.snapshot)));
            if is_new {
                distinct.push((used.owner.as_path(), used.snapshot.as_ref()));
            }
        }
        distinct.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cache::Dependencies;

    fn snapshot_of_variable(name: &str) -> Arc<Snapshot> {
        let variables = [name.to_owned()].into();
        let dependencies = Dependencies { variables, ..Dependencies::default() };
        Arc::new(Snapshot::take(dependencies, Path::new("")))
    }

    #[test]
    fn each_owner_has_each_snapshot_once() {
        let mut used = UsedSnapshots::default();
        used.add(Path::new("/a"), &snapshot_of_variable("X"));
        used.add(Path::new("/a"), &snapshot_of_variable("Y"));
        let mut more = UsedSnapshots::default();
        more.add(Path::new("/a"), &snapshot_of_variable("X"));
        more.add(Path::new("/b"), &snapshot_of_variable("X"));
        used.merge(more);

        let owners: Vec<&Path> = used.iter().map(|(owner, _)| owner).collect();
        assert_eq!(owners, ["/a", "/a", "/b"].map(Path::new));
    }
}
