//! Makes a failure as certain and as small as it can be.

use harness_model::{Event, FoundBy};

use super::checked_build::CheckedBuild;
use super::exploration::Found;
use super::search::BuildChecked;
use super::seed_loop::SeedLoop;
use super::seeds::SeedTester;
use super::shrink::{Origin, shrink};
use super::tester::{Failure, Tester};
use crate::deadline::Deadline;
use crate::runnable::Runnable;
use crate::workers::Pool;

/// Shrinking leaves some of the time, to check the reference on the input that it ends with.
const SHARE_FOR_SHRINKING: f64 = 0.9;

pub struct Refiner<'a> {
    pub tester: &'a Tester,
    pub seeds: &'a SeedTester<'a>,
    pub pool: &'a Pool,
    pub uses_checked_builds: bool,
    pub build_checked: BuildChecked<'a>,
}

impl Refiner<'_> {
    pub fn refined<'f>(
        &self,
        found: Found<'f>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Found<'f> {
        let mut found = self.surest_and_smallest(found, deadline, emit);
        if let Some(cause) = self.cause_of_silent_crash(&found.failure)
            && let Some(details) = &mut found.failure.judgement.details
        {
            details.hint = Some(format!("in the checked build, {cause}"));
        }
        found
    }

    /// What the checked build says of a crash that left nothing on stderr, as a segmentation fault does.
    fn cause_of_silent_crash(&self, failure: &Failure) -> Option<String> {
        let solution = &self.tester.solutions[failure.solution];
        let is_silent = failure.found_by == FoundBy::Crash
            && failure.judgement.details.as_ref()?.stderr.is_empty();
        if !is_silent || !self.uses_checked_builds || !solution.has_checked_build() {
            return None;
        }
        let program = (self.build_checked)(&solution.source).ok()?;
        let checked_build = CheckedBuild::new(solution, &program);
        let prepared = &self.tester.prepared;
        self.pool.with_worker(|worker| {
            let case = prepared.prepare_unanswered(worker, &failure.input).ok()?;
            checked_build.explain(worker, &prepared.judge, case.files())
        })
    }

    /// Trades the failure for one with fewer doubts, if there is one, and shrinks it.
    fn surest_and_smallest<'f>(
        &self,
        mut found: Found<'f>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Found<'f> {
        // An overflow is looked for at once, since shrinking may leave no time to find another input.
        let doubt = self.doubt_of_reference(&found.failure);
        found.failure.doubts.extend(doubt);
        let found = self.less_doubtful(&found, deadline).unwrap_or(found);
        if deadline.has_passed() || self.pool.is_cancelled() {
            return found;
        }
        let mut found = self.shrunk(found, deadline.share(SHARE_FOR_SHRINKING), emit);

        let Some(doubt) = self.doubt_of_reference(&found.failure) else {
            return found;
        };
        found.failure.doubts.push(doubt);
        match self.less_doubtful(&found, deadline) {
            Some(other) => self.shrunk(other, deadline, emit),
            None => found,
        }
    }

    /// A failure with fewer doubts than this one, from its seed or a later one.
    fn less_doubtful<'f>(&self, found: &Found<'_>, deadline: Deadline) -> Option<Found<'f>> {
        let Origin::Seed(seed) = found.origin else { return None };
        let doubts = found.failure.doubts.len();
        let mut seed_loop = SeedLoop { seeds: self.seeds, pool: self.pool, next_seed: seed };
        seed_loop.failure_with_fewer_doubts(doubts, deadline).map(Found::by_seed)
    }

    fn shrunk<'f>(
        &self,
        found: Found<'f>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Found<'f> {
        let failure = shrink(self.tester, self.pool, found.failure, &found.origin, deadline, emit);
        Found { failure, ..found }
    }

    /// Runs the reference's checked build on the failure's input, and returns the doubt if it stops, as at
    /// an overflow. From then on the tester does that itself, for every failure.
    fn doubt_of_reference(&self, failure: &Failure) -> Option<String> {
        let reference = self.tester.reference_to_check(failure)?;
        if !reference.has_checked_build() || self.tester.doubters.checked_reference.get().is_some()
        {
            return None;
        }
        let doubt = self.fault_in_checked_build(reference, failure);
        if doubt.is_none() && self.pool.is_cancelled() {
            return Some(format!("no time was left to check {} for an overflow", reference.name));
        }
        doubt
    }

    fn fault_in_checked_build(&self, reference: &Runnable, failure: &Failure) -> Option<String> {
        let program = (self.build_checked)(&reference.source).ok()?;
        let checked = reference.with_checked_build(&program);
        let doubt = self.pool.with_worker(|worker| {
            self.tester.fault_of_reference(worker, &checked, &failure.input)
        })?;
        self.tester.doubters.checked_reference.get_or_init(|| checked);
        Some(doubt)
    }
}
