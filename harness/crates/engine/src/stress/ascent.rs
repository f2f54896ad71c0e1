//! Decides the sizes at which a solution is timed, and makes a curve of the times.

use std::time::Duration;

use harness_model::{Curve, Point, Verdict};

use super::curve::{Sample, fit};
use crate::runnable::Runnable;

/// The time at this size is taken for the time that the program needs to start.
pub const SMALLEST_SIZE: u64 = 1;
/// The largest size that is tried with a generator program, whose own largest is not known.
const LARGEST_SIZE_TRIED: u64 = 10_000_000;
/// A tiny size may have no input of some shape. If a larger one than this has none, the measurement ends.
const LARGEST_SKIPPED_SIZE: u64 = 64;
/// No larger size is tried after an input of more bytes than this.
const LONGEST_GENERATED_INPUT: usize = 64 << 20;

/// How often the smallest size is run. Noise only ever adds time, so the fastest run is the one used.
const START_UP_RUNS: usize = 7;
/// How often each other size is run, at most.
const RUNS_PER_SIZE: usize = 5;
/// A size gets no further runs after this much CPU time.
const TIME_PER_SIZE: Duration = Duration::from_millis(400);

/// To stand out from noise, a time must exceed the start-up time by all three of these: a multiple of
/// the gap between the least and the median start-up time, a share of the start-up time, and a constant.
const NOISE_PER_SPREAD: f64 = 2.0;
const NOISE_PER_START_UP: f64 = 0.3;
const LEAST_NOISE_MS: f64 = 0.5;

/// A time that grows more slowly than this tells nothing of where the limit breaks.
const LEAST_EXPONENT: f64 = 0.3;

/// After a failure, smaller sizes are tried until this many sizes have a time that stands out from
/// noise.
const ENOUGH_MEASURABLE: usize = 4;
/// Above this size, a generator is taken to have reached its own largest size if its input grows by less
/// than one part in `STALLED_ONE_PART_IN`. The measurement then ends. Both are rules of thumb.
const STALLED_ABOVE_SIZE: u64 = 1000;
const STALLED_ONE_PART_IN: usize = 20;

/// How often a solution is run on one input.
#[derive(Clone, Copy)]
pub struct Repeats {
    pub most_runs: usize,
    /// No run starts once the runs have taken this much CPU time.
    pub budget: Duration,
    /// A run that is faster than this is not repeated, because it is too short to measure.
    pub least_ms: f64,
}

impl Repeats {
    pub const START_UP: Self =
        Self { most_runs: START_UP_RUNS, budget: Duration::MAX, least_ms: 0.0 };
}

/// The runs at one size.
#[derive(Clone)]
pub struct Timing {
    pub size: u64,
    pub input_bytes: usize,
    /// In increasing order. There is at least one.
    pub times_ms: Vec<f64>,
    /// The most that any run used.
    pub memory_kib: u64,
    pub failure: Option<FailedRun>,
}

#[derive(Clone)]
pub struct FailedRun {
    pub size: u64,
    pub verdict: Verdict,
    pub message: String,
}

/// What is known of the largest legal size.
#[derive(Clone, Copy, PartialEq)]
pub enum Ceiling {
    Known(u64),
    /// The spec allows this size, but only by a guess.
    Guessed(u64),
    /// A generator makes the inputs, and may stop growing at some size.
    OfGenerator,
}

/// What has been measured so far, which decides the next size.
pub struct Ascent {
    start_up_ms: f64,
    /// A time counts as measured only if it exceeds the start-up time by this much.
    noise_ms: f64,
    ceiling: Ceiling,
    /// The sizes that worked, in increasing order.
    points: Vec<Point>,
    /// The largest size that had no legal input.
    skipped_size: u64,
    /// The length of the input of the last point.
    last_input_bytes: usize,
    /// The failure at the smallest size so far.
    failure: Option<FailedRun>,
}

impl Ascent {
    /// Starts from the runs at the smallest size.
    pub fn new(start_up: Timing, ceiling: Ceiling) -> Self {
        let start_up_ms = start_up.times_ms[0];
        let median_ms = start_up.times_ms[start_up.times_ms.len() / 2];
        let noise_ms = (NOISE_PER_SPREAD * (median_ms - start_up_ms))
            .max(NOISE_PER_START_UP * start_up_ms)
            .max(LEAST_NOISE_MS);
        let mut ascent = Self {
            start_up_ms,
            noise_ms,
            ceiling,
            skipped_size: 0,
            points: Vec::new(),
            last_input_bytes: 0,
            failure: None,
        };
        ascent.add(start_up);
        ascent
    }

    pub fn add(&mut self, timing: Timing) {
        if timing.failure.is_some() {
            self.failure = timing.failure;
            return;
        }
        self.last_input_bytes = timing.input_bytes;
        let cpu_ms = timing.times_ms[0];
        self.points.push(Point { size: timing.size, cpu_ms, memory_kib: timing.memory_kib });
    }

    /// The size to try next, or `None` if the measurement is over.
    pub fn next_size(&self) -> Option<u64> {
        let last = self.points.last()?;
        if self.last_input_bytes > LONGEST_GENERATED_INPUT {
            return None;
        }
        let latest_size = last.size.max(self.skipped_size);
        let next = match &self.failure {
            None => {
                // The size doubles until the time can be measured, and then grows by half.
                let increase = if self.is_measurable(last) { latest_size / 2 } else { latest_size };
                let largest = match self.ceiling {
                    Ceiling::Known(size) | Ceiling::Guessed(size) => size,
                    Ceiling::OfGenerator => LARGEST_SIZE_TRIED,
                };
                latest_size.saturating_add(increase.max(1)).min(largest)
            }
            // A steep curve may have jumped from too fast to measure to over the limit. So a size is
            // tried that lies a third of the way to the one that failed.
            Some(failure) if self.measurable_count() < ENOUGH_MEASURABLE => {
                latest_size + (failure.size - latest_size) / 3
            }
            Some(_) => return None,
        };
        if next == latest_size { None } else { Some(next) }
    }

    /// Passes over a size that has no legal input. Returns whether a larger one is worth trying.
    pub fn skip(&mut self, size: u64) -> bool {
        self.skipped_size = size;
        size <= LARGEST_SKIPPED_SIZE
    }

    /// The largest size that took at most this long, or else the smallest.
    pub fn largest_size_within(&self, ms: f64) -> u64 {
        let is_quick = |point: &&Point| point.cpu_ms - self.start_up_ms <= ms;
        self.points.iter().rfind(is_quick).map_or(SMALLEST_SIZE, |point| point.size)
    }

    /// Whether the solution has crashed, and did not just reach a limit.
    pub fn has_crashed(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::Re)
    }

    fn is_measurable(&self, point: &Point) -> bool {
        point.cpu_ms - self.start_up_ms >= self.noise_ms
    }

    fn measurable_count(&self) -> usize {
        self.points.iter().filter(|point| self.is_measurable(point)).count()
    }

    /// How often to run each size after the smallest.
    pub fn repeats(&self) -> Repeats {
        let least_ms = self.start_up_ms + self.noise_ms;
        Repeats { most_runs: RUNS_PER_SIZE, budget: TIME_PER_SIZE, least_ms }
    }

    /// Whether a generator's input for this size is hardly longer than its last.
    pub fn has_generator_stalled(&self, timing: &Timing) -> bool {
        let least_bytes = self.last_input_bytes + self.last_input_bytes / STALLED_ONE_PART_IN;
        self.ceiling == Ceiling::OfGenerator
            && timing.size > STALLED_ABOVE_SIZE
            && timing.input_bytes < least_bytes
    }

    /// What the report says of the solution, with a curve fitted to the points.
    pub fn into_curve(self, solution: &Runnable, shape: Option<String>) -> Curve {
        let last_size = self.points.last().map_or(SMALLEST_SIZE, |point| point.size);
        let (largest_size, is_bound_known) = match self.ceiling {
            Ceiling::Known(size) => (size, true),
            Ceiling::Guessed(_) | Ceiling::OfGenerator => (last_size, false),
        };
        let sample_of =
            |point: &Point| Sample { size: point.size as f64, ms: point.cpu_ms - self.start_up_ms };
        let samples: Vec<Sample> = self.points.iter().map(sample_of).collect();
        let mut curve = Curve {
            name: solution.name.clone(),
            shape,
            is_bound_known,
            limit_breaks_at: None,
            time_exponent: None,
            class: None,
            projected_ms: None,
            note: None,
            start_up_ms: self.start_up_ms,
            largest_size,
            time_limit_ms: solution.limits.time.as_millis() as u64,
            verdict: Verdict::Ac,
            stopped: None,
            points: self.points,
        };
        match fit(&samples, self.noise_ms, largest_size as f64) {
            Ok(fit) => {
                curve.time_exponent = Some(round_to_hundredths(fit.exponent));
                curve.class = Some(fit.class.to_owned());
                curve.projected_ms = Some(fit.projected_ms + self.start_up_ms);
            }
            Err(why) => curve.note = Some(why.to_owned()),
        }
        // A time that was measured is better than any projection.
        if let Some(last) = curve.points.last()
            && last.size == largest_size
        {
            curve.projected_ms = Some(last.cpu_ms);
        }
        curve.limit_breaks_at = size_at_limit(&curve, self.failure.as_ref());
        if let Some(FailedRun { size, verdict, message }) = self.failure {
            curve.verdict = verdict;
            curve.stopped = Some(format!("{verdict} at size {size}: {message}"));
        }
        curve
    }
}

/// The size at which the time reaches its limit, by the curve's exponent. A size that was seen to break a
/// limit is never exceeded.
fn size_at_limit(curve: &Curve, failure: Option<&FailedRun>) -> Option<u64> {
    let broken_at = failure.filter(|run| run.verdict == Verdict::Tle).map(|run| run.size);
    let last = curve.points.last()?;
    let Some(exponent) = curve.time_exponent.filter(|&exponent| exponent >= LEAST_EXPONENT) else {
        return broken_at;
    };
    let allowed_ms = curve.time_limit_ms as f64 - curve.start_up_ms;
    let room = allowed_ms / (last.cpu_ms - curve.start_up_ms);
    let projected = (last.size as f64 * room.powf(1.0 / exponent)) as u64;
    Some(projected.max(last.size).min(broken_at.unwrap_or(u64::MAX)))
}

fn round_to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
