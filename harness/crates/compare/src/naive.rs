//! A slow and simple comparison of lines and tokens, written as the manual states the rules. Tests
//! and fuzzing check the streaming comparison against it.

use crate::bytes::is_space;
use crate::{Comparison, Mode, Order, Tolerance, number};

/// Whether the output matches the answer. When the order is free it tries every pairing, so it
/// suits only a few items.
pub(crate) fn matches(output: &str, answer: &str, comparison: Comparison) -> bool {
    let outputs = items(output, comparison);
    let answers = items(answer, comparison);
    if outputs.len() != answers.len() {
        return false;
    }
    let tolerance = comparison.tolerance;
    match comparison.order {
        Order::Fixed | Order::AnyInner => {
            outputs.iter().zip(&answers).all(|(got, wanted)| items_match(got, wanted, tolerance))
        }
        Order::Any | Order::AnyNested => can_pair_up(&outputs, &answers, tolerance),
    }
}

/// Splits a text into the lines or the tokens that are compared.
fn items(text: &str, comparison: Comparison) -> Vec<String> {
    let text = if comparison.ignore_case { text.to_ascii_lowercase() } else { text.to_owned() };
    if comparison.mode == Mode::Lines {
        let lines = text.trim_end_matches(is_whitespace).lines();
        lines.map(|line| line.trim_end_matches(is_whitespace).to_owned()).collect()
    } else {
        words(&text).map(str::to_owned).collect()
    }
}

/// Whether two lines or two tokens match. Under a tolerance they are compared word by word.
fn items_match(output: &str, answer: &str, tolerance: Option<Tolerance>) -> bool {
    let Some(tolerance) = tolerance else {
        return output == answer;
    };
    if words(output).count() != words(answer).count() {
        return false;
    }
    words(output).zip(words(answer)).all(|(got, wanted)| {
        got == wanted || number::are_close(got.as_bytes(), wanted.as_bytes(), tolerance)
    })
}

/// Whether each item of the output can be paired with a different item of the answer.
fn can_pair_up(outputs: &[String], answers: &[String], tolerance: Option<Tolerance>) -> bool {
    let Some((first, rest)) = outputs.split_first() else {
        return true;
    };
    for index in 0..answers.len() {
        let mut others = answers.to_vec();
        let partner = others.remove(index);
        if items_match(first, &partner, tolerance) && can_pair_up(rest, &others, tolerance) {
            return true;
        }
    }
    false
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_whitespace).filter(|word| !word.is_empty())
}

/// Whether a character is whitespace to C's `isspace`.
fn is_whitespace(character: char) -> bool {
    u8::try_from(character).is_ok_and(is_space)
}
