//! Judges a prepared case on a machine that other workers are using too.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use harness_model::Verdict;

use super::{PreparedCase, warm};
use crate::build::ResultKey;
use crate::cache::Cache;
use crate::judge::{CaseFiles, CaseRun, Judge, Judgement, Observation, Reaction, judge_with_rerun};
use crate::runnable::Runnable;
use crate::workers::{Machine, Worker};

/// A [`Judge`] with two precautions: a doubtful timeout is run again alone, and a case whose files have
/// changed gets JE.
pub struct CaseJudge {
    judge: Arc<Judge>,
    cache: Arc<Cache>,
    machine: Arc<Machine>,
}

/// What to make of a run that had to be stopped for its time while the machine was busy.
#[derive(Clone, Copy, PartialEq)]
pub enum Timeouts {
    /// It is run again, alone.
    Doubted,
    /// It is TLE. Only a run that ended by itself just past the limit is run again.
    Trusted,
}

impl CaseJudge {
    pub(super) fn new(judge: Arc<Judge>, cache: &Arc<Cache>, machine: &Arc<Machine>) -> Self {
        Self { judge, cache: Arc::clone(cache), machine: Arc::clone(machine) }
    }

    /// The judge without the precautions.
    pub(super) fn bare(&self) -> &Judge {
        &self.judge
    }

    /// Runs a solution on a case, and once more, alone, if it timed out while the machine was busy.
    /// `has_certain_timeout` is shared by the solution's runs: once one of them has set it, a run that
    /// had to be stopped is not repeated. The verdict is JE if the case's files have changed since it
    /// was prepared.
    pub fn run(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
        has_certain_timeout: &AtomicBool,
    ) -> CaseRun {
        let run_once = || self.judge.judge(worker, solution, case.files());
        let mut run = judge_with_rerun(&self.machine, has_certain_timeout, run_once);
        if let Err(changed) = case.stamps.check()
            && run.judgement.verdict != Verdict::Je
        {
            run.judgement = Judgement::error(&changed);
        }
        run
    }

    /// Like [`run`](Self::run), for a run that shares nothing with the solution's others.
    pub fn run_one_off(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
        timeouts: Timeouts,
    ) -> Judgement {
        let has_certain_timeout = AtomicBool::new(timeouts == Timeouts::Trusted);
        self.run(worker, solution, case, &has_certain_timeout).judgement
    }

    /// Runs a program on a case whose timeout would be of no consequence, and so is not run again.
    pub(super) fn run_once(
        &self,
        worker: &mut Worker,
        program: &Runnable,
        case: &PreparedCase,
    ) -> Judgement {
        self.machine.share(|| self.judge.judge(worker, program, case.files()))
    }

    /// The cache that [`verdict_key`](Self::verdict_key) is for.
    pub(super) fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Whether a solution passes in its warm server. Returns `None` if it cannot be tried there,
    /// because it has none or the problem has a checker.
    pub fn passes_warm(
        &self,
        worker: &mut Worker,
        solution: &Runnable,
        case: &PreparedCase,
    ) -> Option<bool> {
        if !worker.can_run_warm(solution) || !self.judge.checkers.is_empty() {
            return None;
        }
        Some(self.machine.share(|| warm::passes(worker, solution, case.files())))
    }

    /// What a program prints for a case in its warm server, if it has one and all goes well there.
    pub fn warm_output(
        &self,
        worker: &mut Worker,
        program: &Runnable,
        case: CaseFiles<'_>,
    ) -> Option<Vec<u8>> {
        if !worker.can_run_warm(program) {
            return None;
        }
        self.machine.share(|| warm::solve(worker, program, case))
    }

    /// What a program prints for a case in an ordinary run. That is nothing if it cannot be run.
    pub fn observe(
        &self,
        worker: &mut Worker,
        program: &Runnable,
        case: CaseFiles<'_>,
    ) -> Observation {
        self.machine.share(|| self.judge.observe(worker, program, case)).unwrap_or_default()
    }

    /// Gives the checker nonsense as the output of this case.
    pub(super) fn try_nonsense(
        &self,
        worker: &mut Worker,
        checker: &Runnable,
        case: &PreparedCase,
    ) -> Result<Reaction> {
        self.machine.share(|| self.judge.try_nonsense(worker, checker, case.files()))
    }

    /// The cache's key for a result of judging this solution, such as the cases that it passed. `work`
    /// tells this result from the solution's others.
    pub fn verdict_key<'a>(&'a self, work: &impl Hash, solution: &'a Runnable) -> ResultKey<'a> {
        let programs = self.programs_run_for(solution).map(|runnable| &runnable.program);
        ResultKey::new(&self.cache, &(work, solution, self.bare()), programs)
    }

    /// Whether the code of this solution, and of the checker and the interactor, is as it was built.
    pub fn is_code_unchanged(&self, solution: &Runnable) -> bool {
        self.programs_run_for(solution).all(|runnable| runnable.stamps.check().is_ok())
    }

    /// The solution, and the checkers and the interactor that judge it.
    fn programs_run_for<'a>(
        &'a self,
        solution: &'a Runnable,
    ) -> impl Iterator<Item = &'a Runnable> {
        std::iter::once(solution).chain(self.judge.helpers())
    }
}
