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
    /// Returns `None` if the input turns out to be one that the search discards, so that it must go on.
    pub fn refined<'f>(
        &self,
        mut found: Found<'f>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Option<Found<'f>> {
        // An overflow is looked for at once, since shrinking may leave no time to find another input.
        if let Some(doubt) = self.fault_of_reference(&found.failure) {
            if self.tester.may_be_illegal(&found.failure.input) {
                return None;
            }
            found.failure.doubts.push(doubt);
        } else if self.pool.is_cancelled() {
            found.failure.doubts.extend(self.doubt_of_unchecked_reference(&found.failure));
        }
        let mut found = self.less_doubtful(&found, deadline).unwrap_or(found);

        let unshrunk = found.failure.clone();
        found = self.shrunk(found, deadline.share(SHARE_FOR_SHRINKING), emit);
        // The tester now checks the reference on each input, so a second try stops short of the fault.
        if self.fault_of_reference(&found.failure).is_some() {
            found = self.shrunk(Found { failure: unshrunk, ..found }, deadline, emit);
        }
        if let Some(cause) = self.cause_of_silent_crash(&found.failure)
            && let Some(details) = &mut found.failure.judgement.details
        {
            details.hint = Some(format!("in the checked build, {cause}"));
        }
        Some(found)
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
    fn fault_of_reference(&self, failure: &Failure) -> Option<String> {
        let reference = self.unchecked_reference(failure)?;
        let program = (self.build_checked)(&reference.source).ok()?;
        let checked = reference.with_checked_build(&program);
        let doubt = self.pool.with_worker(|worker| {
            self.tester.fault_of_reference(worker, &checked, &failure.input)
        })?;
        self.tester.doubters.checked_reference.get_or_init(|| checked);
        Some(doubt)
    }

    fn doubt_of_unchecked_reference(&self, failure: &Failure) -> Option<String> {
        let reference = self.unchecked_reference(failure)?;
        let rests_on_answer = failure.found_by == FoundBy::Comparison;
        let doubt = format!("no time was left to check {} for an overflow", reference.name);
        if rests_on_answer { Some(doubt) } else { None }
    }

    /// The failure's reference, if it has a checked build that the tester does not run yet.
    fn unchecked_reference(&self, failure: &Failure) -> Option<&Runnable> {
        let reference = self.tester.reference_to_check(failure)?;
        let is_in_use = self.tester.doubters.checked_reference.get().is_some();
        if reference.has_checked_build() && !is_in_use { Some(reference) } else { None }
    }
}
