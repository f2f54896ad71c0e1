//! The part of a search that judges the largest inputs, in the shapes that a [`Climb`] asks for.

use anyhow::Result;
use harness_model::{Event, SlowestInput};
use harness_spec::InputShape;

use super::batch::try_batch;
use super::climb::{Climb, Summit};
use super::seeds::{Goal, SeedResult, SeedTester};
use super::shaped::{LARGEST_SIZE, Shapes};
use super::tally::Tally;
use super::tester::Failure;
use crate::deadline::Deadline;
use crate::workers::{Pool, Worker};

/// A failure, and the shape of its input.
pub struct ShapeFailure {
    pub shape: InputShape,
    pub failure: Failure,
}

/// The search for the slowest input.
pub struct ShapeSearch<'a> {
    pub seeds: &'a SeedTester<'a>,
    pub shapes: &'a Shapes<'a>,
    pub pool: &'a Pool,
    pub deadline: Deadline,
}

impl ShapeSearch<'_> {
    /// Tries at most `most_tries` shapes, and returns the first failure. With none, the slowest run is put
    /// in the tally's report.
    pub fn run(
        &self,
        most_tries: usize,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<ShapeFailure>> {
        let mut climb = Climb::default();
        let mut tries_left = most_tries;
        tally.report.untried_shapes = self.shapes.presets.len();
        while !self.deadline.has_passed() && !self.pool.is_cancelled() {
            let mut step = climb.next_step(self.shapes);
            step.truncate(tries_left);
            if step.is_empty() {
                break;
            }
            tries_left -= step.len();
            if let Some(found) = self.try_step(&step, &mut climb, tally, emit)? {
                return Ok(Some(found));
            }
        }
        // A run that was stopped may well have been the slowest.
        if !self.pool.is_cancelled() {
            tally.report.slowest = climb.summit.map(|summit| self.describe(&summit));
        }
        Ok(None)
    }

    fn try_step(
        &self,
        step: &[InputShape],
        climb: &mut Climb,
        tally: &mut Tally,
        emit: &mut dyn FnMut(Event<'_>),
    ) -> Result<Option<ShapeFailure>> {
        let Self { seeds, shapes, pool, deadline } = *self;
        let goal = Goal { fewer_doubts_than: None, deadline };
        let try_shape = |worker: &mut Worker, index: usize| {
            seeds.try_timed(worker, shapes.input(&step[index], LARGEST_SIZE), goal)
        };
        let mut shapes_in_order = step.iter();
        let on_result = |result: &SeedResult| {
            tally.add_generated(result, emit);
            // The shapes that have a name come first.
            tally.report.untried_shapes = tally.report.untried_shapes.saturating_sub(1);
            if let Some(shape) = shapes_in_order.next()
                && let Some(trial) = result.extra.first()
                && let Some(time) = trial.slowest_run
            {
                climb.offer(Summit { shape: shape.clone(), time, input_bytes: trial.length });
            }
        };
        let Some(found) = try_batch(pool, step.len(), deadline, try_shape, on_result)? else {
            return Ok(None);
        };
        Ok(Some(ShapeFailure { shape: step[found.index].clone(), failure: found.failure }))
    }

    fn describe(&self, summit: &Summit) -> SlowestInput {
        let solution = &self.seeds.tester.solutions[summit.time.solution];
        SlowestInput {
            solution: solution.name.clone(),
            shape: self.shapes.name_of(&summit.shape),
            bytes: summit.input_bytes,
            cpu_ms: summit.time.cpu.as_millis() as u64,
            time_limit_ms: solution.limits.time.as_millis() as u64,
        }
    }
}
