//! The key of something that programs make by running: an input, an answer, or a verdict.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::Fingerprint;
use harness_base::disk::RealPath;

use super::Program;
use crate::cache::{Cache, Dependencies, Snapshot};

/// Works out where a result is stored in the cache. The key covers the work, each program, and a
/// snapshot of what the scripts among them loaded.
pub struct ResultKey<'a> {
    cache: &'a Cache,
    programs: Vec<&'a Program>,
    /// The fingerprint of the work and the programs, without what their scripts load. `None` if the
    /// result must never be reused.
    partial_key: Option<Fingerprint>,
}

/// What is known of an earlier run whose result still holds.
pub struct EarlierRun {
    /// The key under which its result is stored, if it stored one.
    pub key: Fingerprint,
    /// What its scripts loaded.
    pub loaded: Dependencies,
}

impl<'a> ResultKey<'a> {
    /// `work` must cover everything that the result depends on, other than these programs.
    pub fn new(
        cache: &'a Cache,
        work: &impl Hash,
        programs: impl IntoIterator<Item = &'a Program>,
    ) -> Self {
        let programs: Vec<&Program> = programs.into_iter().collect();
        let is_reusable = programs.iter().all(|program| program.code.are_reads_known);
        let partial_key =
            if is_reusable { Some(Fingerprint::of(&(work, &programs))) } else { None };
        Self { cache, programs, partial_key }
    }

    /// Where to look for the result of an earlier run. This is `None` if no such result still holds.
    pub fn of_earlier_run(&self) -> Option<EarlierRun> {
        let partial_key = self.partial_key?;
        let Some(script_folder) = self.script_folder() else {
            return Some(EarlierRun { key: partial_key, loaded: Dependencies::default() });
        };
        let current = self.cache.current_key(partial_key, script_folder)?;
        let snapshot = self.share_with_programs(script_folder, current.snapshot);
        let key = with_real_paths(current.whole_key, &snapshot);
        Some(EarlierRun { key, loaded: snapshot.dependencies() })
    }

    /// The key to store the result under, once the programs have run. If the result includes that of
    /// an earlier run, `loaded_earlier` is what that run loaded.
    ///
    /// This is `None` if it is not known what the programs loaded, or some of that changed meanwhile.
    pub fn of_this_run(&self, loaded_earlier: Dependencies) -> Option<Fingerprint> {
        let Some(script_folder) = self.script_folder() else { return self.partial_key };
        let mut dependencies = loaded_earlier;
        let mut is_complete = true;
        for program in &self.programs {
            let loaded = program.loaded();
            dependencies.merge(loaded.dependencies);
            is_complete &= loaded.is_complete;
        }
        // What lies in the cache, such as a driver, is covered by its program's hash.
        let dependencies = dependencies.without_paths_in(self.cache.folder().ok()?);
        // The snapshot is taken even if nothing can be stored, since it tells `--watch` where to look.
        let snapshot = Snapshot::take(dependencies, script_folder);
        let snapshot = self.share_with_programs(script_folder, snapshot);

        let first_read_at = self.programs.iter().map(|program| program.code.read_at).min()?;
        let partial_key = self.partial_key?;
        if !is_complete || !snapshot.is_unchanged_since(first_read_at) {
            return None;
        }
        let whole_key = self.cache.record_key(partial_key, &snapshot);
        Some(with_real_paths(whole_key, &snapshot))
    }

    /// Gives a snapshot to each program whose runs it covers.
    fn share_with_programs(&self, owner: &Path, snapshot: Snapshot) -> Arc<Snapshot> {
        let snapshot = Arc::new(snapshot);
        for program in self.programs.iter().filter(|program| program.loads_code()) {
            program.add_loaded_snapshot(owner, &snapshot);
        }
        snapshot
    }

    /// The folder of the first program that loads code as it runs. `None` if none does.
    fn script_folder(&self) -> Option<&'a Path> {
        let script = self.programs.iter().find(|program| program.loads_code())?;
        Some(&script.code.folder)
    }
}

/// Adds to a key where each loaded file really lies. Interpreters follow a link before they look at a
/// file's extension or at what lies beside it, so the same content behind a link may behave differently.
fn with_real_paths(key: Fingerprint, loaded: &Snapshot) -> Fingerprint {
    let real_paths: Vec<Option<PathBuf>> = loaded.files().map(|file| file.real().ok()).collect();
    Fingerprint::of(&(key, real_paths))
}
