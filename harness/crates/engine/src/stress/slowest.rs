//! Tries the largest input of each shape, and then climbs from the slowest by mutating its shape.
//!
//! The numbers below are rules of thumb.

use std::collections::HashSet;

use anyhow::Result;
use harness_model::{Event, SlowestInput};
use harness_spec::InputShape;

use super::batch::try_batch;
use super::seeds::{Goal, SeedResult, SeedTester};
use super::shaped::{LARGEST_SIZE, Shapes};
use super::tally::Tally;
use super::tester::Failure;
use super::trial::RunTime;
use crate::deadline::Deadline;
use crate::workers::{Pool, Worker};

/// This many mutations are tried before the climb moves on to the slowest of them.
const MUTATIONS_PER_STEP: usize = 4;
/// A run is slower than another only if it takes this many times as long, and this share of the time limit
/// on top. Less than that is noise.
const SLOWER_FACTOR: f64 = 1.2;
const SLOWER_SHARE: f64 = 0.005;

/// A failure, and the shape of its input.
pub struct ShapeFailure {
    pub shape: InputShape,
    pub failure: Failure,
}

/// The slowest run so far.
struct Summit {
    shape: InputShape,
    time: RunTime,
    input_bytes: usize,
}

/// The search for the slowest input.
pub struct Climb<'a> {
    seeds: &'a SeedTester<'a>,
    shapes: &'a Shapes<'a>,
    pool: &'a Pool,
    deadline: Deadline,
    /// How many more shapes may be tried.
    tries_left: usize,
    tried: HashSet<InputShape>,
    summit: Option<Summit>,
}

impl<'a> Climb<'a> {
    pub fn new(
        seeds: &'a SeedTester<'a>,
        shapes: &'a Shapes<'a>,
        pool: &'a Pool,
        deadline: Deadline,
        most_tries: usize,
    ) -> Self {
        let tried = HashSet::new();
        Self { seeds, shapes, pool, deadline, tries_left: most_tries, tried, summit: None }
    }

    /// Returns the first failure. With none, it ends when no mutation of the slowest shape is slower.
    pub fn run(
        &mut self,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<ShapeFailure>> {
        let mut next = self.shapes.presets.clone();
        loop {
            next.truncate(self.tries_left);
            if next.is_empty() || self.deadline.has_passed() || self.pool.is_cancelled() {
                return Ok(None);
            }
            if let Some(found) = self.try_shapes(&next, tally, emit)? {
                return Ok(Some(found));
            }
            self.tries_left -= next.len();
            self.tried.extend(next);
            next = self.next_mutations();
        }
    }

    /// What the report says of the slowest run.
    pub fn slowest(&self) -> Option<SlowestInput> {
        let Summit { shape, time, input_bytes } = self.summit.as_ref()?;
        let solution = &self.seeds.tester.solutions[time.solution];
        Some(SlowestInput {
            solution: solution.name.clone(),
            shape: self.shapes.name_of(shape),
            bytes: *input_bytes,
            cpu_ms: time.cpu.as_millis() as u64,
            time_limit_ms: solution.limits.time.as_millis() as u64,
        })
    }

    fn next_mutations(&self) -> Vec<InputShape> {
        let Some(summit) = &self.summit else { return Vec::new() };
        let mut mutations = self.shapes.mutations_of(&summit.shape, 0);
        mutations.retain(|shape| !self.tried.contains(shape));
        mutations.truncate(MUTATIONS_PER_STEP);
        mutations
    }

    fn try_shapes(
        &mut self,
        list: &[InputShape],
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<ShapeFailure>> {
        let Self { seeds, shapes, pool, deadline, .. } = *self;
        let goal = Goal { fewer_doubts_than: None, deadline };
        let try_shape = |worker: &mut Worker, index: usize| {
            seeds.try_timed(worker, shapes.input(&list[index], LARGEST_SIZE), goal)
        };
        let mut shapes_in_order = list.iter();
        let on_result = |result: &SeedResult| {
            tally.add_generated(result, emit);
            let shape = shapes_in_order.next();
            if let (Some(shape), Some(trial)) = (shape, result.extra.first())
                && let Some(time) = trial.slowest_run
            {
                self.offer(Summit { shape: shape.clone(), time, input_bytes: trial.length });
            }
        };
        let Some(found) = try_batch(pool, list.len(), deadline, try_shape, on_result)? else {
            return Ok(None);
        };
        Ok(Some(ShapeFailure { shape: list[found.index].clone(), failure: found.failure }))
    }

    fn offer(&mut self, new: Summit) {
        let is_slower = |summit: &Summit| {
            new.time.share_of_limit > summit.time.share_of_limit * SLOWER_FACTOR + SLOWER_SHARE
        };
        if self.summit.as_ref().is_none_or(is_slower) {
            self.summit = Some(new);
        }
    }
}
