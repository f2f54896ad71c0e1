//! Remembers which cases a solution passed, so that `--changed` need not run them again. A pass is
//! stored under a hash of all that it depends on: the solution, the judge and the case's files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, mem};

use harness_base::Fingerprint;
use harness_base::units::Bytes;
use harness_exec::Usage;
use harness_model::{Score, Verdict};
use serde::{Deserialize, Serialize};

use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::judge::{CaseFiles, Judgement};
use crate::prepare::PreparedProblem;
use crate::runnable::Runnable;

/// A run that does not reuse passes hashes only files up to this size. A case with a larger file then
/// has no pass stored, because hashing it would slow this run for the sake of a later one.
const CHEAP_TO_HASH: Bytes = Bytes::from_mb(1);

/// A pass of one case, as it is stored.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct PassRecord {
    /// The [fingerprint](case_fingerprint) of the case when it was passed.
    case: Fingerprint,
    cpu_micros: u64,
    wall_micros: u64,
    memory_bytes: u64,
    lacks_cpu_time: bool,
    score: Option<Score>,
}

impl PassRecord {
    fn new(case: Fingerprint, judgement: &Judgement) -> Self {
        let usage = judgement.usage;
        Self {
            case,
            cpu_micros: usage.cpu.as_micros() as u64,
            wall_micros: usage.wall.as_micros() as u64,
            memory_bytes: usage.memory.0,
            lacks_cpu_time: usage.lacks_cpu_time,
            score: judgement.score,
        }
    }

    fn judgement(&self) -> Judgement {
        let usage = Usage {
            cpu: Duration::from_micros(self.cpu_micros),
            wall: Duration::from_micros(self.wall_micros),
            memory: Bytes(self.memory_bytes),
            queued: Duration::ZERO,
            lacks_cpu_time: self.lacks_cpu_time,
        };
        Judgement { score: self.score, ..Judgement::accepted(usage) }
    }
}

/// The passes of earlier runs, if the solution and its judge have not changed since.
#[derive(Default)]
pub struct EarlierPasses {
    by_case_name: BTreeMap<String, PassRecord>,
    /// The code that the programs loaded in those runs.
    loaded: Dependencies,
}

impl EarlierPasses {
    fn load(cache: &Cache, prepared: &PreparedProblem, solution: &Runnable) -> Self {
        if let Some(earlier) = passes_key(prepared, solution).of_earlier_run()
            && let Some(by_case_name) = cache.recall(earlier.key)
        {
            return Self { by_case_name, loaded: earlier.loaded };
        }
        Self::default()
    }

    /// The pass of the named case, if the case had this fingerprint then too.
    pub fn pass_of(&self, name: &str, case: Fingerprint) -> Option<Judgement> {
        let record = self.by_case_name.get(name)?;
        if record.case == case { Some(record.judgement()) } else { None }
    }

    /// Whether this pass is stored already. Its time and memory may differ.
    fn has(&self, name: &str, pass: &PassRecord) -> bool {
        let earlier = self.by_case_name.get(name);
        earlier.is_some_and(|earlier| earlier.case == pass.case && earlier.score == pass.score)
    }
}

/// What this run does to the stored pass of one case.
enum Update {
    Store(PassRecord),
    /// The case failed, or has no fingerprint.
    Forget,
}

/// One solution's passes: those of earlier runs, and what this run changes in them.
#[derive(Default)]
pub struct PassRecords {
    earlier: OnceLock<EarlierPasses>,
    /// By the names of the cases.
    updates: Mutex<BTreeMap<String, Update>>,
}

impl PassRecords {
    /// The first call reads them from the cache. Without such a call, nothing is [stored](Self::store).
    pub fn earlier(
        &self,
        cache: &Cache,
        prepared: &PreparedProblem,
        solution: &Runnable,
    ) -> &EarlierPasses {
        self.earlier.get_or_init(|| EarlierPasses::load(cache, prepared, solution))
    }

    /// Notes this run's judgement of the named case. A failure cancels any earlier pass.
    pub fn record(&self, name: &str, case: Option<Fingerprint>, judgement: &Judgement) {
        // A judge error, such as an interruption, says nothing about an earlier pass.
        if judgement.verdict == Verdict::Je {
            return;
        }
        let update = match case {
            Some(case) if judgement.verdict == Verdict::Ac => {
                Update::Store(PassRecord::new(case, judgement))
            }
            _ => Update::Forget,
        };
        self.lock_updates().insert(name.to_owned(), update);
    }

    /// Writes the earlier passes to the cache, with this run's updates. It writes nothing if there is
    /// nothing new, or if any of the programs' code changed during the run.
    pub fn store(&self, cache: &Cache, prepared: &PreparedProblem, solution: &Runnable) {
        let Some(earlier) = self.earlier.get() else { return };
        let updates = mem::take(&mut *self.lock_updates());
        let has_news = updates.iter().any(|(name, update)| match update {
            Update::Store(pass) => !earlier.has(name, pass),
            Update::Forget => true,
        });
        if !has_news || !prepared.judge.is_code_unchanged(solution) {
            return;
        }
        let Some(key) = passes_key(prepared, solution).of_this_run(earlier.loaded.clone()) else {
            return;
        };
        let mut by_case_name = earlier.by_case_name.clone();
        for (name, update) in updates {
            match update {
                Update::Store(pass) => by_case_name.insert(name, pass),
                Update::Forget => by_case_name.remove(&name),
            };
        }
        cache.remember(key, &by_case_name);
    }

    fn lock_updates(&self) -> MutexGuard<'_, BTreeMap<String, Update>> {
        self.updates.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The cache's key for all the passes of one solution of one problem.
fn passes_key<'a>(prepared: &'a PreparedProblem, solution: &'a Runnable) -> ResultKey<'a> {
    prepared.judge.verdict_key(&("passes", &prepared.problem().name), solution)
}

/// The fingerprint of a case's files and rules. It is `None` if a file cannot be read, or if one is
/// large and this run does not reuse passes.
pub fn case_fingerprint(case: CaseFiles<'_>, reuses_passes: bool) -> Option<Fingerprint> {
    let answer = match case.answer {
        Some(answer) => Some(file_fingerprint(answer, reuses_passes)?),
        None => None,
    };
    let input = file_fingerprint(case.input, reuses_passes)?;
    let rules = case.rules_fingerprint().ok()?;
    Some(Fingerprint::of(&(input, answer, rules)))
}

fn file_fingerprint(path: &Path, may_be_large: bool) -> Option<Fingerprint> {
    let metadata = fs::metadata(path).ok()?;
    let is_too_large = !may_be_large && metadata.len() > CHEAP_TO_HASH.0;
    if !metadata.is_file() || is_too_large {
        return None;
    }
    Fingerprint::of_file(path).ok()
}
