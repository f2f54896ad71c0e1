//! Measures the cost of judging, mostly against the floor.

use std::path::PathBuf;

use crate::fixtures::{CPP_SUM, Fixtures, SOLUTION};
use crate::measure::Target::{self, AtMost};
use crate::measure::{gnu_time, median_times, print_row, run_expecting, run_floor};
use crate::peers;

/// Times the harness and the floor on the same inputs, prints the row, and returns both times.
/// `most` is the largest ratio that meets the target.
fn against_floor(
    fixtures: &Fixtures,
    work: &str,
    root: &str,
    inputs: &[PathBuf],
    rounds: usize,
    most: f64,
) -> [f64; 2] {
    let times = median_times(
        rounds,
        [&mut || fixtures.judge(root, &[], 0), &mut || run_floor(&[&fixtures.program], inputs)],
    );
    print_row(&format!("{work}, against the floor"), times, "ms", AtMost(most));
    times
}

/// Prints a row for each other judge that is installed, with the floor as its baseline.
fn compare_peers(fixtures: &Fixtures, root: &str, floor_ms: f64) {
    for (name, mut command) in peers::installed(fixtures, root) {
        // The warm-up round builds the solution. A peer's exit code is shown and not checked,
        // because a mere warning may make it non-zero.
        let mut code = None;
        let [ms] =
            median_times(1, [&mut || code = command.output().expect("it starts").status.code()]);
        let remark =
            if code == Some(0) { String::new() } else { format!(", exit {}", code.unwrap_or(-1)) };
        print_row(
            &format!("… {name}, in {:.0} MB{remark}", gnu_time(&command)[1]),
            [ms, floor_ms],
            "ms",
            Target::None,
        );
    }
}

pub fn tiny_cases(fixtures: &Fixtures) {
    let inputs = fixtures.write_sum_problem("tiny", 1000);
    let [_, floor_ms] =
        against_floor(fixtures, "1,000 tiny cases of Rust", "tiny", &inputs, 7, 0.8);
    compare_peers(fixtures, "tiny", floor_ms);

    let (inputs, program) = (fixtures.write_sum_cases("tiny-cpp", 1000), fixtures.cpp_program());
    fixtures.write("tiny-cpp/main.cpp", CPP_SUM);
    print_row(
        "1,000 tiny cases of C++, against the floor",
        median_times(
            7,
            [&mut || fixtures.judge("tiny-cpp", &[], 0), &mut || run_floor(&[&program], &inputs)],
        ),
        "ms",
        AtMost(0.6),
    );
}

pub fn large_output(fixtures: &Fixtures) {
    let inputs = fixtures.write_output_problem("lines", 1000, true, |answer| answer);
    let [_, floor_ms] =
        against_floor(fixtures, "one case that prints 50 MB", "lines", &inputs, 21, 1.3);
    print_row(
        "… its peak memory, against 32 MB",
        [gnu_time(&fixtures.harness("lines", &[]))[1], 32.0],
        "MB",
        AtMost(1.0),
    );
    compare_peers(fixtures, "lines", floor_ms);

    fixtures.write_output_problem("all-differ", 1000, true, |answer| answer.replace('x', "y"));
    fixtures.write_output_problem("line", 1000, false, |answer| answer);
    fixtures.write_output_problem("end-differs", 1000, false, |answer| answer + "y");
    for (work, wrong, right) in [
        ("200,000 lines that all differ", "all-differ", "lines"),
        ("a 50 MB line that differs at its end", "end-differs", "line"),
    ] {
        print_row(
            &format!("{work}, against the same accepted"),
            median_times(
                11,
                [&mut || fixtures.judge(wrong, &[], 1), &mut || fixtures.judge(right, &[], 0)],
            ),
            "ms",
            AtMost(2.0),
        );
    }
}

pub fn huge_case(fixtures: &Fixtures) {
    let (root, arguments) = (fixtures.write_huge_problem(), ["--command", "cat"]);
    fixtures.judge(root, &arguments, 0);
    let memory = gnu_time(&fixtures.harness(root, &arguments))[1];
    print_row(
        "peak memory for a 500 MB input and answer, against 32 MB",
        [memory, 32.0],
        "MB",
        AtMost(1.0),
    );
}

pub fn single_case(fixtures: &Fixtures) {
    let inputs = fixtures.write_sum_problem("one", 1);
    let [single_file_ms, _] =
        against_floor(fixtures, "one tiny case, already built", "one", &inputs, 101, 4.0);
    for (name, mut command) in
        peers::installed(fixtures, "one").into_iter().filter(|(name, _)| *name == "cargo-compete")
    {
        print_row(
            &format!("… against {name}"),
            median_times(
                11,
                [&mut || fixtures.judge("one", &[], 0), &mut || run_expecting(&mut command, 0)],
            ),
            "ms",
            AtMost(0.25),
        );
    }

    fixtures.write_sum_problem("workspace/problems/one", 1);
    std::fs::remove_file(fixtures.path("workspace/problems/one/main.rs")).expect("a file");
    fixtures.write("workspace/Cargo.toml", "[package]\nname = 'solutions'\nedition = '2021'");
    fixtures.write("workspace/src/bin/one.rs", SOLUTION);
    let mut cargo =
        fixtures.command(env!("CARGO"), "workspace", &["build", "--release", "--bin", "one"]);
    let [ours, no_op] = median_times(
        31,
        [&mut || fixtures.judge("workspace", &[], 0), &mut || run_expecting(&mut cargo, 0)],
    );
    print_row(
        "… as a workspace binary, against Cargo's no-op build plus that",
        [ours, no_op + single_file_ms],
        "ms",
        AtMost(1.0),
    );
}

pub fn cpp_edit(fixtures: &Fixtures) {
    fixtures.write("cpp/in", "3 1 2");
    fixtures.write("cpp/out", "1");
    let mut edits = 0..;
    let mut edit_and_judge = || {
        let body = "std::vector<int> v(3); for (int& x : v) std::cin >> x; std::sort(v.begin(), v.end()); std::cout << v[0];";
        fixtures.write(
            "cpp/main.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ {body} }} // {:?}\n", edits.next()),
        );
        fixtures.judge("cpp", &[], 0);
    };
    let mut plain = fixtures.command("g++", "cpp", &["-O2", "main.cpp", "-o", "../plain"]);
    print_row(
        "C++ from an edit to its verdict, against `g++ -O2`",
        median_times(3, [&mut edit_and_judge, &mut || run_expecting(&mut plain, 0)]),
        "ms",
        AtMost(1.0 / 2.5),
    );
}

/// The answer is spaced differently from the output, or reversed, so that the texts must be read as JSON.
pub fn large_json(fixtures: &Fixtures) {
    let mut values = Vec::from_iter((0..4_000_000u64).map(|n| (n * 7919 % 1_000_003).to_string()));
    let (output, spaced) =
        (format!("[{}]\n", values.join(",")), format!("[{}]\n", values.join(", ")));
    values.reverse();
    let reversed = format!("[{}]\n", values.join(","));
    for (order, answer, is_free) in [("in order", spaced, false), ("in any order", reversed, true)]
    {
        fixtures.write("values/in", &output);
        fixtures.write("values/out", &answer);
        fixtures.write(
            "values/problem.toml",
            format!("compare = 'json'\ntime-limit = 60\nany-order = {is_free}"),
        );
        fixtures.judge("values", &["--command", "cat"], 0);
        let memory = gnu_time(&fixtures.harness("values", &["--command", "cat"]))[1];
        print_row(
            &format!("memory to compare 4,000,000 JSON values {order}, against the two texts"),
            [memory, (output.len() + answer.len()) as f64 / f64::from(1 << 20)],
            "MB",
            AtMost(2.0),
        );
    }
}
