//! Tests of the whole language through the crate's public functions, with a file for each stage.

mod generate;
mod parse;
mod properties;
mod seeds;
mod shapes;
mod shrink;
mod specs;
mod validate;

use crate::{Size, Spec, Style};

fn parsed(source: &str) -> Spec {
    Spec::parse(source).unwrap()
}

/// The plain text that a spec generates.
fn generated(source: &str, seed: u64, size: Size) -> String {
    let spec = parsed(source);
    let input = spec.generate(seed, size).unwrap();
    spec.render(&input, Style::Plain)
}

/// What the validator says of a plain input.
fn verdict(source: &str, input: &str) -> Result<(), String> {
    parsed(source).validate(input, Style::Plain)
}

/// Parses a text that holds only integers.
fn numbers_in(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The most edges that meet at one vertex, given the ends of all the edges.
fn largest_degree(ends: &[i64]) -> usize {
    let degree = |vertex: &i64| ends.iter().filter(|&end| end == vertex).count();
    ends.iter().map(degree).max().unwrap_or(0)
}
