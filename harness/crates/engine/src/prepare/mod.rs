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
mod filter;
mod helper_tests;
mod helpers;
mod input;
mod structure;
mod validate;

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use harness_base::NotHashed;
use harness_model::{Case, Data, Missing, Problem, TaskKind, Verbosity, Verdict};
use harness_spec::Spec;

use crate::build::{BuildError, Builder, ResultKey};
use crate::cache::Cache;
use crate::judge::{Conventions, Judge, Judgement, Runnable, Worker};
use crate::workers::{Pool, RerunLock};
pub use builds::Builds;
pub use case::{CaseSource, GeneratedInput, PrepareError, PreparedCase, StructuredInput};
use filter::Guidance;
use helpers::{HelperBuilds, Reference};
pub use helpers::{Purpose, helpers_needed};
pub use input::LARGEST_FOR_A_GENERATOR;

/// A problem with its helpers built.
pub struct PreparedProblem {
    problem: Arc<Problem>,
    judge: Judge,
    validators: Vec<Runnable>,
    pub scorer: Option<Runnable>,
    /// In the order in which they are asked: each is used when the one before it was too slow.
    references: Vec<Reference>,
    generators: Vec<Runnable>,
    cache: Arc<Cache>,
    rerun_lock: Arc<RerunLock>,
    /// These three are worked out when they are first needed.
    guidance: OnceLock<Guidance>,
    stored_structures: OnceLock<Vec<StructuredInput>>,
    loose_spec: OnceLock<Option<Arc<Spec>>>,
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
        let (references, checkers, interactor) =
            (helpers.references()?, helpers.checkers()?, helpers.interactor()?);
        let judge = Judge {
            conventions: Conventions::of(problem),
            task: interactor
                .map_or(TaskKind::Batch, |interactor| TaskKind::Interactive { interactor }),
            checkers,
            keeps_output: purpose == Purpose::Stress,
            verbosity: NotHashed(Verbosity::Nothing),
        };
        Ok(Self {
            problem: problem.clone(),
            judge,
            validators: helpers.validators()?,
            scorer: helpers.scorer()?,
            references,
            generators: helpers.generators()?,
            cache: builder.cache.clone(),
            rerun_lock: pool.rerun_lock.clone(),
            guidance: OnceLock::new(),
            stored_structures: OnceLock::new(),
            loose_spec: OnceLock::new(),
        })
    }

    pub fn with_verbosity(mut self, verbosity: Verbosity) -> Self {
        self.judge.verbosity = NotHashed(verbosity);
        self
    }

    /// Puts an input on disk, whether or not it is legal, and returns the judge that can try it out.
    pub fn prepare_to_try(
        &self,
        worker: &mut Worker,
        source: Option<CaseSource<'_>>,
    ) -> anyhow::Result<(&Judge, Option<PreparedCase>)> {
        Ok((&self.judge, source.map(|source| self.put_on_disk(worker, source)).transpose()?))
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The key of something that judging this solution finds out. `work` says what that is.
    pub fn verdict_key<'a>(&'a self, work: &impl Hash, solution: &'a Runnable) -> ResultKey<'a> {
        let programs =
            [solution].into_iter().chain(self.judge.helpers()).map(|runnable| &runnable.program);
        ResultKey::new(&self.cache, &(work, solution, &self.judge), programs)
    }

    /// Whether the code of this solution, and of the checker and the interactor, is as it was built.
    pub fn is_unchanged(&self, solution: &Runnable) -> bool {
        [solution]
            .into_iter()
            .chain(self.judge.helpers())
            .all(|runnable| runnable.stamps.check().is_ok())
    }

    /// A warning, if the checker accepts nonsense as the output of this case.
    pub fn doubt_about_checker(&self, worker: &mut Worker, case: &PreparedCase) -> Option<String> {
        let checker = self.judge.checkers.first()?;
        let accepts =
            self.rerun_lock.alongside_others(|| self.judge.accepts_nonsense(worker, case.files()));
        accepts.ok()?.then(|| {
            format!(
                "{}: the checker {name} accepts nonsense, so AC may mean nothing; if it is no checker, put `\"{name}\" = \"solution\"` under `[roles]` in problem.toml",
                self.problem.name,
                name = checker.name
            )
        })
    }

    /// Puts an input on disk, validates it, and gives it an answer if it lacks one. A case of the
    /// spec that has to be discarded is replaced by another.
    pub fn prepare(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        let prepared = self
            .prepare_input(worker, source)
            .and_then(|mut case| self.add_answer(worker, &mut case).map(|()| case));
        let (
            Err(error),
            CaseSource::Listed(case @ Case { input: Data::FromSpec { seed, size }, .. }),
        ) = (&prepared, source)
        else {
            return prepared;
        };
        if !error.discards(&self.generate(worker, 0, *seed, *size)?) {
            return prepared;
        }
        let (input, _) = self.generate_legal(worker, 0, *seed, *size)?;
        let input = Data::Text {
            text: String::from_utf8_lossy(&input.text).into_owned(),
            origin: input.origin,
        };
        self.prepare(worker, CaseSource::Listed(&Case { input, ..case.clone() }))
    }

    /// The steps of [`prepare`](Self::prepare) that come before [`add_answer`](Self::add_answer).
    pub fn prepare_input(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase, PrepareError> {
        self.rerun_lock.alongside_others(|| {
            let case = self.put_on_disk(worker, source)?;
            self.validate(worker, &case, source)?;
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

    /// Whether a solution passes in its warm server. Returns `None` if it cannot be tried there,
    /// because it has none or the problem has a checker.
    pub fn passes_warm(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
    ) -> Option<bool> {
        (worker.can_run_warm(solution) && self.judge.checkers.is_empty()).then(|| {
            self.rerun_lock.alongside_others(|| worker.passes_warm(solution, case.files()))
        })
    }
}
