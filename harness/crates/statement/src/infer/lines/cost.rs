//! How implausible a structure is. Every part costs something, and a count pays back most of its
//! part's cost, because it explains a number that would otherwise be a coincidence.

use std::collections::HashSet;

use super::shape::sentinel;
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread, integer};
use crate::infer::formula::{FieldId, Formula};

const LINE: f64 = 10.0;
const ROWS: f64 = 6.0;
const UNCOUNTED_WORDS: f64 = 12.0;
/// For each line of numbers whose length nothing tells, which problems seldom have.
const UNCOUNTED_NUMBERS: f64 = 4.0;
/// For a column that has both numbers and words.
const MIXED: f64 = 9.0;

pub fn of(fields: &Fields) -> f64 {
    let last = fields[ROOT].children.last().map(|&id| fields.subtree(id));
    let is_unused_mark = last.is_some_and(|last| {
        let word = |id: FieldId, input| match fields[id].kind {
            FieldKind::Integer => fields[id].numbers.get(input).map(i128::to_string),
            _ => fields[id].words.get(input).cloned(),
        };
        let line = |input| {
            Some(last.iter().filter_map(|&id| word(id, input)).collect::<Vec<_>>().join(" "))
        };
        fields[ROOT].children.len() > 1
            && last.iter().all(|&id| !fields[id].is_list())
            && sentinel((0..fields[ROOT].numbers.len()).map(line)).is_some()
    });
    CostCounter { fields, used: HashSet::new() }.statement(ROOT)
        + if is_unused_mark { 10.0 } else { 0.0 }
}

struct CostCounter<'a> {
    fields: &'a Fields,
    /// The fields that have served as a count.
    used: HashSet<FieldId>,
}

impl CostCounter<'_> {
    fn statement(&mut self, id: FieldId) -> f64 {
        let field = &self.fields[id];
        let own = match &field.kind {
            FieldKind::Block => 0.0,
            FieldKind::List(Spread::Until(Some(_))) => ROWS + 12.0,
            FieldKind::List(Spread::Until(None)) => ROWS + 30.0,
            FieldKind::List(Spread::Lines) => ROWS + self.length(id).unwrap_or(26.0),
            FieldKind::Tagged => {
                let has_one_width = field.children.iter().all(|&tag| {
                    self.fields[tag].children.len() == self.fields[field.children[0]].children.len()
                });
                return LINE
                    + 3.0
                    + if has_one_width { 0.0 } else { 2.0 * field.children.len() as f64 };
            }
            _ => return LINE + self.item(id),
        };
        own + field.children.iter().map(|&child| self.statement(child)).sum::<f64>()
    }

    fn item(&mut self, id: FieldId) -> f64 {
        let field = &self.fields[id];
        let own = match field.kind {
            FieldKind::Tuple => field.children.len().saturating_sub(3) as f64,
            FieldKind::List(_) if field.facts.equals.is_none() => {
                let has_end_mark = self.fields[field.parent].kind == FieldKind::Tuple;
                let lines = if has_end_mark { 0 } else { field.numbers.len().min(12) };
                UNCOUNTED_WORDS + UNCOUNTED_NUMBERS * lines as f64
            }
            FieldKind::List(_) => self.length(id).unwrap_or(9.0) - 1.0,
            FieldKind::Text if field.words.iter().any(|word| word.contains(' ')) => {
                let has_numbers = field
                    .words
                    .iter()
                    .any(|line| line.split(' ').all(|word| integer(word).is_some()));
                UNCOUNTED_WORDS + if has_numbers { 4.0 * MIXED } else { 0.0 }
            }
            FieldKind::Text => {
                let has = |is_number: bool| {
                    field
                        .words
                        .iter()
                        .any(|word| word.bytes().all(|byte| byte.is_ascii_digit()) == is_number)
                };
                let is_sized = |count| {
                    field.numbers.iter().any(|&length| length > 2)
                        && self
                            .fields
                            .column(&Formula::Field(count), id)
                            .is_some_and(|lengths| *lengths == *field.numbers)
                };
                match () {
                    _ if self.fields.visible(id).into_iter().any(is_sized) => -5.0,
                    _ if has(true) && has(false) => MIXED,
                    _ => 1.0,
                }
            }
            _ => 1.0,
        };
        own + field.children.iter().map(|&child| self.item(child)).sum::<f64>()
    }

    fn has_zero_diagonal(&self, row: FieldId) -> bool {
        let cell = self.fields[row].children[0];
        let rows = self.fields.runs(cell, &self.fields[cell].numbers);
        let is_zero = |(y, row): (usize, &&[i128])| row.get(y) == Some(&0);
        let grids = self.fields.runs(row, &rows);
        !grids.is_empty() && grids.iter().all(|grid| grid.iter().enumerate().all(is_zero))
    }

    /// The cost of the formula for a list's length, unless that is a constant.
    fn length(&mut self, list: FieldId) -> Option<f64> {
        let field = &self.fields[list];
        let formula = field.facts.equals.as_ref().filter(|formula| formula.constant().is_none())?;
        let (shortest, longest) = field.seen().unwrap_or((0, 0));
        let Some(&count) = formula.fields().first() else { return Some(5.0) };
        let line = &self.fields[self.fields[count].parent];
        let is_first_on_its_line = line.kind != FieldKind::Tuple || line.children[0] == count;
        let is_inline = field.kind == FieldKind::List(Spread::Inline);
        let is_on_its_line =
            is_inline && self.fields[count].parent == field.parent && line.kind == FieldKind::Tuple;
        let oddness = match formula {
            Formula::Field(_) => 0.0,
            // The `n` of `n - 1` rows comes first on its line, or nearly always does.
            _ if *formula == Formula::Field(count).plus(-1) => {
                if is_first_on_its_line {
                    3.0
                } else {
                    12.0
                }
            }
            _ if formula
                .leaves()
                .contains(&&Formula::Index(self.fields.list_of(list).unwrap_or(ROOT))) =>
            {
                4.0
            }
            // One row more than a count says is more often a line of its own.
            _ if is_inline => 11.0,
            _ => 17.0,
        };
        let is_first_use =
            formula.fields().into_iter().filter(|&count| self.used.insert(count)).count() > 0;
        // A length that is always 1 or 2 matches some number by chance.
        let evidence = match (longest, is_first_use) {
            (..=1, _) => -2.0,
            (..=5, _) if is_on_its_line && shortest == longest => -2.0,
            (..=3, _)
                if is_inline
                    && shortest == longest
                    && oddness > 0.0
                    && self.fields.depth(list) > self.fields.depth(count) =>
            {
                -2.0
            }
            (3, false) if self.has_zero_diagonal(list) => 2.0,
            // Many rows of two or three numbers are records, whatever number equals their width.
            (2 | 3, true)
                if is_inline
                    && shortest == longest
                    && self.fields.depth(list) > self.fields.depth(count)
                    && (longest == 2
                        || field.numbers.len() > 6 * self.fields[count].numbers.len()) =>
            {
                -1.0
            }
            (2, true) if shortest == 2 => {
                if is_inline {
                    0.8
                } else {
                    6.0
                }
            }
            // Rows within rows seldom have the same count.
            (_, false)
                if !is_inline
                    && self.fields.list_of(list).is_some_and(|outer| {
                        self.fields[outer].facts.equals == field.facts.equals
                    }) =>
            {
                -12.0
            }
            (_, true) => 10.0,
            (2 | 3, false) if shortest == longest && self.fields.depth(list) > 0 => -1.0,
            (_, false) => 0.0,
        };
        // Of two equal numbers, the first counts the rows of a grid, and the second the edges of a graph.
        let is_edges = self
            .fields
            .element(list)
            .is_some_and(|element| self.fields[element].kind == FieldKind::Tuple);
        let tie = 0.01 * count as f64 * if is_edges { -1.0 } else { 1.0 } / list as f64;
        let is_far =
            self.fields.scope(count) != self.fields.scope(list) && self.fields.counts_cases(count);
        Some(2.5 + oddness - evidence + tie + if is_far { 8.0 } else { 0.0 })
    }
}
