//! The snapshots that some work took, which tell `--watch` and `bundle` what its programs read.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::Fingerprint;
use harness_model::Source;

use super::{Dependencies, Snapshot};

/// Snapshots, each with its owner: the folder of the source that it belongs to.
///
/// Collecting them only moves pointers, and it is [`iter`](Self::iter) that pays for finding the duplicates.
#[derive(Clone, Debug, Default)]
pub struct UsedSnapshots {
    all: Vec<UsedSnapshot>,
    /// What each script's own runs reported. A snapshot does not tell that, since it covers a
    /// solution and its checker together.
    observed: HashMap<Source, Dependencies>,
}

#[derive(Clone, Debug, PartialEq)]
struct UsedSnapshot {
    owner: PathBuf,
    snapshot: Arc<Snapshot>,
}

impl UsedSnapshots {
    pub(crate) fn add(&mut self, owner: &Path, snapshot: &Arc<Snapshot>) {
        let used = UsedSnapshot { owner: owner.to_owned(), snapshot: Arc::clone(snapshot) };
        // A generator or a validator gives the same snapshot for case after case.
        if self.all.last() != Some(&used) {
            self.all.push(used);
        }
    }

    /// Adds all the snapshots of `other`.
    pub fn merge(&mut self, other: Self) {
        self.all.extend(other.all);
        for (source, observed) in other.observed {
            self.add_observed(source, observed);
        }
    }

    pub(crate) fn add_observed(&mut self, source: Source, observed: Dependencies) {
        self.observed.entry(source).or_default().merge(observed);
    }

    /// What this source's runs read and looked for. It is empty unless the source is a script whose
    /// interpreter reports that.
    pub fn observed_in(&self, source: &Source) -> Dependencies {
        self.observed.get(source).cloned().unwrap_or_default()
    }

    /// Each owner's folder with each of its snapshots. Snapshots of the same content count as one.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Snapshot)> {
        let mut seen = HashSet::new();
        let mut distinct = Vec::new();
        for used in &self.all {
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
