//! Compares the time and memory that the harness reports with what GNU time reports.

use crate::fixtures::Fixtures;
use crate::measure::{Figures, Usage, gnu_time, median_of};
use crate::table::Target::AtMost;
use crate::table::print_row;

const ROUNDS: usize = 5;

/// The harness's figure may be this many times GNU time's.
const MAX_RATIO: f64 = 1.05;

/// A figure that both the harness and GNU time report.
struct Quantity {
    name: &'static str,
    unit: &'static str,
    /// An excess that is allowed even if it is beyond [`MAX_RATIO`], as it is for a small figure.
    allowance: f64,
    read: fn(Usage) -> f64,
}

const CPU_TIME: Quantity =
    Quantity { name: "CPU time", unit: "ms", allowance: 5.0, read: |usage| usage.cpu_ms };
const MEMORY: Quantity =
    Quantity { name: "memory", unit: "MB", allowance: 2.0, read: |usage| usage.peak_memory_mb };

/// Measures a program that uses 500 ms of CPU time, one that touches 200 MB, and one that exits at
/// once.
pub fn against_gnu_time(fixtures: &Fixtures) {
    let actor = fixtures.build_actor();
    fixtures.write("accuracy/in", "1");
    fixtures.write("accuracy/out", "");
    for (script, quantity) in [("burn=500", CPU_TIME), ("touch=200", MEMORY), ("sleep=0", MEMORY)] {
        let Quantity { name, unit, allowance, read } = quantity;
        let bare_actor = fixtures.command(&actor, "accuracy", &[script]);
        let baseline = median_of(ROUNDS, || read(gnu_time(&bare_actor)));
        let measured = median_of(ROUNDS, || read(reported_usage(fixtures, script)));

        let work = format!("{name} of `{script}`, against GNU time");
        let max_ratio = MAX_RATIO.max(1.0 + allowance / baseline);
        print_row(&work, Figures { measured, baseline }, unit, AtMost(max_ratio));
    }
}

/// What the harness says that the actor used to follow `script`.
fn reported_usage(fixtures: &Fixtures, script: &str) -> Usage {
    let command = format!("../actor {script}");
    let cases = fixtures.judged_cases("accuracy", &["--time-limit=9", "--command", &command]);
    let cpu_ms = cases[0]["cpu_ms"].as_f64().expect("a figure");
    let memory_kib = cases[0]["memory_kib"].as_f64().expect("a figure");
    Usage { cpu_ms, peak_memory_mb: memory_kib / 1024.0 }
}
