//! Makes a legal input from a seed and a size.

use super::expression::{Expression, Interval};
use super::random::Leaning;
use super::syntax::{Bounds, Item, Kind, Place, Spec, SpecError, Statement};
use super::{Input, Random, Value};

/// Of numbers, characters and lines together.
pub const MOST_VALUES: usize = 30_000_000;
/// Earlier choices may leave a later one impossible, and then it starts again.
const ATTEMPTS: u64 = 200;

/// What becomes of the variables that are used as counts or lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    UpTo(u64),
    /// As near to this as their bounds allow.
    Exactly(u64),
    /// The same, with the fewest test cases.
    OneCase(u64),
    /// The same again, with uniform values, for timing.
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

type Made<T> = Result<T, SpecError>;

impl Spec {
    pub fn generate(&self, seed: u64, size: Size) -> Made<Input> {
        self.generate_within(seed, size, MOST_VALUES)
    }

    /// It gives up after making `room` values, over all its attempts.
    pub fn generate_within(&self, seed: u64, size: Size, mut room: usize) -> Made<Input> {
        let mut random = Random::new(seed);
        let mut first_error = None;
        for attempt in 0..ATTEMPTS {
            // First the counts are freed to be smaller, and then to be larger.
            let size = if attempt == 0 {
                size
            } else {
                Size::UpTo(
                    size.number()
                        .saturating_add(attempt.saturating_sub(20))
                        .saturating_mul(1 << (attempt.saturating_sub(150) / 2)),
                )
            };
            let mut generator = Generator {
                spec: self,
                random: &mut random,
                size,
                variables: vec![(0, 0); self.variables.len()],
                totals: vec![0; self.items],
                leanings: vec![None; self.items],
                still_to_come: 0,
                room: &mut room,
            };
            match generator.block(&self.statements) {
                Ok(values) => return Ok(Input(values)),
                Err(error) if room == 0 => return Err(first_error.unwrap_or(error)),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or_else(|| Place::default().error("no input is possible")))
    }
}

struct Generator<'a> {
    spec: &'a Spec,
    random: &'a mut Random,
    size: Size,
    variables: Vec<Interval>,
    /// By item.
    totals: Vec<i128>,
    leanings: Vec<Option<Leaning>>,
    /// How many more rounds the repetitions around this point have, each of which needs its
    /// share of a `total`.
    still_to_come: i128,
    room: &'a mut usize,
}

impl Generator<'_> {
    fn value(&self, expression: &Expression, place: Place) -> Made<i128> {
        expression
            .value(&self.variables)
            .ok_or_else(|| place.error("this divides by zero, or has a negative power"))
    }

    fn bounds(&self, bounds: &Bounds, place: Place) -> Made<Interval> {
        match (self.value(&bounds.low, place)?, self.value(&bounds.high, place)?) {
            (low, high) if low > high => {
                Err(place.error(format!("nothing is at least {low} and at most {high}")))
            }
            bounds => Ok(bounds),
        }
    }

    fn count(&mut self, expression: &Expression, place: Place) -> Made<usize> {
        let count = self.value(expression, place)?;
        if count < 0 {
            return Err(place.error(format!("a count cannot be {count}")));
        }
        let left = usize::try_from(count).ok().and_then(|count| self.room.checked_sub(count + 1));
        *self.room = left.unwrap_or(0);
        left.map(|_| count as usize).ok_or_else(|| {
            let limit = format!("the limit of {MOST_VALUES} values");
            place.error(format!("the input would have more than {limit}; is a `total` missing?"))
        })
    }

    fn leaning(&mut self, item: &Item) -> Leaning {
        match self.size {
            Size::Typical(_) => Leaning::Uniform,
            _ => *self.leanings[item.id].get_or_insert_with(|| self.random.leaning()),
        }
    }

    fn block(&mut self, statements: &[Statement]) -> Made<Vec<Value>> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &Statement) -> Made<Value> {
        match statement {
            Statement::Line { items, .. } => {
                items.iter().map(|item| self.item(item)).collect::<Made<_>>().map(Value::List)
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

    fn rounds(
        &mut self,
        count: &Expression,
        place: Place,
        round: impl Fn(&mut Self) -> Made<Value>,
    ) -> Made<Value> {
        let (count, outer) = (self.count(count, place)? as i128, self.still_to_come);
        let mut rounds = Vec::new();
        for done in 1..=count {
            self.still_to_come = outer + count - done;
            rounds.push(round(self)?);
        }
        self.still_to_come = outer;
        Ok(Value::List(rounds))
    }

    fn item(&mut self, item: &Item) -> Made<Value> {
        let (place, leaning) = (item.place, self.leaning(item));
        Ok(match &item.kind {
            Kind::Int { bounds, total } => {
                Value::Number(self.int(item, bounds, total.as_ref(), leaning)?)
            }
            Kind::Real { bounds, .. } => {
                Value::Number(self.random.draw(self.bounds(bounds, place)?, leaning))
            }
            Kind::Choice(words) => Value::Number(self.random.index(words.len()) as i128),
            Kind::Literal(_) => Value::Number(0),
            Kind::Text { length, alphabet } => {
                let length = self.count(length, place)?;
                let mut letters: Vec<i128> = (0..length)
                    .map(|_| self.random.draw((0, alphabet.len() as i128 - 1), leaning))
                    .collect();
                // Repetition and palindromes are what string algorithms trip on.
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
            Kind::Ints { count, bounds, is_sorted, is_distinct } => {
                let count = self.count(count, place)?;
                let bounds = if count == 0 { (0, 0) } else { self.bounds(bounds, place)? };
                if *is_distinct && bounds.1 - bounds.0 < count as i128 - 1 {
                    return Err(place.error(format!(
                        "there are no {count} distinct numbers from {} to {}",
                        bounds.0, bounds.1
                    )));
                }
                let values = if *is_distinct {
                    self.random.distinct(count, bounds, leaning)
                } else {
                    (0..count).map(|_| self.random.draw(bounds, leaning)).collect()
                };
                self.arranged(values, *is_sorted)
            }
            Kind::Permutation(count) => {
                let mut values: Vec<i128> = (1..=self.count(count, place)? as i128).collect();
                self.random.shuffle(&mut values);
                self.arranged(values, false)
            }
            Kind::Graph { vertices, edges, shape, weight } => {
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
                    edges
                        .iter_mut()
                        .for_each(|edge| edge.weight = self.random.draw(bounds, leaning));
                }
                Value::Edges(edges)
            }
            Kind::Array { count, element } => {
                self.rounds(count, place, |generator| generator.item(element))?
            }
        })
    }

    fn arranged(&mut self, mut values: Vec<i128>, is_sorted: bool) -> Value {
        match if matches!(self.size, Size::Typical(_)) { 9 } else { self.random.below(10) } {
            order if is_sorted || order == 0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        Value::Numbers(values)
    }

    fn int(
        &mut self,
        item: &Item,
        bounds: &Bounds,
        total: Option<&Expression>,
        leaning: Leaning,
    ) -> Made<i128> {
        let (low, mut high) = self.bounds(bounds, item.place)?;
        if let Some(total) = total {
            let (total, reserved) =
                (self.value(total, item.place)?, low.max(0).saturating_mul(self.still_to_come));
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
            None => self.random.draw((low, high), leaning),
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
