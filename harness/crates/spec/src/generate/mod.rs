//! Makes a legal input from a seed and a size.

mod blocks;
mod items;

use super::bindings::Bindings;
use super::expression::{Expression, Interval};
use super::input::Input;
use super::random::{Bias, Random};
use super::syntax::{Bounds, Spec, SpecItem, SpecPlace, SpecResult};

/// The limit on the size of one input, counting numbers, characters and lines together.
pub const MAX_VALUES: usize = 30_000_000;
/// How often generation is tried. An early random choice may make a later item impossible, and
/// generation then starts again.
const MAX_ATTEMPTS: u64 = 200;
/// If all of those fail, so many more are made, at sizes that halve down to 1.
const SMALLER_ATTEMPTS: u64 = 32;
/// After this many redraws, a size that dictates the bias no longer does.
const REDRAWS_WITH_ONE_BIAS: u64 = 20;
/// Failed redraws halve the size, but not below this.
const SMALLEST_HALVED_SIZE: u64 = 8;

/// How large an input should be. It governs the variables that are used as counts or lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Each count is random, and no larger than this unless its lower bound is.
    UpTo(u64),
    /// Each count is as near to this as its bounds allow.
    Exactly(u64),
    /// Like `Exactly`, but the number of test cases is as near to one as its bounds allow.
    OneCase(u64),
    /// Like `OneCase`, but values are uniform and not biased towards edge cases, which suits
    /// timing.
    Typical(u64),
    /// Like `UpTo`, but all values come from one tiny range, so that many are equal or in line.
    Tiny(u64),
}

impl Size {
    pub const MAX: Self = Self::Exactly(u64::MAX);

    pub fn number(self) -> u64 {
        let (Self::UpTo(number)
        | Self::Exactly(number)
        | Self::OneCase(number)
        | Self::Typical(number)
        | Self::Tiny(number)) = self;
        number
    }
}

impl Spec {
    /// Generates a legal input. The same seed and size always give the same input.
    pub fn generate(&self, seed: u64, size: Size) -> SpecResult<Input> {
        self.generate_within(seed, size, MAX_VALUES)
    }

    /// Like [`Self::generate`], but gives up after making `values_left` values over all its
    /// attempts.
    pub fn generate_within(
        &self,
        seed: u64,
        size: Size,
        mut values_left: usize,
    ) -> SpecResult<Input> {
        let mut random = Random::new(seed);
        let tiny_bias = matches!(size, Size::Tiny(_)).then(|| random.tiny_bias());
        let (mut first_error, mut cap) = (None, size.number());
        for attempt in 0..MAX_ATTEMPTS + SMALLER_ATTEMPTS {
            // The size that was asked for may be impossible. Later attempts let the counts be
            // smaller; after 20 attempts the cap grows by one each time, and after 150 it also
            // doubles every second time.
            let size = if attempt == 0 {
                size
            } else if let Some(halvings) = attempt.checked_sub(MAX_ATTEMPTS) {
                Size::UpTo((cap.min(self.largest_size()) >> halvings).max(1))
            } else {
                Size::UpTo(
                    cap.saturating_add(attempt.saturating_sub(20))
                        .saturating_mul(1 << (attempt.saturating_sub(150) / 2)),
                )
            };
            let mut generator = InputGenerator {
                spec: self,
                random: &mut random,
                size,
                bindings: Bindings::new(self),
                biases: vec![None; self.item_count],
                tiny_bias,
                rounds_left: 0,
                own_rounds_left: 0,
                redraws: 0,
                has_run_out_of_redraws: false,
                values_left: &mut values_left,
            };
            let generated = generator.block(&self.statements);
            // A condition, or rows that must differ, may be easier to meet in a smaller input.
            if generator.has_run_out_of_redraws {
                cap = cap.min((cap.min(self.largest_size()) / 2).max(SMALLEST_HALVED_SIZE));
            }
            match generated {
                Ok(values) => return Ok(Input(values)),
                Err(error) if values_left == 0 => return Err(first_error.unwrap_or(error)),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| SpecPlace::default().error("no input is possible")))
    }
}

/// The state of one attempt to generate an input. The sibling files add methods to it.
struct InputGenerator<'a> {
    spec: &'a Spec,
    random: &'a mut Random,
    size: Size,
    bindings: Bindings<'a>,
    /// The bias of each item, by item id. It is drawn when the item is first generated.
    biases: Vec<Option<Bias>>,
    /// The bias that all items share at a `Tiny` size.
    tiny_bias: Option<Bias>,
    /// How many rounds the enclosing repetitions have left. An `int` with a `total` must leave
    /// enough of it for each of these rounds to reach the lower bound.
    rounds_left: i128,
    /// How many of those rounds belong to the innermost repetition.
    own_rounds_left: i128,
    /// How often the enclosing parts have been drawn again because they broke a condition.
    redraws: u64,
    has_run_out_of_redraws: bool,
    /// How many more values may be made before generation gives up.
    values_left: &'a mut usize,
}

impl InputGenerator<'_> {
    fn value(&self, expression: &Expression, place: SpecPlace) -> SpecResult<i128> {
        self.bindings.value(expression).ok_or_else(|| {
            place.error(
                "this divides by zero, has a negative power, or goes beyond the limit of 10^37",
            )
        })
    }

    fn bounds(&self, bounds: &Bounds, place: SpecPlace) -> SpecResult<Interval> {
        match (self.value(&bounds.low, place)?, self.value(&bounds.high, place)?) {
            (low, high) if low > high => {
                Err(place.error(format!("nothing is at least {low} and at most {high}")))
            }
            bounds => Ok(bounds),
        }
    }

    /// Evaluates a count, and charges that many values to `values_left`.
    fn count(&mut self, expression: &Expression, place: SpecPlace) -> SpecResult<usize> {
        match self.value(expression, place)? {
            count @ ..0 => Err(place.error(format!("a count cannot be {count}"))),
            count => self.charge(count, place).map(|()| count as usize),
        }
    }

    fn charge(&mut self, values: i128, place: SpecPlace) -> SpecResult<()> {
        let left = usize::try_from(values + 1)
            .ok()
            .and_then(|values| self.values_left.checked_sub(values));
        *self.values_left = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| {
            let limit = format!("the limit of {MAX_VALUES} values");
            place.error(format!("the input would have more than {limit}; is a `total` missing?"))
        })
    }

    /// Whether special forms, such as sorted lists and paths, are to be common.
    fn is_biased(&self) -> bool {
        !matches!(self.size, Size::Typical(_))
    }

    fn bias(&mut self, item: &SpecItem) -> Bias {
        let dictated = if self.is_biased() { self.tiny_bias } else { Some(Bias::Uniform) };
        dictated
            .filter(|_| self.redraws < REDRAWS_WITH_ONE_BIAS)
            .unwrap_or_else(|| *self.biases[item.id].get_or_insert_with(|| self.random.bias()))
    }
}
