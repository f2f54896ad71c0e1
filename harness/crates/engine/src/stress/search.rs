//! The whole search for a counterexample: the stored cases, then generated inputs, and then making
//! the failure as certain and as small as it can be.

use std::time::Instant;

use anyhow::{Context, Result};
use harness_base::text::visible;
use harness_model::{Case, Counterexample, Event, Source, Stage, StressReport};

use super::alarm::with_alarm;
use super::checker_test::test_checker;
use super::limits::{Deadlines, SearchLimits};
use super::lone_checker::has_lone_checker;
use super::seed_loop::{SeedFailure, SeedLoop};
use super::seeds::SeedTester;
use super::shaped::Shapes;
use super::shortfall::shortfall;
use super::shrink::{Origin, shrink};
use super::slowest::Climb;
use super::stored::{self, StoredFailure};
use super::tally::Tally;
use super::tester::{Failure, Tester};
use crate::build::Program;
use crate::deadline::Deadline;
use crate::runnable::Runnable;
use crate::workers::Pool;

/// The largest inputs come after this many runs, or after this share of the time.
const RUNS_BEFORE_SHAPES: u64 = 1500;
const SHARE_BEFORE_SHAPES: f64 = 0.6;
/// They take at most this share of the time that is then left, and are at most one for so many of `--runs`.
const SHARE_FOR_SHAPES: f64 = 0.8;
const RUNS_PER_SHAPE: u64 = 10;
/// Shrinking leaves some of the time, to check the reference on the input that it ends with.
const SHARE_FOR_SHRINKING: f64 = 0.9;

/// What a search found.
pub struct SearchResult {
    /// The counts, and the counterexample as text.
    pub report: StressReport,
    /// The counterexample after shrinking, with its input and its answer byte for byte.
    pub failure: Option<Failure>,
    /// Why a search that found nothing is no pass: it has compared too little.
    pub shortfall: Option<String>,
}

/// A search that is ready to run.
pub struct Search<'a> {
    /// The problem, and the solutions to try.
    pub tester: &'a Tester,
    /// The workers that run them.
    pub pool: &'a Pool,
    /// Where it starts, and when it gives up.
    pub limits: SearchLimits,
    /// Builds a reference as `--debug` would. It is called only for a counterexample.
    pub build_checked: &'a dyn Fn(&Source) -> Option<Program>,
}

/// A failure, and where it came from.
struct Found<'a> {
    failure: Failure,
    origin: Origin<'a>,
    /// The length of its input before it was shrunk.
    original_bytes: usize,
}

impl<'a> Found<'a> {
    fn new(failure: Failure, origin: Origin<'a>) -> Self {
        let original_bytes = failure.input.text.len();
        Self { failure, origin, original_bytes }
    }

    fn by_seed(found: SeedFailure) -> Self {
        Self::new(found.failure, Origin::Seed(found.seed))
    }
}

impl<'a> Search<'a> {
    /// Looks for an input on which one of the tester's solutions fails, and shrinks it.
    ///
    /// Given `only_case`, there is no search: only that case is judged, and shrunk if it fails. The
    /// result is an error if a helper fails, or if a generator's input is illegal.
    pub fn run(
        &self,
        only_case: Option<&'a Case>,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<SearchResult> {
        let started = Instant::now();
        let deadlines = self.limits.start();
        self.tester.deadline.get_or_init(|| deadlines.command);
        let mut tally = Tally::default();
        let search = || self.find_and_refine(only_case, deadlines, &mut tally, emit);
        let (found, is_cut_short) = with_alarm(self.pool, deadlines.command, search);
        let found = match found {
            // The error comes from the program that the alarm has ended.
            Err(_) if is_cut_short => None,
            found => found?,
        };

        let Some(found) = found else {
            tally.report.cut_short = is_cut_short;
            let shortfall = shortfall(self.tester, &tally, started);
            return Ok(SearchResult { report: self.report(tally, None), failure: None, shortfall });
        };
        let report = self.report(tally, Some(&found));
        Ok(SearchResult { report, failure: Some(found.failure), shortfall: None })
    }

    fn find_and_refine(
        &self,
        only_case: Option<&'a Case>,
        deadlines: Deadlines,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        if only_case.is_none() {
            self.tester.prepared.references().keep_within(deadlines.budget_of_references());
        }
        self.pool.with_worker(|worker| test_checker(self.tester, worker, emit))?;
        let seeds = SeedTester::new(self.tester);
        let found = match only_case {
            Some(case) => self.find_in_case(case, tally)?,
            None => self.find_anywhere(&seeds, deadlines, tally, emit)?,
        };
        Ok(found.map(|found| self.refined(&seeds, found, deadlines.command, emit)))
    }

    /// Judges the one case that the user asked for.
    fn find_in_case(&self, case: &'a Case, tally: &mut Tally) -> Result<Option<Found<'a>>> {
        let (trial, failure) = self
            .pool
            .with_worker(|worker| stored::test_case(self.tester, worker, case))
            .with_context(|| format!("case {}", visible(&case.name)))?;
        tally.add_stored(&trial);
        Ok(failure.map(|failure| Found::new(failure, Origin::ChosenCase(case))))
    }

    /// Judges the stored cases and then generated inputs.
    fn find_anywhere(
        &self,
        seeds: &SeedTester<'_>,
        deadlines: Deadlines,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let Self { tester, pool, limits, .. } = *self;
        let stored = stored::first_failure(tester, pool, deadlines.stored_cases, tally, emit);
        if let Some(StoredFailure { case, failure }) = stored {
            return Ok(Some(Found::new(failure, Origin::StoredCase(case))));
        }
        pool.with_worker(|worker| tester.prepared.test_reference(worker))?;
        let unknown_step_count = 0;
        emit(Event::Stage(Stage::Stressing, unknown_step_count));

        let deadline = deadlines.searching;
        let all_runs = limits.runs.unwrap_or(u64::MAX);
        let mut seed_loop = SeedLoop { seeds, pool, next_seed: limits.first_seed };
        let first_runs = all_runs.min(RUNS_BEFORE_SHAPES);
        let first_deadline = deadline.share(SHARE_BEFORE_SHAPES);
        if let Some(found) = seed_loop.run_until(first_runs, first_deadline, tally, emit)? {
            return Ok(Some(Found::by_seed(found)));
        }
        if let Some(found) = self.find_in_shapes(seeds, deadline, tally, emit)? {
            return Ok(Some(found));
        }
        if deadline.has_passed() {
            return Ok(None);
        }
        Ok(seed_loop.run_until(all_runs, deadline, tally, emit)?.map(Found::by_seed))
    }

    /// Judges the largest inputs, in the shapes that hurt.
    fn find_in_shapes(
        &self,
        seeds: &SeedTester<'_>,
        deadline: Deadline,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let Some(shapes) = Shapes::of(&self.tester.prepared) else { return Ok(None) };
        let most_tries =
            self.limits.runs.map_or(usize::MAX, |runs| (runs / RUNS_PER_SHAPE) as usize);
        let deadline = deadline.share(SHARE_FOR_SHAPES);
        let mut climb = Climb::new(seeds, &shapes, self.pool, deadline, most_tries);
        let Some(found) = climb.run(tally, emit)? else {
            tally.report.slowest = climb.slowest();
            return Ok(None);
        };
        Ok(Some(Found::new(found.failure, Origin::Shape(found.shape))))
    }

    /// Trades the failure for one with fewer doubts, if there is one, and shrinks it.
    fn refined(
        &self,
        seeds: &SeedTester<'_>,
        mut found: Found<'a>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Found<'a> {
        // An overflow is looked for at once, since shrinking may leave no time to find another input.
        let doubt = self.doubt_of_reference(&found.failure);
        found.failure.doubts.extend(doubt);
        let found = self.less_doubtful(seeds, &found, deadline).unwrap_or(found);
        if deadline.has_passed() || self.pool.is_cancelled() {
            return found;
        }
        let mut found = self.shrunk(found, deadline.share(SHARE_FOR_SHRINKING), emit);

        let Some(doubt) = self.doubt_of_reference(&found.failure) else {
            return found;
        };
        found.failure.doubts.push(doubt);
        match self.less_doubtful(seeds, &found, deadline) {
            Some(other) => self.shrunk(other, deadline, emit),
            None => found,
        }
    }

    /// A failure with fewer doubts than this one, from its seed or a later one.
    fn less_doubtful(
        &self,
        seeds: &SeedTester<'_>,
        found: &Found<'_>,
        deadline: Deadline,
    ) -> Option<Found<'a>> {
        let Origin::Seed(seed) = found.origin else { return None };
        let doubts = found.failure.doubts.len();
        let mut seed_loop = SeedLoop { seeds, pool: self.pool, next_seed: seed };
        seed_loop.failure_with_fewer_doubts(doubts, deadline).map(Found::by_seed)
    }

    fn shrunk(
        &self,
        found: Found<'a>,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Found<'a> {
        let failure = shrink(self.tester, self.pool, found.failure, &found.origin, deadline, emit);
        Found { failure, ..found }
    }

    /// Runs the reference's checked build on the failure's input, and returns the doubt if it stops, as at
    /// an overflow. From then on the tester does that itself, for every failure.
    fn doubt_of_reference(&self, failure: &Failure) -> Option<String> {
        let reference = self.tester.reference_to_check(failure)?;
        let has_checks = !reference.language()?.debug_flags.is_empty();
        if !has_checks || self.tester.doubters.checked_reference.get().is_some() {
            return None;
        }
        let doubt = self.fault_in_checked_build(reference, failure);
        if doubt.is_none() && self.pool.is_cancelled() {
            return Some(format!("no time was left to check {} for an overflow", reference.name));
        }
        doubt
    }

    fn fault_in_checked_build(&self, reference: &Runnable, failure: &Failure) -> Option<String> {
        let program = (self.build_checked)(&reference.source)?;
        let checked = reference.with_checked_build(&program);
        let doubt = self.pool.with_worker(|worker| {
            self.tester.fault_of_reference(worker, &checked, &failure.input)
        })?;
        self.tester.doubters.checked_reference.get_or_init(|| checked);
        Some(doubt)
    }

    fn report(&self, tally: Tally, found: Option<&Found<'_>>) -> StressReport {
        let prepared = &self.tester.prepared;
        let mut report = tally.report;
        // A checker alone counts as a reference, once it has judged an output without a real answer.
        report.has_reference = prepared.can_check_answers()
            || tally.generated.compared > 0
            || (found.is_some() && has_lone_checker(prepared));
        if prepared.references().is_empty() {
            report.unchecked_from_bytes = None;
        }
        // Beside a generator, an inferred spec's guesses do not limit the search.
        if let Some(inferred) = &self.tester.doubters.inferred
            && prepared.inputs().sources().generators.is_empty()
        {
            report.guesses = inferred.guesses();
            report.not_understood.clone_from(&inferred.not_understood);
        }
        report.failure = found.map(|found| self.counterexample(found));
        report
    }

    /// What the report says of a failure.
    fn counterexample(&self, found: &Found<'_>) -> Counterexample {
        let mut seed = self.limits.first_seed;
        let mut case = None;
        let mut shape = None;
        match &found.origin {
            Origin::Seed(own_seed) => seed = *own_seed,
            Origin::Shape(own) => {
                shape = Shapes::of(&self.tester.prepared).map(|shapes| shapes.name_of(own))
            }
            Origin::StoredCase(own) | Origin::ChosenCase(own) => case = Some(own.name.clone()),
        }
        let failure = &found.failure;
        let judgement = &failure.judgement;
        Counterexample {
            solution: self.tester.solutions[failure.solution].name.clone(),
            verdict: judgement.verdict,
            seed,
            input: text_of(&failure.input.text),
            expected: failure.answer.as_deref().map(text_of),
            actual: text_of(&judgement.output),
            saved: None,
            message: judgement.message.clone(),
            original_bytes: found.original_bytes,
            details: judgement.details.clone(),
            validated: self.tester.prepared.validators().can_validate(),
            case,
            shape,
            reference: failure.reference.clone(),
            doubts: failure.doubts.clone(),
        }
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
