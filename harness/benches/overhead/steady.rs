//! Checks that verdicts near the time limit stay right while every core is kept busy.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;

use crate::fixtures::Fixtures;
use crate::measure::{Figures, core_count, median_of};
use crate::table::Target::AtLeast;
use crate::table::print_row;

/// The harness's default time limit.
const LIMIT_MS: f64 = 1000.0;

pub fn on_a_busy_machine(fixtures: &Fixtures) {
    fixtures.build_actor();
    let million_steps_per_ms = idle_speed(fixtures);
    for (runs, percent, verdict) in [(200, 70.0, "AC"), (50, 130.0, "TLE")] {
        let million_steps = million_steps_per_ms * LIMIT_MS * percent / 100.0;
        let cases = while_busy(|| judge_fixed_work(fixtures, verdict, runs, million_steps));
        let right = cases.iter().filter(|case| case["verdict"] == verdict).count();
        let work = format!("{verdict} at {percent}% of the time limit, with every core busy");
        let counts = Figures { measured: right as f64, baseline: runs as f64 };
        print_row(&work, counts, "runs", AtLeast(1.0));
    }
}

/// How many million steps the actor takes in a millisecond of CPU time, on the idle machine.
fn idle_speed(fixtures: &Fixtures) -> f64 {
    let million_steps = 200.0;
    let rounds = 9;
    let cpu_ms = median_of(rounds, || {
        let cases = judge_fixed_work(fixtures, "idle", 1, million_steps);
        cases[0]["cpu_ms"].as_f64().expect("a time")
    });
    million_steps / cpu_ms
}

/// Writes and judges `runs` cases, and returns their results. In each the actor takes a fixed number
/// of steps, so a busy machine can make it slower.
fn judge_fixed_work(
    fixtures: &Fixtures,
    root: &str,
    runs: usize,
    million_steps: f64,
) -> Vec<Value> {
    for case in 0..runs {
        fixtures.write(&format!("{root}/in/{case}"), format!("work={million_steps:.0} say=1"));
        fixtures.write(&format!("{root}/out/{case}"), "1");
    }
    fixtures.judged_cases(root, &["--command", "../actor"])
}

/// Runs `work` while one thread for each core spins.
fn while_busy<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..core_count() {
            scope.spawn(|| while !black_box(is_done.load(Ordering::Relaxed)) {});
        }
        // The work has its own thread, so that the spinning threads are stopped even if it panics.
        let result = scope.spawn(work).join();
        is_done.store(true, Ordering::Relaxed);
        result.expect("the work ends")
    })
}
