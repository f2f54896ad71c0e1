//! Folders in which each source is a problem of its own.

use crate::support::{Running, SUM_SH, Site, eventually, has, names};

/// A solution that prints its input.
const ECHO: &str = "cat";

/// A folder `round` with the sources `A.sh` and `B.sh`, each of which passes one case.
/// `case_files` are the paths of A's input and answer, and then of B's.
fn contest(case_files: [&str; 4]) -> Site {
    let [a_input, a_answer, b_input, b_answer] = case_files;
    let site = Site::repository(&[]);
    let files = [
        ("A.sh", SUM_SH),
        ("B.sh", ECHO),
        (a_input, "1 2"),
        (a_answer, "3"),
        (b_input, "x"),
        (b_answer, "x"),
    ];
    site.files("round", &files);
    site
}

#[test]
fn each_source_is_judged_on_its_own_cases_and_a_new_case_is_named_as_they_are() {
    for (files, saved) in [
        (["A.in", "A.out", "B.in", "B.out"], "A_1.out"),
        (["A_1.in", "A_1.ans", "B_1.in", "B_1.ans"], "A_2.ans"),
        (["a1.in", "a1.out", "b1.in", "b1.out"], "A_1.out"),
        (["in/A.txt", "out/A.txt", "in/B.txt", "out/B.txt"], "out/A_1.txt"),
        (["tests/A/1.in", "tests/A/1.out", "tests/B/1.in", "tests/B/1.out"], "tests/A/gen-1.out"),
        (["A_input0.txt", "A_output0.txt", "B_input0.txt", "B_output0.txt"], "A_output1.txt"),
        (
            ["tc/A_input0.txt", "tc/A_output0.txt", "tc/B_input0.txt", "tc/B_output0.txt"],
            "tc/A_output1.txt",
        ),
        (
            [".tc/A_input0.txt", ".tc/A_output0.txt", ".tc/B_input0.txt", ".tc/B_output0.txt"],
            ".tc/A_output1.txt",
        ),
    ] {
        let site = contest(files);
        let ran = site.json(&[]).exits(0);
        assert_eq!(ran.rows(), ["round/A A.sh AC", "round/B B.sh AC"]);
        assert_eq!(ran.cases().len(), 2);

        site.files("round", &[("A_gen.sh", "echo 5 6"), ("brute_A.sh", SUM_SH)]);
        site.run(&["gen", "round/A", "--save", "1"]).exits(0);
        assert_eq!(site.read(&format!("round/{saved}")), "11\n");
        assert_eq!(site.json(&["round/A"]).exits(0).cases().len(), 2, "{saved}");
        assert_eq!(site.json(&["round/B"]).exits(0).cases().len(), 1);
    }
}

#[test]
fn a_problem_is_chosen_by_its_source_its_case_or_its_name() {
    let site = contest(["A.in", "A.out", "B.in", "B.out"]);
    site.files("round/extra", &[("a.sh", ECHO), ("1.in", "1"), ("1.out", "1")]);
    for (folder, filter, expected) in [
        (".", "round/A.sh", &["round/A"][..]),
        (".", "round/B.in", &["round/B"]),
        (".", "round/A", &["round/A"]),
        ("round", "A.sh", &["round/A"]),
        ("round", "A", &["round/A"]),
        (".", "round", &["round/A", "round/B", "round/extra"]),
        (".", "round/extra", &["round/extra"]),
    ] {
        let ran = site.run_in(folder, &[filter, "--format=json"]).exits(0);
        assert_eq!(names(&ran.problems()), expected, "{filter}");
    }
    site.file("round/harness.toml", site.read("harness.toml"));
    assert_eq!(names(&site.json(&["--root", "round"]).exits(0).problems()), ["A", "B", "extra"]);
}

#[test]
fn a_source_with_no_cases_is_incomplete_and_its_own_file_sets_its_limits() {
    let site = contest(["A.in", "A.out", "B.in", "B.out"]);
    site.files("round", &[("C.sh", ECHO), ("B.toml", "time-limit = 3")]);
    let ran = site.json(&[]).exits(2).says("no cases: add round/C_1.in and round/C_1.out");
    // `Site::repository` multiplies every time limit by this.
    let time_factor = 30;
    let limits: Vec<u64> = ran
        .problems()
        .iter()
        .map(|problem| problem["time_limit_ms"].as_u64().unwrap() / time_factor)
        .collect();
    assert_eq!(limits, [1000, 3000, 1000]);
    site.run(&["--allow-incomplete"]).exits(0);
}

#[test]
fn what_was_one_problem_stays_one() {
    // Lays out two sources, two cases and one other file, and asserts that they are one problem.
    let sums = |stems: [&str; 2], cases: [&str; 2], other: (&str, &str)| {
        let site = Site::repository(&[other]);
        for (stem, case) in stems.into_iter().zip(cases) {
            site.file(format!("p/{stem}.sh"), SUM_SH)
                .file(format!("p/{case}.in"), "1 2")
                .file(format!("p/{case}.out"), "3");
        }
        let ran = site.json(&[]).exits(0);
        assert_eq!(names(&ran.problems()), ["p"]);
        assert_eq!(ran.cases().len(), 4);
        ran
    };
    sums(["1", "2"], ["1", "2"], ("p/notes", "")).never_says("warning:");
    sums(["sum", "sum2"], ["sum1", "sum2"], ("p/notes", "")).never_says("warning:");
    sums(["a", "b"], ["a_1", "a_2"], ("p/notes", "")).says("only one source has cases so far");
    sums(["a", "b"], ["a", "b"], ("p/problem.toml", "")).never_says("warning:");
    sums(["1000", "1001"], ["1000", "1001"], ("p/notes", "")).says("named by numbers alone");

    let site = contest(["A.in", "A.out", "B.in", "B.out"]);
    site.files("round", &[("big.in", "1 1"), ("big.out", "2")])
        .run(&[])
        .exits(1)
        .says("round/big.in is named after no source");
}

#[test]
fn competitest_ties_a_case_to_its_source_even_if_it_is_the_only_one() {
    let site = Site::repository(&[
        ("p/1.sh", SUM_SH),
        ("p/1_input0.txt", "1 2"),
        ("p/1_output0.txt", "3"),
    ]);
    assert_eq!(site.json(&[]).exits(0).rows(), ["p 1.sh AC"]);
    site.file("p/2.sh", ECHO);
    assert_eq!(site.json(&[]).exits(2).rows(), ["p/1 1.sh AC"]);
}

#[test]
fn a_helper_that_is_named_after_no_problem_serves_only_a_search() {
    let site = contest(["A.in", "A.out", "B.in", "B.out"]);
    site.files(
        "round",
        &[("gen.sh", "echo 5 6"), ("brute.sh", "echo 3"), ("checker.sh", "exit 1")],
    );
    let ran = site.run(&[]).exits(0);
    assert_eq!(ran.stderr.matches("round/checker.sh is not used").count(), 1);
    site.run(&["stress", "round/A", "--no-save"]).exits(1).says("expected `3`, got `11`");
    site.file("round/B_checker.sh", "exit 1");
    assert_eq!(site.json(&[]).exits(1).verdicts(), ["A.sh AC", "B.sh WA"]);
}

#[test]
fn a_source_that_opens_its_cases_files_is_given_them() {
    if !has(&["gcc"]) {
        return;
    }
    let source =
        |setup: &str| format!("#include <stdio.h>\nint main() {{\n{setup}\nputchar(getchar()); }}");
    let opens = |name| {
        format!("freopen(\"{name}.in\", \"r\", stdin); freopen(\"{name}.out\", \"w\", stdout);")
    };
    let site = Site::repository(&[]);
    for (name, setup) in [
        ("A", opens("A")),
        ("B", format!("// {}", opens("B"))),
        ("C", format!("#ifdef LOCAL\n{}\n#endif", opens("C"))),
    ] {
        site.file(format!("{name}.c"), source(&setup))
            .file(format!("{name}.in"), "x")
            .file(format!("{name}.out"), "x");
    }
    assert_eq!(site.json(&[]).exits(0).cases().len(), 3);
}

#[test]
fn watching_judges_only_the_source_that_was_saved() {
    let site = contest(["A.in", "A.out", "B.in", "B.out"]);
    let harness = Running::start(&site, site.command().arg("--watch"));
    eventually(|| harness.printed().contains("watching"));
    let seen = harness.printed().len();
    site.file("round/B.sh", "echo y");
    eventually(|| harness.printed()[seen..].contains("1 of 1 problem failed"));
    assert!(!harness.printed()[seen..].contains("round/A"));
}

#[test]
fn a_numbered_source_with_cases_of_its_own_is_another_problem() {
    for (stems, first_cases, second_cases) in [
        (["A", "A1"], &["A"][..], &["A1"][..]),
        (["A", "A1"], &["A_1", "A_2"], &["A1_1", "A1_2"]),
        (["A", "A1"], &["A1", "A2"], &["A1_1"]),
        (["A", "A1"], &["tests/A/1"], &["tests/A1/1"]),
        (["1850E", "1850E2"], &["1850E"], &["1850E2"]),
        (["sum", "sum2"], &["sum_1"], &["sum2_1"]),
    ] {
        let [first, second] = stems;
        let site = Site::repository(&[]);
        site.file(format!("{first}.sh"), SUM_SH).file(format!("{second}.sh"), ECHO);
        for case in first_cases {
            site.file(format!("{case}.in"), "1 2").file(format!("{case}.ans"), "3");
        }
        for case in second_cases {
            site.file(format!("{case}.in"), "x").file(format!("{case}.ans"), "x");
        }
        let ran = site.json(&[]).exits(0);
        assert_eq!(names(&ran.problems()), stems);
        assert_eq!(ran.cases().len(), first_cases.len() + second_cases.len());
    }
}

#[test]
fn the_case_of_a_numbered_source_that_has_gone_is_no_other_problems() {
    let site = contest(["A_1.in", "A_1.ans", "B_1.in", "B_1.ans"]);
    site.files("round", &[("A1.sh", ECHO), ("A1_1.in", "x"), ("A1_1.ans", "x")]);
    site.files("round", &[("A2_1.in", "y"), ("A2_1.ans", "z")]);
    let ran = site.json(&[]).exits(0).says("round/A2_1.in is named after no source");
    assert_eq!(names(&ran.cases()), ["A_1", "A1_1", "B_1"]);
}

#[test]
fn a_numbered_source_whose_cases_are_of_one_series_is_a_later_attempt() {
    for (stems, cases) in [
        (["sum", "sum2"], ["sum", "sum2"]),
        (["sum", "sum1"], ["sum1_1", "sum2_1"]),
        (["a", "a2"], ["a1", "a2"]),
    ] {
        let site = Site::repository(&[]);
        for (stem, case) in stems.into_iter().zip(cases) {
            site.file(format!("p/{stem}.sh"), SUM_SH);
            site.file(format!("p/{case}.in"), "1 2").file(format!("p/{case}.out"), "3");
        }
        let ran = site.json(&[]).exits(0);
        assert_eq!(names(&ran.problems()), ["p"]);
        assert_eq!(ran.cases().len(), 4);
    }
}
