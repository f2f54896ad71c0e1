//! Pairs up the elements of two arrays by their hashes, which takes no sorting and next to no memory.

use std::cell::Cell;
use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::rules::JsonRules;
use super::text::{Json, JsonKind};

const ELEMENTS_PER_BUCKET: usize = 4096;

pub enum Pairing {
    Complete,
    /// The index of an element of the output that has no partner.
    Lacks(usize),
    /// Some numbers may match without being written alike.
    Unknown,
}

/// The arrays must both have `count` elements. `inner` are the rules for those.
pub fn pair_up(output: Json<'_>, answer: Json<'_>, count: usize, inner: JsonRules<'_>) -> Pairing {
    let is_exact = Cell::new(true);
    let hashes = |array| Json::elements(array).map(|element| hash(element, inner, &is_exact));
    // Each holds the output's count and sum of hashes, less the answer's.
    let mut buckets = vec![(0isize, 0u128); 1 + count / ELEMENTS_PER_BUCKET];
    let bucket_of = {
        let count = buckets.len();
        move |hash: u128| hash as usize % count
    };
    for (got, wanted) in hashes(output).zip(hashes(answer)) {
        for (hash, step, term) in [(got, 1, got), (wanted, -1, wanted.wrapping_neg())] {
            let (surplus, sum) = &mut buckets[bucket_of(hash)];
            (*surplus, *sum) = (*surplus + step, sum.wrapping_add(term));
        }
    }
    let Some(bucket) = buckets.iter().position(|&(surplus, sum)| surplus >= 0 && sum != 0) else {
        return Pairing::Complete;
    };
    if !is_exact.get() {
        return Pairing::Unknown;
    }
    let mut partners: HashMap<u128, isize> = HashMap::new();
    for hash in hashes(answer).filter(|&hash| bucket_of(hash) == bucket) {
        *partners.entry(hash).or_default() += 1;
    }
    let has_none_left = |hash| {
        bucket_of(hash) == bucket
            && *partners.entry(hash).and_modify(|left| *left -= 1).or_insert(-1) < 0
    };
    hashes(output).position(has_none_left).map_or(Pairing::Unknown, Pairing::Lacks)
}

/// Values with the same hash are equal. The reverse holds too, unless this clears `is_exact`.
fn hash(value: Json<'_>, rules: JsonRules<'_>, is_exact: &Cell<bool>) -> u128 {
    let kind = value.kind();
    let of_bytes = |bytes: &[u8]| xxh3_128_with_seed(bytes, kind as u64);
    let join = |before: u128, next: u128| {
        of_bytes([before.to_le_bytes(), next.to_le_bytes()].as_flattened())
    };
    let below = |value| hash(value, rules.inner(), is_exact);
    match kind {
        JsonKind::Array if rules.keeps_order() => {
            join(0, value.elements().map(below).fold(0, join))
        }
        JsonKind::Array => join(0, value.elements().map(below).fold(0, u128::wrapping_add)),
        JsonKind::Object => {
            let members = value.members().into_iter();
            members
                .map(|(key, value)| join(of_bytes(key.as_bytes()), below(value)))
                .fold(of_bytes(b""), join)
        }
        JsonKind::String if rules.ignore_case => {
            of_bytes(value.characters().to_ascii_lowercase().as_bytes())
        }
        JsonKind::String => of_bytes(value.characters().as_bytes()),
        JsonKind::Number
            if value.0 == "-0" || value.0.bytes().any(|byte| b".eE".contains(&byte)) =>
        {
            is_exact.set(false);
            of_bytes(value.0.as_bytes())
        }
        JsonKind::Number | JsonKind::Word => of_bytes(value.0.as_bytes()),
    }
}
