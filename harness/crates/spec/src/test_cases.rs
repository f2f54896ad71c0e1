//! Splits an input that holds several test cases, as `t` and then `t` blocks.

use super::input::{Notation, Style};
use super::syntax::{ItemKind, Spec, Statement};

/// The test cases of one input, as pieces of its text.
pub struct TestCases<'t> {
    /// Each case's lines, without a line break at either end.
    pub cases: Vec<&'t str>,
    /// Whether the input begins with the number of cases.
    has_count: bool,
    /// The line that ends the cases, if there is one.
    ending: &'t str,
    /// Whether the cases have counts of their own. Without those, they might as well be the rows of
    /// one case.
    pub are_certain: bool,
}

impl Spec {
    /// Returns `None` unless the whole input is one `repeat`, with no more than its count before it.
    pub fn test_cases<'t>(&self, text: &'t str, style: Style) -> Option<TestCases<'t>> {
        let [Statement::Line(head), Statement::Repeat { rounds, .. }] = &self.statements[..] else {
            return None;
        };
        let [count] = &head.items[..] else { return None };
        let slot = count.slot.filter(|&slot| {
            self.notation(style) == Notation::Plain
                && matches!(count.kind, ItemKind::Int(_))
                && rounds.count.is_variable(slot)
        })?;
        let offsets = self.round_offsets(text)?;
        Some(TestCases {
            cases: offsets
                .array_windows()
                .map(|&[start, end]| text[start..end].trim_matches('\n'))
                .collect(),
            has_count: count.is_printed,
            ending: text[*offsets.last()?..].trim(),
            are_certain: self.variables[slot].counts_cases,
        })
    }
}

impl TestCases<'_> {
    /// The text of an input that has only the cases for whose index `keep` holds.
    pub fn text_with(&self, keep: impl Fn(usize) -> bool) -> String {
        let kept: Vec<&str> = (0..self.cases.len())
            .filter(|&index| keep(index))
            .map(|index| self.cases[index])
            .collect();
        let count = self.has_count.then(|| kept.len().to_string());
        let ending = Some(self.ending).filter(|ending| !ending.is_empty());
        count
            .as_deref()
            .into_iter()
            .chain(kept)
            .chain(ending)
            .flat_map(|piece| [piece, "\n"])
            .collect()
    }
}
