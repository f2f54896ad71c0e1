//! Reads the punctuation of a list in each layout, and lists of plain integers.

use std::collections::HashSet;

use super::{ValidationResult, Validator, Violation};
use crate::expression::Expression;
use crate::input::Value;
use crate::interval::Interval;
use crate::notation::{Layout, Notation};
use crate::syntax::{ListRules, PermutationItem};

/// The range of a list's numbers, or the violation if its bounds are undefined. That is reported
/// only when a number is read, because an empty list needs no bounds.
pub(super) type DeferredRange = ValidationResult<Interval>;

impl Validator<'_, '_> {
    /// Reads a list of `count` elements, by calling `read_element` at the start of each.
    pub(super) fn read_list(
        &mut self,
        count: &Expression,
        layout: Layout,
        mut read_element: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<()> {
        match layout {
            Layout::JsonArray => {
                let spec_line = self.spec_line;
                let length = self.read_json_array(read_element)?;
                self.spec_line = spec_line;
                self.check_count(count, length, "elements")
            }
            Layout::Lines => {
                let has_more = |validator: &mut Self, _| !validator.is_at_end_of_input();
                self.read_counted(count, "lines", has_more, |validator| {
                    validator.skip_whitespace();
                    read_element(validator)?;
                    validator.expect_line_end()
                })
            }
            Layout::Spaces => {
                let has_more = |validator: &mut Self, _| validator.line_has_a_spare_word();
                self.read_counted(count, "numbers", has_more, |validator| {
                    validator.skip_spaces();
                    read_element(validator)
                })
            }
        }
    }

    /// Whether the current line has more words than the items after this list need.
    fn line_has_a_spare_word(&self) -> bool {
        const SPACES: [char; 2] = [' ', '\t'];
        let mut rest = self.rest().trim_start_matches(SPACES);
        for _ in 0..self.words_after_list {
            let after_word = rest.trim_start_matches(|c: char| !c.is_whitespace());
            rest = after_word.trim_start_matches(SPACES);
        }
        !rest.starts_with('\n') && !rest.trim_start().is_empty()
    }

    /// Reads a JSON array, by calling `read_element` at the start of each element. Returns its
    /// length.
    pub(super) fn read_json_array(
        &mut self,
        mut read_element: impl FnMut(&mut Self) -> ValidationResult<()>,
    ) -> ValidationResult<i128> {
        self.expect("[")?;
        let mut length = 0;
        loop {
            self.skip_whitespace();
            if self.eat("]") {
                return Ok(length);
            }
            if length > 0 && !self.eat(",") {
                return Err(self.expected("`,` or `]`"));
            }
            self.skip_whitespace();
            read_element(self)?;
            length += 1;
        }
    }

    /// Reads `count` integers that lie in a range and follow the rules.
    pub(super) fn ints(
        &mut self,
        count: &Expression,
        range: DeferredRange,
        rules: ListRules,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Vec<i128>> {
        let mut numbers = Vec::new();
        let mut seen = HashSet::new();
        self.read_list(count, layout, |validator| {
            let number = validator.integer(range.clone()?, notation)?;
            if let Some(&last) = numbers.last()
                && !rules.order.allows(last, number)
            {
                let message = format!("{number} comes after {last}, which is not sorted");
                return Err(validator.violation(message));
            }
            if rules.is_distinct && !seen.insert(number) {
                return Err(validator.repeated_number(number));
            }
            numbers.push(number);
            Ok(())
        })?;
        Ok(numbers)
    }

    /// The violation for a number that is in a `distinct` list twice.
    pub(super) fn repeated_number(&self, number: i128) -> Violation {
        self.violation(format!("{number} is there twice"))
    }

    /// Reads `count` integers whose bounds the caller checks afterwards.
    pub(super) fn any_ints(
        &mut self,
        count: &Expression,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Vec<i128>> {
        self.ints(count, Ok(Interval::WIDEST), ListRules::default(), layout, notation)
    }

    pub(super) fn permutation(
        &mut self,
        permutation: &PermutationItem,
        layout: Layout,
        notation: Notation,
    ) -> ValidationResult<Value> {
        let smallest = permutation.smallest;
        let longest = self.interval(&permutation.count)?.high;
        let range = Interval::new(smallest, smallest + longest - 1);
        let rules = ListRules { is_distinct: true, ..ListRules::default() };
        let numbers = self.ints(&permutation.count, Ok(range), rules, layout, notation)?;
        // If the count was unknown, the list may have turned out shorter than the range assumed.
        let largest = smallest + numbers.len() as i128 - 1;
        if let Some(too_large) = numbers.iter().find(|&&number| number > largest) {
            let message = format!("{too_large} does not belong in a permutation this short");
            return Err(self.violation(message));
        }
        Ok(Value::Numbers(numbers))
    }
}
