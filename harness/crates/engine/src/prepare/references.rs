//! Has a reference supply the answer to a case that has none. A *reference* is a program that is trusted
//! to be right, such as a brute force.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use harness_base::Fingerprint;
use harness_base::disk::is_empty_file;
use harness_base::text::read_small_file;
use harness_model::{RunFailure, Verdict};

use super::case::{DATA_FILE, NEW_ANSWER_FILE};
use super::pace::{Bulk, Pace, TimeBudget};
use super::{PrepareError, PreparedCase, warm};
use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::files::{create_file, overwrite, write_file};
use crate::judge::Judge;
use crate::runnable::Runnable;
use crate::workers::{Machine, Worker};

/// The name of the file in a cache entry that says which reference wrote the answer.
const AUTHOR_FILE: &str = "author";
/// A reference that is cut short for its CPU time may still wait this long for a busy processor.
const TIME_TO_WAIT: Duration = Duration::from_millis(150);
/// A warm run may use only a small share of its time limit, so that limit is this many times the wait
/// for an ordinary run.
const WARM_LIMIT_PER_PATIENCE: u32 = 2;

/// One reference, with what has been learnt of its speed.
struct Reference {
    runnable: Runnable,
    pace: Mutex<Pace>,
}

impl Reference {
    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The program, with its time limit cut to `factor` times what the budget allows for one run.
    fn within(&self, budget: Option<TimeBudget>, factor: u32) -> Cow<'_, Runnable> {
        let Some(budget) = budget else { return Cow::Borrowed(&self.runnable) };
        let time = self.pace().patience(budget) * factor;
        if time >= self.runnable.limits.time {
            return Cow::Borrowed(&self.runnable);
        }
        let mut hurried = self.runnable.with_time_limit(time);
        hurried.process_limits.wall += TIME_TO_WAIT;
        Cow::Owned(hurried)
    }
}

/// The programs that are trusted to give right answers.
pub struct References {
    /// In the order in which they are asked: each is used when the one before it was too slow.
    programs: Vec<Reference>,
    /// Only a search has one. Without it, each run gets the reference's whole time limit.
    budget: Mutex<Option<TimeBudget>>,
    /// Runs them as it would run a solution.
    judge: Arc<Judge>,
    cache: Arc<Cache>,
    machine: Arc<Machine>,
}

impl References {
    pub(super) fn new(
        programs: Vec<Runnable>,
        judge: &Arc<Judge>,
        cache: &Arc<Cache>,
        machine: &Arc<Machine>,
    ) -> Self {
        let untried = |runnable| Reference { runnable, pace: Mutex::default() };
        Self {
            programs: programs.into_iter().map(untried).collect(),
            budget: Mutex::default(),
            judge: Arc::clone(judge),
            cache: Arc::clone(cache),
            machine: Arc::clone(machine),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    /// Every reference, in the order in which they are asked.
    pub fn all(&self) -> impl Iterator<Item = &Runnable> {
        self.programs.iter().map(|reference| &reference.runnable)
    }

    /// The reference that is asked first.
    pub fn first(&self) -> Option<&Runnable> {
        self.programs.first().map(|reference| &reference.runnable)
    }

    /// Stops using the references for which `keep` is false.
    pub fn retain(&mut self, keep: impl Fn(&Runnable) -> bool) {
        self.programs.retain(|reference| keep(&reference.runnable));
    }

    /// From now on, cuts each run short to keep within this budget.
    pub fn keep_within(&self, budget: TimeBudget) {
        *self.budget.lock().unwrap_or_else(PoisonError::into_inner) = Some(budget);
    }

    pub(crate) fn budget(&self) -> Option<TimeBudget> {
        *self.budget.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether every reference has been too slow on an input that is no larger than this one, and so may
    /// not even be run on it.
    pub fn seem_too_slow_for(&self, input: &[u8]) -> bool {
        let bulk = Bulk::of(input);
        let is_too_slow = |reference: &Reference| reference.pace().seems_too_large(bulk);
        !self.is_empty() && self.programs.iter().all(is_too_slow)
    }

    /// Notes how long one of the references took to answer a case elsewhere.
    pub(super) fn note_time_of_answer(&self, runnable: &Runnable, time: Duration) {
        for reference in &self.programs {
            if reference.runnable.name == runnable.name {
                reference.pace().note_time_of_answer(time);
            }
        }
    }

    /// Whether the budget has a deadline that has passed.
    pub(super) fn is_out_of_time(&self) -> bool {
        self.budget().is_some_and(|budget| budget.deadline.has_passed())
    }

    /// Has a reference answer a case that has no answer. If every reference is too slow, a
    /// generated input stays unanswered, but one of the problem's own cases is an error.
    pub fn add_answer(
        &self,
        worker: &mut Worker,
        case: &mut PreparedCase,
    ) -> Result<(), PrepareError> {
        if case.has_answer() || self.is_empty() {
            return Ok(());
        }
        self.machine.share(|| {
            if let Some(input) = case.cache_key()? {
                return self.add_cached_answer(worker, case, input);
            }
            let path = worker.temp_file(NEW_ANSWER_FILE);
            if let Some(author) = self.solve(worker, case, &path)? {
                self.give_answer(case, path, author);
            }
            Ok(())
        })
    }

    /// Like [`add_answer`](Self::add_answer) for a generated input, but the first reference runs in its
    /// warm server, if it has one. Returns whether all went well. A warm run may differ from an ordinary
    /// one, so this answer may confirm a pass but must never be the ground for a failure.
    pub fn add_warm_answer(&self, worker: &mut Worker, case: &mut PreparedCase) -> bool {
        let Some(reference) = self.programs.first() else {
            return self.add_answer(worker, case).is_ok();
        };
        let Some(bulk) = case.bulk() else {
            return self.add_answer(worker, case).is_ok();
        };
        let suits_a_warm_run = reference.pace().suits_a_warm_run(bulk);
        if !suits_a_warm_run || !worker.can_run_warm(&reference.runnable) {
            return self.add_answer(worker, case).is_ok();
        }
        let runnable = reference.within(self.budget(), WARM_LIMIT_PER_PATIENCE);
        let started = Instant::now();
        let solved = self.machine.share(|| warm::solve(worker, &runnable, case.files()));
        let Some(answer) = solved else {
            let time = started.elapsed();
            // A quick failure is a crash, which says nothing of the reference's speed.
            if time >= TIME_TO_WAIT {
                reference.pace().note_lost_time(time);
            }
            return false;
        };
        reference.pace().note_answered(bulk);
        let path = worker.temp_file(NEW_ANSWER_FILE);
        if overwrite(&answer, &path).is_err() {
            return false;
        }
        case.set_answer(path, &runnable.name);
        true
    }

    /// Takes the answer to the input with this fingerprint from the cache, after making it if need be.
    fn add_cached_answer(
        &self,
        worker: &mut Worker,
        case: &mut PreparedCase,
        input: Fingerprint,
    ) -> Result<(), PrepareError> {
        let entry = self.cached_answer(worker, case, input)?;
        let author = read_small_file(&entry.join(AUTHOR_FILE)).context("cannot read the cache")?;
        self.give_answer(case, entry.join(DATA_FILE), author.trim_end());
        Ok(())
    }

    /// Gives the case this answer, unless an interactor has left it empty because it needs none.
    fn give_answer(&self, case: &mut PreparedCase, answer: PathBuf, author: &str) {
        if !(self.judge.may_do_without_answer() && is_empty_file(&answer)) {
            case.set_answer(answer, author);
        }
    }

    /// The cache's folder that holds the case's answer, and its author's name.
    fn cached_answer(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        input: Fingerprint,
    ) -> Result<PathBuf, PrepareError> {
        let references: Vec<&Runnable> = self.all().collect();
        let work = ("answer", &references, &self.judge.conventions, &self.judge.task, input);
        let programs = references.iter().copied().chain(self.judge.task.interactor());
        let key = ResultKey::new(&self.cache, &work, programs.map(|runnable| &runnable.program));
        if let Some(earlier) = key.of_earlier_run()
            && let Some(entry) = self.cache.find(earlier.key)
        {
            return Ok(entry.folder);
        }
        case.files().refuse_nul_in_input()?;
        let draft = self.cache.draft()?;
        let author = self.solve(worker, case, &draft.join(DATA_FILE))?;
        let author = author.context("no reference answered")?;
        write_file(author.as_bytes(), &draft.join(AUTHOR_FILE))?;
        let new_key = key.of_this_run(Dependencies::default());
        let entry = self.cache.publish(draft, new_key)?;
        Ok(entry.folder)
    }

    /// Asks each reference in turn until one writes the answer to `path`, and returns its name. It
    /// returns `None` if the input is a generated one and every reference is too slow for it.
    fn solve(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        path: &Path,
    ) -> Result<Option<&str>, PrepareError> {
        let bulk = case.bulk();
        for (index, reference) in self.programs.iter().enumerate() {
            if bulk.is_some_and(|bulk| !reference.pace().admits(bulk)) {
                continue;
            }
            let Some(RunFailure { verdict, cause }) = self.run(worker, reference, case, path)?
            else {
                return Ok(Some(&reference.runnable.name));
            };
            let is_last = index + 1 == self.programs.len();
            let may_pass_over = bulk.is_some() || !is_last;
            if !(is_too_slow(verdict) && may_pass_over) {
                let name = reference.runnable.name.clone();
                return Err(PrepareError::ReferenceFailed { name, cause });
            }
        }
        Ok(None)
    }

    /// Has one reference write the answer to `path`, and notes its speed. Returns its failure, if any.
    fn run(
        &self,
        worker: &mut Worker,
        reference: &Reference,
        case: &PreparedCase,
        path: &Path,
    ) -> anyhow::Result<Option<RunFailure>> {
        let runnable = reference.within(self.budget(), 1);
        let mut answer_file = create_file(path)?;
        let started = Instant::now();
        let failure = self.judge.solve(worker, &runnable, case.files(), &mut answer_file);
        let time = started.elapsed();
        drop(answer_file);
        // A file that changed meanwhile is the likelier cause of any failure, so it is told first.
        runnable.stamps.check()?;
        case.stamps.check()?;
        let failure = failure?;

        let mut pace = reference.pace();
        match &failure {
            None => {
                pace.note_time_of_answer(time);
                if let Some(bulk) = case.bulk() {
                    pace.note_answered(bulk);
                }
            }
            Some(failure) if is_too_slow(failure.verdict) => {
                pace.note_lost_time(time);
                if let Some(bulk) = case.bulk() {
                    pace.note_too_slow(bulk);
                }
            }
            Some(_) => {}
        }
        Ok(failure)
    }
}

/// Whether a reference's verdict only shows that the input is too much for it.
fn is_too_slow(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Tle | Verdict::Mle)
}
