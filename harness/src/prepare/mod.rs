//! Takes any input to a case that is ready to judge. Every command goes this way:
//!
//! ```text
//! CaseSource -> on disk -> validated -> answered -> PreparedCase
//! ```
//!
//! A case that the problem lists has each step cached. An input that was just generated is used
//! once, so it lies in the worker's own files instead.

mod answer;
mod builds;
mod case;
mod helpers;
mod input;
mod validate;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::build::{BuildError, Builder};
use crate::cache::{Cache, Key};
use crate::judge::{Judge, Judgement, Runnable, Worker};
use crate::model::{Missing, Problem, TaskKind, Verdict};
use crate::workers::{Pool, RerunLock};
pub use builds::Builds;
pub use case::{CaseSource, GeneratedInput, PrepareError, PreparedCase};
use helpers::{HelperBuilds, HelperProgram, Reference};
pub use helpers::{Purpose, helpers_needed};
pub use input::LARGEST_FOR_A_GENERATOR;

/// A problem with its helpers built.
pub struct PreparedProblem {
    judge: Judge,
    /// Identifies the checker and the interactor.
    pub judge_fingerprint: Key,
    validators: Vec<HelperProgram>,
    /// In the order in which they are asked: each is used when the one before it was too slow.
    references: Vec<Reference>,
    generators: Vec<HelperProgram>,
    cache: Arc<Cache>,
    rerun_lock: Arc<RerunLock>,
}

impl PreparedProblem {
    /// Fails if a helper that the purpose needs is missing or did not build.
    pub fn new(
        problem: &Arc<Problem>,
        missing: &[Missing],
        purpose: Purpose,
        builds: &Builds<'_>,
        builder: &Builder<'_>,
        pool: &Pool,
    ) -> Result<Self, BuildError> {
        let is_needed =
            |missing: &&Missing| missing.helper_role().is_some_and(|role| purpose.uses(role));
        if let Some(helper) = missing.iter().find(is_needed) {
            return Err(BuildError::Missing(helper.clone()));
        }
        let helpers = HelperBuilds { problem, purpose, builds };
        let (references, checker, interactor) =
            (helpers.references()?, helpers.checker()?, helpers.interactor()?);
        let judge_fingerprint =
            [&checker, &interactor].into_iter().fold(Key::new("judge"), |key, helper| {
                helper.as_ref().map_or(key.with(""), |helper| key.and(helper.fingerprint))
            });
        let judge = Judge {
            problem: problem.clone(),
            task: interactor.map_or(TaskKind::Batch, |helper| TaskKind::Interactive {
                interactor: helper.runnable,
            }),
            checker: checker.map(|helper| helper.runnable),
            keeps_output: purpose == Purpose::Stress,
        };
        Ok(Self {
            judge,
            judge_fingerprint,
            validators: helpers.validators()?,
            references,
            generators: helpers.generators()?,
            cache: builder.cache.clone(),
            rerun_lock: pool.rerun_lock.clone(),
        })
    }

    pub fn problem(&self) -> &Problem {
        &self.judge.problem
    }

    /// Puts an input on disk, validates it, and gives it an answer if it lacks one.
    pub fn prepare(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        let mut case = self.prepare_input(worker, source)?;
        self.add_answer(worker, &mut case)?;
        Ok(case)
    }

    /// The steps of [`prepare`](Self::prepare) that come before [`add_answer`](Self::add_answer).
    pub fn prepare_input(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        self.rerun_lock.alongside_others(|| {
            let case = self.put_on_disk(worker, source)?;
            self.validate(worker, &case, source.is_from_spec())?;
            Ok(case)
        })
    }

    /// Runs a solution on a case. Also returns whether a doubtful timeout was run a second time.
    pub fn judge(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
        has_certain_timeout: &AtomicBool,
    ) -> (Judgement, bool) {
        let judge = || self.judge.judge(worker, solution, case.files());
        let (judgement, rerun) = self.rerun_lock.judge(has_certain_timeout, judge);
        match case.stamps.check() {
            Err(changed) if judgement.verdict != Verdict::Je => (Judgement::error(&changed), rerun),
            _ => (judgement, rerun),
        }
    }

    /// Whether a solution passes in a warm interpreter. Returns `None` if it cannot be tried there,
    /// because it is not in Python or the problem has a checker.
    pub fn passes_warm(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
    ) -> Option<bool> {
        (solution.is_python() && self.judge.checker.is_none()).then(|| {
            self.rerun_lock.alongside_others(|| worker.passes_warm(solution, case.files()))
        })
    }
}
