//! Measures large repositories, and how the cost grows with their size.

use std::process::Command;

use crate::fixtures::Fixtures;
use crate::measure::Target::AtMost;
use crate::measure::{gnu_time, median_times, print_row, run_expecting};

fn write_problems(fixtures: &Fixtures, root: &str, count: usize, cases: usize) {
    (0..count).for_each(|problem| {
        _ = fixtures.write_sum_problem(&format!("{root}/problems/{problem}"), cases)
    });
}

pub fn many_problems(fixtures: &Fixtures) {
    write_problems(fixtures, "many", 2000, 25);
    write_problems(fixtures, "alone", 1, 25);
    let mut find = fixtures.command("find", "many", &["."]);
    print_row(
        "`list` on 2,000 problems of 25 cases, against `find`",
        median_times(
            5,
            [&mut || fixtures.judge("many", &["list"], 0), &mut || run_expecting(&mut find, 0)],
        ),
        "ms",
        AtMost(4.0),
    );
    print_row(
        "one of them, against a root of its own",
        median_times(
            21,
            [&mut || fixtures.judge("many", &["1000"], 0), &mut || fixtures.judge("alone", &[], 0)],
        ),
        "ms",
        AtMost(3.0),
    );
    let started = std::time::Instant::now();
    fixtures.judge("many", &[], 0);
    let full_ms = started.elapsed().as_secs_f64() * 1000.0;
    let [ms] = median_times(1, [&mut || fixtures.judge("many", &["--changed"], 0)]);
    print_row("`--changed` on them, against the full run", [ms, full_ms], "ms", AtMost(0.1));
}

/// Checks that ten times the cases, problems or output takes about ten times as long, and that
/// memory does not grow with the output.
pub fn ten_times(fixtures: &Fixtures) {
    for (root, factor) in [("small", 1), ("large", 10)] {
        fixtures.write_sum_problem(&format!("{root}-cases"), 200 * factor);
        write_problems(fixtures, &format!("{root}-problems"), 40 * factor, 5);
        fixtures
            .write_output_problem(&format!("{root}-output"), 400 * factor, true, |answer| answer);
    }
    for what in ["cases", "problems", "output"] {
        let [large, small] = ["large", "small"].map(|size| format!("{size}-{what}"));
        print_row(
            &format!("ten times the {what}"),
            median_times(
                3,
                [&mut || fixtures.judge(&large, &[], 0), &mut || fixtures.judge(&small, &[], 0)],
            ),
            "ms",
            AtMost(12.0),
        );
    }
    print_row(
        "… memory at 200 MB of output, against 20 MB",
        ["large-output", "small-output"].map(|root| gnu_time(&fixtures.harness(root, &[]))[1]),
        "MB",
        AtMost(1.1),
    );
}

/// Times the dev build against the release build. The dev binary is started directly, so that the
/// time of Cargo's freshness check is left out.
pub fn dev_profile(fixtures: &Fixtures) {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "-p", "harness", "--message-format=json"])
        .env_remove("CARGO_MANIFEST_DIR")
        .output()
        .expect("Cargo");
    let messages = serde_json::Deserializer::from_slice(&built.stdout)
        .into_iter::<serde_json::Value>()
        .flatten();
    let binary = messages
        .filter_map(|message| message["executable"].as_str().map(str::to_owned))
        .last()
        .expect("a binary");
    fixtures.write_sum_problem("tiny", 1000);
    fixtures.write_output_problem("lines", 1000, true, |answer| answer);
    for (work, root, rounds) in [("1,000 tiny cases", "tiny", 5), ("50 MB of output", "lines", 21)]
    {
        let mut dev = fixtures.command(&binary, root, &[]);
        print_row(
            &format!("the dev build against release, on {work}"),
            median_times(
                rounds,
                [&mut || run_expecting(&mut dev, 0), &mut || fixtures.judge(root, &[], 0)],
            ),
            "ms",
            AtMost(1.2),
        );
    }
}
