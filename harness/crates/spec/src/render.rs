//! Writes an input as text.

use std::fmt::Write;

use super::binary_tree::by_level;
use super::input::{Input, Notation, Style, Value};
use super::syntax::{
    GridItem, IntItem, ItemGroup, ItemKind, ListForm, RepeatEnd, Spec, SpecItem, Statement,
};

impl Spec {
    /// Returns the text of an input that was made from this spec.
    pub fn render(&self, input: &Input, style: Style) -> String {
        let mut text = String::new();
        block(&self.statements, &input.0, self.notation(style), &mut text);
        text
    }
}

/// Whether the first line of a block has the same words as `line`.
pub fn begins_with(statements: &[Statement], values: &[Value], line: &str) -> bool {
    let mut text = String::new();
    block(statements, values, Notation::Plain, &mut text);
    first_line_is(&text, line)
}

pub fn first_line_is(text: &str, line: &str) -> bool {
    text.trim_start()
        .lines()
        .next()
        .is_some_and(|first| first.split_whitespace().eq(line.split_whitespace()))
}

fn block(statements: &[Statement], values: &[Value], notation: Notation, text: &mut String) {
    for (statement, value) in statements.iter().zip(values) {
        match (statement, value) {
            (Statement::Line(group), _) => line(group, value, notation, text),
            (Statement::Blank, _) => text.push('\n'),
            (Statement::Repeat { body, end, .. }, _) => {
                value.parts().iter().for_each(|round| block(body, round.parts(), notation, text));
                if let Some(RepeatEnd::Sentinel(sentinel)) = end {
                    _ = writeln!(text, "{}", word(sentinel, notation));
                }
            }
            (Statement::Either(branches), Value::Branch(branch, values)) => {
                block(&branches[*branch], values, notation, text)
            }
            (Statement::If(_, branches), Value::Branch(branch, values)) => {
                block(&branches[*branch], values, notation, text)
            }
            _ => {}
        }
    }
}

fn printed<'a>(
    group: &'a ItemGroup,
    value: &'a Value,
) -> impl Iterator<Item = (&'a SpecItem, &'a Value)> {
    group.items.iter().zip(value.parts()).filter(|(item, _)| item.is_printed)
}

/// Writes the items of one line of the spec. In plain text they share a line, except for those that
/// take lines of their own. In JSON each item has its own line.
fn line(group: &ItemGroup, value: &Value, notation: Notation, text: &mut String) {
    let (is_json, mut needs_line_end) = (notation == Notation::Json, false);
    for (each, value) in printed(group, value) {
        let (has_own_lines, before) = (!is_json && each.kind.has_own_lines(), text.len());
        if needs_line_end && (has_own_lines || !(text.is_empty() || text.ends_with('\n'))) {
            text.push(if has_own_lines || is_json { '\n' } else { ' ' });
        }
        let start = text.len();
        item(each, value, notation, text);
        if text.len() == start && !has_own_lines {
            text.truncate(before);
        }
        needs_line_end = !has_own_lines;
    }
    if needs_line_end {
        text.push('\n');
    }
}

/// Returns a literal or a choice as it appears in the input. In JSON it is quoted, unless it is a
/// JSON value already, such as `true` or `7`.
pub fn word(word: &str, notation: Notation) -> String {
    let is_value = || serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok();
    string(
        word.to_owned(),
        if notation == Notation::Json && is_value() { Notation::Plain } else { notation },
    )
}

fn string(string: String, notation: Notation) -> String {
    if notation == Notation::Json { serde_json::Value::from(string).to_string() } else { string }
}

/// Writes the elements as a JSON array, or else each on a line or all separated by spaces.
fn list<T>(
    elements: impl IntoIterator<Item = T>,
    (notation, has_lines): (Notation, bool),
    text: &mut String,
    mut write: impl FnMut(T, &mut String),
) {
    let [open, between, after, close] = match notation {
        Notation::Json => ["[", ",", "", "]"],
        _ if has_lines => ["", "", "\n", ""],
        _ => ["", " ", "", ""],
    };
    text.push_str(open);
    for (index, element) in elements.into_iter().enumerate() {
        text.push_str(if index > 0 { between } else { "" });
        write(element, text);
        text.push_str(after);
    }
    text.push_str(close);
}

fn number(number: i128, text: &mut String) {
    // An `i64` is formatted several times faster than an `i128`.
    _ = match i64::try_from(number) {
        Ok(number) => write!(text, "{number}"),
        Err(_) => write!(text, "{number}"),
    };
}

fn letters(indices: &[i128], alphabet: &[char], notation: Notation, text: &mut String) {
    *text += &string(indices.iter().map(|&index| alphabet[index as usize]).collect(), notation);
}

fn group(group: &ItemGroup, value: &Value, notation: Notation, text: &mut String) {
    printed(group, value).for_each(|(each, value)| item(each, value, notation, text));
}

fn item(each: &SpecItem, value: &Value, notation: Notation, text: &mut String) {
    let notation = if each.kind.is_always_json() { Notation::Json } else { notation };
    let form = (notation, each.kind.has_own_lines());
    match (&each.kind, value) {
        (ItemKind::Int(int), Value::Number(value) | Value::Count(value)) if int.width > 0 => {
            *text += &string(format!("{value:0width$}", width = int.width), notation);
        }
        (
            ItemKind::Real { digits: digits @ 1.., .. }
            | ItemKind::Int(IntItem { decimals: digits @ 1.., .. }),
            Value::Number(units) | Value::Count(units),
        ) => {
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
            *text += &word(&words[*index as usize], notation)
        }
        (ItemKind::Literal(literal), _) => *text += &word(literal, notation),
        (ItemKind::Text { alphabet, .. }, Value::Numbers(indices)) => {
            letters(indices, alphabet, notation, text)
        }
        (ItemKind::Graph { shape, weight, .. }, Value::Edges(edges)) => {
            list(edges, form, text, |edge, text| {
                let ends = [edge.from, edge.to]
                    .map(|end| end as i128 - i128::from(shape.counts_from_zero));
                list(
                    ends.into_iter().chain(weight.as_ref().map(|_| edge.weight)),
                    (notation, false),
                    text,
                    number,
                )
            })
        }
        (ItemKind::Parents { shape, .. }, Value::Parents(parents)) => {
            list(shape.numbers(parents), form, text, number)
        }
        (ItemKind::Grid(grid), _) => {
            list(value.parts(), form, text, |row, text| grid_row(grid, row, notation, text))
        }
        (_, Value::Nodes(nodes)) => list(by_level(nodes), form, text, |value, text| match value {
            Some(value) => number(value, text),
            None => text.push_str("null"),
        }),
        (ItemKind::List { element, form: ListForm::Separator(separator), .. }, _) => {
            let mut joined = String::new();
            for (index, value) in value.parts().iter().enumerate() {
                joined.push_str(if index > 0 { separator } else { "" });
                group(element, value, Notation::Joined, &mut joined);
            }
            *text += &string(joined, notation);
        }
        (ItemKind::List { element, .. }, _) => {
            list(value.parts(), form, text, |value, text| group(element, value, notation, text))
        }
        (ItemKind::Tuple(parts), _) => {
            list(printed(parts, value), form, text, |(part, value), text| {
                item(part, value, notation, text)
            })
        }
        (ItemKind::Join(parts), _) => {
            let mut joined = String::new();
            group(parts, value, Notation::Joined, &mut joined);
            *text += &string(joined, notation);
        }
        (ItemKind::Union(alternatives), Value::Branch(chosen, values)) => {
            item(&alternatives[*chosen], &values[0], notation, text)
        }
        (_, Value::Number(value) | Value::Count(value) | Value::Fixed(value)) => {
            number(*value, text)
        }
        (_, Value::Numbers(values)) => list(values.iter().copied(), form, text, number),
        _ => {}
    }
}

fn grid_row(grid: &GridItem, row: &Value, notation: Notation, text: &mut String) {
    let Value::Numbers(cells) = row else { return };
    if grid.alphabet.is_empty() {
        list(cells.iter().copied(), (notation, false), text, number);
    } else if grid.is_spaced {
        list(cells.chunks(1), (notation, false), text, |cell, text| {
            letters(cell, &grid.alphabet, notation, text)
        });
    } else {
        letters(cells, &grid.alphabet, notation, text);
    }
}
