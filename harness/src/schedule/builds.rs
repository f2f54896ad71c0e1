//! Builds every source that a run needs, each once.

use std::collections::HashMap;
use std::path::Path;

use super::Pool;
use crate::build::{BuildResult, Builder, Profile, Program};
use crate::judge::Worker;
use crate::model::{Event, Source};

/// Why a program cannot be run.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// The compiler's words.
    Refused(String),
    MissingTool(String),
    /// The fault is not the program's.
    Failed(String),
    Interrupted,
}

/// By source path; the one ready command that a run may have has none.
pub struct Builds<'a>(HashMap<(Option<&'a Path>, Profile), Result<Program, Obstacle>>);

impl<'a> Builds<'a> {
    pub fn make(
        sources: impl Iterator<Item = (&'a Source, Profile)>,
        builder: &Builder<'_>,
        pool: &Pool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Self {
        let is_loose = |source: &Source| source.workspace_binary().is_none();
        let mut wanted: Vec<(&Source, Profile)> = sources.collect();
        wanted.sort_by_key(|&(source, profile)| (is_loose(source), profile, source.path()));
        wanted.dedup_by_key(|&mut (source, profile)| (profile, source.path()));
        let batches: Vec<_> =
            wanted.chunk_by(|a, b| !is_loose(a.0) && !is_loose(b.0) && a.1 == b.1).collect();

        emit(Event::Stage("building", batches.len()));
        let work = |worker: &mut Worker, index: usize| {
            let batch: Vec<&Source> = batches[index].iter().map(|&(source, _)| source).collect();
            match builder.build(&mut worker.runner, &batch, batches[index][0].1) {
                Ok(built) => built.into_iter().map(ready).collect(),
                Err(error) => vec![Err(Obstacle::Failed(format!("{error:#}"))); batch.len()],
            }
        };
        let results: Vec<_> = pool.stream(batches.len(), work, |results| {
            results.map_while(Result::ok).inspect(|_| emit(Event::Step)).flatten().collect()
        });
        Self(
            wanted.iter().map(|&(source, profile)| (source.path(), profile)).zip(results).collect(),
        )
    }

    pub fn program(&self, source: &'a Source, profile: Profile) -> Result<&Program, Obstacle> {
        self.0
            .get(&(source.path(), profile))
            .ok_or(Obstacle::Interrupted)?
            .as_ref()
            .map_err(Clone::clone)
    }
}

fn ready(built: BuildResult) -> Result<Program, Obstacle> {
    match built {
        BuildResult::Ready(program) => Ok(program),
        BuildResult::Rejected(words) => Err(Obstacle::Refused(words)),
        BuildResult::MissingTool(advice) => Err(Obstacle::MissingTool(advice)),
    }
}
