//! Finds the structure of plain-text inputs.
//!
//! `search` lists the shapes that every input fits, shortest first. `gather` turns a shape and what
//! it read into fields, and `cost` says how plausible those are.

mod cost;
mod gather;
mod search;
mod shape;

use super::fields::Fields;
use shape::{RowCount, ShapePart, TextLine};

/// The search looks only at the smallest inputs, up to this many lines. All must fit its result.
const SEARCHED_LINES: usize = 3000;
const MOST_CANDIDATES: usize = 6;

/// The likeliest structures of the inputs, best first. The last one fits any text.
pub fn structures(inputs: &[&str]) -> impl Iterator<Item = Fields> {
    let mut inputs: Vec<Vec<TextLine<'_>>> =
        inputs.iter().map(|input| shape::lines_of(input)).collect();
    inputs.sort_by_key(Vec::len);
    let mut lines = 0;
    let is_within = |input: &&Vec<TextLine<'_>>| {
        lines += input.len();
        lines <= SEARCHED_LINES
    };
    let searched = &inputs[..inputs.iter().take_while(is_within).count().max(1).min(inputs.len())];
    let shapes = search::shapes(searched, &|shape| {
        gather::fields(shape, searched).map(|fields| cost::of(&fields))
    });
    let any_text = vec![ShapePart::Rows(RowCount::UntilEnd, vec![ShapePart::Free])];
    let fitting = shapes.into_iter().map(Some).chain([None]).scan(0, move |found, shape| {
        let is_wanted = *found < MOST_CANDIDATES || shape.is_none();
        let fields = is_wanted
            .then(|| gather::fields(shape.as_ref().unwrap_or(&any_text), &inputs))
            .flatten();
        *found += usize::from(fields.is_some());
        Some(fields)
    });
    fitting.flatten()
}
