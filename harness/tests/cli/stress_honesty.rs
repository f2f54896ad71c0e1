//! `stress` says how far its counterexamples and its passes can be believed, and no slow reference or
//! large input keeps it from the small ones.

use std::fs;

use serde_json::json;

use crate::stress::{failure, sums};
use crate::support::{SUM_SH, Site, has};

/// A problem like [`sums`] whose inputs come only from a generator.
fn with_generator(generator: &str, files: &[(&str, &str)]) -> Site {
    let site = sums(&[("a.sh", SUM_SH), ("gen.sh", generator)]);
    fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    site.files("problems/p", files);
    site
}

#[test]
fn a_legal_input_has_no_doubts_and_either_program_may_be_wrong() {
    let site = sums(&[]);
    let found = failure(&site, &["--no-save"]);
    assert_eq!(found["doubts"], json!([]), "{found:#}");
    assert_eq!(found["reference"], "brute.sh", "{found:#}");
    site.run(&["stress"])
        .exits(1)
        .says("a.sh gave the output and brute.sh the answer, so one of them is wrong")
        .never_says("doubts");
}

#[test]
fn an_approximate_spec_is_a_doubt_that_stands_under_the_input() {
    let site = sums(&[("input.spec", "approximate\nint(0, 1000), int(0, 1000)")]);
    assert_eq!(failure(&site, &[])["doubts"], json!(["input.spec is marked `approximate`"]));
    site.run(&["stress"]).exits(1).says("21 0\n  doubts    ").says("--save keeps it");
    assert!(!site.path("problems/p/in").exists());
}

#[test]
fn a_generators_counterexample_is_preferred_to_one_with_a_doubt() {
    let spec = "approximate\nint(21, 1000), int(0, 1000)";
    let site = sums(&[("input.spec", spec), ("gen.sh", "echo 500 $1")]);
    let found = failure(&site, &[]);
    assert_eq!(found["doubts"], json!([]), "{found:#}");
    assert_eq!(found["input"], "500 1\n", "{found:#}");
}

#[test]
fn an_overflow_in_the_reference_is_a_doubt_and_another_input_is_preferred() {
    if !has(&["gcc"]) {
        return;
    }
    let brute = "#include <stdio.h>
        int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
    let site = with_generator("echo 2000000000 $((2000000000 + $1))", &[("brute.c", brute)]);
    fs::remove_file(site.path("problems/p/brute.sh")).unwrap();
    let found = failure(&site, &[]);
    let doubt = found["doubts"][0].as_str().unwrap();
    assert!(doubt.starts_with("brute.c fails on this input under --debug"), "{found:#}");
    assert!(found["saved"].is_null(), "{found:#}");

    // The sum overflows only for the first seeds. No input is shorter than theirs, so shrinking alone
    // would not get away from them.
    let generator = "echo $(($1 < 3 ? 2000000000 : 1000000000 + $1)) 1000000000";
    site.file("problems/p/gen.sh", generator);
    site.file("problems/p/a.sh", "read a b; echo $((a == 1000000005 ? 0 : a + b))");
    let found = failure(&site, &[]);
    assert_eq!(found["input"], "1000000005 1000000000\n", "{found:#}");
    assert_eq!(found["doubts"], json!([]), "{found:#}");
}

#[test]
fn a_doubtful_input_on_which_the_reference_overflows_or_prints_nothing_is_discarded() {
    let spec = ("input.spec", "approximate\nint(0, 2*10^9), int(0, 2*10^9)");
    let sample = [spec, ("a.sh", SUM_SH), ("in/1.txt", "1 2\n"), ("out/1.txt", "3\n")];
    let site = sums(&sample);
    site.file("problems/p/brute.sh", "read a b; [ $a = $b ] || echo $((a + b))");
    site.run(&["stress", "--runs", "30"]).exits(0).says("brute.sh printed nothing");

    if has(&["gcc"]) && cfg!(target_os = "linux") {
        let brute = "#include <stdio.h>
            int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
        fs::remove_file(site.path("problems/p/brute.sh")).unwrap();
        site.file("problems/p/brute.c", brute);
        site.run(&["stress", "--runs", "30"])
            .exits(0)
            .says("brute.c fails on this input under --debug");
    }
}

#[test]
fn shrinking_stops_short_of_an_input_with_a_doubt() {
    if !has(&["gcc"]) {
        return;
    }
    // This overflows only if the first number is 0, and its answer is right even then.
    let brute = "#include <stdio.h>
        int main(void) {
            int a, b; scanf(\"%d %d\", &a, &b);
            volatile int largest = 2147483647; largest = largest + (a == 0);
            printf(\"%d\\n\", a + b);
        }";
    let wrong = "read a b; echo $((b > 20 ? 0 : a + b))";
    let site = sums(&[("brute.c", brute), ("a.sh", wrong)]);
    fs::remove_file(site.path("problems/p/brute.sh")).unwrap();
    let found = failure(&site, &[]);
    assert_eq!(found["input"], "1 21\n", "{found:#}");
    assert_eq!(found["doubts"], json!([]), "{found:#}");
}

#[test]
fn each_input_is_counted_once_and_running_out_of_them_is_no_error() {
    let site = sums(&[("input.spec", "int(0, 2), int(0, 1)"), ("in/1.txt", "1 1")]);
    for jobs in ["1", "3"] {
        let report = site.json(&["stress", "--runs", "50", "-j", jobs]).exits(0).document();
        assert_eq!(report["distinct_inputs"], 6, "{report:#}");
        assert_eq!(report["exhausted"], true, "{report:#}");
    }
    site.run(&["stress", "--runs", "50"]).exits(0).says("among 6 different inputs of up to 4 B");
}

#[test]
fn an_all_clear_lists_what_was_guessed() {
    let site = sums(&[("a.sh", SUM_SH), ("in/1.txt", "3 40"), ("in/2.txt", "70 5")]);
    fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    let report = site.json(&["stress", "--runs", "3"]).exits(0).document();
    let guess = report["guesses"][0].as_str().unwrap();
    site.run(&["stress", "--runs", "3"]).exits(0).says(&format!("guessed   {guess}"));
}

#[test]
fn a_generator_that_ignores_its_seed_is_an_error() {
    // The second changes its input now and then, as one does that is seeded by the clock.
    for generator in ["echo 1 2", "echo $(($1 / 40)) 2"] {
        with_generator(generator, &[])
            .run(&["stress", "--runs", "3"])
            .exits(2)
            .says("gen.sh gave the same input again and again")
            .never_says("no counterexample");
    }
    with_generator("echo 1 2", &[]).run(&["stress", "--runs", "1"]).exits(0);
    with_generator("echo $(($1 % 2)) 2", &[]).run(&["stress", "--runs", "9"]).exits(0);
}

#[test]
fn a_reference_that_answers_almost_nothing_is_an_error() {
    let brute = "read a b; [ $a = 0 ] || sleep 100; echo $((a + b))";
    with_generator("echo $1 0", &[("brute.sh", brute)])
        .run(&["stress", "--runs", "14", "--time-limit", "400ms"])
        .exits(2)
        .says("the reference answered only 1 of 14")
        .never_says("no counterexample");
}

#[test]
fn a_reference_that_hangs_on_the_smallest_inputs_still_answers_the_others() {
    let brute = "read a b; [ $a -gt 1 ] || sleep 100; echo $((a + b))";
    let wrong = "read a b; echo $((a == 9 ? 0 : a + b))";
    let site = with_generator("echo $1 0", &[("brute.sh", brute), ("a.sh", wrong)]);
    assert_eq!(failure(&site, &["--time-limit", "500ms", "-j", "1"])["input"], "9 0\n");
}

#[test]
fn small_values_and_the_bounds_come_first() {
    for (condition, input) in [("a == 2 && b == 1", "2 1\n"), ("a == 1000000000", "1000000000 1\n")]
    {
        let wrong = format!("read a b; echo $(({condition} ? 0 : a + b))");
        let site = sums(&[("input.spec", "int(1, 10^9), int(1, 10^9)"), ("a.sh", &wrong)]);
        let report = site.json(&["stress", "--runs", "1"]).exits(1).document();
        assert_eq!(report["failure"]["input"], input, "{report:#}");
    }
}

#[test]
fn coincidences_and_the_programs_own_constants_are_tried() {
    if !has(&["python3"]) {
        return;
    }
    for condition in ["a > 10**4 and b > 10**4 and a + b == c", "b == 731954"] {
        let wrong = format!("a, b, c = map(int, input().split())\nprint(int({condition}))");
        let site = Site::new();
        let spec = "int(1, 10^9), int(1, 10^9), int(1, 10^9)";
        site.files(
            "problems/p",
            &[("input.spec", spec), ("a.py", &wrong), ("brute.py", "print(0)")],
        );
        assert_eq!(failure(&site, &["--time-limit", "20s"])["verdict"], "WA");
    }
}

#[test]
fn shrinking_ends_with_the_duration() {
    // The one run outlasts the duration, so no time is left to make its input smaller.
    let site = sums(&[("a.sh", "sleep 0.3; exit 1"), ("in/1.txt", "500 600\n")]);
    let report = site.json(&["stress", "--duration", "200ms"]).exits(1).document();
    assert_eq!(report["failure"]["input"], "500 600\n", "{report:#}");
}

#[test]
fn the_duration_ends_a_run_that_is_still_going() {
    // If the run were left alone it would end by itself, and the wrong answer would be found.
    let slow = "read a b; [ $a = 500 ] && echo 1100 && exit; sleep 100; echo wrong";
    let site = sums(&[("a.sh", slow), ("in/1.txt", "500 600\n"), ("out/1.txt", "1100\n")]);
    site.run(&["stress", "--duration", "1s", "--time-limit", "200s"])
        .exits(2)
        .says("the time ran out after 0 generated inputs, while a program was still running");
}

#[test]
fn a_subtask_passes_over_a_generators_inputs_that_are_too_large() {
    let subtasks =
        "[[subtask]]\nname = 'small'\npoints = 30\n[[subtask]]\nname = 'large'\npoints = 70";
    let site = with_generator(
        "echo ${2:-5000} $1",
        &[
            ("problem.toml", subtasks),
            ("validator.sh", r#"read a b; case "$*" in *small*) [ $a -le 8 ];; esac"#),
            ("in/small/1.txt", "1 1"),
            ("in/large/1.txt", "90 1"),
        ],
    );
    let report = site.json(&["stress", "--group", "small", "--runs", "70"]).exits(0).document();
    assert!(report["discarded"].as_u64().unwrap() > 0, "{report:#}");
    let printed = site.run(&["gen", "--group", "small", "--size", "max"]).exits(0).stdout;
    assert!(printed.starts_with("6 "), "{printed}");
    site.run(&["gen", "--group", "small", "--save", "4"]).exits(0).says("small/gen-4");
}

#[test]
fn a_reference_may_print_its_answer_when_the_problem_uses_files() {
    let site = sums(&[
        ("problem.toml", "input-file = 'sum.in'\noutput-file = 'sum.out'"),
        ("a.sh", "read a b < sum.in; echo $((a > 20 ? 0 : a + b)) > sum.out"),
        ("in/1.txt", "1 2"),
        ("out/1.txt", "3"),
    ]);
    assert_eq!(failure(&site, &["--no-save"])["expected"], "21\n");
    site.file("problems/p/a.sh", SUM_SH).run(&[]).exits(1).says("`sum.out` was not written");
}
