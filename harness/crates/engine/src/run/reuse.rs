//! Remembers which cases a solution passed, by the content of all that the result depends on.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use harness_base::Fingerprint;
use harness_base::units::Bytes;
use harness_exec::Usage;
use harness_model::Score;
use serde::{Deserialize, Serialize};

use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::judge::{CaseFiles, Judgement};
use crate::prepare::PreparedProblem;
use crate::runnable::Runnable;

/// Unless passes are being reused, larger files are not worth hashing for a later run.
const CHEAP_TO_HASH: Bytes = Bytes::from_mb(1);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct PassRecord {
    case: Fingerprint,
    cpu_micros: u64,
    wall_micros: u64,
    memory_bytes: u64,
    lacks_cpu_time: bool,
    score: Option<Score>,
}

/// One solution's passes, by the cases' names.
#[derive(Default)]
pub struct PassRecords {
    /// The passes of earlier runs that still hold, and the code that those runs loaded.
    earlier: OnceLock<(BTreeMap<String, PassRecord>, Dependencies)>,
    /// This run's results. `None` is a failure, which cancels any earlier pass.
    new: Mutex<BTreeMap<String, Option<PassRecord>>>,
}

fn key<'a>(problem: &'a PreparedProblem, solution: &'a Runnable) -> ResultKey<'a> {
    problem.judge.verdict_key(&("passes", &problem.selected.problem.name), solution)
}

impl PassRecords {
    /// The solution's earlier pass of this very case.
    pub fn recall(
        &self,
        cache: &Cache,
        problem: &PreparedProblem,
        solution: &Runnable,
        name: &str,
        case: Option<Fingerprint>,
    ) -> Option<Judgement> {
        let load = || {
            let (key, loaded) = key(problem, solution).of_earlier_run()?;
            Some((cache.recall(key)?, loaded))
        };
        let (records, _) = self.earlier.get_or_init(|| load().unwrap_or_default());
        let record = records.get(name).filter(|record| Some(record.case) == case)?;
        let usage = Usage {
            cpu: Duration::from_micros(record.cpu_micros),
            wall: Duration::from_micros(record.wall_micros),
            memory: Bytes(record.memory_bytes),
            queued: Duration::ZERO,
            lacks_cpu_time: record.lacks_cpu_time,
        };
        Some(Judgement { score: record.score, ..Judgement::accepted(usage) })
    }

    pub fn record(&self, name: &str, pass: Option<(Fingerprint, &Judgement)>) {
        let record = pass.map(|(case, &Judgement { usage, score, .. })| PassRecord {
            case,
            score,
            cpu_micros: usage.cpu.as_micros() as u64,
            wall_micros: usage.wall.as_micros() as u64,
            memory_bytes: usage.memory.0,
            lacks_cpu_time: usage.lacks_cpu_time,
        });
        self.new.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), record);
    }

    pub fn store(&self, cache: &Cache, problem: &PreparedProblem, solution: &Runnable) {
        let Some((earlier, loaded)) = self.earlier.get() else { return };
        let new = std::mem::take(&mut *self.new.lock().unwrap_or_else(PoisonError::into_inner));
        let case_of =
            |record: Option<&PassRecord>| record.map(|record| (record.case, record.score));
        let is_known = |(name, record): (&String, &Option<PassRecord>)| {
            record.is_some() && case_of(earlier.get(name)) == case_of(record.as_ref())
        };
        if new.iter().all(is_known) || !problem.judge.is_unchanged(solution) {
            return;
        }
        let Some(key) = key(problem, solution).of_this_run(loaded.clone()) else { return };
        let mut records = earlier.clone();
        for (name, record) in new {
            match record {
                Some(record) => records.insert(name, record),
                None => records.remove(&name),
            };
        }
        cache.remember(key, &records);
    }
}

/// The fingerprint of a case's files and rules. It is `None` if the files cannot be read, or are
/// large and it is not `needed`.
pub fn case_fingerprint(case: CaseFiles<'_>, needed: bool) -> Option<Fingerprint> {
    let CaseFiles { input, answer, .. } = case;
    let content = |file| {
        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        (needed || metadata.len() <= CHEAP_TO_HASH.0).then(|| Fingerprint::of_file(file).ok())?
    };
    let answer = match answer {
        Some(answer) => Some(content(answer)?),
        None => None,
    };
    Some(Fingerprint::of(&(content(input)?, answer, case.rules_fingerprint().ok()?)))
}
