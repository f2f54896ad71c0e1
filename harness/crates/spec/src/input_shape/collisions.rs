//! Keys that make a hash table slow. GCC and Python both take an integer as its own hash.
//!
//! Each function gives the key at one place of a list whose keys are at most `most`.

use super::pattern::Place;

/// The numbers of buckets that libstdc++'s `unordered_map` has as it grows. It moves on to the next when
/// it gets more keys than buckets.
const GCC_BUCKET_COUNTS: [i128; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153,
];

/// The key that is looked up again and again in a table of Python's. Its probes begin at slot 1.
const SOUGHT_KEY: i128 = 1;
/// A `set` tries this many neighbouring slots before it jumps, and a `dict` only one.
const SET_SLOTS_PER_PROBE: u64 = 10;
/// The numbers of slots that a `set` has as it grows, as powers of two. A `dict` has every power.
const SET_POWERS: [u32; 10] = [5, 7, 9, 11, 13, 15, 17, 19, 20, 21];
const DICT_POWERS: std::ops::RangeInclusive<u32> = 4..=21;

/// Multiples of a number of buckets, as many as make the table have just that number. They then repeat.
pub(super) fn in_gcc(place: Place, most: i128) -> i128 {
    let mut buckets = GCC_BUCKET_COUNTS[0];
    let mut keys = 1;
    for &[fewer_buckets, more_buckets] in GCC_BUCKET_COUNTS.array_windows() {
        // Half of the list is left for looking the keys up.
        let possible_keys = (most / more_buckets).min(more_buckets).min(place.count as i128 / 2);
        if possible_keys > fewer_buckets {
            buckets = more_buckets;
            keys = possible_keys;
        }
    }
    buckets * (1 + place.index as i128 % keys)
}

/// A `dict` grows to a size once it is a third as full.
pub(super) fn in_python_dict(place: Place, most: i128) -> i128 {
    let keys_for = |power: u32| (1 << power) / 3 + 1;
    let power = largest_power(DICT_POWERS, keys_for, place, most);
    on_probe_path(place.index as u64, keys_for(power), power, 1)
}

/// A `set` grows once it is three fifths full, which is at most three tenths of its new size.
pub(super) fn in_python_set(place: Place, most: i128) -> i128 {
    let keys_for = |power: u32| (1 << power) * 3 / 10 + 1;
    let power = largest_power(SET_POWERS, keys_for, place, most);
    on_probe_path(place.index as u64, keys_for(power), power, SET_SLOTS_PER_PROBE)
}

/// The largest table whose slots are legal keys, and whose keys take at most half of the list.
fn largest_power(
    powers: impl IntoIterator<Item = u32>,
    keys_for: impl Fn(u32) -> u64,
    place: Place,
    most: i128,
) -> u32 {
    let fits = |&power: &u32| (1 << power) < most && keys_for(power) <= place.count as u64 / 2;
    powers.into_iter().filter(fits).last().unwrap_or(0)
}

/// The first `keys` keys fill the slots that `SOUGHT_KEY` is looked for in, in a table of 2^`power` slots.
/// All later ones are `SOUGHT_KEY`. From slot `s`, Python jumps to slot `5s + 1`.
fn on_probe_path(index: u64, keys: u64, power: u32, slots_per_probe: u64) -> i128 {
    if index >= keys {
        return SOUGHT_KEY;
    }
    let slots = 1u64 << power;
    // After `k` jumps from slot 1, the slot is 1 + 5 + … + 5^k.
    let jumps = (index / slots_per_probe) as u32;
    let probe = 5u64.wrapping_pow(jumps + 1).wrapping_sub(1) / 4;
    let slot = i128::from(probe.wrapping_add(index % slots_per_probe) % slots);
    // The sought key's own slot gets another key with the same low bits.
    if slot == SOUGHT_KEY { slot + i128::from(slots) } else { slot }
}
