//! A slow and simple comparison of lines and tokens, written as the manual states the rules. Tests
//! and fuzzing check the streaming comparison against it.

use super::bytes::is_space;
use super::number;
use crate::{Comparison, Mode, Order};

/// Whether the output matches the answer. When the order is free it tries every pairing, so it
/// suits only a few items.
pub fn matches(output: &str, answer: &str, comparison: Comparison) -> bool {
    let (outputs, answers) = (items(output, comparison), items(answer, comparison));
    let fits = |got: &str, wanted: &str| match comparison.tolerance {
        None => got == wanted,
        Some(tolerance) => {
            words(got).count() == words(wanted).count()
                && words(got).zip(words(wanted)).all(|(got, wanted)| {
                    got == wanted || number::are_close(got.as_bytes(), wanted.as_bytes(), tolerance)
                })
        }
    };
    outputs.len() == answers.len()
        && match comparison.order {
            Order::Fixed | Order::AnyInner => {
                outputs.iter().zip(&answers).all(|(got, wanted)| fits(got, wanted))
            }
            Order::Any | Order::AnyNested => pairs_up(&outputs, &answers, &fits),
        }
}

fn is_gap(c: char) -> bool {
    u8::try_from(c).is_ok_and(is_space)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Splits a text into the lines or the tokens that are compared.
fn items(text: &str, comparison: Comparison) -> Vec<String> {
    let text = if comparison.ignore_case { text.to_ascii_lowercase() } else { text.to_owned() };
    match comparison.mode {
        Mode::Lines => {
            let lines = text.trim_end_matches(is_gap).lines();
            lines.map(|line| line.trim_end_matches(is_gap).to_owned()).collect()
        }
        _ => words(&text).map(str::to_owned).collect(),
    }
}

/// Whether each item of the output can be paired with a different item of the answer.
fn pairs_up(outputs: &[String], answers: &[String], fits: &dyn Fn(&str, &str) -> bool) -> bool {
    let Some((first, rest)) = outputs.split_first() else { return true };
    (0..answers.len()).any(|index| {
        let mut others = answers.to_vec();
        fits(first, &others.remove(index)) && pairs_up(rest, &others, fits)
    })
}
