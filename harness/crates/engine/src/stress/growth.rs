//! Runs a solution at growing sizes, one run at a time, to see how its time and memory grow.
//!
//! It measures random inputs first. It then looks for a slower shape at a size that is quick to run, and
//! measures that shape instead if it finds one.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use harness_base::Cancel;
use harness_base::units::milliseconds;
use harness_model::{Curve, Verdict};
use harness_spec::{InputShape, Size};

use super::ascent::{Ascent, Ceiling, FailedRun, Repeats, SMALLEST_SIZE, Timing};
use super::bounds::{ask_validators, open_spec};
use super::climb::{Climb, Summit};
use super::shaped::Shapes;
use super::tester::Tester;
use crate::deadline::Deadline;
use crate::prepare::{InputMaker, LegalInput, Timeouts};
use crate::workers::Worker;

/// Every size is generated from the same seed.
const SEED: u64 = 0;
/// Shapes are used only if the random one has a legal input of this size.
const SIZE_OF_TRIAL: u64 = 20;
/// Shapes are compared at the largest size at which random values take this share of the time limit, and
/// for at most this long.
const SHARE_FOR_COMPARING: f64 = 0.1;
const TIME_FOR_COMPARING: Duration = Duration::from_secs(4);
/// A validator is asked for the bounds that were only guessed for at most this long.
const TIME_FOR_BOUNDS: Duration = Duration::from_secs(10);
/// A shape that seems slower than the slowest so far is run twice, since noise only ever adds time.
const RUNS_TO_COMPARE: Repeats = Repeats { most_runs: 2, budget: Duration::MAX, least_ms: 0.0 };

/// A solution's curve, and the largest input that it was given for it.
pub struct Measured {
    /// What the report says of the solution.
    pub curve: Curve,
    /// The input, unless only the smallest size was run.
    pub largest_input: Option<Vec<u8>>,
}

/// Measures the solutions of a tester.
pub struct Growth<'a> {
    tester: &'a Tester,
    cancel: &'a Cancel,
    /// It is `None` if inputs come from a generator, or if the validators reject the shaped ones.
    shapes: Option<Shapes<'a>>,
    ceiling: Ceiling,
}

/// One solution's times on one kind of input.
struct Series {
    ascent: Ascent,
    shape: Option<InputShape>,
    largest_input: Option<Vec<u8>>,
}

impl<'a> Growth<'a> {
    /// Works out how large the inputs may be.
    pub fn new(tester: &'a Tester, worker: &mut Worker, cancel: &'a Cancel) -> Self {
        let is_validated = ask_validators(tester, worker, Deadline::after(Some(TIME_FOR_BOUNDS)));
        let open = if is_validated { None } else { open_spec(tester) };
        let is_guessed = open.is_some();
        if let Some(spec) = open {
            tester.widened_spec.get_or_init(|| Arc::new(spec));
        }
        let is_usable = |shapes: &Shapes<'_>| {
            shapes.legal_input(worker, &shapes.presets[0], SIZE_OF_TRIAL).is_some()
        };
        let shapes = Shapes::of(tester).filter(is_usable);
        let largest = match &shapes {
            Some(shapes) => Some(shapes.largest_size()),
            None => tester.prepared.inputs().sources().main_spec().map(|spec| spec.largest_size()),
        };
        let ceiling = match largest {
            Some(size) if is_guessed => Ceiling::Guessed(size),
            Some(size) => Ceiling::Known(size),
            None => Ceiling::OfGenerator,
        };
        Self { tester, cancel, shapes, ceiling }
    }

    /// Times the solution that has this index at ever larger sizes, and fits a curve to the times.
    ///
    /// It stops at the largest size, or soon after the solution fails. `on_size` is told each size but the
    /// first before it is run. An interrupt gives the curve so far.
    pub fn measure(
        &self,
        worker: &mut Worker,
        solution: usize,
        on_size: &dyn Fn(u64),
    ) -> Result<Measured> {
        let smallest = self.plain_input(worker, SMALLEST_SIZE)?;
        let start_up = self.time(worker, solution, &smallest, SMALLEST_SIZE, Repeats::START_UP)?;
        let random = self.shapes.as_ref().map(|shapes| shapes.presets[0].clone());
        let mut series = self.ascend(worker, solution, &start_up, random, on_size)?;

        let runnable = &self.tester.solutions[solution];
        let quick_ms = milliseconds(runnable.limits.time) * SHARE_FOR_COMPARING;
        if !series.ascent.has_crashed() {
            let size = series.ascent.largest_size_within(quick_ms);
            let slowest = self.slowest_shape(worker, solution, size);
            if slowest.is_some() && slowest != series.shape && !self.cancel.is_set() {
                series = self.ascend(worker, solution, &start_up, slowest, on_size)?;
            }
        }

        let shape = self.shapes.as_ref().zip(series.shape.as_ref());
        let name = shape.map(|(shapes, shape)| shapes.name_of(shape));
        let curve = series.ascent.into_curve(runnable, name);
        Ok(Measured { curve, largest_input: series.largest_input })
    }

    fn ascend(
        &self,
        worker: &mut Worker,
        solution: usize,
        start_up: &Timing,
        shape: Option<InputShape>,
        on_size: &dyn Fn(u64),
    ) -> Result<Series> {
        let ascent = Ascent::new(start_up.clone(), self.ceiling);
        let mut series = Series { ascent, shape, largest_input: None };
        while let Some(size) = series.ascent.next_size() {
            on_size(size);
            match self.add_size(worker, solution, size, &mut series) {
                Ok(true) => {}
                Ok(false) => break,
                Err(_) if self.cancel.is_set() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(series)
    }

    /// Times one more size, and returns whether to go on.
    fn add_size(
        &self,
        worker: &mut Worker,
        solution: usize,
        size: u64,
        series: &mut Series,
    ) -> Result<bool> {
        let legal = match (&self.shapes, &series.shape) {
            (Some(shapes), Some(shape)) => shapes.legal_input(worker, shape, size),
            _ => Some(self.plain_input(worker, size)?),
        };
        let Some(legal) = legal else { return Ok(series.ascent.skip(size)) };
        let timing = self.time(worker, solution, &legal, size, series.ascent.repeats())?;
        if timing.failure.is_none() && series.ascent.has_generator_stalled(&timing) {
            return Ok(false);
        }
        series.ascent.add(timing);
        if series.largest_input.as_ref().is_none_or(|text| text.len() <= legal.input.text.len()) {
            series.largest_input = Some(legal.input.text);
        }
        Ok(true)
    }

    /// The first shape on which the solution fails at this size, or else the slowest.
    fn slowest_shape(&self, worker: &mut Worker, solution: usize, size: u64) -> Option<InputShape> {
        let shapes = self.shapes.as_ref()?;
        let deadline = Deadline::after(Some(TIME_FOR_COMPARING));
        let mut climb = Climb::default();
        let mut step = climb.next_step(shapes);
        while !step.is_empty() {
            for shape in step {
                let Some(legal) = shapes.legal_input(worker, &shape, size) else { continue };
                let least_ms =
                    climb.summit.as_ref().map_or(0.0, |summit| milliseconds(summit.time.cpu));
                let repeats = Repeats { least_ms, ..RUNS_TO_COMPARE };
                let timing = self.time(worker, solution, &legal, size, repeats).ok()?;
                if timing.failure.is_some() {
                    return Some(shape);
                }
                let cpu = Duration::from_secs_f64(timing.times_ms[0] / 1000.0);
                let time = self.tester.time_of(solution, cpu);
                climb.offer(Summit { shape, time, input_bytes: timing.input_bytes });
            }
            step = if deadline.has_passed() { Vec::new() } else { climb.next_step(shapes) };
        }
        Some(climb.summit?.shape)
    }

    /// A legal input of uniformly random values, or a generator's.
    fn plain_input(&self, worker: &mut Worker, size: u64) -> Result<LegalInput> {
        let source = InputMaker::FIRST_SOURCE;
        self.tester.prepared.generate_legal(worker, source, SEED, Size::Typical(size))
    }

    /// Runs the solution on an input a few times, or until it fails.
    fn time(
        &self,
        worker: &mut Worker,
        solution: usize,
        legal: &LegalInput,
        size: u64,
        repeats: Repeats,
    ) -> Result<Timing> {
        let input_bytes = legal.input.text.len();
        let mut timing =
            Timing { size, input_bytes, times_ms: Vec::new(), memory_kib: 0, failure: None };
        let mut spent = Duration::ZERO;
        for _ in 0..repeats.most_runs {
            let judgement = self.tester.run(worker, solution, &legal.case, Timeouts::Trusted)?;
            let time_ms = milliseconds(judgement.usage.cpu);
            spent += judgement.usage.cpu;
            timing.times_ms.push(time_ms);
            timing.memory_kib = timing.memory_kib.max(judgement.usage.memory.kib());
            if judgement.verdict != Verdict::Ac && !judgement.needs_checker {
                let message = judgement.message.unwrap_or_default();
                timing.failure = Some(FailedRun { size, verdict: judgement.verdict, message });
                break;
            }
            if spent >= repeats.budget || time_ms < repeats.least_ms {
                break;
            }
        }
        timing.times_ms.sort_by(f64::total_cmp);
        Ok(timing)
    }
}
