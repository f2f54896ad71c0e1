//! Pairs up the elements of two arrays by their hashes, which takes no sorting and next to no
//! memory.
//!
//! Each element falls in a bucket by its hash. If the arrays have the same elements, then in every
//! bucket the output's hashes add up to the same sum as the answer's. If they do not, one bucket is
//! enough to search for an element with no partner.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::rules::JsonRules;
use super::text::{Json, JsonKind};

/// The average number of an array's elements in one bucket, which is a rule of thumb. It bounds
/// memory, not correctness: only one bucket's hashes are ever stored one by one.
const ELEMENTS_PER_BUCKET: usize = 4096;

/// What the hashes show.
pub(super) enum Pairing {
    /// Every element has a partner.
    Complete,
    /// The output's element at this index has no partner.
    Unpaired(usize),
    /// The hashes differ, but that proves nothing: `1.0` and `1`, for example, match although their
    /// hashes differ.
    Unknown,
}

/// The output's elements that fall in one bucket, less the answer's.
#[derive(Clone, Copy, Default)]
struct Bucket {
    /// How many more of the output's elements than of the answer's fall in it. It may be negative.
    surplus: isize,
    /// The wrapping sum of the output's hashes, minus that of the answer's.
    hash_sum: u128,
}

/// Pairs up two arrays that both have `count` elements, which are compared by `element_rules`.
pub(super) fn pair_by_hashes(
    output: Json<'_>,
    answer: Json<'_>,
    count: usize,
    element_rules: JsonRules<'_>,
) -> Pairing {
    let bucket_count = 1 + count / ELEMENTS_PER_BUCKET;
    let bucket_of = |hash: u128| hash as usize % bucket_count;
    let mut buckets = vec![Bucket::default(); bucket_count];
    let mut hasher = JsonHasher::default();
    for element in output.elements() {
        let hash = hasher.hash(element, element_rules);
        let bucket = &mut buckets[bucket_of(hash)];
        bucket.surplus += 1;
        bucket.hash_sum = bucket.hash_sum.wrapping_add(hash);
    }
    for element in answer.elements() {
        let hash = hasher.hash(element, element_rules);
        let bucket = &mut buckets[bucket_of(hash)];
        bucket.surplus -= 1;
        bucket.hash_sum = bucket.hash_sum.wrapping_sub(hash);
    }

    // A bucket that differs, and has at least as many of the output's elements as of the answer's,
    // must hold one of the output's with no partner. The arrays are equally long, so there is such
    // a bucket if any differs.
    let Some(differing) =
        buckets.iter().position(|bucket| bucket.surplus >= 0 && bucket.hash_sum != 0)
    else {
        return Pairing::Complete;
    };
    if hasher.has_seen_inexact_number {
        return Pairing::Unknown;
    }
    match find_surplus(output, answer, element_rules, |hash| bucket_of(hash) == differing) {
        Some(index) => Pairing::Unpaired(index),
        None => Pairing::Unknown,
    }
}

/// Returns the index of an element whose hash occurs more often in the output than in the answer.
/// Only hashes for which `is_in_bucket` is true are looked at.
fn find_surplus(
    output: Json<'_>,
    answer: Json<'_>,
    element_rules: JsonRules<'_>,
    is_in_bucket: impl Fn(u128) -> bool,
) -> Option<usize> {
    let mut hasher = JsonHasher::default();
    let mut unused: HashMap<u128, usize> = HashMap::new();
    for element in answer.elements() {
        let hash = hasher.hash(element, element_rules);
        if is_in_bucket(hash) {
            *unused.entry(hash).or_default() += 1;
        }
    }
    for (index, element) in output.elements().enumerate() {
        let hash = hasher.hash(element, element_rules);
        if !is_in_bucket(hash) {
            continue;
        }
        match unused.get_mut(&hash) {
            None | Some(0) => return Some(index),
            Some(count) => *count -= 1,
        }
    }
    None
}

/// Hashes values so that two with the same hash match.
#[derive(Default)]
struct JsonHasher {
    /// Whether a number such as `1.0`, `1e0` or `-0` has been hashed, which may match one that is
    /// written otherwise. Until then, values with different hashes do not match.
    has_seen_inexact_number: bool,
}

impl JsonHasher {
    fn hash(&mut self, value: Json<'_>, rules: JsonRules<'_>) -> u128 {
        let kind = value.kind();
        match kind {
            JsonKind::Array => self.hash_array(value, rules),
            JsonKind::Object => self.hash_object(value, rules),
            JsonKind::String if rules.ignore_case => {
                hash_bytes(kind, value.characters().to_ascii_lowercase().as_bytes())
            }
            JsonKind::String => hash_bytes(kind, value.characters().as_bytes()),
            JsonKind::Number => {
                if value.text == "-0" || !value.is_written_as_integer() {
                    self.has_seen_inexact_number = true;
                }
                hash_bytes(kind, value.text.as_bytes())
            }
            JsonKind::Keyword => hash_bytes(kind, value.text.as_bytes()),
        }
    }

    fn hash_array(&mut self, array: Json<'_>, rules: JsonRules<'_>) -> u128 {
        let keeps_order = rules.keeps_order();
        let element_rules = rules.one_level_down();
        let mut combined = 0;
        for element in array.elements() {
            let hash = self.hash(element, element_rules);
            combined = if keeps_order {
                hash_pair(JsonKind::Array, combined, hash)
            } else {
                combined.wrapping_add(hash)
            };
        }
        // The sum is hashed once more. Otherwise an outer array would just add up the sums of its
        // inner ones, and `[[1],[2]]` would have the same hash as `[[1,2],[]]`.
        hash_pair(JsonKind::Array, 0, combined)
    }

    fn hash_object(&mut self, object: Json<'_>, rules: JsonRules<'_>) -> u128 {
        let kind = JsonKind::Object;
        let mut combined = hash_bytes(kind, b"");
        for (key, value) in object.members() {
            let key_hash = hash_bytes(kind, key.as_bytes());
            let value_hash = self.hash(value, rules.one_level_down());
            let member_hash = hash_pair(kind, key_hash, value_hash);
            combined = hash_pair(kind, combined, member_hash);
        }
        combined
    }
}

/// Hashes bytes with the value's kind as the seed, so that `1` and `"1"` have different hashes.
fn hash_bytes(kind: JsonKind, bytes: &[u8]) -> u128 {
    xxh3_128_with_seed(bytes, kind as u64)
}

/// Makes one hash of two, in a way that depends on their order.
fn hash_pair(kind: JsonKind, first: u128, second: u128) -> u128 {
    hash_bytes(kind, [first.to_le_bytes(), second.to_le_bytes()].as_flattened())
}
