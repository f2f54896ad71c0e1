//! The reported time and memory, against GNU time's.

use crate::measure::Target::AtMost;
use crate::measure::{gnu_time, median, row};
use crate::site::Site;

pub fn against_gnu_time(site: &Site) {
    let actor = site.actor();
    site.write("accuracy/in", "1");
    site.write("accuracy/out", "");
    // Each script, and whether it is its time (0) or its memory (1) that is compared.
    for (script, which) in [("burn=500", 0), ("touch=200", 1), ("sleep=0", 1)] {
        let ours = || {
            let command = format!("../actor {script}");
            let cases = site.cases("accuracy", &["--time-limit=9", "--command", &command]);
            let figure = |name: &str| cases[0][name].as_f64().expect("a figure");
            [figure("cpu_ms"), figure("memory_kib") / 1024.0][which]
        };
        let theirs = median(
            (0..5).map(|_| gnu_time(&site.command(&actor, "accuracy", &[script]))[which]).collect(),
        );
        let (what, unit, slack) = [("CPU time", "ms", 5.0), ("memory", "MB", 2.0)][which];
        row(
            &format!("{what} of `{script}`, against GNU time"),
            [median((0..5).map(|_| ours()).collect()), theirs],
            unit,
            AtMost(1.05_f64.max(1.0 + slack / theirs)),
        );
    }
}
