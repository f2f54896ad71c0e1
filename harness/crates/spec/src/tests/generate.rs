//! How large generated inputs are, and which values they favour.

use super::specs::{JSON_GRID, TEST_CASES};
use super::{generated, largest_degree, numbers_in, verdict};
use crate::Size;

/// Asserts that a spec's largest input is legal, and has at least this many words.
#[track_caller]
fn assert_reaches(source: &str, fewest_words: usize) {
    let input = generated(source, 1, Size::MAX);
    assert_eq!(verdict(source, &input), Ok(()));
    assert!(input.split_whitespace().count() >= fewest_words, "{source}: {}", &input[..20]);
}

#[test]
fn conditions_and_distinct_rows_are_met_at_the_largest_size() {
    assert_reaches("n = int(1, 10^4) where n % 2 == 1\nints(n, 1, 9)", 9000);
    assert_reaches("n = int(1, 10^4)\nrepeat n distinct { int(1, 10^9), int(1, 10^9) }", 20_000);
    assert_reaches("n = int(1, 10^4)\nrepeat n distinct { int(1, 10), int(1, 10) }", 4);
    assert_reaches("n = int(1, 10^4)\nlist(n, x = int(previous(x, 0) + 1, 10^4))", 10_000);
    assert_reaches("n = int(1, 10^4)\na = ints(n, 1, 10^9) where sum(a) <= 10^6", 10_000);
}

#[test]
fn a_count_that_a_total_rules_out_is_lowered() {
    let source = "t = int(1, 10^4)\nrepeat t { int(3, 100, total = 100) }";
    for seed in 0..8 {
        assert!(generated(source, seed, Size::MAX).lines().count() <= 34);
    }
}

#[test]
fn a_rare_condition_is_met_by_large_values_too() {
    let source = "p = int(2, 10^18) where prime(p)";
    let primes = (0..60).map(|seed| generated(source, seed, Size::MAX));
    let large_primes = primes.filter(|prime| prime.len() > 15).count();
    assert!(large_primes >= 10);
}

#[test]
fn a_tiny_size_draws_every_item_from_a_few_values() {
    let source = "n = int(3, 100)\nrepeat n { int(-10^9, 10^9), int(1, 10^9) }";
    for seed in 0..50 {
        let input = generated(source, seed, Size::Tiny(6));
        assert!(numbers_in(&input).iter().all(|number| number.abs() <= 6), "{input}");
    }
}

#[test]
fn the_largest_size_reaches_the_bounds_and_keeps_the_total() {
    let input = generated(TEST_CASES, 0, Size::MAX);
    assert!(input.starts_with("10000\n190001 "));
    assert_eq!(verdict(TEST_CASES, &input), Ok(()));
    assert!(generated(TEST_CASES, 0, Size::Typical(5000)).starts_with("1\n5000 "));
    assert_eq!(generated(JSON_GRID, 0, Size::MAX).matches(['0', '1']).count(), 10_000);
}

#[test]
fn lists_lean_towards_edge_cases() {
    let lists: Vec<Vec<i64>> = (0..200)
        .map(|seed| numbers_in(&generated("ints(8, -10^9, 10^9)", seed, Size::MAX)))
        .collect();
    let is_common =
        |holds: fn(&[i64]) -> bool| lists.iter().filter(|list| holds(list)).count() >= 5;
    assert!(is_common(|list| list.contains(&1_000_000_000)));
    assert!(is_common(|list| list.contains(&-1_000_000_000)));
    assert!(is_common(|list| list.contains(&0)));
    assert!(is_common(|list| list.is_sorted()));
    assert!(is_common(|list| list.iter().all(|&number| number < 0)));
    assert!(is_common(|list| list[0] == list[1]));
}

#[test]
fn trees_lean_towards_paths_and_stars() {
    let degrees: Vec<usize> = (0..40)
        .map(|seed| largest_degree(&numbers_in(&generated("tree(30)", seed, Size::MAX))))
        .collect();
    assert!(degrees.contains(&2), "no tree is a path");
    assert!(degrees.contains(&29), "no tree is a star");
}
