//! Writes an input as text. Each function here appends to the `text` that it is given.

use std::fmt::Write;

use crate::input::{Input, Value};
use crate::notation::{Layout, Notation, Style, first_line_is};
use crate::shapes::binary_tree::{self, TreeNode};
use crate::shapes::graph::Edge;
use crate::syntax::{
    GraphItem, GridItem, Item, ItemGroup, ItemKind, ListForm, ListItem, NumberFormat, Repeat, Spec,
    Statement,
};

impl Spec {
    /// Returns the text of an input that was made from this spec.
    pub fn render(&self, input: &Input, style: Style) -> String {
        let mut text = String::new();
        write_block(&mut text, &self.statements, &input.values, self.notation(style));
        text
    }
}

/// Whether the first line of a block, in plain text, has the same words as `line`.
pub(crate) fn block_begins_with(statements: &[Statement], values: &[Value], line: &str) -> bool {
    let mut text = String::new();
    write_block(&mut text, statements, values, Notation::Plain);
    first_line_is(&text, line)
}

fn write_block(text: &mut String, statements: &[Statement], values: &[Value], notation: Notation) {
    for (statement, value) in statements.iter().zip(values) {
        match (statement, value) {
            (Statement::Line(group), _) => write_line(text, group, value, notation),
            (Statement::Blank, _) => text.push('\n'),
            (Statement::Repeat(repeat), _) => write_repeat(text, repeat, value.parts(), notation),
            (Statement::Either(branches), Value::Branch { index, values }) => {
                write_block(text, &branches[*index], values, notation);
            }
            (Statement::If { branches, .. }, Value::Branch { index, values }) => {
                write_block(text, &branches[*index], values, notation);
            }
            _ => {}
        }
    }
}

fn write_repeat(text: &mut String, repeat: &Repeat, rounds: &[Value], notation: Notation) {
    for round in rounds {
        write_block(text, &repeat.body, round.parts(), notation);
    }
    if let Some(sentinel) = repeat.sentinel() {
        text.push_str(&notation.spell_word(sentinel));
        text.push('\n');
    }
}

/// Each printed item of a group, with its value.
fn printed_items<'a>(
    group: &'a ItemGroup,
    value: &'a Value,
) -> impl Iterator<Item = (&'a Item, &'a Value)> {
    group.items.iter().zip(value.parts()).filter(|(item, _)| item.is_printed)
}

/// Writes the items of one line of the spec. In plain text they share a line, except for those that
/// take lines of their own. In JSON each item has its own line.
fn write_line(text: &mut String, group: &ItemGroup, values: &Value, notation: Notation) {
    let mut needs_line_end = false;
    for (item, value) in printed_items(group, values) {
        let has_own_lines = notation != Notation::Json && item.kind.has_own_lines();
        if has_own_lines {
            if needs_line_end {
                text.push('\n');
            }
            write_item(text, item, value, notation);
        } else if needs_line_end {
            write_after_separator(text, item, value, notation);
        } else {
            write_item(text, item, value, notation);
        }
        needs_line_end = !has_own_lines;
    }
    if needs_line_end {
        text.push('\n');
    }
}

/// Writes an item that follows another. The separator between them is left out if either is empty,
/// as a list of no elements is.
fn write_after_separator(text: &mut String, item: &Item, value: &Value, notation: Notation) {
    let before_separator = text.len();
    let is_at_line_start = text.is_empty() || text.ends_with('\n');
    if !is_at_line_start {
        text.push(if notation == Notation::Json { '\n' } else { ' ' });
    }
    let before_item = text.len();
    write_item(text, item, value, notation);
    if text.len() == before_item {
        text.truncate(before_separator);
    }
}

/// Writes the printed items of a group with nothing between them.
fn write_group(text: &mut String, group: &ItemGroup, values: &Value, notation: Notation) {
    for (item, value) in printed_items(group, values) {
        write_item(text, item, value, notation);
    }
}

fn write_item(text: &mut String, item: &Item, value: &Value, outer_notation: Notation) {
    let notation = outer_notation.for_item(&item.kind);
    let layout = Layout::of_item(&item.kind, notation);
    match (&item.kind, value) {
        (ItemKind::Int(int), Value::Number(number) | Value::Count(number)) => {
            write_formatted(text, *number, int.format, notation);
        }
        (ItemKind::Real(real), Value::Number(number)) => {
            write_formatted(text, *number, real.format, notation);
        }
        (ItemKind::Computed(_), Value::Fixed(number)) => write_integer(text, *number),
        (ItemKind::Choice(words), Value::Number(index)) => {
            text.push_str(&notation.spell_word(&words[*index as usize]));
        }
        (ItemKind::Literal(word), _) => text.push_str(&notation.spell_word(word)),
        (ItemKind::Text(string), Value::Numbers(letters)) => {
            write_letters(text, letters, &string.alphabet, notation);
        }
        (ItemKind::Ints(_) | ItemKind::Permutation(_), Value::Numbers(numbers)) => {
            write_each(text, numbers.iter().copied(), layout, write_integer);
        }
        (ItemKind::Graph(graph), Value::Edges(edges)) => {
            write_each(text, edges, layout, |text, edge| write_edge(text, graph, edge, notation));
        }
        (ItemKind::Parents(tree), Value::Parents(parents)) => {
            write_each(text, tree.labels(parents), layout, write_integer);
        }
        (ItemKind::Grid(grid), Value::List(rows)) => {
            write_each(text, rows, layout, |text, row| write_grid_row(text, grid, row, notation));
        }
        (ItemKind::BinaryTree(_), Value::Nodes(nodes)) => write_binary_tree(text, nodes),
        (ItemKind::List(list), Value::List(elements)) => {
            write_list(text, list, elements, layout, notation);
        }
        (ItemKind::Tuple(group), _) => {
            write_each(text, printed_items(group, value), layout, |text, (part, value)| {
                write_item(text, part, value, notation);
            });
        }
        (ItemKind::Join(group), _) => {
            let mut joined = String::new();
            write_group(&mut joined, group, value, Notation::Joined);
            text.push_str(&notation.spell_string(joined));
        }
        (ItemKind::Union(alternatives), Value::Branch { index, values }) => {
            write_item(text, &alternatives[*index], &values[0], notation);
        }
        _ => {}
    }
}

/// Lays out a list, and calls `write` for each of its elements.
fn write_each<T>(
    text: &mut String,
    elements: impl IntoIterator<Item = T>,
    layout: Layout,
    mut write: impl FnMut(&mut String, T),
) {
    if layout == Layout::JsonArray {
        text.push('[');
    }
    for (index, element) in elements.into_iter().enumerate() {
        match layout {
            Layout::JsonArray if index > 0 => text.push(','),
            Layout::Spaces if index > 0 => text.push(' '),
            _ => {}
        }
        write(text, element);
        if layout == Layout::Lines {
            text.push('\n');
        }
    }
    if layout == Layout::JsonArray {
        text.push(']');
    }
}

fn write_integer(text: &mut String, number: i128) {
    // An `i64` is formatted several times faster than an `i128`.
    _ = match i64::try_from(number) {
        Ok(small) => write!(text, "{small}"),
        Err(_) => write!(text, "{number}"),
    };
}

/// Writes a number with the padding or the decimal point that its format asks for. In JSON a padded
/// number is a string, because a JSON number cannot begin with zeros.
fn write_formatted(text: &mut String, number: i128, format: NumberFormat, notation: Notation) {
    if format.width > 0 {
        let padded = format!("{number:0width$}", width = format.width);
        text.push_str(&notation.spell_string(padded));
    } else if format.decimals > 0 {
        let sign = if number < 0 { "-" } else { "" };
        let scale = 10i128.pow(format.decimals);
        let whole = number.abs() / scale;
        let fraction = number.abs() % scale;
        _ = write!(text, "{sign}{whole}.{fraction:0width$}", width = format.decimals as usize);
    } else {
        write_integer(text, number);
    }
}

/// Writes a string that is given as indices into its alphabet.
fn write_letters(text: &mut String, letters: &[i128], alphabet: &[char], notation: Notation) {
    let string: String = letters.iter().map(|&index| alphabet[index as usize]).collect();
    text.push_str(&notation.spell_string(string));
}

fn write_edge(text: &mut String, graph: &GraphItem, edge: &Edge, notation: Notation) {
    let from = graph.numbering.label_of(edge.from as i128);
    let to = graph.numbering.label_of(edge.to as i128);
    let layout = Layout::of_row(notation);
    if graph.weight.is_some() {
        write_each(text, [from, to, edge.weight], layout, write_integer);
    } else {
        write_each(text, [from, to], layout, write_integer);
    }
}

fn write_grid_row(text: &mut String, grid: &GridItem, row: &Value, notation: Notation) {
    let Value::Numbers(cells) = row else { return };
    let layout = Layout::of_row(notation);
    if grid.alphabet.is_empty() {
        write_each(text, cells.iter().copied(), layout, write_integer);
    } else if grid.is_spaced {
        write_each(text, cells, layout, |text, &cell| {
            write_letters(text, &[cell], &grid.alphabet, notation);
        });
    } else {
        write_letters(text, cells, &grid.alphabet, notation);
    }
}

/// Writes a binary tree level by level, as in `[1,null,2,3]`.
fn write_binary_tree(text: &mut String, nodes: &[TreeNode]) {
    let levels = binary_tree::to_levels(nodes);
    write_each(text, levels, Layout::JsonArray, |text, value| match value {
        Some(number) => write_integer(text, number),
        None => text.push_str("null"),
    });
}

/// Writes a `list` or an `array`. A list with a `separator` is one word, and in JSON one string.
fn write_list(
    text: &mut String,
    list: &ListItem,
    elements: &[Value],
    layout: Layout,
    notation: Notation,
) {
    let ListForm::Separator(separator) = &list.form else {
        write_each(text, elements, layout, |text, element| {
            write_group(text, &list.element, element, notation);
        });
        return;
    };
    let mut joined = String::new();
    for (index, element) in elements.iter().enumerate() {
        if index > 0 {
            joined.push_str(separator);
        }
        write_group(&mut joined, &list.element, element, Notation::Joined);
    }
    text.push_str(&notation.spell_string(joined));
}
