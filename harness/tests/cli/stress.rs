//! `stress`, `gen`, `growth`, and specs in `run`.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use crate::bug_problems::{ARRAY, BUG_PROBLEMS, BugProblem};
use crate::support::{ACTOR, BUGS, INTERRUPTED, Ran, SUM_SH, Site, eventually, has, names};
use crate::system::interrupt;

/// The spec of two numbers.
pub const PAIR: &str = "int(0, 1000), int(0, 1000)";
/// A sum that is wrong if its first number is above 20, so its smallest counterexample is `21 0`.
pub const WRONG_SUM: &str = "read a b; echo $((a > 20 ? 0 : a + b))";
/// A count in place of the default 10 s, so that a loaded machine finds the same.
const ENOUGH_RUNS: [&str; 2] = ["--runs", "600"];

/// A problem whose solution has one of the bugs in `fixtures/bugs.rs`, and whose brute force does not.
fn with_bug(name: &str, spec: &str) -> Site {
    let site = Site::new();
    let call = |right| format!("exec {} {name} {right}", *BUGS);
    site.with_shell("").files(
        "problems/p",
        &[("input.spec", spec), ("a.sh", &call("")), ("brute.sh", &call("right"))],
    );
    site
}

/// A problem with the spec [`PAIR`], [`WRONG_SUM`] as `a.sh`, and a right `brute.sh`. `files` are added
/// to those, or replace them.
pub fn sums(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.with_shell("")
        .files("problems/p", &[("input.spec", PAIR), ("a.sh", WRONG_SUM), ("brute.sh", SUM_SH)])
        .files("problems/p", files);
    site
}

/// Runs `stress`, which must find a counterexample, and returns the `failure` of its JSON report.
#[track_caller]
pub fn failure(site: &Site, flags: &[&str]) -> Value {
    let arguments = [&["stress", "p"], &ENOUGH_RUNS[..], flags].concat();
    site.json(&arguments).exits(1).document()["failure"].clone()
}

/// Counts the values of an input, which may be JSON, or have `/` in place of line ends.
fn token_count(input: &str) -> usize {
    let tokens = input.split(|c: char| c.is_whitespace() || "[],/".contains(c));
    tokens.filter(|token| !token.is_empty()).count()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn realistic_bugs_are_found_and_shrunk_with_a_spec_and_with_an_inferred_one() {
    for BugProblem { name, spec, constraints, sample, smallest } in BUG_PROBLEMS {
        let site = with_bug(name, spec);
        site.file("problems/p/in/1.txt", smallest.replace('/', "\n")).run(&[]).exits(1);
        // The search must not be handed a failing case.
        site.file("problems/p/in/1.txt", sample.replace('/', "\n")).run(&[]).exits(0);

        let allowed_tokens = 2 * token_count(smallest);

        // With the spec out of the way, one is inferred from the sample and the constraints.
        fs::rename(site.path("problems/p/input.spec"), site.path("spec")).unwrap();
        site.file("problems/p/constraints.txt", constraints);
        let inferred = failure(&site, &[]);
        let input = inferred["input"].as_str().unwrap();
        assert!(token_count(input) <= allowed_tokens, "{name}: {inferred:#}");

        // This search has the exact spec, and no sample.
        fs::rename(site.path("spec"), site.path("problems/p/input.spec")).unwrap();
        fs::remove_file(site.path("problems/p/in/1.txt")).unwrap();
        let found = failure(&site, &[]);
        let input = found["input"].as_str().unwrap();
        eprintln!(
            "{name}: seed {}, {} tokens against {}: {input:?}",
            found["seed"],
            token_count(input),
            token_count(smallest)
        );
        assert!(token_count(input) <= allowed_tokens, "{name}: {found:#}");
        site.run(&["--case", found["saved"].as_str().unwrap()]).exits(1);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_counterexample_is_shown_saved_once_and_the_same_for_any_jobs() {
    let site = sums(&[]);
    let found = failure(&site, &["--no-save", "-j", "1"]);
    assert_eq!(found["input"], "21 0\n");
    assert_eq!(found["expected"], "21\n");
    assert_eq!(found["actual"], "0\n");
    assert_eq!(found["verdict"], "WA");
    assert_eq!(failure(&site, &["--no-save", "-j", "7"]), found);
    assert!(found["saved"].is_null());
    assert!(!site.path("problems/p/in").exists());
    site.run(&["stress", "p"])
        .exits(1)
        .says("input     21 0")
        .says("- 21")
        .says("saved     problems/p/in/stress-1.txt")
        .says("harness p --case stress-1");
    site.run(&["stress", "p"]).says("which was there already");
    assert_eq!(site.read("problems/p/out/stress-1.txt"), "21\n");
    assert_eq!(site.json(&[]).exits(1).cases().len(), 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_case_is_saved_in_the_problems_own_layout() {
    for (input, answer, saved) in [
        ("test/sample-1.in", "test/sample-1.ans", "test/stress-1.ans"),
        ("in/a/1.dat", "out/a/1.res", "out/a/stress-1.res"),
        ("input/input00.txt", "output/output00.txt", "output/stress-1.txt"),
        ("input1.txt", "output1.txt", "output2.txt"),
        ("testcases/1/input.txt", "testcases/1/output.txt", "testcases/stress-1/output.txt"),
        ("tests/01", "tests/01.a", "tests/02.a"),
        ("in", "out", "stress-1.out"),
    ] {
        let site = sums(&[(input, "1 2"), (answer, "3")]);
        let case = failure(&site, &[])["saved"].as_str().unwrap().to_owned();
        assert_eq!(site.read(&format!("problems/p/{saved}")), "21\n");
        site.run(&["--case", &case]).exits(1).says("expected `21`");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_right_solution_passes_for_the_runs_or_the_time_given() {
    let site = sums(&[("a.sh", SUM_SH), ("rejected.sh", WRONG_SUM)]);
    let report = site.json(&["stress", "--runs", "70"]).exits(0).document();
    assert_eq!(report["runs"], 70);
    assert_eq!(report["checked"], 70);
    assert!(report["failure"].is_null());
    site.run(&["stress", "p", "--duration", "100ms"]).exits(0).says("no counterexample");
    failure(&site, &["--solution", "rejected.sh"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn without_a_reference_it_finds_crashes_and_limits_and_says_so() {
    // An empty verdict means that nothing is found.
    for (action, verdict) in
        [("exit=1", "RE"), ("burn=20000", "TLE"), ("hold=40", "MLE"), ("say=1", "")]
    {
        let site = Site::new();
        let solution = format!("read n; [ $n -lt 2 ] || exec {} {action}", *ACTOR);
        site.with_shell("time-limit = '200ms'\nmemory-limit = 20")
            .files("problems/p", &[("input.spec", "int(0, 3)"), ("a.sh", &solution)]);
        if verdict.is_empty() {
            site.run(&["stress", "--runs", "9"]).exits(0).says("answers were not checked");
        } else {
            let found = failure(&site, &["--no-save"]);
            assert_eq!(found["verdict"], verdict, "{found:#}");
            assert_eq!(found["input"], "2\n", "{found:#}");
            assert!(found["expected"].is_null(), "{found:#}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_slow_brute_force_caps_the_checked_size() {
    let site = sums(&[
        ("input.spec", ARRAY),
        ("a.sh", "echo 1"),
        ("brute.sh", "read n; [ $n -lt 100 ] || sleep 100; echo 1"),
    ]);
    site.run(&["stress", "--runs", "64", "--time-limit", "200ms"])
        .exits(0)
        .says("the reference is too slow");
    site.file("problems/p/input.spec", "\"100\"")
        .run(&["stress", "--runs", "3", "--time-limit", "200ms"])
        .exits(2)
        .says("no answer was checked");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_broken_helper_or_spec_is_an_error() {
    for (file, content, says) in [
        (
            "brute.sh",
            "exit 1",
            "the reference brute.sh failed on the input from input.spec, seed 0",
        ),
        ("gen.sh", "exit 1", "the generator `gen.sh 1 1` failed"),
        (
            "gen.sh",
            "echo 1001 0",
            "the input from gen.sh 1 1 is not legal: line 1: 1001 is above the upper bound 1000",
        ),
        ("validator.sh", "exit 1", "is not legal: validator.sh says"),
        ("checker.sh", "exit 3", "the checker checker.sh failed"),
        ("input.spec", "int(1, 2)\nint(3 4)", "problems/p/input.spec:2:7: expected `,`"),
        ("a.sh", "if", "a.sh does not compile"),
    ] {
        sums(&[("a.sh", SUM_SH), (file, content)])
            .run(&["stress", "--runs", "9"])
            .exits(2)
            .says(says);
    }
    Site::new().solved("a").solved("b").run(&["stress"]).exits(2).says("name one problem");
    Site::new()
        .with_shell("")
        .file("problems/a/a.sh", SUM_SH)
        .run(&["stress", "a"])
        .exits(2)
        .says("add an input.spec or a generator");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_generators_failure_is_reduced_only_when_a_validator_vouches() {
    let site = with_bug("zero-division", "");
    fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    site.file(
        "problems/p/gen.sh",
        "n=$((5 + $1 % 7)); echo $((n + 1)); echo $(seq 11 $((10 + n))) 0",
    );
    assert_eq!(failure(&site, &["--no-save", "--seed", "3"])["input"], "6\n11 12 13 14 15 0\n");
    site.file(
        "problems/p/validator.sh",
        "read n; read line; set -- $line; [ $n -ge 1 ] && [ $# = $n ]",
    );
    assert_eq!(failure(&site, &["--no-save", "--seed", "3"])["input"], "1\n0\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn checkers_interactors_and_function_style_solutions_are_used() {
    assert_eq!(
        failure(
            &sums(&[("checker.sh", r#"[ $(cat "$3") -lt 500 ] && grep -q '[0-9]' "$2""#)]),
            &[]
        )["message"],
        "the checker rejected it"
    );
    let interactor = r#"cat "$1"; read a b < "$1"; read sum; [ $sum = $((a + b)) ]"#;
    assert_eq!(failure(&sums(&[("interactor.sh", interactor)]), &[])["input"], "21 0\n");
    if has(&["python3"]) {
        let class = |body| {
            format!("class Solution:\n    def f(self, s: str, a: List[int]) -> int: return {body}")
        };
        let site = Site::new();
        let spec = "let n = int(1, 9)\nstring(n, \"a\")\nints(n, 1, 1)";
        site.files(
            "problems/p",
            &[("input.spec", spec), ("a.py", &class("1")), ("brute.py", &class("len(s)"))],
        );
        assert_eq!(failure(&site, &["--time-limit", "20s"])["input"], "\"aa\"\n[1,1]\n");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_interrupt_while_shrinking_gives_the_best_so_far() {
    // The solution fails on three numbers, and stalls on fewer. The search has one run, whose seed gives
    // three, so it is only shrinking that tries fewer.
    let stall = "read n; [ $n = 3 ] || { echo $$ > \"$HOME/stalled\"; sleep 100; }; exit 1";
    let site = sums(&[("input.spec", "n = int(1, 3)\nints(n, 0, 0)"), ("a.sh", stall)]);
    let arguments =
        ["stress", "--seed=63", "--runs=1", "--time-limit=60s", "--no-sandbox", "--format=json"];
    let harness = site
        .command()
        .env("HOME", &site.root)
        .args(arguments)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    eventually(|| site.path("stalled").exists());
    interrupt(&harness);
    let ran = Ran::from(harness.wait_with_output().unwrap()).exits(INTERRUPTED);
    let found = &ran.document()["failure"];
    assert_eq!(found["input"], "3\n0 0 0\n", "{found:#}");
    assert_eq!(found["saved"], "stress-1", "{found:#}");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_spec_validates_stored_inputs_and_gives_generated_cases() {
    let site = sums(&[("a.sh", SUM_SH), ("in/1.txt", "1 2\r\n")]);
    assert_eq!(
        names(&site.json(&["--generated-cases", "2"]).exits(0).cases()),
        ["1", "spec/0", "spec/1"]
    );
    site.file("problems/p/in/2.txt", "1 1001").run(&[]).exits(2).says(
        "problems/p/in/2.txt is not a legal input: line 1: 1001 is above the upper bound 1000",
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn gen_prints_an_input_or_saves_cases_of_rising_size() {
    let site = with_bug("overflow", "n = int(1, 1000)\nints(n, 0, 9)");
    let printed = |flags: &[&str]| site.run(&[&["gen", "p"], flags].concat()).exits(0).stdout;
    assert_eq!(printed(&["--seed", "5"]), printed(&["--seed", "5"]));
    assert_ne!(printed(&["--seed", "5"]), printed(&["--seed", "6"]));
    assert!(printed(&["--size", "max"]).starts_with("1000\n"));
    assert!(printed(&["--size", "1"]).starts_with("1\n"));
    printed(&["--save", "4"]);
    for (case, size) in [(1, "1"), (2, "10"), (3, "100"), (4, "1000")] {
        let input = site.read(&format!("problems/p/in/gen-{case}.txt"));
        assert_eq!(input.lines().next(), Some(size));
    }
    assert!(site.json(&[]).exits(0).cases().iter().all(|case| case["answer_from"].is_null()));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn gen_saves_large_cases_and_in_a_named_folder() {
    let site = with_bug("overflow", "n = int(1, 1000)\nints(n, 0, 9)");
    site.file("problems/p/in/small/1.txt", "1\n1").file("problems/p/out/small/1.txt", "1");
    site.run(&["gen", "--save", "2", "--large", "--folder", "big"]).exits(0);
    for case in ["gen-1", "gen-2"] {
        assert!(site.read(&format!("problems/p/in/big/{case}.txt")).starts_with("1000\n"));
    }
    assert_eq!(names(&site.json(&[]).exits(0).cases()), ["big/gen-1", "big/gen-2", "small/1"]);
    site.run(&["gen", "--save", "1", "--folder", "../up"])
        .exits(2)
        .says("cannot be a folder of cases");
}

/// CPU time, unlike the clock, grows with the work even on a loaded machine. The speed of a shared
/// processor can still change during a measurement, so each gets a few tries.
#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn growth_tells_linear_from_quadratic_and_admits_when_it_cannot_tell() {
    for (name, exponent) in [("linear", 1.0), ("quadratic", 2.0)] {
        let site = with_bug(name, ARRAY);
        let measures_right = || {
            let curve = &site.json(&["growth", "p"]).exits(0).document()["solutions"][0];
            eprintln!("{curve}");
            let Some(found) = curve["time_exponent"].as_f64() else { return false };
            let is_too_slow = curve["projected_ms"].as_f64().is_some_and(|ms| ms > 1000.0);
            (found - exponent).abs() < 0.3 && is_too_slow == (name == "quadratic")
        };
        let tries = 3;
        assert!((0..tries).any(|_| measures_right()), "{name}");
    }
    sums(&[]).run(&["growth"]).exits(0).says("the runs are too short to tell");
    sums(&[("a.sh", "exit 1")]).run(&["growth"]).exits(1).says("RE at size 1");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn waiting_for_one_slow_seed_takes_no_memory() {
    let site = Site::new();
    let slow_at_first = "read seed; [ $seed != 0 ] || sleep 15";
    site.with_shell("time-limit = 20")
        .files("problems/p", &[("gen.sh", "echo $1"), ("a.sh", slow_at_first)]);
    site.shell("ulimit -d 60000; $0 stress -j 2 --duration 100ms")
        .exits(2)
        .says("the time ran out");
}
