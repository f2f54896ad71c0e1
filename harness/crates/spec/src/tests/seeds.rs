//! Pins down what each seed generates. Users keep seeds to reproduce inputs, so these snapshots
//! must never be updated.

use xxhash_rust::xxh3::xxh3_64;

use super::generated;
use super::specs::{BASIC_SPECS, JSON_GRID, LATER_CONSTRUCTS, TEST_CASES};
use crate::Size;

/// The inputs of the first seeds, one after another. Each seed is also its input's size.
fn first_inputs(source: &str, seeds: u64) -> String {
    (0..seeds).map(|seed| generated(source, seed, Size::UpTo(seed))).collect()
}

#[test]
fn a_seed_always_gives_the_same_input() {
    let test_cases = generated(TEST_CASES, 7, Size::Exactly(3));
    let grid = generated(JSON_GRID, 1, Size::UpTo(4));
    let inputs: String = BASIC_SPECS.iter().map(|source| first_inputs(source, 40)).collect();
    let hash = xxh3_64(inputs.as_bytes());
    insta::assert_snapshot!(format!("{test_cases}{grid}{hash:x}"));
}

#[test]
fn a_seed_always_gives_the_same_input_with_later_constructs() {
    let mut hashes = String::new();
    for construct in LATER_CONSTRUCTS {
        let hash = xxh3_64(first_inputs(construct.spec, 20).as_bytes());
        hashes.push_str(&format!("{hash:016x}\n"));
    }
    insta::assert_snapshot!(hashes);
}
