//! The shapes that make programs slow.

use std::collections::HashSet;

use super::specs::{TEST_CASES, all_specs};
use super::{largest_degree, numbers_in, parsed};
use crate::{Flavour, InputShape, Size, Spec, Style};

fn text_of(spec: &Spec, shape: &InputShape, size: u64) -> Option<String> {
    let input = spec.generate_with(0, Size::Exactly(size), Flavour::Shaped(shape), 3_000_000);
    Some(spec.render(&input.ok()?, Style::Plain))
}

fn shaped(source: &str, name: &str, size: u64) -> Vec<i64> {
    let spec = parsed(source);
    let shapes = spec.shapes();
    let shape = shapes.iter().find(|shape| spec.name_of_shape(shape) == name).unwrap();
    numbers_in(&text_of(&spec, shape, size).unwrap())
}

#[test]
fn every_shape_and_mutation_gives_a_legal_input_or_none() {
    let mut legal = 0;
    for source in all_specs() {
        let spec = parsed(source);
        let presets = spec.shapes();
        let mutations = spec.mutations_of(&presets[0], 0);
        for shape in presets.iter().chain(&mutations) {
            for text in [1, 2, 7].into_iter().filter_map(|size| text_of(&spec, shape, size)) {
                assert_eq!(spec.validate(&text, Style::Plain), Ok(()), "{source}\n{text}");
                legal += 1;
            }
        }
    }
    assert!(legal > 3000, "{legal}");
}

#[test]
fn lists_and_rows_follow_their_pattern() {
    let list = "n = int(1, 5)\nints(n, 0, 99)";
    assert_eq!(shaped(list, "sorted values", 9), [5, 0, 20, 40, 60, 80]);
    assert_eq!(shaped(list, "consecutive values", 3), [3, 0, 1, 2]);
    assert_eq!(shaped(list, "large primes", 2), [2, 97, 97]);
    let rows = "n = int(1, 4)\nrepeat n { int(1, 8) }";
    assert_eq!(shaped(rows, "reversed values", 9), [4, 8, 6, 4, 2]);
    let distinct = "n = int(1, 3)\nints(n, 1, 9, distinct)";
    assert_eq!(shaped(distinct, "equal values, all at their highest", 9), [3, 7, 8, 9]);
    assert_eq!(shaped("int(2, 10^12)", "squares of primes", u64::MAX), [999_983 * 999_983]);
    assert_eq!(shaped("int(2, 10^6)", "numbers with many divisors", u64::MAX), [720_720]);
    assert_eq!(shaped("int(2, 10^6)", "large primes", 100), [97]);
    assert_eq!(parsed("int(2, 10^12)").largest_shaped_size(), 10u64.pow(12));
}

#[test]
fn ranges_and_trees_are_extreme() {
    let ranges = "q = int(1, 9)\nrepeat q { l = int(1, 1000), r = int(l, 1000) }";
    let ends = shaped(ranges, "the longest ranges", 9);
    assert!(ends[1..].chunks(2).all(|range| range[1] - range[0] > 970), "{ends:?}");
    let tree = "n = int(2, 50)\ntree(n)";
    assert_eq!(shaped(tree, "a path", 4), [4, 1, 2, 2, 3, 3, 4]);
    assert_eq!(largest_degree(&shaped(tree, "a star", 50)[1..]), 49);
}

#[test]
fn the_most_test_cases_share_a_total_equally() {
    let numbers = shaped(TEST_CASES, "the most test cases", u64::MAX);
    assert_eq!(numbers[..2], [10_000, 20]);
    assert_eq!(numbers.len(), 1 + 10_000 * (2 + 20));
}

#[test]
fn keys_collide_in_the_table_that_they_make() {
    let list = "n = int(1, 2*10^5)\nints(n, 1, 10^9)";
    let keys = shaped(list, "keys that collide in GCC's hash tables", u64::MAX).split_off(1);
    assert!(keys.iter().all(|key| key % 42_043 == 0));
    let different: HashSet<&i64> = keys.iter().collect();
    assert!((20_754..=42_043).contains(&different.len()));

    let keys = shaped(list, "keys that collide in Python's dict", u64::MAX).split_off(1);
    assert_eq!(keys[..4], [(1 << 18) + 1, 6, 31, 156]);
    assert_eq!(keys.last(), Some(&1));
}

#[test]
fn only_the_shapes_that_suit_a_spec_are_listed_and_a_mutation_names_its_change() {
    let spec = parsed("n = int(2, 9), k = int(1, 9)\ntree(n)");
    let shapes = spec.shapes();
    let names: Vec<String> = shapes.iter().map(|shape| spec.name_of_shape(shape)).collect();
    assert!(names.iter().any(|name| name == "a star"));
    assert!(!names.iter().any(|name| name.contains("sorted") || name.contains("test cases")));
    let mutations = spec.mutations_of(&shapes[0], 0);
    let wanted = "random values, but `k` at its lowest";
    assert!(mutations.iter().any(|shape| spec.name_of_shape(shape) == wanted));
}
