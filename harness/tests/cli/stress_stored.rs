//! Stored cases in `stress`, and inputs that hold several test cases.

use crate::stress::{failure, sums};
use crate::support::SUM_SH;

/// Prints the sum of each test case, which is a count on one line and the numbers on the next.
const EACH_SUM: &str =
    "read t; while read n; do read line; s=0; for x in $line; do s=$((s + x)); done; echo $s; done";
/// Like [`EACH_SUM`], but it leaves out each number that is 13.
const EACH_WRONG_SUM: &str = "read t; while read n; do read line; s=0; for x in $line; do s=$((s + x * (x != 13))); done; echo $s; done";
/// An input whose second test case has a 13.
const THREE_CASES: &str = "3\n2\n4 5\n3\n20 13 6\n1\n7\n";

#[test]
fn a_failing_stored_case_comes_first_and_is_no_run() {
    let wrong = "read a b; echo $((a == 777 ? 0 : a + b))";
    let site = sums(&[("a.sh", wrong), ("in/1.txt", "1 2"), ("in/2.txt", "777 123")]);
    let report = site.json(&["stress", "--seed", "5", "--no-save"]).exits(1).document();
    let found = &report["failure"];
    assert_eq!(report["runs"], 0, "{report:#}");
    assert_eq!(found["seed"], 5, "{report:#}");
    assert_eq!(found["case"], "2", "{report:#}");
    assert_eq!(found["input"], "777 0\n", "{report:#}");
    let report =
        site.file("problems/p/a.sh", SUM_SH).json(&["stress", "--runs", "3"]).exits(0).document();
    assert_eq!(report["runs"], 3, "{report:#}");
    assert!(report["extra_inputs"].as_u64().unwrap() >= 2, "{report:#}");
}

#[test]
fn a_mutation_finds_what_lies_next_to_a_stored_case() {
    let wrong = "read a b; echo $((a == 123456790 ? 0 : a + b))";
    let site = sums(&[
        ("input.spec", "int(0, 10^9), int(0, 10^9)"),
        ("a.sh", wrong),
        ("in/1.txt", "123456789 5"),
    ]);
    let found = failure(&site, &[]);
    assert_eq!(found["input"], "123456790 0\n", "{found:#}");
    assert_eq!(found["validated"], true, "{found:#}");
    assert!(found["case"].is_null(), "{found:#}");
}

#[test]
fn one_large_failing_case_is_shrunk_with_no_spec() {
    // These are the numbers from 1 to 101 in a scattered order, so 13 is among them.
    let numbers: Vec<String> = (0..300).map(|index| (index * 37 % 101 + 1).to_string()).collect();
    let large = format!("3\n2\n4 5\n300\n{}\n1\n7\n", numbers.join(" "));
    let site = sums(&[
        ("a.sh", EACH_WRONG_SUM),
        ("brute.sh", EACH_SUM),
        ("in/big.txt", &large),
        ("in/fine.txt", "1\n2\n1 1\n"),
    ]);
    std::fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    let found = site.json(&["stress", "--case", "big"]).exits(1).document()["failure"].clone();
    assert_eq!(found["input"], "1\n1\n13\n", "{found:#}");
    assert!(found["saved"].is_null(), "{found:#}");
    site.run(&["stress", "--case", "fine"]).exits(0).says("nothing to shrink");
    site.run(&["stress", "--case", "bug"]).exits(2).says("has no case `bug`");
}

#[test]
fn passing_test_cases_are_dropped_from_a_generators_input() {
    let site = sums(&[
        ("a.sh", EACH_WRONG_SUM),
        ("brute.sh", EACH_SUM),
        ("gen.sh", &format!("printf '{THREE_CASES}'")),
    ]);
    std::fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    let found = failure(&site, &[]);
    assert_eq!(found["input"], "1\n3\n20 13 6\n", "{found:#}");
    assert_eq!(found["saved"], "stress-1", "{found:#}");
}

#[test]
fn run_shows_the_test_case_that_failed() {
    let site =
        sums(&[("a.sh", EACH_WRONG_SUM), ("in/1.txt", THREE_CASES), ("out/1.txt", "9\n39\n7\n")]);
    std::fs::remove_file(site.path("problems/p/input.spec")).unwrap();
    site.run(&[]).exits(1).says("test case 2 of 3");
    let found = &site.json(&[]).cases()[0]["details"]["test_case"];
    assert_eq!(found["input"], serde_json::json!(["3", "20 13 6"]), "{found:#}");
    // With more lines than test cases, nothing tells which lines are whose.
    site.file("problems/p/out/1.txt", "9\n39\n7\n0\n").run(&[]).exits(1).never_says("test case");
}
