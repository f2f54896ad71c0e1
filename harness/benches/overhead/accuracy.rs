//! The reported time and memory, against GNU time's.

use std::path::Path;

use crate::measure::Target::AtMost;
use crate::measure::{gnu_time, median, row};
use crate::site::Site;

pub fn against_gnu_time(site: &Site) {
    let actor = site.path("actor");
    site.compile(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/actor.rs"),
        &actor,
        &[],
    );
    site.write("accuracy/in", "1");
    site.write("accuracy/out", "");
    // Each script, and whether it is its time (0) or its memory (1) that is compared.
    for (script, which) in [("burn=500", 0), ("touch=200", 1), ("sleep=0", 1)] {
        let ours = || {
            let output = site
                .harness(
                    "accuracy",
                    &[
                        "--format=json",
                        "--time-limit=9",
                        "--command",
                        &format!("../actor {script}"),
                    ],
                )
                .output()
                .expect("it starts");
            let report: serde_json::Value =
                serde_json::from_slice(&output.stdout).expect("a report");
            let figure = |name: &str| {
                report["problems"][0]["solutions"][0]["cases"][0][name].as_f64().expect("a figure")
            };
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
