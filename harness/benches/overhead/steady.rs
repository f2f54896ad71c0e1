//! Checks that verdicts near the time limit stay right while every core is kept busy.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use crate::fixtures::Fixtures;
use crate::measure::Target::AtLeast;
use crate::measure::{median, print_row};

const LIMIT_MS: f64 = 1000.0;

pub fn on_a_busy_machine(fixtures: &Fixtures) {
    fixtures.actor();
    // Each solution does a fixed amount of work, so a busy machine can make it slower.
    let judge = |root: &str, runs: usize, millions: f64| {
        for case in 0..runs {
            fixtures.write(&format!("{root}/in/{case}"), format!("work={millions:.0} say=1"));
            fixtures.write(&format!("{root}/out/{case}"), "1");
        }
        fixtures.cases(root, &["--command", "../actor"])
    };
    let idle_ms = |_| judge("idle", 1, 200.0)[0]["cpu_ms"].as_f64().expect("a time");
    let millions_per_ms = 200.0 / median((0..9).map(idle_ms).collect());

    for (runs, percent, verdict) in [(200, 70.0, "AC"), (50, 130.0, "TLE")] {
        let millions = millions_per_ms * LIMIT_MS * percent / 100.0;
        let cases = while_busy(|| judge(verdict, runs, millions));
        let right = cases.iter().filter(|case| case["verdict"] == verdict).count();
        let work = format!("{verdict} at {percent}% of the time limit, with every core busy");
        print_row(&work, [right as f64, runs as f64], "runs", AtLeast(1.0));
    }
}

/// Runs `work` while one thread for each core spins.
fn while_busy<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| while !std::hint::black_box(is_done.load(Relaxed)) {});
        }
        // The work has its own thread, so that the spinning threads are stopped even if it panics.
        let result = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        result.expect("the work ends")
    })
}
