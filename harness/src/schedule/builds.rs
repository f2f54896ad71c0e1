//! Builds every source that a run needs, each once.

use std::collections::HashMap;
use std::path::Path;

use super::Pool;
use crate::build::{Builder, Built};
use crate::judge::Worker;
use crate::model::{Event, Source, WorkspaceBinary};

/// `Err` is the harness's own failure.
pub type BuildResult = Result<Built, String>;

/// By source path; the one ready command that a run may have has none.
pub struct Builds<'a>(HashMap<Option<&'a Path>, BuildResult>);

impl<'a> Builds<'a> {
    pub fn make(
        sources: impl Iterator<Item = &'a Source>,
        builder: &Builder<'_>,
        pool: &Pool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Self {
        let mut sources: Vec<&Source> = sources.collect();
        sources.sort_by_key(|source| source.path());
        sources.dedup_by_key(|source| source.path());
        let (workspace, loose): (Vec<&Source>, _) =
            sources.into_iter().partition(|source| binary_of(source).is_some());
        let batches: Vec<&[&Source]> = [&workspace[..]]
            .into_iter()
            .filter(|batch| !batch.is_empty())
            .chain(loose.chunks(1))
            .collect();

        emit(Event::Stage("building", batches.len()));
        let work = |worker: &mut Worker, index: usize| {
            let batch = batches[index];
            let binaries: Vec<&WorkspaceBinary> =
                batch.iter().filter_map(|source| binary_of(source)).collect();
            let built = if binaries.is_empty() {
                builder.build(&mut worker.runner, batch[0]).map(|built| vec![built])
            } else {
                builder.build_binaries(&mut worker.runner, &binaries)
            };
            built.map_or_else(
                |error| vec![Err(format!("{error:#}")); batch.len()],
                |built| built.into_iter().map(Ok).collect(),
            )
        };
        let results: Vec<BuildResult> = pool.stream(batches.len(), work, |results| {
            results.inspect(|_| emit(Event::Step)).flatten().collect()
        });
        Self(batches.concat().into_iter().map(Source::path).zip(results).collect())
    }

    /// `None` if the run was interrupted first.
    pub fn get(&self, source: &'a Source) -> Option<&BuildResult> {
        self.0.get(&source.path())
    }
}

fn binary_of(source: &Source) -> Option<&WorkspaceBinary> {
    match source {
        Source::Workspace(binary, _) => Some(binary),
        _ => None,
    }
}
