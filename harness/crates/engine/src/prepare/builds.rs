//! Builds every source that a command needs, each once.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use harness_model::{Event, Limits, SelectedProblem, Solution, Source, Stage};

use crate::build::{BuildError, BuildResult, Builder, Profile, Program};
use crate::cache::{Cache, UsedSnapshots};
use crate::runnable::Runnable;
use crate::workers::{Pool, Worker};

/// The results of a command's builds. A file that several problems judge, such as that of
/// `--solution`, is a different source in each if they build it differently.
pub struct Builds {
    results: HashMap<Profile, HashMap<Source, BuildResult>>,
    /// What the compilers read.
    build_snapshots: UsedSnapshots,
    cache: Arc<Cache>,
}

/// What one call of a compiler builds: one source, or any number of a Cargo workspace's binaries.
struct Batch<'a> {
    sources: Vec<&'a Source>,
    profile: Profile,
}

impl Builds {
    /// Builds these sources in parallel, each with the profile beside it.
    pub fn make(
        wanted: Vec<(&Source, Profile)>,
        builder: &Builder<'_>,
        pool: &Pool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Self {
        let batches = batches_of(wanted);
        emit(Event::Stage(Stage::Building, batches.len()));
        let build = |worker: &mut Worker, batch: &Batch<'_>| {
            builder.build(&mut worker.runner, &batch.sources, batch.profile)
        };
        let built = pool.map(&batches, build, || emit(Event::Step));

        let mut builds = Self {
            results: HashMap::new(),
            build_snapshots: UsedSnapshots::default(),
            cache: Arc::clone(builder.cache),
        };
        for (batch, built) in batches.iter().zip(built) {
            // A batch has no result if the command was interrupted first.
            let Some(built) = built else { continue };
            let sources = batch.sources.iter().map(|&source| source.clone());
            let results = builds.results.entry(batch.profile).or_default();
            results.extend(sources.zip(built.programs));
            builds.build_snapshots.merge(built.snapshots);
        }
        builds
    }

    /// The program that was built from a source, or why there is none.
    pub fn program(&self, source: &Source, profile: Profile) -> Result<&Program, BuildError> {
        match self.results.get(&profile).and_then(|results| results.get(source)) {
            Some(Ok(program)) => Ok(program),
            Some(Err(error)) => Err(error.clone()),
            None => Err(BuildError::Interrupted),
        }
    }

    /// A solution that is ready to run under the problem's limits, or why it is not.
    pub fn solution(
        &self,
        selected: &SelectedProblem,
        solution: &Solution,
        profile: Profile,
    ) -> Result<Runnable, BuildError> {
        let program = self.program(&solution.source, profile)?;
        let limits = limits_of(selected, solution, profile);
        Ok(Runnable::solution(&solution.name, &solution.source, program, limits))
    }

    /// What the builds read, and what the programs' runs have loaded so far.
    pub fn into_snapshots(self) -> UsedSnapshots {
        let mut snapshots = self.build_snapshots;
        for (source, built) in self.results.into_values().flatten() {
            let Ok(program) = built else { continue };
            let Some(loaded) = program.loaded_snapshots() else { continue };
            snapshots.merge(loaded);
            snapshots.add_observed(source, program.observed());
        }
        snapshots
    }

    /// The cache that the programs lie in.
    pub(crate) fn cache(&self) -> &Arc<Cache> {
        &self.cache
    }
}

/// The limits of a solution that is built in this profile. A debug build is slower and larger.
pub(crate) fn limits_of(
    selected: &SelectedProblem,
    solution: &Solution,
    profile: Profile,
) -> Limits {
    let limits = selected.limits_for(solution.source.language());
    if profile == Profile::Debug { limits.relaxed() } else { limits }
}

/// Groups the distinct builds into batches. Those of Cargo come first.
fn batches_of(wanted: Vec<(&Source, Profile)>) -> Vec<Batch<'_>> {
    let distinct: HashSet<(&Source, Profile)> = wanted.into_iter().collect();
    let mut sorted: Vec<(&Source, Profile)> = distinct.into_iter().collect();
    sorted
        .sort_by_key(|&(source, profile)| (Reverse(workspace_of(source)), profile, source.path()));

    let mut batches: Vec<Batch<'_>> = Vec::new();
    for (source, profile) in sorted {
        let workspace = workspace_of(source);
        if workspace.is_some()
            && let Some(last) = batches.last_mut()
            && last.profile == profile
            && workspace_of(last.sources[0]) == workspace
        {
            last.sources.push(source);
        } else {
            batches.push(Batch { sources: vec![source], profile });
        }
    }
    batches
}

/// The folder in which Cargo is run for a source, if Cargo builds it.
fn workspace_of(source: &Source) -> Option<&Path> {
    source.workspace_binary().map(|binary| binary.folder.as_path())
}
