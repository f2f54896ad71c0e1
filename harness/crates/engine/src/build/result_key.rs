//! The key of something that programs make by running: an input, an answer, or a verdict.

use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use harness_base::Fingerprint;
use harness_base::disk::RealPath;

use super::Program;
use crate::cache::{Cache, Dependencies, Snapshot};

pub struct ResultKey<'a> {
    cache: &'a Cache,
    programs: Vec<&'a Program>,
    /// `None` if the result must never be reused.
    known_beforehand: Option<Fingerprint>,
}

impl<'a> ResultKey<'a> {
    /// `work` must cover everything but these programs that the result depends on.
    pub fn new(
        cache: &'a Cache,
        work: &impl Hash,
        programs: impl IntoIterator<Item = &'a Program>,
    ) -> Self {
        let programs = Vec::from_iter(programs);
        let is_reusable = programs.iter().all(|program| program.code.is_accounted_for);
        Self {
            cache,
            known_beforehand: is_reusable.then(|| Fingerprint::of(&(work, &programs))),
            programs,
        }
    }

    /// Where the result of an earlier run would be, if it still holds, and what that run loaded.
    pub fn of_earlier_run(&self) -> Option<(Fingerprint, Dependencies)> {
        let key = self.known_beforehand?;
        match self.script_folder() {
            None => Some((key, Dependencies::default())),
            Some(folder) => {
                let (key, now) = self.cache.current_key(key, folder)?;
                let now = Arc::new(now);
                self.share_with_programs(folder, &now);
                Some((with_real_paths(key, &now), now.dependencies()))
            }
        }
    }

    /// Where to store the result, now that the programs have run. It also rests on `earlier`. This
    /// is `None` if it is not known what they loaded, or some of that changed meanwhile.
    pub fn of_this_run(&self, earlier: Dependencies) -> Option<Fingerprint> {
        let Some(folder) = self.script_folder() else { return self.known_beforehand };
        let (mut found, mut is_all) = (earlier, true);
        for loaded in self.programs.iter().map(|program| program.loaded()) {
            found.merge(loaded.found);
            is_all &= loaded.is_all;
        }
        // Even an incomplete snapshot tells `--watch` where to look. What lies in the cache, such as
        // a driver, is covered by its program's hash.
        let snapshot = Arc::new(Snapshot::take(found.outside(self.cache.folder().ok()?), folder));
        self.share_with_programs(folder, &snapshot);
        let since = self.programs.iter().map(|program| program.code.read_at).min()?;
        let key = self.known_beforehand.filter(|_| is_all && snapshot.is_settled_since(since))?;
        Some(with_real_paths(self.cache.record_key(key, &snapshot), &snapshot))
    }

    /// Gives a snapshot to each program whose runs it covers.
    fn share_with_programs(&self, owner: &Path, snapshot: &Arc<Snapshot>) {
        for program in self.programs.iter().filter(|program| program.loads_code()) {
            program.add_loaded_snapshot(owner, snapshot);
        }
    }

    fn script_folder(&self) -> Option<&'a Path> {
        self.programs
            .iter()
            .find(|program| program.loads_code())
            .map(|program| program.code.folder.as_path())
    }
}

/// Interpreters follow a link before they look at a file's extension or at what lies beside it, so
/// the same content behind a link may behave differently.
fn with_real_paths(key: Fingerprint, loaded: &Snapshot) -> Fingerprint {
    Fingerprint::of(&(key, Vec::from_iter(loaded.files().map(|file| file.real().ok()))))
}
