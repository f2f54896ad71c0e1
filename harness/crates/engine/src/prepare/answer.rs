//! Has a reference supply the answer to a case that has none.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;
use harness_base::Fingerprint;
use harness_base::text::read_small_file;
use harness_model::Verdict;

use super::case::Storage;
use super::helpers::Reference;
use super::input::DATA;
use super::{PrepareError, PreparedCase, PreparedProblem};
use crate::build::ResultKey;
use crate::cache::Dependencies;
use crate::judge::{Runnable, Worker, create_file, overwrite, write_file};

/// The name of the file in a cache entry that says which reference wrote the answer.
const AUTHOR: &str = "author";

impl Reference {
    /// Whether this reference is worth running on the case. A generated input is passed over if the
    /// reference has been too slow on one that was no longer.
    fn may_be_fast_enough(&self, case: &PreparedCase) -> bool {
        match case.storage {
            Storage::Cache(_) => true,
            Storage::Worker { input_length } => input_length < self.too_slow_from.load(Relaxed),
        }
    }
}

impl PreparedCase {
    fn set_answer(&mut self, answer: PathBuf, reference: &str) {
        self.stamps.add(answer.clone());
        (self.answer, self.answer_from) = (Some(answer), Some(reference.to_owned()));
    }
}

impl PreparedProblem {
    /// Whether a wrong answer to a generated input can be told from a right one.
    pub fn can_check_answers(&self) -> bool {
        !self.references.is_empty() || !self.problem().needs_answers()
    }

    /// The length of generated input from which every reference was too slow.
    pub fn unanswered_from(&self) -> Option<usize> {
        let lengths = self.references.iter().map(|reference| reference.too_slow_from.load(Relaxed));
        lengths.max().filter(|&length| length < usize::MAX)
    }

    /// Stops using the references for which `keep` is false.
    pub fn retain_references(&mut self, keep: impl Fn(&Runnable) -> bool) {
        self.references.retain(|reference| keep(&reference.runnable));
    }

    pub fn first_reference(&self) -> Option<&Runnable> {
        self.references.first().map(|reference| &reference.runnable)
    }

    /// Has a reference answer a case that has no answer. If every reference is too slow, a
    /// generated input stays unanswered, but one of the problem's own cases is an error.
    pub fn add_answer(
        &self,
        worker: &mut Worker,
        case: &mut PreparedCase,
    ) -> Result<(), PrepareError> {
        if case.answer.is_some() || self.references.is_empty() {
            return Ok(());
        }
        self.rerun_lock.alongside_others(|| match case.cache_key()? {
            Some(input) => self.add_cached_answer(worker, case, input),
            None => {
                let path = worker.temp_file("new-answer");
                let reference = self.solve(worker, case, &path)?;
                reference.inspect(|name| case.set_answer(path, name));
                Ok(())
            }
        })
    }

    /// Like [`add_answer`](Self::add_answer) for a generated input, but the reference runs in its warm
    /// server, if it has one. A warm run may differ from an ordinary one, so this answer may
    /// confirm a pass but must never be the ground for a failure.
    pub fn add_warm_answer(&self, worker: &mut Worker, case: &mut PreparedCase) -> Option<()> {
        let first = self.references.first().filter(|first| first.may_be_fast_enough(case));
        let Some(reference) =
            first.map(|first| &first.runnable).filter(|first| worker.can_run_warm(first))
        else {
            return self.add_answer(worker, case).ok();
        };
        let answer =
            self.rerun_lock.alongside_others(|| worker.solve_warm(reference, case.files()))?;
        let path = worker.temp_file("new-answer");
        overwrite(&answer, &path).ok().map(|()| case.set_answer(path, &reference.name))
    }

    fn add_cached_answer(
        &self,
        worker: &mut Worker,
        case: &mut PreparedCase,
        input: Fingerprint,
    ) -> Result<(), PrepareError> {
        let references: Vec<&Runnable> =
            self.references.iter().map(|reference| &reference.runnable).collect();
        let work = ("answer", &references, &self.judge.conventions, &self.judge.task, input);
        let programs = references.iter().copied().chain(self.judge.task.interactor());
        let key = ResultKey::new(&self.cache, &work, programs.map(|runnable| &runnable.program));
        let entry = match key.of_earlier_run().and_then(|(key, _)| self.cache.find(key)) {
            Some(entry) => entry.folder,
            None => {
                let draft = self.cache.draft()?;
                let reference = self
                    .solve(worker, case, &draft.join(DATA))?
                    .context("no reference answered")?;
                write_file(reference.as_bytes(), &draft.join(AUTHOR))?;
                self.cache.publish(draft, key.of_this_run(Dependencies::default()))?.folder
            }
        };
        let reference = read_small_file(&entry.join(AUTHOR)).context("cannot read the cache")?;
        case.set_answer(entry.join(DATA), reference.trim_end());
        Ok(())
    }

    /// Asks each reference in turn until one writes the answer to `path`, and returns its name.
    fn solve(
        &self,
        worker: &mut Worker,
        case: &PreparedCase,
        path: &Path,
    ) -> Result<Option<&str>, PrepareError> {
        let mut references = self
            .references
            .iter()
            .filter(|reference| reference.may_be_fast_enough(case))
            .peekable();
        while let Some(Reference { runnable, too_slow_from }) = references.next() {
            let solved = self.judge.solve(worker, runnable, case.files(), &mut create_file(path)?);
            let Some((verdict, cause)) =
                runnable.stamps.check().and(case.stamps.check()).and(solved)?
            else {
                return Ok(Some(&runnable.name));
            };
            let is_too_slow = matches!(verdict, Verdict::Tle | Verdict::Mle);
            match case.storage {
                Storage::Worker { input_length } if is_too_slow => {
                    _ = too_slow_from.fetch_min(input_length, Relaxed)
                }
                Storage::Cache(_) if is_too_slow && references.peek().is_some() => {}
                _ => {
                    return Err(PrepareError::ReferenceFailed {
                        name: runnable.name.clone(),
                        cause,
                    });
                }
            }
        }
        Ok(None)
    }
}
