//! Checks by content what Cargo decides by time.
//!
//! Cargo keeps an artifact unless a source is newer than it, so it misses an older file that is
//! moved into place. The harness notes the content that each artifact was built from, and does not
//! accept one that it has no such note of.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use harness_base::Fingerprint;
use walkdir::WalkDir;

use super::messages::Artifact;
use crate::build::depfile;
use crate::cache::{Cache, Dependencies, Snapshot, UsedSnapshots};

/// Notes what the artifacts that were just built were built from.
pub fn record(
    cache: &Cache,
    artifacts: &[Artifact],
    started: SystemTime,
    snapshots: &mut UsedSnapshots,
) {
    for artifact in artifacts.iter().filter(|artifact| !artifact.is_fresh) {
        // Cargo lists sources only for binaries, each with those of the libraries that it uses.
        let users = artifacts
            .iter()
            .filter(|other| artifact.binary.is_none() || other.file == artifact.file);
        let files: BTreeSet<PathBuf> = users.flat_map(sources).collect();
        let dependencies = Dependencies { files, ..Dependencies::default() };
        let snapshot = Arc::new(Snapshot::take(dependencies, &artifact.source));
        snapshots.add(&artifact.source, &snapshot);
        if snapshot.dependencies().files.contains(&artifact.source)
            && snapshot.is_settled_since(started)
            && let Some(key) = key(artifact)
        {
            cache.remember(key, snapshot.as_ref());
        }
    }
}

/// Whether an artifact that Cargo kept may have been built from other content than is there now.
pub fn may_be_stale(cache: &Cache, artifact: &Artifact, snapshots: &mut UsedSnapshots) -> bool {
    let Some(then) = key(artifact).and_then(|key| cache.recall::<Snapshot>(key)) else {
        return true;
    };
    let now = Arc::new(then.retake(&artifact.source));
    snapshots.add(&artifact.source, &now);
    let modified = |file: &Path| file.metadata().and_then(|file| file.modified()).ok();
    // Cargo would have seen a file that is newer than the artifact, or gone, if that were built from it.
    let is_unseen =
        |file: &Path| modified(file).is_some_and(|time| Some(time) <= modified(&artifact.file));
    then.changed_in(&now).any(is_unseen)
}

fn key(artifact: &Artifact) -> Option<Fingerprint> {
    Some(Fingerprint::of(&(
        "artifact",
        &artifact.file,
        &artifact.source,
        Fingerprint::of_file(&artifact.file).ok()?,
    )))
}

/// The files in the rule that Cargo writes beside a binary. A build script may name a whole folder.
pub fn sources(artifact: &Artifact) -> Vec<PathBuf> {
    let rules =
        artifact.binary.as_ref().and_then(|_| fs::read(artifact.file.with_extension("d")).ok());
    let target = artifact.file.parent().unwrap_or(&artifact.file);
    let listed = depfile::parse(&rules.unwrap_or_default())
        .into_iter()
        .filter(|path| !path.starts_with(target));
    listed
        .flat_map(|path| WalkDir::new(path).into_iter().flatten().map(walkdir::DirEntry::into_path))
        .collect()
}
