//! Comparison of JSON values. Both texts are held in memory.
//!
//! `parse` checks a text, and `text` then reads its values in place. `equality` decides whether two
//! values match, and `difference` says where they do not.

mod difference;
mod equality;
mod hashing;
mod numbers;
mod parse;
mod rules;
mod sorting;
mod text;

use std::io::{self, Read};

use harness_base::text::LARGEST_HELD;

use crate::matching::StepBudget;
use crate::shorten::{DIFF_LINE_BYTES, show_start};
use crate::{Comparison, DiffLine, Mismatch, Order, Side, Uniqueness};
use difference::first_difference;
use parse::as_one_value;
use rules::JsonRules;
use text::Json;

/// Each [`Order`] that lets elements move, with the value of `any-order` that selects it. They are
/// tried in this order when a value is to be suggested.
const FREE_ORDERS: [(Order, &str); 3] =
    [(Order::Any, "true"), (Order::AnyInner, "\"inner\""), (Order::AnyNested, "\"nested\"")];

/// Returns a mismatch unless both streams hold equal JSON values. An answer that cannot be parsed
/// is an error of the kind `InvalidData`, but such an output is a mismatch.
pub(crate) fn compare(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Mismatch>> {
    let output = read_up_to_limit(output)?;
    let answer = read_up_to_limit(answer)?;
    let is_answer_whole = answer.len() as u64 <= LARGEST_HELD.0;
    // Identical texts match without being parsed, unless the limit cut off their ends.
    if is_answer_whole && output.trim_ascii() == answer.trim_ascii() {
        return Ok(None);
    }
    let Some(message) = compare_texts(&output, &answer, comparison)? else {
        return Ok(None);
    };
    let diff = vec![diff_line(Side::Answer, &answer), diff_line(Side::Output, &output)];
    Ok(Some(Mismatch { message, diff, hint: None, answer_line: None }))
}

/// Reads at most one byte more than [`LARGEST_HELD`], the limit on a text in memory. The extra byte
/// shows that a text is too large.
fn read_up_to_limit(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.take(LARGEST_HELD.0 + 1).read_to_end(&mut text)?;
    Ok(text)
}

fn diff_line(side: Side, text: &[u8]) -> DiffLine {
    DiffLine { side, text: show_start(text.trim_ascii(), DIFF_LINE_BYTES) }
}

/// Parses both texts. Returns a message on what is wrong with the output, or `None` if it is right.
fn compare_texts(
    output: &[u8],
    answer: &[u8],
    comparison: &Comparison,
) -> io::Result<Option<String>> {
    let answer = as_one_value(answer)
        .map_err(|why| io::Error::new(io::ErrorKind::InvalidData, format!("the answer {why}")))?;
    let answer = Json::new(&answer);
    if output.trim_ascii().is_empty() {
        return Ok(Some(format!("expected `{}`, got no output", answer.shortened())));
    }
    match as_one_value(output) {
        Ok(output) => compare_values(Json::new(&output), answer, comparison),
        Err(why) => Ok(Some(format!("the output {why}"))),
    }
}

/// Returns a message on how the values differ, or `None` if they match.
fn compare_values(
    output: Json<'_>,
    answer: Json<'_>,
    comparison: &Comparison,
) -> io::Result<Option<String>> {
    let budget = StepBudget::default();
    let rules = JsonRules::new(comparison, &budget);
    let Some(difference) = first_difference(output, answer, rules) else {
        return Ok(None);
    };
    // A search that ran out of steps also reports a difference, which may not be a real one.
    budget.fail_if_spent()?;

    let mut message = difference.to_string();
    if let Some(value) = any_order_to_suggest(output, answer, rules, comparison.uniqueness) {
        message += &format!(" (only the order differs; if it may, set `any-order = {value}`)");
    }
    Ok(Some(message))
}

/// The strictest value of `any-order` that would accept the output, of those that the statement
/// does not rule out.
fn any_order_to_suggest(
    output: Json<'_>,
    answer: Json<'_>,
    rules: JsonRules<'_>,
    uniqueness: Uniqueness,
) -> Option<&'static str> {
    for (order, value) in FREE_ORDERS {
        let may_be_free = match uniqueness {
            Uniqueness::Ordered | Uniqueness::Several => false,
            // The outer array holds the results of successive calls, which must stay in order.
            Uniqueness::Series => order == Order::AnyInner,
            Uniqueness::Unknown => true,
        };
        let is_looser_than_now = order > rules.order;
        if may_be_free
            && is_looser_than_now
            && first_difference(output, answer, JsonRules { order, ..rules }).is_none()
        {
            return Some(value);
        }
    }
    None
}
