//! Makes a legal input from a seed and a size.
//!
//! Generation recovers from bad luck in two ways. A part that breaks its condition is *redrawn* on
//! the spot. When an item turns out to be impossible, or redraws do not help, a new *attempt*
//! starts from the top of the spec.
//!
//! Outside `flavour` and `shaped`, every constant in these files, and the order of the draws, decides what a seed
//! generates. None of them may change.
//!
//! A *round* is one pass through a `repeat`, or one element of a `list` or an `array`. An item's
//! *bias* says how its values are spread within their bounds, for example near zero.

mod blocks;
mod flavour;
mod ints;
mod items;
mod shaped;
mod size;

pub use flavour::Flavour;
pub use size::Size;

use self::shaped::{KnownConstant, Round};
use crate::bias::Bias;
use crate::bindings::Bindings;
use crate::error::{SpecPlace, SpecResult};
use crate::expression::Expression;
use crate::input::Input;
use crate::interval::Interval;
use crate::random::Random;
use crate::special::SpecialValues;
use crate::syntax::{Bounds, Item, Spec};

/// The limit on the size of one input, counting numbers, characters and lines together.
pub const MAX_VALUES: usize = 30_000_000;

/// How many attempts are made with a *cap*, the largest value for a count, that stays or grows.
const MAIN_ATTEMPTS: u64 = 200;
/// After this many attempts, the cap grows by one with each.
const ATTEMPTS_BEFORE_GROWING: u64 = 20;
/// After this many attempts, the cap also doubles with every second one.
const ATTEMPTS_BEFORE_DOUBLING: u64 = 150;
/// If all the main attempts fail, this many more are made, with caps that halve down to 1.
const HALVING_ATTEMPTS: u64 = 32;
/// An attempt that runs out of redraws halves the cap, but not below this.
const SMALLEST_HALVED_CAP: u64 = 8;
/// `Typical` and `Tiny` sizes give all items one bias, but only for this many redraws, because that
/// bias may be what breaks the condition.
const REDRAWS_WITH_SHARED_BIAS: u64 = 20;

impl Spec {
    /// Generates a legal input. The same seed and size always give the same input.
    pub fn generate(&self, seed: u64, size: Size) -> SpecResult<Input> {
        self.generate_within(seed, size, MAX_VALUES)
    }

    /// Like [`Self::generate`], but gives up after making `max_values` values over all its
    /// attempts. The error is that of the first attempt.
    pub fn generate_within(&self, seed: u64, size: Size, max_values: usize) -> SpecResult<Input> {
        self.generate_with(seed, size, Flavour::Usual, max_values)
    }

    /// Like [`Self::generate_within`], with values of the given flavour.
    pub fn generate_with(
        &self,
        seed: u64,
        size: Size,
        flavour: Flavour<'_>,
        max_values: usize,
    ) -> SpecResult<Input> {
        let mut random = Random::new(seed);
        let shared_bias = match (flavour, size) {
            (Flavour::Small(reach), _) => Some(Bias::Small { reach: reach.into() }),
            (Flavour::Edges, _) => Some(Bias::Special(SpecialValues::Edges)),
            (_, Size::Tiny(_)) => Some(Bias::choose_tiny(&mut random)),
            _ => None,
        };
        let mut values_left = max_values;
        let mut cap = size.number();
        let mut first_error = None;
        for attempt in 0..MAIN_ATTEMPTS + HALVING_ATTEMPTS {
            let size = if attempt == 0 { size } else { self.size_for_retry(attempt, cap) };
            let mut generator =
                Generator::new(self, size, flavour, shared_bias, &mut random, values_left);
            let error = match generator.block(&self.statements) {
                Ok(values) => return Ok(Input { values }),
                Err(error) => error,
            };
            first_error.get_or_insert(error);
            values_left = generator.values_left;
            // A later attempt has other counts, and so would not have the shape.
            if values_left == 0 || matches!(flavour, Flavour::Shaped(_)) {
                break;
            }
            // A condition, or rows that must differ, may be easier to meet in a smaller input.
            if generator.has_run_out_of_redraws {
                let half = cap.min(self.largest_size()) / 2;
                cap = cap.min(half.max(SMALLEST_HALVED_CAP));
            }
        }
        Err(first_error.expect("at least one attempt was made"))
    }

    /// Generates one small input, because some contradictions in a spec show only then.
    pub fn check_possible(&self) -> SpecResult<()> {
        self.generate(0, Size::UpTo(1))?;
        Ok(())
    }

    /// The size for an attempt after the first. The size that was asked for may be impossible, so
    /// these attempts let the counts be smaller than `cap`, then larger, and last much smaller.
    fn size_for_retry(&self, attempt: u64, cap: u64) -> Size {
        if attempt >= MAIN_ATTEMPTS {
            let halvings = attempt - MAIN_ATTEMPTS;
            let halved = cap.min(self.largest_size()) >> halvings;
            return Size::UpTo(halved.max(1));
        }
        let growth = attempt.saturating_sub(ATTEMPTS_BEFORE_GROWING);
        let doublings = attempt.saturating_sub(ATTEMPTS_BEFORE_DOUBLING) / 2;
        Size::UpTo(cap.saturating_add(growth).saturating_mul(1 << doublings))
    }
}

/// The state of one attempt to generate an input. The sibling files add methods to it.
struct Generator<'a> {
    spec: &'a Spec,
    random: &'a mut Random,
    size: Size,
    flavour: Flavour<'a>,
    bindings: Bindings<'a>,
    /// The bias of each item, by item id. It is chosen when the item is first generated.
    biases: Vec<Option<Bias>>,
    /// The bias that all items share, if the size or the flavour gives one.
    shared_bias: Option<Bias>,
    /// The bias that a `Varied` input chose last.
    latest_bias: Option<Bias>,
    /// By item id. Only a shaped input has any.
    known_constants: Vec<Option<KnownConstant>>,
    round: Round,
    rounds_left: RoundsLeft,
    /// How often the enclosing parts have been drawn again because they broke a condition.
    redraws: u64,
    has_run_out_of_redraws: bool,
    /// How many more values may be made before generation gives up.
    values_left: usize,
}

/// How many rounds are still to come after the current one.
#[derive(Clone, Copy, Default)]
struct RoundsLeft {
    /// The sum over all the loops around the current item.
    in_all_loops: i128,
    in_innermost_loop: i128,
}

impl<'a> Generator<'a> {
    fn new(
        spec: &'a Spec,
        size: Size,
        flavour: Flavour<'a>,
        shared_bias: Option<Bias>,
        random: &'a mut Random,
        values_left: usize,
    ) -> Self {
        Self {
            spec,
            random,
            size,
            flavour,
            bindings: Bindings::new(spec),
            biases: vec![None; spec.item_count],
            shared_bias,
            latest_bias: None,
            known_constants: vec![None; spec.item_count],
            round: Round::OUTSIDE_LOOPS,
            rounds_left: RoundsLeft::default(),
            redraws: 0,
            has_run_out_of_redraws: false,
            values_left,
        }
    }

    fn evaluate(&self, expression: &Expression, place: SpecPlace) -> SpecResult<i128> {
        self.bindings.value(expression).ok_or_else(|| place.undefined_error())
    }

    /// Evaluates bounds, and fails if no number lies between them.
    fn evaluate_bounds(&self, bounds: &Bounds, place: SpecPlace) -> SpecResult<Interval> {
        let low = self.evaluate(&bounds.low, place)?;
        let high = self.evaluate(&bounds.high, place)?;
        let range = Interval::new(low, high);
        if range.is_empty() {
            return Err(place.empty_range_error(range));
        }
        Ok(range)
    }

    /// Evaluates a count, and charges that many values to the limit on the input's size.
    fn charge_count(&mut self, expression: &Expression, place: SpecPlace) -> SpecResult<usize> {
        let count = self.evaluate(expression, place)?;
        if count < 0 {
            return Err(place.error(format!("a count cannot be {count}")));
        }
        self.charge(count, place)?;
        Ok(count as usize)
    }

    /// Takes a number of values from `values_left`, and one more so that empty lists are not free.
    /// If there are too few, none are left and generation fails.
    fn charge(&mut self, values: i128, place: SpecPlace) -> SpecResult<()> {
        let cost = values + 1;
        if cost > self.values_left as i128 {
            self.values_left = 0;
            return Err(place.error(format!(
                "the input would have more than the limit of {MAX_VALUES} values; \
                 is a `total` missing?"
            )));
        }
        self.values_left -= cost as usize;
        Ok(())
    }

    /// Whether edge cases and special forms, such as sorted lists and paths, are to be common.
    fn favours_edge_cases(&self) -> bool {
        !matches!(self.size, Size::Typical(_)) && !matches!(self.flavour, Flavour::Shaped(_))
    }

    /// The bias for an item's values: the one that the size gives all items, or else its own.
    fn bias_of(&mut self, item: &Item) -> Bias {
        if let Some(pattern) = self.pattern_of(item) {
            return pattern.bias();
        }
        let shared = if self.favours_edge_cases() { self.shared_bias } else { Some(Bias::Uniform) };
        if let Some(shared) = shared
            && self.redraws < REDRAWS_WITH_SHARED_BIAS
        {
            return shared;
        }
        if let Some(bias) = self.biases[item.id] {
            return bias;
        }
        let bias = self.choose_bias();
        self.biases[item.id] = Some(bias);
        bias
    }
}
