//! The order in which a search tries inputs: the stored cases, small seeds, the largest input of each
//! shape, and then more seeds.
//!
//! Most bugs show on the first few inputs, and a checked build takes seconds to compile. So a search has
//! a *first look* without one. The numbers below are rules of thumb.

use anyhow::{Context, Result};
use harness_base::text::visible;
use harness_model::{Case, Event, Stage};

use super::bounds::ask_validators;
use super::checker_test::test_checker;
use super::limits::{Deadlines, SearchLimits};
use super::seed_loop::{SeedFailure, SeedLoop};
use super::seeds::SeedTester;
use super::shaped::Shapes;
use super::shrink::Origin;
use super::slowest::ShapeSearch;
use super::stored::{self, StoredFailure};
use super::tally::Tally;
use super::tester::Failure;
use crate::deadline::Deadline;
use crate::workers::Pool;

/// A part of the search ends after so many runs, or after this share of the time that is left.
#[derive(Clone, Copy)]
struct Stretch {
    runs: u64,
    share: f64,
}

const FIRST_LOOK: Stretch = Stretch { runs: 48, share: 0.15 };
/// The first look takes at most one in so many of `--runs`.
const RUNS_PER_FIRST_LOOK: u64 = 4;
/// The seeds that come before the shapes. With no reference, small inputs can show much less.
const BEFORE_SHAPES: Stretch = Stretch { runs: 1500, share: 0.6 };
const BEFORE_SHAPES_ALONE: Stretch = Stretch { runs: 150, share: 0.25 };
/// The shapes take at most this share of the time that is then left, and are at most one for so many of
/// `--runs`.
const SHARE_FOR_SHAPES: f64 = 0.85;
const RUNS_PER_SHAPE: u64 = 10;
const RUNS_PER_SHAPE_ALONE: u64 = 2;
/// Of that time, this share may go into asking a validator for the bounds that were only guessed.
const SHARE_FOR_BOUNDS: f64 = 0.4;
/// The checked builds get at most this share of the time for the stored cases.
const SHARE_FOR_CHECKING_STORED: f64 = 0.2;

/// A failure, and where it came from.
pub struct Found<'a> {
    pub failure: Failure,
    pub origin: Origin<'a>,
    /// The length of its input before it was shrunk.
    pub original_bytes: usize,
}

impl<'a> Found<'a> {
    fn new(failure: Failure, origin: Origin<'a>) -> Self {
        let original_bytes = failure.input.text.len();
        Self { failure, origin, original_bytes }
    }

    pub fn by_seed(found: SeedFailure) -> Self {
        Self::new(found.failure, Origin::Seed(found.seed))
    }
}

/// The part of a search that looks for a first failure.
pub struct Explorer<'a> {
    seed_loop: SeedLoop<'a>,
    limits: SearchLimits,
    /// The one case that the user asked for, in place of a search.
    only_case: Option<&'a Case>,
    pub tally: Tally,
}

impl<'a> Explorer<'a> {
    pub fn new(
        seeds: &'a SeedTester<'a>,
        pool: &'a Pool,
        limits: SearchLimits,
        only_case: Option<&'a Case>,
    ) -> Self {
        let seed_loop = SeedLoop { seeds, pool, next_seed: limits.first_seed };
        Self { seed_loop, limits, only_case, tally: Tally::default() }
    }

    /// Tests the helpers, and judges the stored cases. If a checked build is to follow, it also tries the
    /// first seeds.
    pub fn first_look(
        &mut self,
        deadlines: Deadlines,
        awaits_checked_build: bool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let SeedLoop { seeds, pool, .. } = self.seed_loop;
        pool.with_worker(|worker| test_checker(seeds.tester, worker, emit))?;
        let mut tally = Tally::default();
        let found = self.find_in_cases(deadlines.stored_cases, &mut tally, emit)?;
        self.tally = tally;
        if found.is_some() || !self.makes_inputs() {
            return Ok(found);
        }
        pool.with_worker(|worker| seeds.tester.prepared.test_reference(worker))?;
        if !awaits_checked_build {
            return Ok(None);
        }
        let runs = FIRST_LOOK.runs.min(self.all_runs() / RUNS_PER_FIRST_LOOK);
        self.find_in_seeds(Stretch { runs, ..FIRST_LOOK }, deadlines.searching, emit)
    }

    /// Goes on to the end. With `has_new_builds`, the inputs of the first look are tried again first.
    pub fn look_on(
        &mut self,
        deadline: Deadline,
        has_new_builds: bool,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        if has_new_builds {
            // These cases have been counted, and warned of.
            let for_cases = deadline.share(SHARE_FOR_CHECKING_STORED);
            if let Some(found) =
                self.find_in_cases(for_cases, &mut Tally::default(), &mut |_| {})?
            {
                return Ok(Some(found));
            }
            self.seed_loop.seeds.forget_ordinary_runs();
            self.seed_loop.next_seed = self.limits.first_seed;
            self.tally.forget_stale_seeds();
        }
        if !self.makes_inputs() {
            return Ok(None);
        }

        let has_answers = self.seed_loop.seeds.tester.prepared.can_check_answers();
        let before_shapes = if has_answers { BEFORE_SHAPES } else { BEFORE_SHAPES_ALONE };
        if let Some(found) = self.find_in_seeds(before_shapes, deadline, emit)? {
            return Ok(Some(found));
        }
        if let Some(found) = self.find_in_shapes(deadline.share(SHARE_FOR_SHAPES), emit)? {
            return Ok(Some(found));
        }
        if deadline.has_passed() {
            return Ok(None);
        }
        self.find_in_seeds(Stretch { runs: u64::MAX, share: 1.0 }, deadline, emit)
    }

    fn makes_inputs(&self) -> bool {
        let inputs = self.seed_loop.seeds.tester.prepared.inputs();
        self.only_case.is_none() && inputs.source_count() > 0
    }

    fn all_runs(&self) -> u64 {
        self.limits.runs.unwrap_or(u64::MAX)
    }

    /// Judges the case that the user asked for, or else the stored ones.
    fn find_in_cases(
        &self,
        deadline: Deadline,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let SeedLoop { seeds, pool, .. } = self.seed_loop;
        let Some(case) = self.only_case else {
            let stored = stored::first_failure(seeds.tester, pool, deadline, tally, emit);
            let Some(StoredFailure { case, failure }) = stored else { return Ok(None) };
            return Ok(Some(Found::new(failure, Origin::StoredCase(case))));
        };
        let (trial, failure) = pool
            .with_worker(|worker| stored::test_case(seeds.tester, worker, case))
            .with_context(|| format!("case {}", visible(&case.name)))?;
        tally.add_stored(&trial);
        Ok(failure.map(|failure| Found::new(failure, Origin::ChosenCase(case))))
    }

    fn find_in_seeds(
        &mut self,
        stretch: Stretch,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let unknown_step_count = 0;
        emit(Event::Stage(Stage::Stressing, unknown_step_count));
        let runs = stretch.runs.min(self.all_runs());
        let deadline = deadline.share(stretch.share);
        let found = self.seed_loop.run_until(runs, deadline, &mut self.tally, emit)?;
        Ok(found.map(Found::by_seed))
    }

    /// Judges the largest inputs, in the shapes that hurt.
    fn find_in_shapes(
        &mut self,
        deadline: Deadline,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<Found<'a>>> {
        let SeedLoop { seeds, pool, .. } = self.seed_loop;
        let tester = seeds.tester;
        let has_answers = tester.prepared.can_check_answers();
        let runs_per_shape = if has_answers { RUNS_PER_SHAPE } else { RUNS_PER_SHAPE_ALONE };
        let most_tries = usize::try_from(self.all_runs() / runs_per_shape).unwrap_or(usize::MAX);
        let for_bounds = deadline.share(SHARE_FOR_BOUNDS);
        if most_tries > 0 {
            pool.with_worker(|worker| ask_validators(tester, worker, for_bounds));
        }
        let Some(shapes) = Shapes::of(tester) else { return Ok(None) };
        let search = ShapeSearch { seeds, shapes: &shapes, pool, deadline };
        let Some(found) = search.run(most_tries, &mut self.tally, emit)? else { return Ok(None) };
        Ok(Some(Found::new(found.failure, Origin::Shape(found.shape))))
    }
}
