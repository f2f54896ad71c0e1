//! Measures large repositories, how the cost grows with their size, and the dev build on large work.

use std::process::Command;

use serde_json::{Deserializer, Value};

use crate::fixtures::{Fixtures, Layout};
use crate::measure::{Figures, median_times, run_expecting, time_ms, warm_time_ms};
use crate::table::Target::AtMost;
use crate::table::print_row;

/// Writes `count` problems, named by their numbers, with so many tiny cases each.
fn write_problems(fixtures: &Fixtures, root: &str, count: usize, cases: usize) {
    for problem in 0..count {
        fixtures.write_sum_problem(&format!("{root}/problems/{problem}"), cases);
    }
}

pub fn many_problems(fixtures: &Fixtures) {
    write_problems(fixtures, "many", 2000, 25);
    write_problems(fixtures, "alone", 1, 25);

    let mut find = fixtures.command("find", "many", &["."]);
    let rounds = 5;
    let times = median_times(
        rounds,
        || fixtures.judge("many", &["list"], 0),
        || run_expecting(&mut find, 0),
    );
    print_row("`list` on 2,000 problems of 25 cases, against `find`", times, "ms", AtMost(4.0));

    let rounds = 21;
    let times = median_times(
        rounds,
        || fixtures.judge("many", &["1000"], 0),
        || fixtures.judge("alone", &[], 0),
    );
    print_row("one of them, against a root of its own", times, "ms", AtMost(3.0));

    let full_ms = time_ms(|| fixtures.judge("many", &[], 0));
    let changed_ms = warm_time_ms(|| fixtures.judge("many", &["--changed"], 0));
    let times = Figures { measured: changed_ms, baseline: full_ms };
    print_row("`--changed` on them, against the full run", times, "ms", AtMost(0.1));
}

/// Checks that ten times the cases, problems or output takes about ten times as long, and that
/// memory does not grow with the output.
pub fn ten_times(fixtures: &Fixtures) {
    for (size, factor) in [("small", 1), ("large", 10)] {
        fixtures.write_sum_problem(&format!("{size}-cases"), 200 * factor);
        write_problems(fixtures, &format!("{size}-problems"), 40 * factor, 5);
        fixtures.write_output_problem(&format!("{size}-output"), 400 * factor, Layout::ShortLines);
    }
    for what in ["cases", "problems", "output"] {
        let large_root = format!("large-{what}");
        let small_root = format!("small-{what}");
        let rounds = 3;
        let times = median_times(
            rounds,
            || fixtures.judge(&large_root, &[], 0),
            || fixtures.judge(&small_root, &[], 0),
        );
        print_row(&format!("ten times the {what}"), times, "ms", AtMost(12.0));
    }
    let memory = Figures {
        measured: fixtures.peak_memory_mb("large-output", &[]),
        baseline: fixtures.peak_memory_mb("small-output", &[]),
    };
    print_row("… memory at 200 MB of output, against 20 MB", memory, "MB", AtMost(1.1));
}

/// Times the dev build against the release build. The dev binary is started directly, so that the
/// time of Cargo's freshness check is left out.
pub fn dev_profile(fixtures: &Fixtures) {
    let dev_binary = build_dev_binary();
    fixtures.write_sum_problem("tiny", 1000);
    fixtures.write_output_problem("lines", 1000, Layout::ShortLines);
    for (work, root, rounds) in [("1,000 tiny cases", "tiny", 5), ("50 MB of output", "lines", 21)]
    {
        let mut dev = fixtures.command(&dev_binary, root, &[]);
        let times =
            median_times(rounds, || run_expecting(&mut dev, 0), || fixtures.judge(root, &[], 0));
        print_row(&format!("the dev build against release, on {work}"), times, "ms", AtMost(1.2));
    }
}

/// Builds the harness as `cargo run` does, and returns the binary's path.
fn build_dev_binary() -> String {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "-p", "harness", "--message-format=json"])
        .env_remove("CARGO_MANIFEST_DIR")
        .output()
        .expect("Cargo");
    let messages = Deserializer::from_slice(&built.stdout).into_iter::<Value>().flatten();
    let executables =
        messages.filter_map(|message| message["executable"].as_str().map(str::to_owned));
    executables.last().expect("a binary")
}
