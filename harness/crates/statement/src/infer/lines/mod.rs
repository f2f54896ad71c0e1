//! Finds the structure of plain-text inputs.
//!
//! A [`shape`] says how lines follow each other. [`search`] builds the shapes that every input fits
//! from the parts that [`candidates`] proposes. [`gather`] turns a shape and the lines that it read
//! into fields, and [`cost`] says how implausible those are.

mod candidates;
mod cost;
mod gather;
mod length_cost;
mod search;
mod sentinel;
mod shape;
mod tags;

use super::fields::Fields;
pub(crate) use gather::add_line_of_unknown_form;
use shape::{RowCount, ShapePart, TextLine};

/// The search looks only at the smallest inputs, up to this many lines. All must fit its result.
const MOST_SEARCHED_LINES: usize = 3000;
/// At most this many of the shapes that fit all inputs are tried.
const MOST_TRIED_SHAPES: usize = 6;

/// Offers the likeliest structures of the inputs to `attempt`, best first, until it returns a
/// value. The last structure is any number of lines with any words, which fits every text.
pub(crate) fn try_structures<T>(
    inputs: &[&str],
    attempt: impl Fn(Fields) -> Option<T>,
) -> Option<T> {
    let mut inputs: Vec<Vec<TextLine<'_>>> =
        inputs.iter().map(|input| shape::lines_of(input)).collect();
    inputs.sort_by_key(Vec::len);
    let shapes = search::shapes_by_cost(searched_inputs(&inputs));

    let structures = shapes.iter().filter_map(|shape| gather::fields(shape, &inputs));
    for structure in structures.take(MOST_TRIED_SHAPES) {
        if let Some(result) = attempt(structure) {
            return Some(result);
        }
    }
    let any_text = [ShapePart::Rows { count: RowCount::UntilEnd, body: vec![ShapePart::FreeLine] }];
    attempt(gather::fields(&any_text, &inputs)?)
}

/// The first inputs, as far as their lines are within the limit. The very first is always included.
fn searched_inputs<'i, 't>(inputs: &'i [Vec<TextLine<'t>>]) -> &'i [Vec<TextLine<'t>>] {
    let mut lines = 0;
    for (index, input) in inputs.iter().enumerate() {
        lines += input.len();
        if lines > MOST_SEARCHED_LINES {
            return &inputs[..index.max(1)];
        }
    }
    inputs
}
