//! Makes a legal input from a seed and a size.

use super::expression::{Expression, Interval};
use super::input::{Input, Value};
use super::random::{Bias, Random};
use super::syntax::{Bounds, ItemKind, Spec, SpecItem, SpecPlace, SpecResult, Statement};

/// The limit on the size of one input, counting numbers, characters and lines together.
pub const MAX_VALUES: usize = 30_000_000;
/// How often generation is tried. An early random choice may make a later item impossible, and
/// generation then starts again.
const MAX_ATTEMPTS: u64 = 200;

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
}

impl Size {
    pub const MAX: Self = Self::Exactly(u64::MAX);

    pub fn number(self) -> u64 {
        let (Self::UpTo(number)
        | Self::Exactly(number)
        | Self::OneCase(number)
        | Self::Typical(number)) = self;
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
        let mut first_error = None;
        for attempt in 0..MAX_ATTEMPTS {
            // The size that was asked for may be impossible. Later attempts let the counts be
            // smaller; after 20 attempts the cap grows by one each time, and after 150 it also
            // doubles every second time.
            let size = if attempt == 0 {
                size
            } else {
                Size::UpTo(
                    size.number()
                        .saturating_add(attempt.saturating_sub(20))
                        .saturating_mul(1 << (attempt.saturating_sub(150) / 2)),
                )
            };
            let mut generator = InputGenerator {
                spec: self,
                random: &mut random,
                size,
                variables: vec![(0, 0); self.variables.len()],
                totals: vec![0; self.item_count],
                biases: vec![None; self.item_count],
                rounds_left: 0,
                values_left: &mut values_left,
            };
            match generator.block(&self.statements) {
                Ok(values) => return Ok(Input(values)),
                Err(error) if values_left == 0 => return Err(first_error.unwrap_or(error)),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| SpecPlace::default().error("no input is possible")))
    }
}

/// The state of one attempt to generate an input.
struct InputGenerator<'a> {
    spec: &'a Spec,
    random: &'a mut Random,
    size: Size,
    /// The current value of each variable, by slot.
    variables: Vec<Interval>,
    /// The sum of each `int` item's values so far, by item id.
    totals: Vec<i128>,
    /// The bias of each item, by item id. It is drawn when the item is first generated.
    biases: Vec<Option<Bias>>,
    /// How many rounds the enclosing repetitions have left. An `int` with a `total` must leave
    /// enough of it for each of these rounds to reach the lower bound.
    rounds_left: i128,
    /// How many more values may be made before generation gives up.
    values_left: &'a mut usize,
}

impl InputGenerator<'_> {
    fn value(&self, expression: &Expression, place: SpecPlace) -> SpecResult<i128> {
        expression
            .value(&self.variables)
            .ok_or_else(|| place.error("this divides by zero, or has a negative power"))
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
        let count = self.value(expression, place)?;
        if count < 0 {
            return Err(place.error(format!("a count cannot be {count}")));
        }
        let left =
            usize::try_from(count).ok().and_then(|count| self.values_left.checked_sub(count + 1));
        *self.values_left = left.unwrap_or(0);
        left.map(|_| count as usize).ok_or_else(|| {
            let limit = format!("the limit of {MAX_VALUES} values");
            place.error(format!("the input would have more than {limit}; is a `total` missing?"))
        })
    }

    fn bias(&mut self, item: &SpecItem) -> Bias {
        match self.size {
            Size::Typical(_) => Bias::Uniform,
            _ => *self.biases[item.id].get_or_insert_with(|| self.random.bias()),
        }
    }

    fn block(&mut self, statements: &[Statement]) -> SpecResult<Vec<Value>> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &Statement) -> SpecResult<Value> {
        match statement {
            Statement::Line { items, .. } => {
                items.iter().map(|item| self.item(item)).collect::<SpecResult<_>>().map(Value::List)
            }
            Statement::Repeat { count, body, place } => {
                self.rounds(count, *place, |generator| generator.block(body).map(Value::List))
            }
            Statement::Either(branches) => {
                let branch = self.random.index(branches.len());
                Ok(Value::Branch(branch, self.block(&branches[branch])?))
            }
        }
    }

    /// Calls `round` as many times as `count` says, for a `repeat` or an `array`.
    fn rounds(
        &mut self,
        count: &Expression,
        place: SpecPlace,
        round: impl Fn(&mut Self) -> SpecResult<Value>,
    ) -> SpecResult<Value> {
        let (count, outer) = (self.count(count, place)? as i128, self.rounds_left);
        let mut rounds = Vec::new();
        for done in 1..=count {
            self.rounds_left = outer + count - done;
            rounds.push(round(self)?);
        }
        self.rounds_left = outer;
        Ok(Value::List(rounds))
    }

    fn item(&mut self, item: &SpecItem) -> SpecResult<Value> {
        let (place, bias) = (item.place, self.bias(item));
        Ok(match &item.kind {
            ItemKind::Int { bounds, total } => {
                Value::Number(self.int(item, bounds, total.as_ref(), bias)?)
            }
            ItemKind::Real { bounds, .. } => {
                Value::Number(self.random.draw(self.bounds(bounds, place)?, bias))
            }
            ItemKind::Choice(words) => Value::Number(self.random.index(words.len()) as i128),
            ItemKind::Literal(_) => Value::Number(0),
            ItemKind::Text { length, alphabet } => {
                let length = self.count(length, place)?;
                let mut letters: Vec<i128> = (0..length)
                    .map(|_| self.random.draw((0, alphabet.len() as i128 - 1), bias))
                    .collect();
                // Some strings are made periodic or palindromic, because those often break string
                // algorithms.
                match (self.size, self.random.below(12)) {
                    (Size::Typical(_), _) => {}
                    (_, period @ 1..=2) => (period as usize + 1..length)
                        .for_each(|index| letters[index] = letters[index - period as usize - 1]),
                    (_, 3) => (0..length / 2)
                        .for_each(|index| letters[length - 1 - index] = letters[index]),
                    _ => {}
                }
                Value::Numbers(letters)
            }
            ItemKind::Ints { count, bounds, is_sorted, is_distinct } => {
                let count = self.count(count, place)?;
                let bounds = if count == 0 { (0, 0) } else { self.bounds(bounds, place)? };
                if *is_distinct && bounds.1 - bounds.0 < count as i128 - 1 {
                    return Err(place.error(format!(
                        "there are no {count} distinct numbers from {} to {}",
                        bounds.0, bounds.1
                    )));
                }
                let values = if *is_distinct {
                    self.random.distinct(count, bounds, bias)
                } else {
                    (0..count).map(|_| self.random.draw(bounds, bias)).collect()
                };
                self.maybe_sorted(values, *is_sorted)
            }
            ItemKind::Permutation(count) => {
                let mut values: Vec<i128> = (1..=self.count(count, place)? as i128).collect();
                self.random.shuffle(&mut values);
                self.maybe_sorted(values, false)
            }
            ItemKind::Graph { vertices, edges, shape, weight } => {
                let (vertices, count) = (self.count(vertices, place)?, self.count(edges, place)?);
                let (fewest, most) = shape.edge_range(vertices);
                if count < fewest || count > most {
                    return Err(place.error(format!(
                        "no such graph has {vertices} vertices and {count} edges"
                    )));
                }
                let mut edges = shape.generate(
                    self.random,
                    vertices,
                    count,
                    !matches!(self.size, Size::Typical(_)),
                );
                if let Some(weight) = weight.as_ref().filter(|_| count > 0) {
                    let bounds = self.bounds(weight, place)?;
                    edges.iter_mut().for_each(|edge| edge.weight = self.random.draw(bounds, bias));
                }
                Value::Edges(edges)
            }
            ItemKind::Array { count, element } => {
                self.rounds(count, place, |generator| generator.item(element))?
            }
        })
    }

    /// Sorts the list if the spec demands it. Otherwise, unless the size is `Typical`, one list in
    /// ten is sorted upwards and one in ten downwards.
    fn maybe_sorted(&mut self, mut values: Vec<i128>, is_sorted: bool) -> Value {
        match if matches!(self.size, Size::Typical(_)) { 9 } else { self.random.below(10) } {
            order if is_sorted || order == 0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        Value::Numbers(values)
    }

    /// Draws an `int` within its bounds and what is left of its `total`, and binds its variable. A
    /// count follows the size, and any other number follows the bias.
    fn int(
        &mut self,
        item: &SpecItem,
        bounds: &Bounds,
        total: Option<&Expression>,
        bias: Bias,
    ) -> SpecResult<i128> {
        let (low, mut high) = self.bounds(bounds, item.place)?;
        if let Some(total) = total {
            let (total, reserved) =
                (self.value(total, item.place)?, low.max(0).saturating_mul(self.rounds_left));
            high = high.min(total.saturating_sub(self.totals[item.id]).saturating_sub(reserved));
            if high < low {
                return Err(item.place.error(format!(
                    "the values cannot each be at least {low} and sum to at most {total}"
                )));
            }
        }
        let value = match item
            .slot
            .map(|slot| &self.spec.variables[slot])
            .filter(|variable| variable.is_count)
        {
            None => self.random.draw((low, high), bias),
            Some(variable) => {
                let cap = i128::from(self.size.number()).clamp(low, high);
                match self.size {
                    Size::OneCase(_) | Size::Typical(_) if variable.counts_cases => {
                        1.clamp(low, high)
                    }
                    Size::UpTo(_) if self.random.below(3) > 0 => self.random.within((low, cap)),
                    _ => cap,
                }
            }
        };
        self.totals[item.id] = self.totals[item.id].saturating_add(value);
        item.slot.into_iter().for_each(|slot| self.variables[slot] = (value, value));
        Ok(value)
    }
}
