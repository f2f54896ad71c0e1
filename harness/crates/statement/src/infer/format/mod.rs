//! Reads the format of the input from the statement.
//!
//! A [`Format`] names the values in their order and gives their counts. It says nothing of lines,
//! because the samples show those. [`block`] reads one from AtCoder's blocks, and [`prose`] from
//! sentences such as "the first line contains n". [`samples`] then reads the samples by it, and
//! [`gather`] turns what was read into fields.

mod block;
mod gather;
mod prose;
mod samples;
mod variants;

use super::fields::Fields;
use super::formula::FieldId;
use super::names::NameTable;
use super::wording::{Meaning, Mention, Term, Wording};

#[derive(Clone, Debug, Default)]
pub(crate) struct Format {
    parts: Vec<Part>,
    /// Whether the statement speaks of test cases, so that the parts may describe only one.
    has_test_cases: bool,
    /// The indices of the sentences that say where values stand.
    pub(crate) sentences: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Value(Value),
    /// Exactly this word, such as the `1` of the query `1 x`.
    Literal(String),
    Repeat(Repeat),
    /// One of several forms, each of which begins with its own literal.
    OneOf(Vec<Vec<Part>>),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Value {
    name: Option<Mention>,
    extent: Extent,
    /// What the statement calls it, such as a string.
    noun: Option<Meaning>,
    /// The index of the sentence that introduces it.
    sentence: Option<usize>,
}

/// How much of the input a value takes up.
#[derive(Clone, Debug, Default, PartialEq)]
enum Extent {
    #[default]
    Word,
    /// A word of so many characters, as `S_1 ... S_N` is if it has no spaces.
    Characters(Term),
    /// The rest of the line, as one string.
    Text,
    /// A line whose form the statement does not give.
    UnknownLine,
}

#[derive(Clone, Debug, PartialEq)]
struct Repeat {
    /// With no count, the body repeats to the end of the line.
    count: Option<Term>,
    body: Vec<Part>,
    /// The subscript of the first round.
    first_index: i128,
    /// Whether each round has a line of its own. It counts only if no sample has two rounds.
    is_vertical: bool,
}

/// The structure of the inputs, and what the statement calls its parts.
#[derive(Clone)]
pub(crate) struct NamedFields {
    pub(crate) fields: Fields,
    pub(crate) names: NameTable,
    /// Each value's field, after the index of the sentence that introduces it.
    pub(crate) introduced: Vec<(usize, FieldId)>,
}

impl Format {
    /// The format as the statement gives it. It is empty if the statement gives none.
    pub(crate) fn read(wording: &Wording) -> Self {
        let mut format = match block::read(&wording.blocks, &wording.listed_forms) {
            Some(parts) => Self { parts, ..Self::default() },
            None => prose::read(&wording.sentences),
        };
        format.has_test_cases =
            wording.sentences.iter().any(|sentence| sentence.has(Meaning::TestCases));
        format
    }

    /// Offers each reading of the format that fits all inputs to `attempt`, until it returns a value.
    pub(crate) fn try_readings<T>(
        &self,
        inputs: &[&str],
        attempt: impl Fn(NamedFields) -> Option<T>,
    ) -> Option<T> {
        let inputs: Vec<Vec<samples::Word<'_>>> =
            inputs.iter().map(|input| samples::words_of(input)).collect();
        for parts in variants::readings(self) {
            if let Some(traces) = samples::trace(&parts, &inputs)
                && let Some(named) = gather::fields(&parts, &traces, inputs.len())
                && let Some(result) = attempt(named)
            {
                return Some(result);
            }
        }
        None
    }

    /// The names of the values, in their order.
    pub(crate) fn names(&self) -> Vec<Mention> {
        let mut parts = self.parts.clone();
        values_mut(&mut parts).into_iter().filter_map(|value| value.name.take()).collect()
    }
}

impl Repeat {
    fn new(count: Option<Term>, body: Vec<Part>) -> Self {
        Self { count, body, first_index: 1, is_vertical: false }
    }

    /// The repeat for a sequence whose elements go from one subscript to another.
    fn over_subscripts(first: &Term, last: &Term, body: Vec<Part>) -> Option<Self> {
        let Term::Number(first_index) = *first else { return None };
        let count = last.clone().with("+", Term::Number(1i128.checked_sub(first_index)?));
        Some(Self { count: Some(count), body, first_index, is_vertical: false })
    }

    /// The value that is repeated, if the body is nothing else.
    fn only_value(&self) -> Option<&Value> {
        match &self.body[..] {
            [Part::Value(value)] => Some(value),
            _ => None,
        }
    }
}

/// All the values in some parts, in their order.
fn values_mut(parts: &mut [Part]) -> Vec<&mut Value> {
    let mut values = Vec::new();
    for part in parts {
        match part {
            Part::Value(value) => values.push(value),
            Part::Literal(_) => {}
            Part::Repeat(repeat) => values.extend(values_mut(&mut repeat.body)),
            Part::OneOf(forms) => values.extend(forms.iter_mut().flat_map(|form| values_mut(form))),
        }
    }
    values
}

/// The only place at which two lists of subscripts differ.
fn varying_place(first: &[Term], last: &[Term]) -> Option<usize> {
    if first.len() != last.len() {
        return None;
    }
    let places: Vec<usize> =
        (0..first.len()).filter(|&place| first[place] != last[place]).collect();
    let [place] = places[..] else { return None };
    Some(place)
}
