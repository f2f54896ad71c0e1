//! What `stress` does with inputs that are, or may be, illegal.

use crate::stress::{failure, sums};
use crate::support::SUM_SH;

/// A spec that says that not all of its inputs need be legal.
const APPROXIMATE: &str = "approximate\nint(0, 1000), int(0, 1000)";
/// A validator that accepts an input if its first number is odd.
const ODD_FIRST: &str = "read a b; [ $((a % 2)) = 1 ]";

#[test]
fn an_approximate_spec_validates_nothing() {
    let site = sums(&[
        ("input.spec", "approximate\nint(0, 9), int(0, 9)"),
        ("a.sh", SUM_SH),
        ("in/1.txt", "500 1"),
    ]);
    site.run(&[]).exits(0);
    site.file("problems/p/input.spec", "int(0, 9), int(0, 9)").run(&[]).exits(2);
}

#[test]
fn a_validator_filters_a_spec_and_vouches_for_the_counterexample() {
    let site = sums(&[
        ("input.spec", APPROXIMATE),
        ("validator.sh", "read a b; [ $((a % 2)) = 1 ] && [ $b -gt 4 ]"),
    ]);
    let found = failure(&site, &[]);
    assert_eq!(found["input"], "21 5\n", "{found:#}");
    assert_eq!(found["validated"], true, "{found:#}");
    assert_eq!(found["saved"], "stress-1", "{found:#}");

    let site = sums(&[("a.sh", SUM_SH), ("validator.sh", ODD_FIRST)]);
    let report = site.json(&["stress", "--runs", "30"]).exits(0).document();
    assert_eq!(report["runs"], 30, "{report:#}");
    assert!(report["discarded"].as_u64().unwrap() > 0, "{report:#}");
    assert!(report["checked"].as_u64().unwrap() > 25, "{report:#}");
    site.file("problems/p/gen.sh", "echo 2 2")
        .run(&["stress", "--runs", "30"])
        .exits(2)
        .says("the input from gen.sh 1 1 is not legal");
}

#[test]
fn gen_prints_only_legal_inputs_of_an_approximate_spec() {
    let site = sums(&[("input.spec", APPROXIMATE), ("validator.sh", ODD_FIRST)]);
    for seed in 0..6 {
        let input = site.run(&["gen", "--seed", &seed.to_string()]).exits(0).stdout;
        let first_number: u32 = input.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(first_number % 2, 1);
    }
}

#[test]
fn a_crash_of_the_reference_discards_only_an_approximate_specs_input() {
    let brute = "read a b; [ $((a % 2)) = 1 ] && echo $((a + b))";
    let site = sums(&[("input.spec", APPROXIMATE), ("brute.sh", brute), ("a.sh", SUM_SH)]);
    site.run(&["stress", "--runs", "30"])
        .exits(0)
        .says("inputs that the reference fails on are discarded");
    site.file("problems/p/input.spec", "int(0, 1000), int(0, 1000)")
        .run(&["stress", "--runs", "30"])
        .exits(2);
}

#[test]
fn discarding_nearly_everything_is_an_error() {
    for helper in ["validator.sh", "brute.sh"] {
        sums(&[("input.spec", APPROXIMATE), (helper, "exit 1")])
            .run(&["stress", "--runs", "5"])
            .exits(2)
            .says("nearly every input was discarded")
            .never_says("no counterexample");
    }
}

#[test]
fn a_checker_needs_no_reference() {
    let site = sums(&[("checker.sh", r#"read a b < "$1"; [ "$(cat "$2")" = $((a + b)) ]"#)]);
    std::fs::remove_file(site.path("problems/p/brute.sh")).unwrap();
    assert_eq!(failure(&site, &["--no-save"])["input"], "21 0\n");
    site.file("problems/p/a.sh", SUM_SH)
        .run(&["stress", "--runs", "9"])
        .exits(0)
        .never_says("not checked");
    // This one compares with the answer, so it must not blame a right solution for lack of one.
    site.file("problems/p/checker.sh", r#"cmp -s "$2" "$3""#)
        .run(&["stress", "--runs", "9"])
        .exits(0)
        .says("answers were not checked");
}

#[test]
fn tiny_extra_inputs_find_values_that_are_equal() {
    let spec = "int(-10^9, 10^9), int(-10^9, 10^9), int(-10^9, 10^9), int(-10^9, 10^9)";
    let wrong = "read a b c d; echo $((a != 0 && a / 9 == 0 && a == d && b != a && b != 0 && b / 9 == 0 && c == b))";
    let found = failure(
        &sums(&[("input.spec", spec), ("a.sh", wrong), ("brute.sh", "echo 0")]),
        &["--no-save"],
    );
    let values: Vec<&str> = found["input"].as_str().unwrap().split_whitespace().collect();
    assert_eq!([values[0], values[1]], [values[3], values[2]], "{found:#}");
}
