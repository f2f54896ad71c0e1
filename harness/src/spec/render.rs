//! Writes an input as text.

use std::fmt::Write;

use super::graph::Edge;
use super::input::{Input, Style, Value};
use super::syntax::{ItemKind, Spec, SpecItem, Statement};

impl Spec {
    /// Returns the text of an input that was made from this spec.
    pub fn render(&self, input: &Input, style: Style) -> String {
        let mut text = String::new();
        block(&self.statements, &input.0, style == Style::Arguments, &mut text);
        text
    }
}

fn block(statements: &[Statement], values: &[Value], is_json: bool, text: &mut String) {
    for pair in statements.iter().zip(values) {
        match pair {
            (Statement::Line { items, is_printed: true }, Value::List(values)) => {
                line(items, values, is_json, text)
            }
            (Statement::Repeat { body, .. }, Value::List(rounds)) => {
                for round in rounds {
                    if let Value::List(values) = round {
                        block(body, values, is_json, text);
                    }
                }
            }
            (Statement::Either(branches), Value::Branch(branch, values)) => {
                block(&branches[*branch], values, is_json, text)
            }
            _ => {}
        }
    }
}

/// Writes the items of one line of the spec. In plain text they share a line, except that each edge
/// of a graph has its own. In JSON each item has its own line.
fn line(items: &[SpecItem], values: &[Value], is_json: bool, text: &mut String) {
    let mut needs_line_end = false;
    for (each, value) in items.iter().zip(values) {
        let has_own_lines = !is_json && matches!(each.kind, ItemKind::Graph { .. });
        let is_empty = !is_json && matches!(value, Value::Numbers(numbers) if numbers.is_empty());
        if needs_line_end
            && (has_own_lines || !(is_empty || text.is_empty() || text.ends_with('\n')))
        {
            text.push(if has_own_lines || is_json { '\n' } else { ' ' });
        }
        item(each, value, is_json, text);
        needs_line_end = !has_own_lines;
    }
    if needs_line_end {
        text.push('\n');
    }
}

/// Returns a literal or a choice as it appears in the input. In JSON it is quoted, unless it is a
/// JSON value already, such as `true` or `7`.
pub fn word(word: &str, is_json: bool) -> String {
    let is_value = || serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok();
    if is_json && !is_value() { serde_json::Value::from(word).to_string() } else { word.to_owned() }
}

/// Writes the elements as a JSON array, or else separated by spaces.
fn list<T>(
    elements: impl IntoIterator<Item = T>,
    is_json: bool,
    text: &mut String,
    mut write: impl FnMut(T, &mut String),
) {
    text.push_str(if is_json { "[" } else { "" });
    for (index, element) in elements.into_iter().enumerate() {
        if index > 0 {
            text.push(if is_json { ',' } else { ' ' });
        }
        write(element, text);
    }
    text.push_str(if is_json { "]" } else { "" });
}

fn number(number: i128, text: &mut String) {
    // An `i64` is formatted several times faster than an `i128`.
    _ = match i64::try_from(number) {
        Ok(number) => write!(text, "{number}"),
        Err(_) => write!(text, "{number}"),
    };
}

fn item(each: &SpecItem, value: &Value, is_json: bool, text: &mut String) {
    match (&each.kind, value) {
        (ItemKind::Real { digits: digits @ 1.., .. }, Value::Number(units)) => {
            let (sign, scale) = (if *units < 0 { "-" } else { "" }, 10i128.pow(*digits));
            _ = write!(
                text,
                "{sign}{}.{:0width$}",
                units.abs() / scale,
                units.abs() % scale,
                width = *digits as usize
            );
        }
        (ItemKind::Choice(words), Value::Number(index)) => {
            *text += &word(&words[*index as usize], is_json)
        }
        (ItemKind::Literal(literal), _) => *text += &word(literal, is_json),
        (ItemKind::Text { alphabet, .. }, Value::Numbers(letters)) => {
            let string: String = letters.iter().map(|&letter| alphabet[letter as usize]).collect();
            *text += &if is_json { serde_json::Value::from(string).to_string() } else { string };
        }
        (ItemKind::Graph { weight, .. }, Value::Edges(edges)) => {
            let fields = if weight.is_some() { 3 } else { 2 };
            let edge = |edge: &Edge, text: &mut String| {
                list(
                    [edge.from as i128, edge.to as i128, edge.weight].into_iter().take(fields),
                    is_json,
                    text,
                    number,
                )
            };
            if is_json {
                return list(edges, true, text, edge);
            }
            for each in edges {
                edge(each, text);
                text.push('\n');
            }
        }
        (ItemKind::Array { element, .. }, Value::List(values)) => {
            list(values, true, text, |value, text| item(element, value, true, text))
        }
        (_, Value::Number(value)) => number(*value, text),
        (_, Value::Numbers(values)) => list(values.iter().copied(), is_json, text, number),
        _ => {}
    }
}
