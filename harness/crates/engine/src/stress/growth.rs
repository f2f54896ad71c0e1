//! Runs a solution at growing sizes, one run at a time, to see how its time and memory grow.

use std::time::Duration;

use anyhow::Result;
use harness_base::Cancel;
use harness_base::units::milliseconds;
use harness_model::{Curve, Point, Verdict};
use harness_spec::Size;

use super::curve::{Sample, fit};
use super::tester::Tester;
use crate::prepare::{InputMaker, LegalInput, Timeouts};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Every size is generated from the same seed.
const SEED: u64 = 0;
/// The time at this size is taken for the time that the program needs to start.
const SMALLEST_SIZE: u64 = 1;
/// The largest size that is tried with a generator program, whose own largest is not known.
const LARGEST_SIZE_TRIED: u64 = 10_000_000;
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

/// After a failure, smaller sizes are tried until this many sizes have a time that stands out from
/// noise.
const ENOUGH_MEASURABLE: usize = 4;
/// Above this size, a generator is taken to have reached its own largest size if its input grows by less
/// than one part in `STALLED_ONE_PART_IN`. The measurement then ends. Both are rules of thumb.
const STALLED_ABOVE_SIZE: u64 = 1000;
const STALLED_ONE_PART_IN: usize = 20;

/// Times the tester's solution that has this index, at ever larger sizes, and fits a curve to the times.
///
/// It stops at the largest size, or soon after the solution fails. `on_size` is told each size but the
/// first before it is run. An interrupt gives the curve so far.
pub fn measure_growth(
    tester: &Tester,
    worker: &mut Worker,
    solution: usize,
    cancel: &Cancel,
    on_size: &dyn Fn(u64),
) -> Result<Curve> {
    let main_spec = tester.prepared.inputs().sources().main_spec();
    let known_largest = main_spec.map(|spec| spec.largest_size());
    let start_up = time_size(tester, worker, solution, SMALLEST_SIZE, Repeats::START_UP)?;
    let mut ascent = Ascent::new(start_up, known_largest);

    while let Some(size) = ascent.next_size() {
        on_size(size);
        let timing = match time_size(tester, worker, solution, size, ascent.repeats()) {
            Ok(timing) => timing,
            Err(_) if cancel.is_set() => break,
            Err(error) => return Err(error),
        };
        if timing.failure.is_none() && ascent.has_generator_stalled(&timing) {
            break;
        }
        ascent.add(timing);
    }
    Ok(ascent.into_curve(&tester.solutions[solution]))
}

/// How often a solution is run on one input.
#[derive(Clone, Copy)]
struct Repeats {
    most_runs: usize,
    /// No run starts once the runs have taken this much CPU time.
    budget: Duration,
    /// A run that is faster than this is not repeated, because it is too short to measure.
    least_ms: f64,
}

impl Repeats {
    const START_UP: Self = Self { most_runs: START_UP_RUNS, budget: Duration::MAX, least_ms: 0.0 };
}

/// The runs at one size.
struct Timing {
    size: u64,
    input_bytes: usize,
    /// In increasing order. There is at least one.
    times_ms: Vec<f64>,
    /// The most that any run used.
    memory_kib: u64,
    failure: Option<FailedRun>,
}

struct FailedRun {
    size: u64,
    verdict: Verdict,
    message: String,
}

/// Generates a legal input of this size, and runs the solution on it a few times, or until it fails.
fn time_size(
    tester: &Tester,
    worker: &mut Worker,
    solution: usize,
    size: u64,
    repeats: Repeats,
) -> Result<Timing> {
    let source = InputMaker::FIRST_SOURCE;
    let LegalInput { input, case } =
        tester.prepared.generate_legal(worker, source, SEED, Size::Typical(size))?;
    let input_bytes = input.text.len();
    let mut timing =
        Timing { size, input_bytes, times_ms: Vec::new(), memory_kib: 0, failure: None };
    let mut spent = Duration::ZERO;
    for _ in 0..repeats.most_runs {
        let judgement = tester.run(worker, solution, &case, Timeouts::Trusted)?;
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

/// What has been measured so far, which decides the next size.
struct Ascent {
    start_up_ms: f64,
    /// A time counts as measured only if it exceeds the start-up time by this much.
    noise_ms: f64,
    /// The spec's largest size. A generator's is not known.
    known_largest: Option<u64>,
    /// The sizes that worked, in increasing order.
    points: Vec<Point>,
    /// The length of the input of the last point.
    last_input_bytes: usize,
    /// The failure at the smallest size so far.
    failure: Option<FailedRun>,
}

impl Ascent {
    /// Starts from the runs at the smallest size.
    fn new(start_up: Timing, known_largest: Option<u64>) -> Self {
        let start_up_ms = start_up.times_ms[0];
        let median_ms = start_up.times_ms[start_up.times_ms.len() / 2];
        let noise_ms = (NOISE_PER_SPREAD * (median_ms - start_up_ms))
            .max(NOISE_PER_START_UP * start_up_ms)
            .max(LEAST_NOISE_MS);
        let mut ascent = Self {
            start_up_ms,
            noise_ms,
            known_largest,
            points: Vec::new(),
            last_input_bytes: 0,
            failure: None,
        };
        ascent.add(start_up);
        ascent
    }

    fn add(&mut self, timing: Timing) {
        if timing.failure.is_some() {
            self.failure = timing.failure;
            return;
        }
        self.last_input_bytes = timing.input_bytes;
        let cpu_ms = timing.times_ms[0];
        self.points.push(Point { size: timing.size, cpu_ms, memory_kib: timing.memory_kib });
    }

    /// The size to try next, or `None` if the measurement is over.
    fn next_size(&self) -> Option<u64> {
        let last = self.points.last()?;
        if self.last_input_bytes > LONGEST_GENERATED_INPUT {
            return None;
        }
        let next = match &self.failure {
            None => {
                // The size doubles until the time can be measured, and then grows by half.
                let increase = if self.is_measurable(last) { last.size / 2 } else { last.size };
                let largest = self.known_largest.unwrap_or(LARGEST_SIZE_TRIED);
                (last.size + increase.max(1)).min(largest)
            }
            // A steep curve may have jumped from too fast to measure to over the limit. So a size is
            // tried that lies a third of the way to the one that failed.
            Some(failure) if self.measurable_count() < ENOUGH_MEASURABLE => {
                last.size + (failure.size - last.size) / 3
            }
            Some(_) => return None,
        };
        if next == last.size { None } else { Some(next) }
    }

    fn is_measurable(&self, point: &Point) -> bool {
        point.cpu_ms - self.start_up_ms >= self.noise_ms
    }

    fn measurable_count(&self) -> usize {
        self.points.iter().filter(|point| self.is_measurable(point)).count()
    }

    /// How often to run each size after the smallest.
    fn repeats(&self) -> Repeats {
        let least_ms = self.start_up_ms + self.noise_ms;
        Repeats { most_runs: RUNS_PER_SIZE, budget: TIME_PER_SIZE, least_ms }
    }

    /// Whether a generator's input for this size is hardly longer than its last.
    fn has_generator_stalled(&self, timing: &Timing) -> bool {
        let least_bytes = self.last_input_bytes + self.last_input_bytes / STALLED_ONE_PART_IN;
        self.known_largest.is_none()
            && timing.size > STALLED_ABOVE_SIZE
            && timing.input_bytes < least_bytes
    }

    /// What the report says of the solution, with a curve fitted to the points.
    fn into_curve(self, solution: &Runnable) -> Curve {
        let last_size = self.points.last().map_or(SMALLEST_SIZE, |point| point.size);
        let largest_size = self.known_largest.unwrap_or(last_size);
        let sample_of =
            |point: &Point| Sample { size: point.size as f64, ms: point.cpu_ms - self.start_up_ms };
        let samples: Vec<Sample> = self.points.iter().map(sample_of).collect();
        let mut curve = Curve {
            name: solution.name.clone(),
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
        if let Some(FailedRun { size, verdict, message }) = self.failure {
            curve.verdict = verdict;
            curve.stopped = Some(format!("{verdict} at size {size}: {message}"));
        }
        curve
    }
}

fn round_to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
