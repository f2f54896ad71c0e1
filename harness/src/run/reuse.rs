//! Remembers which cases a solution passed, by the content of all that the result depends on.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::build::Program;
use crate::cache::{Cache, Key};
use crate::exec::Usage;
use crate::judge::{CaseFiles, Runnable};
use crate::prepare::PreparedProblem;
use crate::units::Bytes;

/// Unless passes are being reused, larger files are not worth hashing for a later run.
const CHEAP_TO_HASH: Bytes = Bytes::from_mb(1);

/// A case's key, then its CPU and wall time in microseconds, and its memory in bytes.
type Record = (String, [u64; 3]);
/// By case name.
type Records = BTreeMap<String, Record>;

/// One solution's passes.
pub struct PassRecords {
    program: Program,
    /// The program's fingerprint, the key of its records, and the records as they were found.
    known: OnceLock<Option<(Key, Key, Records)>>,
    /// This run's results; `None` for a case that must be forgotten.
    news: Mutex<BTreeMap<String, Option<Record>>>,
}

impl PassRecords {
    pub fn new(program: Program) -> Self {
        Self { program, known: OnceLock::new(), news: Mutex::default() }
    }

    /// Must come before the case is run, so that the program is fingerprinted first.
    pub fn recall(
        &self,
        cache: &Cache,
        prepared: &PreparedProblem,
        solution: &Runnable,
        name: &str,
        case: Option<Key>,
    ) -> Option<Usage> {
        let load = || {
            let (problem, fingerprint) = (prepared.problem(), self.program.fingerprint().ok()?);
            let language = solution.language().map(|language| &language.out_of_memory);
            let rules = (
                solution.limits,
                &problem.input_file,
                &problem.output_file,
                problem.helper_limits(),
                problem.helpers.protocol,
                language,
            );
            let key = Key::new("passes")
                .and(fingerprint)
                .and(prepared.judge_fingerprint)
                .with(&problem.name)
                .with(format!("{rules:?}"));
            Some((fingerprint, key, cache.recall(key).unwrap_or_default()))
        };
        let (key, [cpu, wall, memory]) = self.known.get_or_init(load).as_ref()?.2.get(name)?;
        let usage = Usage {
            cpu: Duration::from_micros(*cpu),
            wall: Duration::from_micros(*wall),
            memory: Bytes(*memory),
            queued: Duration::ZERO,
        };
        (*key == case?.to_string()).then_some(usage)
    }

    /// `None` for a failure, which also cancels any earlier pass.
    pub fn record(&self, name: &str, pass: Option<(Key, Usage)>) {
        let record = pass.map(|(key, usage)| {
            (
                key.to_string(),
                [usage.cpu.as_micros() as u64, usage.wall.as_micros() as u64, usage.memory.0],
            )
        });
        self.news.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), record);
    }

    pub fn store(&self, cache: &Cache) {
        let Some(Some((fingerprint, key, known))) = self.known.get() else { return };
        let news = std::mem::take(&mut *self.news.lock().unwrap_or_else(PoisonError::into_inner));
        let is_unchanged = news.iter().all(|(name, record)| {
            known.get(name).map(|(key, _)| key) == record.as_ref().map(|(key, _)| key)
        });
        // A script that was saved during the run is no longer the one that was fingerprinted.
        if is_unchanged || self.program.fingerprint().ok() != Some(*fingerprint) {
            return;
        }
        let mut records = known.clone();
        for (name, record) in news {
            match record {
                Some(record) => records.insert(name, record),
                None => records.remove(&name),
            };
        }
        cache.remember(*key, &records);
    }
}

/// Of a case's files and its group's settings. `None` if they cannot be read, or are large and
/// the key is not `needed`.
pub fn key_of(case: CaseFiles<'_>, needed: bool) -> Option<Key> {
    let mut files = [Some(case.input), case.answer].into_iter().flatten();
    let key = Key::new("case").with(format!("{:?}", case.rules));
    files.try_fold(key, |key, file| {
        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        (needed || metadata.len() <= CHEAP_TO_HASH.0)
            .then(|| Some(key.and(Key::of_file(file).ok()?)))?
    })
}
