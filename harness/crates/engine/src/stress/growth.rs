//! Runs a solution at growing sizes, one run at a time.

use std::time::Duration;

use anyhow::Result;
use harness_base::Cancel;
use harness_model::{Curve, Point, Verdict};
use harness_spec::Size;

use super::Tester;
use super::curve::fit;
use crate::workers::Worker;

/// The largest size that is tried with a generator program, whose own largest is not known.
const LARGEST_SIZE_TRIED: u64 = 10_000_000;
const LONGEST_GENERATED_INPUT: usize = 64 << 20;
/// Noise only ever adds time, so the least of a few runs is the best estimate.
const START_UP_RUNS: usize = 7;
const RUNS: usize = 5;
/// A size gets no further runs after this much time.
const TIME_PER_SIZE: Duration = Duration::from_millis(400);

struct Timing {
    /// In increasing order.
    times_ms: Vec<f64>,
    memory_kib: u64,
    input_bytes: usize,
    failure: Option<(Verdict, String)>,
}

fn time(
    tester: &Tester,
    worker: &mut Worker,
    solution: usize,
    size: u64,
    runs: usize,
    floor_ms: f64,
) -> Result<Timing> {
    let (input, case) = tester.prepared.generate_legal(worker, 0, 0, Size::Typical(size))?;
    let mut timing = Timing {
        times_ms: Vec::new(),
        memory_kib: 0,
        input_bytes: input.text.len(),
        failure: None,
    };
    let mut spent = Duration::ZERO;
    // A run that is faster than the floor is not repeated, because it is too short to measure.
    while timing.times_ms.len() < runs
        && (spent < TIME_PER_SIZE || runs == START_UP_RUNS)
        && timing.failure.is_none()
        && timing.times_ms.last().is_none_or(|&ms| ms >= floor_ms)
    {
        let judgement = tester.run(worker, solution, &case, true)?;
        spent += judgement.usage.cpu;
        timing.times_ms.push(judgement.usage.cpu.as_micros() as f64 / 1000.0);
        timing.memory_kib = timing.memory_kib.max(judgement.usage.memory.kib());
        timing.failure = (judgement.verdict != Verdict::Ac)
            .then(|| (judgement.verdict, judgement.message.unwrap_or_default()));
    }
    timing.times_ms.sort_by(f64::total_cmp);
    Ok(timing)
}

/// `step` is told each size before it is run. An interrupt gives the curve so far.
pub fn measure(
    tester: &Tester,
    worker: &mut Worker,
    solution: usize,
    cancel: &Cancel,
    step: &dyn Fn(u64),
) -> Result<Curve> {
    let known_largest =
        tester.prepared.inputs().sources().main_spec().map(|spec| spec.largest_size());
    let start = time(tester, worker, solution, 1, START_UP_RUNS, 0.0)?;
    let start_up_ms = start.times_ms[0];
    let floor_ms = (2.0 * (start.times_ms[start.times_ms.len() / 2] - start_up_ms))
        .max(0.3 * start_up_ms)
        .max(0.5);

    let mut points = Vec::new();
    // `size` is the last size that worked, and `ceiling` is the smallest that failed or is out of
    // range.
    let (mut size, mut bytes, mut ceiling) =
        (1, start.input_bytes, known_largest.unwrap_or(LARGEST_SIZE_TRIED) + 1);
    let mut stopped = start.failure.map(|failure| (1, failure));
    if stopped.is_none() {
        points.push(Point { size, cpu_ms: start_up_ms, memory_kib: start.memory_kib });
    }
    let is_measurable = |point: &&Point| point.cpu_ms - start_up_ms >= floor_ms;
    while let Some(last) = points.last() {
        let next = match &stopped {
            None => (if is_measurable(&last) { size + size / 2 } else { size * 2 })
                .max(size + 1)
                .min(ceiling - 1),
            // A steep curve may have jumped from too fast to measure to over the limit, so sizes in
            // between are tried.
            Some(_) if points.iter().filter(is_measurable).count() < 4 => {
                size + (ceiling - size) / 3
            }
            Some(_) => break,
        };
        if next == size || bytes > LONGEST_GENERATED_INPUT {
            break;
        }
        step(next);
        let timing = match time(tester, worker, solution, next, RUNS, start_up_ms + floor_ms) {
            Err(_) if cancel.is_set() => break,
            timing => timing?,
        };
        if let Some(failure) = timing.failure {
            (ceiling, stopped) = (next, Some((next, failure)));
            continue;
        }
        // A generator that has stopped growing has reached its own largest size.
        if known_largest.is_none() && next > 1000 && timing.input_bytes < bytes + bytes / 20 {
            break;
        }
        (size, bytes) = (next, timing.input_bytes);
        points.push(Point { size, cpu_ms: timing.times_ms[0], memory_kib: timing.memory_kib });
    }

    let largest_size = known_largest.unwrap_or(size);
    let net: Vec<(f64, f64)> =
        points.iter().map(|point| (point.size as f64, point.cpu_ms - start_up_ms)).collect();
    let fitted = fit(&net, floor_ms, largest_size as f64);
    let measured =
        points.last().filter(|point| point.size == largest_size).map(|point| point.cpu_ms);
    let runnable = &tester.solutions[solution];
    Ok(Curve {
        name: runnable.name.to_owned(),
        time_exponent: fitted.as_ref().ok().map(|fit| (fit.exponent * 100.0).round() / 100.0),
        class: fitted.as_ref().ok().map(|fit| fit.class.to_owned()),
        projected_ms: measured.or(fitted.as_ref().ok().map(|fit| fit.projected_ms + start_up_ms)),
        note: fitted.err().map(str::to_owned),
        start_up_ms,
        largest_size,
        time_limit_ms: runnable.limits.time.as_millis() as u64,
        verdict: stopped.as_ref().map_or(Verdict::Ac, |(_, (verdict, _))| *verdict),
        stopped: stopped
            .map(|(size, (verdict, message))| format!("{verdict} at size {size}: {message}")),
        points,
    })
}
