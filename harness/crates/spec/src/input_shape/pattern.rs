//! The patterns that an item's values can follow in a shaped input.

use super::collisions;
use crate::bias::Bias;
use crate::interval::Interval;
use crate::prime::is_prime;
use crate::random::Random;
use crate::shapes::tree_form::TreeForm;

/// A value that is *near* a bound lies within one part in this many of its range.
const NEAR_ONE_PART_IN: i128 = 100;
/// The weights on a path are this close to their upper bound, so that its length is extreme too.
const REACH_OF_PATH_WEIGHTS: i128 = 1000;
/// A number that has many divisors is a product of the first of these, which rise as in the highly
/// composite numbers.
const FACTORS_FOR_DIVISORS: [i128; 26] =
    [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43, 47];

/// Which of an item's values is meant: its place in a list, or the round of its loop.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Counted from 0.
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Place {
    /// The place of a value that stands alone.
    pub(crate) const ONLY: Self = Self { index: 0, count: 1 };
}

/// How the values of one item are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Random,
    Highest,
    Lowest,
    NearHighest,
    NearLowest,
    Middle,
    /// About the square root of the upper bound, as the sides of a grid whose area is bounded.
    Root,
    /// Evenly spread from the lower bound to the upper one.
    Rising,
    Falling,
    /// 0, 1, 2 and so on, or from the lower bound if that is higher.
    Consecutive,
    /// The lowest and the highest by turns.
    Alternating,
    /// Random among the two lowest that are not negative.
    TwoValues,
    /// The largest prime, at which trial division takes longest.
    Prime,
    /// The largest square of a prime.
    PrimeSquare,
    ManyDivisors,
    GccCollisions,
    PythonDictCollisions,
    PythonSetCollisions,
    Path,
    Star,
    BalancedTree,
}

impl Pattern {
    /// The value at this place. `range` must not be empty.
    pub(crate) fn draw(self, random: &mut Random, place: Place, range: Interval) -> i128 {
        let Interval { low, high } = range;
        let near = range.len() / NEAR_ONE_PART_IN;
        let first_natural = range.nearest_to(0);
        let value = match self {
            Self::Random | Self::Path | Self::Star | Self::BalancedTree => random.within(range),
            Self::Highest => high,
            Self::Lowest => low,
            Self::NearHighest => random.within(Interval::new(high - near, high)),
            Self::NearLowest => random.within(Interval::new(low, low + near)),
            Self::Middle => low.midpoint(high),
            Self::Root => high.max(0).isqrt(),
            Self::Rising => low + share_of(range, place),
            Self::Falling => high - share_of(range, place),
            Self::Consecutive => first_natural + place.index as i128 % (high - first_natural + 1),
            Self::Alternating if place.index.is_multiple_of(2) => low,
            Self::Alternating => high,
            Self::TwoValues => first_natural + i128::from(random.below(2)),
            Self::Prime => largest_prime_up_to(high),
            Self::PrimeSquare => largest_prime_up_to(high.max(0).isqrt()).pow(2),
            Self::ManyDivisors => with_many_divisors(high),
            Self::GccCollisions => collisions::in_gcc(place, high),
            Self::PythonDictCollisions => collisions::in_python_dict(place, high),
            Self::PythonSetCollisions => collisions::in_python_set(place, high),
        };
        range.nearest_to(value)
    }

    /// Whether every place gets the same value, so that it need be worked out only once.
    pub(crate) fn is_constant(self) -> bool {
        matches!(self, Self::Prime | Self::PrimeSquare | Self::ManyDivisors)
    }

    /// The nearest bias, for values that have no order: a grid's cells and a graph's weights.
    pub(crate) fn bias(self) -> Bias {
        match self {
            Self::Highest => Bias::NearHigh { reach: 0 },
            Self::Lowest => Bias::NearLow { reach: 0 },
            Self::Alternating => Bias::Extremes,
            Self::TwoValues => Bias::Small { reach: 1 },
            Self::NearHighest => Bias::MostlyHigh { tenths: 9 },
            Self::NearLowest => Bias::MostlyLow { tenths: 9 },
            Self::Path => Bias::NearHigh { reach: REACH_OF_PATH_WEIGHTS },
            _ => Bias::Uniform,
        }
    }

    pub(crate) fn tree_form(self) -> TreeForm {
        match self {
            Self::Path => TreeForm::OrderedPath,
            Self::Star => TreeForm::Star,
            Self::BalancedTree => TreeForm::Binary,
            _ => TreeForm::Any,
        }
    }

    /// What follows an item's name in the name of a shape, as in "`k` at its lowest".
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Highest => "at its highest",
            Self::Lowest => "at its lowest",
            Self::NearHighest => "mostly high",
            Self::NearLowest => "mostly low",
            Self::Middle => "in the middle of its range",
            Self::Root => "at the square root of its bound",
            Self::Rising => "sorted",
            Self::Falling => "reversed",
            Self::Consecutive => "consecutive",
            Self::Alternating => "low and high by turns",
            Self::TwoValues => "of two values",
            Self::Prime => "a large prime",
            Self::PrimeSquare => "the square of a prime",
            Self::ManyDivisors => "with many divisors",
            Self::GccCollisions => "colliding in GCC's hash tables",
            Self::PythonDictCollisions => "colliding in Python's dict",
            Self::PythonSetCollisions => "colliding in Python's set",
            Self::Path => "a path",
            Self::Star => "a star",
            Self::BalancedTree => "a balanced tree",
        }
    }
}

/// Moves values that are equal apart, by as little as it takes, and keeps their order. The range must
/// hold as many numbers as there are values.
pub(crate) fn make_distinct(values: &mut [i128], range: Interval) {
    let mut by_value: Vec<usize> = (0..values.len()).collect();
    by_value.sort_by_key(|&index| values[index]);
    let mut least = range.low;
    for (rank, &index) in by_value.iter().enumerate() {
        let larger_ones = (by_value.len() - 1 - rank) as i128;
        values[index] = values[index].clamp(least, range.high - larger_ones);
        least = values[index] + 1;
    }
}

/// How far above the lower bound a place lies, if the places are spread evenly over the range.
fn share_of(range: Interval, place: Place) -> i128 {
    let index = place.index as i128;
    let count = place.count as i128;
    // The product of the length and the index might overflow.
    range.len() / count * index + range.len() % count * index / count
}

fn largest_prime_up_to(most: i128) -> i128 {
    let most = most.clamp(2, u64::MAX.into()) as u64;
    (2..=most).rev().find(|&number| is_prime(number)).unwrap_or(2).into()
}

fn with_many_divisors(most: i128) -> i128 {
    let mut product = 1;
    for factor in FACTORS_FOR_DIVISORS {
        if product <= most / factor {
            product *= factor;
        }
    }
    product
}
