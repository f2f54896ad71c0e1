//! Measures the cost of judging, mostly against the floor.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fixtures::{Fixtures, SOLUTION};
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
    let [_, floor_ms] = against_floor(fixtures, "1,000 tiny cases", "tiny", &inputs, 7, 1.2);
    fixtures.compile(
        &fixtures.path("program.rs"),
        &fixtures.path("static"),
        &["-Ctarget-feature=+crt-static"],
    );
    let times = median_times(
        3,
        [&mut || fixtures.judge("tiny", &["--command", "../static"], 0), &mut || {
            run_floor(&[&fixtures.program], &inputs)
        }],
    );
    print_row("… with the solution linked statically", times, "ms", Target::None);
    compare_peers(fixtures, "tiny", floor_ms);
}

pub fn large_output(fixtures: &Fixtures) {
    let inputs = fixtures.write_output_problem("lines", 1000, true, |answer| answer);
    let [_, floor_ms] =
        against_floor(fixtures, "one case that prints 50 MB", "lines", &inputs, 21, 1.5);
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
        against_floor(fixtures, "one tiny case, already built", "one", &inputs, 101, 6.0);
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

/// How many inputs a search of so many runs judges, the extra ones included.
fn inputs_tried(fixtures: &Fixtures, root: &str, runs: &str) -> usize {
    let output = fixtures.harness(root, &["stress", "--runs", runs, "--format=json"]).output();
    let report: serde_json::Value =
        serde_json::from_slice(&output.expect("it starts").stdout).expect("a report");
    ["runs", "extra_inputs"]
        .map(|field| report[field].as_u64().expect("a count") as usize)
        .iter()
        .sum()
}

pub fn stress(fixtures: &Fixtures) {
    let spec = "int(0, 1000), int(0, 1000)";
    let input = fixtures.write_sum_problem("stress", 1).remove(0);
    fixtures.write("stress/input.spec", spec);
    fixtures.write("stress/brute.rs", SOLUTION);
    let inputs = vec![input.clone(); 2 * inputs_tried(fixtures, "stress", "1000")];
    let times = median_times(
        5,
        [&mut || fixtures.judge("stress", &["stress", "--runs", "1000"], 0), &mut || {
            run_floor(&[&fixtures.program], &inputs)
        }],
    );
    print_row(
        "`stress`, 1,000 runs, against the floor for two programs an input",
        times,
        "ms",
        AtMost(1.0 / 0.7),
    );

    let Ok(found) =
        Command::new("python3").args(["-c", "import sys; print(end=sys.executable)"]).output()
    else {
        return;
    };
    let (python, sum) =
        (String::from_utf8(found.stdout).expect("a path"), "print(sum(map(int, input().split())))");
    fixtures.write("python/input.spec", spec);
    fixtures.write("python/brute.py", sum);
    let (script, inputs) = (
        fixtures.write("python/main.py", sum),
        vec![input; 2 * inputs_tried(fixtures, "python", "200")],
    );
    let times = median_times(
        1,
        [&mut || fixtures.judge("python", &["stress", "--runs", "200"], 0), &mut || {
            run_floor(&[Path::new(&python), &script], &inputs)
        }],
    );
    print_row(
        "`stress` on Python, 200 runs, against starting it twice an input",
        times,
        "ms",
        AtMost(1.0 / 5.0),
    );
}
