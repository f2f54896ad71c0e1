//! Kinds of numbers that break programs, and that a uniform draw from a wide range never gives.
//!
//! Only a search draws them, so the odds here may change. They are rules of thumb.

use crate::interval::Interval;
use crate::random::Random;

/// The distances from a special number at which values lie. Most are the number itself.
const OFFSETS: [i128; 6] = [0, 0, 0, 1, -1, -1];
/// How far the values of a cluster may lie from its centre.
const CLUSTER_REACHES: [i128; 5] = [1, 1, 2, 5, 30];
/// The distances from zero within which moderate values lie.
const MODERATE_REACHES: [i128; 8] = [4, 7, 10, 15, 30, 60, 200, 1000];
const SMALL_PRIMES: [i128; 8] = [2, 2, 2, 3, 3, 5, 7, 11];
const BASES_OF_POWERS: [i128; 5] = [2, 2, 10, 10, 3];
/// A pool of few values has from two to this many.
const LARGEST_POOL: u64 = 4;

/// A way to draw the values of one item.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SpecialValues {
    /// A bound or zero, or a number next to one.
    Edges,
    /// Every number of binary digits is as likely as another.
    AnyMagnitude,
    /// Within `reach` of zero, or of the bound that is nearest to zero.
    Moderate { reach: i128 },
    /// A power, a square or a triangular number, or a number next to one.
    Round,
    /// A product of small primes, so that values have many divisors in common.
    Smooth,
    /// A number that is written with only these digits, such as 90099.
    Digits([i128; 2]),
    /// Within `reach` of `centre`, or of the bound that is nearest to it.
    Around { centre: i128, reach: i128 },
    /// Within `reach` of a centre that `seed` decides.
    Cluster { seed: u64, reach: i128 },
    /// One of `count` values, which `seed` decides.
    Pool { seed: u64, count: u64 },
}

impl SpecialValues {
    pub(crate) fn choose(random: &mut Random) -> Self {
        let seed = random.below(u64::MAX);
        match random.below(14) {
            0 => Self::Edges,
            1 | 2 => Self::AnyMagnitude,
            3..=6 => Self::Moderate { reach: random.pick(&MODERATE_REACHES) },
            7 => Self::Round,
            8 => Self::Smooth,
            9 => Self::Digits([random.pick(&[0, 0, 9, 1]), i128::from(random.below(10))]),
            10 | 11 => Self::Cluster { seed, reach: random.pick(&CLUSTER_REACHES) },
            _ => Self::Pool { seed, count: 2 + random.below(LARGEST_POOL - 1) },
        }
    }

    /// Draws a number within the bounds.
    pub(crate) fn draw(self, random: &mut Random, bounds: Interval) -> i128 {
        let number = match self {
            Self::Edges => {
                let edge = random.pick(&[bounds.low, bounds.high, bounds.nearest_to(0)]);
                return bounds.nearest_to(edge + random.pick(&[0, 0, 1, -1]));
            }
            Self::AnyMagnitude => return of_any_magnitude(random, bounds),
            Self::Moderate { reach } => return near(random, 0, reach, bounds),
            Self::Around { centre, reach } => return near(random, centre, reach, bounds),
            Self::Cluster { seed, reach } => {
                return near(random, decided_by(seed, bounds), reach, bounds);
            }
            Self::Pool { seed, count } => {
                return decided_by(seed.wrapping_add(random.below(count)), bounds);
            }
            Self::Round => reshaped(random, bounds, round_number),
            Self::Smooth => reshaped(random, bounds, smooth_number),
            Self::Digits(digits) => {
                reshaped(random, bounds, |random, like| with_digits(random, like, digits))
            }
        };
        bounds.nearest_to(number)
    }
}

fn near(random: &mut Random, centre: i128, reach: i128, bounds: Interval) -> i128 {
    let centre = bounds.nearest_to(centre);
    random.within(Interval::new(centre - reach, centre + reach).intersection(bounds))
}

fn of_any_magnitude(random: &mut Random, bounds: Interval) -> i128 {
    let most_bits = bounds.len().ilog2() + 1;
    let bits = 1 + random.below(u64::from(most_bits));
    near(random, 0, 1 << bits, bounds)
}

/// A number that is the same whenever the seed and the bounds are.
fn decided_by(seed: u64, bounds: Interval) -> i128 {
    let mut random = Random::new(seed);
    if random.one_in(2) { random.within(bounds) } else { of_any_magnitude(&mut random, bounds) }
}

/// Draws a number, and has `reshape` give a special one of about its magnitude. That keeps the sign,
/// but may lie outside the bounds.
fn reshaped(
    random: &mut Random,
    bounds: Interval,
    reshape: impl Fn(&mut Random, i128) -> i128,
) -> i128 {
    let is_uniform = random.one_in(4);
    let model = if is_uniform { random.within(bounds) } else { of_any_magnitude(random, bounds) };
    if model == 0 {
        return 0;
    }
    model.signum() * reshape(random, model.abs())
}

fn round_number(random: &mut Random, like: i128) -> i128 {
    let base = random.pick(&BASES_OF_POWERS);
    let power = base.pow(like.ilog(base));
    let root = like.isqrt();
    let multiple_of_power = like / power * power;
    let triangular = root * (root + 1) / 2;
    let round = random.pick(&[power, power, multiple_of_power, root * root, triangular]);
    round + random.pick(&OFFSETS)
}

fn smooth_number(random: &mut Random, at_most: i128) -> i128 {
    let mut product = 1;
    loop {
        let prime = random.pick(&SMALL_PRIMES);
        if product > at_most / prime {
            return product;
        }
        product *= prime;
    }
}

/// A number that is as long as `like`, begins with the same digit or one of these, and goes on in these.
fn with_digits(random: &mut Random, like: i128, digits: [i128; 2]) -> i128 {
    let later_digits = like.ilog10();
    let first_digit = like / 10i128.pow(later_digits);
    let mut number = random.pick(&[first_digit, digits[1].max(1)]);
    for _ in 0..later_digits {
        number = number * 10 + random.pick(&digits);
    }
    number
}
