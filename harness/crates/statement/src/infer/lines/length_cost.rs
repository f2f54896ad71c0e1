//! Scores the claim that a formula over earlier numbers, such as `n - 1`, gives the length of a
//! list.
//!
//! The claim costs more if the formula is unusual. It earns a *credit* if the match is unlikely to
//! be chance, and a negative one if it is likely to be.
//!
//! A *count* is the earlier number, and a *round* is one pass through a list of rows. The amounts
//! have no unit and are rules of thumb: only their sizes relative to each other matter.

use std::collections::HashSet;

use crate::infer::fields::{FieldKind, Fields, ROOT, SeenRange, Spread};
use crate::infer::formula::{FieldId, Formula};

/// The whole cost of a length that is just the number of the round, as in a triangle.
const LENGTH_IS_ROUND_NUMBER: f64 = 5.0;
/// The starting cost of any other formula.
const COUNTED_LENGTH: f64 = 2.5;
/// The number of test cases also sizes a list within a test case.
const CASE_COUNT_USED_WITHIN_CASE: f64 = 8.0;
/// The scale of the amount that decides between two equal numbers. It is small beside all other
/// costs.
const TIE_BREAK: f64 = 0.01;

// What the form of the formula adds. A bare `n` adds nothing.

/// `n - 1`, where `n` is the first word of its line, as it nearly always is in such formats.
const ONE_LESS_THAN_FIRST_WORD: f64 = 3.0;
/// `n - 1`, where `n` is a later word of its line.
const ONE_LESS_THAN_LATER_WORD: f64 = 12.0;
/// `n - i` or the like, where `i` is the number of the list's own row.
const DEPENDS_ON_ROUND: f64 = 4.0;
/// Any other formula, for a list on one line.
const ODD_LIST_LENGTH: f64 = 11.0;
/// Any other formula, for rows. It costs more because what fits `n + 1` rows is more often `n` rows
/// and one more line.
const ODD_ROW_COUNT: f64 = 17.0;

// The credits, which are subtracted from the cost.

/// The list is so short that some number matches its length by chance.
const CHANCE_MATCH: f64 = -2.0;
/// The count sizes nothing earlier, so this list explains why it is there.
const EXPLAINS_A_NUMBER: f64 = 10.0;
/// The same for rows of which there are always two.
const EXPLAINS_TWO_ROWS: f64 = 6.0;
/// The same for a line that always has two words.
const EXPLAINS_TWO_WORDS: f64 = 0.8;
/// The list always has two or three elements and recurs, so it is more likely a record.
const LIKELY_RECORD: f64 = -1.0;
/// Rows of up to three numbers have zeros on the diagonal, so they are a matrix and not records.
const ZERO_DIAGONAL: f64 = 2.0;
/// Rows within rows have the same count, which is seldom so.
const SAME_COUNT_AS_OUTER_ROWS: f64 = -12.0;

/// A record, such as an edge with its weight, has at most this many numbers.
const WIDEST_RECORD: i128 = 3;
/// Rows of three numbers are taken for records, and not for a grid that is 3 wide, if on average
/// more than this many rows follow each occurrence of the count.
const MOST_ROWS_OF_A_NARROW_GRID: usize = 6;
/// A line such as `3 7 8 9` that always has the same width is more likely a tuple than a count with
/// its list, if the list would have at most this many words.
const LONGEST_LIST_LIKE_A_TUPLE: i128 = 5;

/// Scores the lengths of a structure's lists, which it must be given in the order of the input.
pub(super) struct LengthCosts<'a> {
    fields: &'a Fields,
    /// The fields that have served as a count so far.
    used_counts: HashSet<FieldId>,
}

impl<'a> LengthCosts<'a> {
    pub(super) fn new(fields: &'a Fields) -> Self {
        Self { fields, used_counts: HashSet::new() }
    }

    /// The cost of the formula for a list's length, whose fields count as used from here on.
    /// Returns `None` if the length is a constant, or has no formula.
    pub(super) fn charge(&mut self, list: FieldId) -> Option<f64> {
        let formula = self.fields[list].facts.exact.as_ref()?;
        if formula.is_constant() {
            return None;
        }
        let counts = formula.fields();
        let Some(&count) = counts.first() else { return Some(LENGTH_IS_ROUND_NUMBER) };
        let is_first_use = counts.iter().any(|count| !self.used_counts.contains(count));
        self.used_counts.extend(counts);

        let lengths = self.fields[list].seen_range().unwrap_or(SeenRange { least: 0, most: 0 });
        let claim =
            LengthClaim { fields: self.fields, list, formula, count, lengths, is_first_use };
        Some(claim.cost())
    }
}

/// The claim that `formula` gives the length of `list`.
struct LengthClaim<'a> {
    fields: &'a Fields,
    list: FieldId,
    formula: &'a Formula,
    /// The first field in the formula.
    count: FieldId,
    /// The shortest and the longest that the list was seen to be.
    lengths: SeenRange,
    /// Whether some field in the formula sizes no earlier list.
    is_first_use: bool,
}

impl LengthClaim<'_> {
    fn cost(&self) -> f64 {
        let cost = COUNTED_LENGTH + self.form_cost() - self.credit() + self.tie_break();
        let uses_case_count_within_case = self.fields.counts_cases(self.count)
            && self.fields.scope(self.count) != self.fields.scope(self.list);
        if uses_case_count_within_case { cost + CASE_COUNT_USED_WITHIN_CASE } else { cost }
    }

    /// How unusual the form of the formula is.
    fn form_cost(&self) -> f64 {
        if self.is_bare_count() {
            return 0.0;
        }
        if *self.formula == Formula::Field(self.count).plus(-1) {
            let line = self.fields.parent_of(self.count);
            let is_first_word = line.kind != FieldKind::Tuple || line.children[0] == self.count;
            return if is_first_word { ONE_LESS_THAN_FIRST_WORD } else { ONE_LESS_THAN_LATER_WORD };
        }
        let own_round = Formula::Index(self.fields.list_of(self.list).unwrap_or(ROOT));
        if self.formula.leaves().contains(&&own_round) {
            DEPENDS_ON_ROUND
        } else if self.is_on_one_line() {
            ODD_LIST_LENGTH
        } else {
            ODD_ROW_COUNT
        }
    }

    /// How much the match speaks for the claim. It is negative if it speaks against it.
    fn credit(&self) -> f64 {
        if self.may_match_by_chance() {
            CHANCE_MATCH
        } else if self.is_first_use {
            self.credit_for_first_use()
        } else {
            self.credit_for_reuse()
        }
    }

    fn may_match_by_chance(&self) -> bool {
        let longest = self.lengths.most;
        if longest <= 1 {
            return true;
        }
        let looks_like_tuple = self.lengths.is_single()
            && longest <= LONGEST_LIST_LIKE_A_TUPLE
            && self.shares_line_with_count();
        let is_record_with_odd_formula = self.has_form_of_record() && !self.is_bare_count();
        looks_like_tuple || is_record_with_odd_formula
    }

    fn credit_for_first_use(&self) -> f64 {
        let is_always_two = self.lengths.is_single() && self.lengths.most == 2;
        let rows = self.fields[self.list].numbers.len();
        let has_many_rows =
            rows > MOST_ROWS_OF_A_NARROW_GRID * self.fields[self.count].numbers.len();
        // Pairs, and many rows of three numbers, are records whatever number equals their width.
        if self.has_form_of_record() && (is_always_two || has_many_rows) {
            LIKELY_RECORD
        } else if !is_always_two {
            EXPLAINS_A_NUMBER
        } else if self.is_on_one_line() {
            EXPLAINS_TWO_WORDS
        } else {
            EXPLAINS_TWO_ROWS
        }
    }

    /// The credit when the count already sizes an earlier list, and so needs no explaining.
    fn credit_for_reuse(&self) -> f64 {
        if self.lengths.most == WIDEST_RECORD && self.has_zero_diagonal() {
            ZERO_DIAGONAL
        } else if !self.is_on_one_line() && self.has_same_count_as_outer_list() {
            SAME_COUNT_AS_OUTER_ROWS
        } else if self.is_always_as_short_as_record() && self.fields.depth(self.list) > 0 {
            LIKELY_RECORD
        } else {
            0.0
        }
    }

    /// A small amount that decides between two equal numbers, as in `3 3`. The later one is
    /// preferred for rows of tuples, like the `m` edges of a graph. The earlier one is preferred
    /// for any other list, like the `n` rows of a grid. The earlier the list, the more its
    /// preference weighs.
    fn tie_break(&self) -> f64 {
        let element = self.fields.element(self.list);
        let has_tuples =
            element.is_some_and(|element| self.fields[element].kind == FieldKind::Tuple);
        let amount = TIE_BREAK * self.count as f64 / self.list as f64;
        if has_tuples { -amount } else { amount }
    }

    /// Whether the formula is just `n`.
    fn is_bare_count(&self) -> bool {
        self.formula.field().is_some()
    }

    fn is_on_one_line(&self) -> bool {
        self.fields[self.list].kind == FieldKind::List(Spread::Inline)
    }

    fn shares_line_with_count(&self) -> bool {
        let line = self.fields[self.count].parent;
        self.is_on_one_line()
            && self.fields[self.list].parent == line
            && self.fields[line].kind == FieldKind::Tuple
    }

    fn is_always_as_short_as_record(&self) -> bool {
        self.lengths.is_single() && self.lengths.most <= WIDEST_RECORD
    }

    /// Whether the list is a short line of one width, which recurs for each value of the count.
    fn has_form_of_record(&self) -> bool {
        self.is_on_one_line()
            && self.is_always_as_short_as_record()
            && self.fields.depth(self.list) > self.fields.depth(self.count)
    }

    fn has_same_count_as_outer_list(&self) -> bool {
        let Some(outer) = self.fields.list_of(self.list) else { return false };
        self.fields[outer].facts.exact.as_ref() == Some(self.formula)
    }

    /// Whether the list is the row of grids that all have zeros on their diagonal.
    fn has_zero_diagonal(&self) -> bool {
        let cell = self.fields.list_element(self.list);
        let rows = self.fields.number_runs(cell);
        let grids = self.fields.runs(self.list, &rows);
        let is_zero_on_diagonal =
            |grid: &&[&[i128]]| grid.iter().enumerate().all(|(y, row)| row.get(y) == Some(&0));
        !grids.is_empty() && grids.iter().all(is_zero_on_diagonal)
    }
}
