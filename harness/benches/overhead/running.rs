//! Measures the cost of judging. The usual baseline is the floor, a loop that only runs the solution.

use std::fs;
use std::path::PathBuf;

use crate::fixtures::{CPP_SUM, Fixtures, Layout, SOLUTION};
use crate::floor::run_floor;
use crate::measure::{Figures, gnu_time, median_times, run_expecting, warm_time_ms};
use crate::peers::{self, Peer};
use crate::table::Target::{self, AtMost};
use crate::table::print_row;

/// The memory that the harness may use, however large the output is.
const ALLOWED_MEMORY_MB: f64 = 32.0;

/// So many blocks of 50 KB make 50 MB.
const LARGE_OUTPUT_BLOCKS: usize = 1000;

const BYTES_PER_MB: f64 = 1024.0 * 1024.0;

pub fn tiny_cases(fixtures: &Fixtures) {
    let rounds = 7;
    let inputs = fixtures.write_sum_problem("tiny", 1000);
    let times = time_against_floor(fixtures, "tiny", &inputs, rounds);
    print_row("1,000 tiny cases of Rust, against the floor", times, "ms", AtMost(0.8));
    time_peers(fixtures, "tiny", times.baseline);

    let inputs = fixtures.write_sum_cases("tiny-cpp", 1000);
    let program = fixtures.cpp_program();
    fixtures.write("tiny-cpp/main.cpp", CPP_SUM);
    let times = median_times(
        rounds,
        || fixtures.judge("tiny-cpp", &[], 0),
        || run_floor(&[&program], &inputs),
    );
    print_row("1,000 tiny cases of C++, against the floor", times, "ms", AtMost(0.6));
}

pub fn large_output(fixtures: &Fixtures) {
    let blocks = LARGE_OUTPUT_BLOCKS;
    let input = fixtures.write_output_problem("lines", blocks, Layout::ShortLines);
    let rounds = 21;
    let times = time_against_floor(fixtures, "lines", &[input], rounds);
    print_row("one case that prints 50 MB, against the floor", times, "ms", AtMost(1.3));

    let memory =
        Figures { measured: fixtures.peak_memory_mb("lines", &[]), baseline: ALLOWED_MEMORY_MB };
    print_row("… its peak memory, against 32 MB", memory, "MB", AtMost(1.0));
    time_peers(fixtures, "lines", times.baseline);

    let change_every_line = |answer: String| answer.replace('x', "y");
    let change_the_end = |answer: String| answer + "y";
    fixtures.write_edited_output_problem(
        "all-differ",
        blocks,
        Layout::ShortLines,
        change_every_line,
    );
    fixtures.write_output_problem("line", blocks, Layout::OneLine);
    fixtures.write_edited_output_problem("end-differs", blocks, Layout::OneLine, change_the_end);
    time_wrong_answer(fixtures, "200,000 lines that all differ", "all-differ", "lines");
    time_wrong_answer(fixtures, "a 50 MB line that differs at its end", "end-differs", "line");
}

/// Compares two problems with the same output, which is wrong in the one and right in the other.
fn time_wrong_answer(fixtures: &Fixtures, work: &str, wrong_root: &str, right_root: &str) {
    let rounds = 11;
    let times = median_times(
        rounds,
        || fixtures.judge(wrong_root, &[], 1),
        || fixtures.judge(right_root, &[], 0),
    );
    print_row(&format!("{work}, against the same accepted"), times, "ms", AtMost(2.0));
}

pub fn huge_case(fixtures: &Fixtures) {
    let root = fixtures.write_huge_problem();
    let measured = peak_memory_judging_cat(fixtures, root);
    let work = "peak memory for a 500 MB input and answer, against 32 MB";
    print_row(work, Figures { measured, baseline: ALLOWED_MEMORY_MB }, "MB", AtMost(1.0));
}

pub fn single_case(fixtures: &Fixtures) {
    let inputs = fixtures.write_sum_problem("one", 1);
    let rounds = 101;
    let single_file = time_against_floor(fixtures, "one", &inputs, rounds);
    print_row("one tiny case, already built, against the floor", single_file, "ms", AtMost(4.0));

    if let Some(mut peer) = peers::cargo_compete(fixtures, "one") {
        let rounds = 11;
        let times = median_times(
            rounds,
            || fixtures.judge("one", &[], 0),
            || run_expecting(&mut peer.command, 0),
        );
        print_row(&format!("… against {}", peer.name), times, "ms", AtMost(0.25));
    }
    time_workspace_binary(fixtures, single_file.measured);
}

/// Times one tiny case of a solution that Cargo builds. `single_file_ms` is the time for the same
/// solution as a file in the problem's folder.
fn time_workspace_binary(fixtures: &Fixtures, single_file_ms: f64) {
    fixtures.write_sum_problem("workspace/problems/one", 1);
    fs::remove_file(fixtures.path("workspace/problems/one/main.rs")).expect("a file");
    fixtures.write("workspace/Cargo.toml", "[package]\nname = 'solutions'\nedition = '2021'");
    fixtures.write("workspace/src/bin/one.rs", SOLUTION);
    let mut no_op_build =
        fixtures.command(env!("CARGO"), "workspace", &["build", "--release", "--bin", "one"]);

    let rounds = 31;
    let mut times = median_times(
        rounds,
        || fixtures.judge("workspace", &[], 0),
        || run_expecting(&mut no_op_build, 0),
    );
    times.baseline += single_file_ms;
    let work = "… as a workspace binary, against Cargo's no-op build plus that";
    print_row(work, times, "ms", AtMost(1.0));
}

pub fn cpp_edit(fixtures: &Fixtures) {
    fixtures.write("cpp/in", "3 1 2");
    fixtures.write("cpp/out", "1");
    let body = "std::vector<int> v(3); for (int& x : v) std::cin >> x; std::sort(v.begin(), v.end()); std::cout << v[0];";
    let mut edits = 0;
    let edit_and_judge = || {
        // The comment makes each source new to the cache.
        let source = format!("#include <bits/stdc++.h>\nint main() {{ {body} }} // {edits}\n");
        edits += 1;
        fixtures.write("cpp/main.cpp", source);
        fixtures.judge("cpp", &[], 0);
    };
    let mut plain_build = fixtures.command("g++", "cpp", &["-O2", "main.cpp", "-o", "../plain"]);

    let rounds = 3;
    let times = median_times(rounds, edit_and_judge, || run_expecting(&mut plain_build, 0));
    let work = "C++ from an edit to its verdict, against `g++ -O2`";
    print_row(work, times, "ms", AtMost(1.0 / 2.5));
}

/// The answer is spaced differently from the output, or reversed, so that the texts must be read as
/// JSON.
pub fn large_json(fixtures: &Fixtures) {
    // The primes scatter the values up to 10^6.
    let mut values: Vec<String> =
        (0..4_000_000u64).map(|n| (n * 7919 % 1_000_003).to_string()).collect();
    let output = format!("[{}]\n", values.join(","));
    let spaced = format!("[{}]\n", values.join(", "));
    values.reverse();
    let reversed = format!("[{}]\n", values.join(","));

    for (order, answer, any_order) in
        [("in order", spaced, false), ("in any order", reversed, true)]
    {
        let settings = format!("compare = 'json'\ntime-limit = 60\nany-order = {any_order}");
        fixtures.write("values/in", &output);
        fixtures.write("values/out", &answer);
        fixtures.write("values/problem.toml", settings);

        let memory = Figures {
            measured: peak_memory_judging_cat(fixtures, "values"),
            baseline: (output.len() + answer.len()) as f64 / BYTES_PER_MB,
        };
        let work =
            format!("memory to compare 4,000,000 JSON values {order}, against the two texts");
        print_row(&work, memory, "MB", AtMost(2.0));
    }
}

/// Checks that `cat` solves the problem, and returns the megabytes that the harness needs to judge it.
fn peak_memory_judging_cat(fixtures: &Fixtures, root: &str) -> f64 {
    let arguments = ["--command", "cat"];
    fixtures.judge(root, &arguments, 0);
    fixtures.peak_memory_mb(root, &arguments)
}

/// Times the harness on a problem that [`SOLUTION`] solves, and the floor on the same inputs.
fn time_against_floor(
    fixtures: &Fixtures,
    root: &str,
    inputs: &[PathBuf],
    rounds: usize,
) -> Figures {
    median_times(
        rounds,
        || fixtures.judge(root, &[], 0),
        || run_floor(&[&fixtures.program], inputs),
    )
}

/// Prints a row for each other judge that is installed, with the floor as its baseline.
fn time_peers(fixtures: &Fixtures, root: &str, floor_ms: f64) {
    for Peer { name, mut command } in peers::installed(fixtures, root) {
        // The warm-up round builds the solution. A peer's exit code is shown and not checked,
        // because a mere warning may make it non-zero.
        let mut exit_code = 0;
        let peer_ms = warm_time_ms(|| {
            let output = command.output().expect("it starts");
            exit_code = output.status.code().unwrap_or(-1);
        });
        let memory_mb = gnu_time(&command).peak_memory_mb;

        let mut work = format!("… {name}, in {memory_mb:.0} MB");
        if exit_code != 0 {
            work += &format!(", exit {exit_code}");
        }
        print_row(&work, Figures { measured: peer_ms, baseline: floor_ms }, "ms", Target::None);
    }
}
