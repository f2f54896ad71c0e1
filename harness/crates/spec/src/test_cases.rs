//! Splits an input that holds several test cases, as a count `t` and then `t` blocks.

use crate::notation::{Notation, Style};
use crate::syntax::{ItemKind, Spec, Statement};

/// The test cases of one input, as pieces of its text.
pub struct TestCases<'t> {
    /// Each case's lines, without a line break at either end.
    pub cases: Vec<&'t str>,
    /// Whether these surely are test cases, because each has a count of its own, such as its `n`.
    /// Without that, they might as well be the rows of one case.
    pub are_certain: bool,
    /// What the spec calls their number, such as `t`. It is empty if that has no name.
    pub count_name: String,
    /// Whether the input begins with the number of cases.
    has_count: bool,
    /// The line that ends the cases, such as `0 0`. It is empty if there is none.
    sentinel: &'t str,
}

impl Spec {
    /// Splits a legal input into its test cases. Returns `None` unless the input is plain text, and
    /// the whole spec is one `repeat` with nothing but its count before it.
    pub fn test_cases<'t>(&self, text: &'t str, style: Style) -> Option<TestCases<'t>> {
        if self.notation(style) != Notation::Plain {
            return None;
        }
        let [Statement::Line(first_line), Statement::Repeat(repeat)] = &self.statements[..] else {
            return None;
        };
        let [count] = &first_line.items[..] else { return None };
        let slot = count.slot?;
        if !matches!(count.kind, ItemKind::Int(_)) || !repeat.rounds.count.is_variable(slot) {
            return None;
        }

        let offsets = self.round_offsets(text)?;
        let end_of_cases = *offsets.last()?;
        let mut cases = Vec::new();
        for &[start, end] in offsets.array_windows() {
            cases.push(text[start..end].trim_matches('\n'));
        }
        Some(TestCases {
            cases,
            are_certain: self.variables[slot].counts_cases,
            count_name: self.variables[slot].name.clone(),
            has_count: count.is_printed,
            sentinel: text[end_of_cases..].trim(),
        })
    }
}

impl TestCases<'_> {
    /// The text of an input that has only the cases for whose index `keep` holds.
    pub fn text_with(&self, keep: impl Fn(usize) -> bool) -> String {
        let kept: Vec<usize> = (0..self.cases.len()).filter(|&index| keep(index)).collect();
        let mut text = String::new();
        if self.has_count {
            push_line(&mut text, &kept.len().to_string());
        }
        for index in kept {
            push_line(&mut text, self.cases[index]);
        }
        if !self.sentinel.is_empty() {
            push_line(&mut text, self.sentinel);
        }
        text
    }
}

fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
}
