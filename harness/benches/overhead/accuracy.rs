//! Compares the time and memory that the harness reports with what GNU time reports.

use crate::fixtures::Fixtures;
use crate::measure::Target::AtMost;
use crate::measure::{gnu_time, median, print_row};

pub fn against_gnu_time(fixtures: &Fixtures) {
    let actor = fixtures.actor();
    fixtures.write("accuracy/in", "1");
    fixtures.write("accuracy/out", "");
    // Each script for the actor comes with the index of the figure to compare: 0 for CPU time, and
    // 1 for memory.
    for (script, which) in [("burn=500", 0), ("touch=200", 1), ("sleep=0", 1)] {
        let ours = || {
            let command = format!("../actor {script}");
            let cases = fixtures.cases("accuracy", &["--time-limit=9", "--command", &command]);
            let figure = |name: &str| cases[0][name].as_f64().expect("a figure");
            [figure("cpu_ms"), figure("memory_kib") / 1024.0][which]
        };
        let theirs = median(
            (0..5)
                .map(|_| gnu_time(&fixtures.command(&actor, "accuracy", &[script]))[which])
                .collect(),
        );
        let (what, unit, allowance) = [("CPU time", "ms", 5.0), ("memory", "MB", 2.0)][which];
        print_row(
            &format!("{what} of `{script}`, against GNU time"),
            [median((0..5).map(|_| ours()).collect()), theirs],
            unit,
            AtMost(1.05_f64.max(1.0 + allowance / theirs)),
        );
    }
}
