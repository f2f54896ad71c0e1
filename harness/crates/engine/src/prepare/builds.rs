//! Builds every source that a command needs, each once.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use harness_model::{Event, Source};

use crate::build::{BuildError, BuildResult, Builder, Profile, Program};
use crate::judge::Worker;
use crate::workers::Pool;

/// A file that several problems judge, such as that of `--solution`, is a different source in each
/// if they build it differently.
pub struct Builds<'a>(HashMap<(&'a Source, Profile), BuildResult>);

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
        let results: Vec<_> = pool.stream_while(batches.len(), work, |results| {
            results.inspect(|_| emit(Event::Step)).flatten().collect()
        });
        Self(wanted.iter().copied().zip(results).collect())
    }

    pub fn program<'s>(
        &'s self,
        source: &'s Source,
        profile: Profile,
    ) -> Result<&'s Program, BuildError> {
        let results: &HashMap<(&'s Source, Profile), _> = &self.0;
        let built = results.get(&(source, profile)).ok_or(BuildError::Interrupted)?;
        built.as_ref().map_err(Clone::clone)
    }
}
