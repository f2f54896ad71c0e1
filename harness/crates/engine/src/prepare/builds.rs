//! Builds every source that a command needs, each once.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use harness_model::{Event, Source};

use crate::build::{BuildError, BuildResult, Builder, Profile, Program};
use crate::cache::UsedSnapshots;
use crate::judge::Worker;
use crate::workers::Pool;

/// A file that several problems judge, such as that of `--solution`, is a different source in each
/// if they build it differently.
pub struct Builds<'a> {
    results: HashMap<(&'a Source, Profile), BuildResult>,
    /// What the builds read.
    build_snapshots: UsedSnapshots,
}

impl<'a> Builds<'a> {
    pub fn make(
        sources: impl Iterator<Item = (&'a Source, Profile)>,
        builder: &Builder<'_>,
        pool: &Pool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Self {
        let workspace = |source: &'a Source| source.workspace_binary().map(|binary| &binary.folder);
        let mut wanted: Vec<(&Source, Profile)> =
            HashSet::<_>::from_iter(sources).into_iter().collect();
        wanted
            .sort_by_key(|&(source, profile)| (Reverse(workspace(source)), profile, source.path()));
        // One workspace's binaries of one profile are one batch, for one call of Cargo.
        let batches: Vec<_> = wanted
            .chunk_by(|a, b| {
                workspace(a.0).is_some() && workspace(a.0) == workspace(b.0) && a.1 == b.1
            })
            .collect();

        emit(Event::Stage("building", batches.len()));
        let work = |worker: &mut Worker, index: usize| {
            let batch: Vec<&Source> = batches[index].iter().map(|&(source, _)| source).collect();
            Some(builder.build(&mut worker.runner, &batch, batches[index][0].1))
        };
        let mut results = Vec::new();
        let mut build_snapshots = UsedSnapshots::default();
        pool.stream_while(batches.len(), work, |built_batches| {
            for built in built_batches {
                emit(Event::Step);
                results.extend(built.programs);
                build_snapshots.merge(built.snapshots);
            }
        });
        Self { results: wanted.iter().copied().zip(results).collect(), build_snapshots }
    }

    /// What the builds read, and what the programs' runs have loaded so far.
    pub fn snapshots(&self) -> UsedSnapshots {
        let mut snapshots = self.build_snapshots.clone();
        for program in self.results.values().flatten() {
            snapshots.merge(program.loaded_snapshots());
        }
        snapshots
    }

    pub fn program<'s>(
        &'s self,
        source: &'s Source,
        profile: Profile,
    ) -> Result<&'s Program, BuildError> {
        let results: &HashMap<(&'s Source, Profile), _> = &self.results;
        let built = results.get(&(source, profile)).ok_or(BuildError::Interrupted)?;
        built.as_ref().map_err(Clone::clone)
    }
}
