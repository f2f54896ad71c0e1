//! Scores how implausible a structure is, so that the cheapest of those that fit can be chosen.
//!
//! Every line and every word costs something. A list whose length an earlier number gives is far
//! cheaper than one whose length nothing gives, because it explains a number that would otherwise
//! be a coincidence. The costs have no unit, and only their sizes relative to each other matter.
//! They are rules of thumb.

use super::length_cost::LengthCosts;
use super::sentinel::is_sentinel;
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread};
use crate::infer::formula::FieldId;
use crate::infer::numerals::{is_all_digits, is_integer};

// The costs of lines, and of rows of lines.

/// Each line of the format, besides its items.
const LINE: f64 = 10.0;
/// Each list of rows, besides its body and the way in which its end is known.
const ROWS: f64 = 6.0;
/// The rows end with a sentinel.
const ENDED_BY_SENTINEL: f64 = 12.0;
/// The rows have a constant number, which the input does not give.
const CONSTANT_ROW_COUNT: f64 = 26.0;
/// The rows go on to the end of the input. Almost any input can be read so.
const ENDED_BY_END_OF_INPUT: f64 = 30.0;
/// A line of several kinds, each with its tag. This stands in place of the cost of its items.
const TAGGED: f64 = 3.0;
/// Each of those kinds, if they differ in width.
const KIND_OF_UNEVEN_TAGGED_LINE: f64 = 2.0;
/// The last line looks like a sentinel, but the structure reads it as data.
const SENTINEL_READ_AS_DATA: f64 = 10.0;

// The costs of the items on a line.

/// A number, or a string with nothing remarkable about it.
const WORD: f64 = 1.0;
/// Each item of a tuple beyond the first `USUAL_TUPLE_WIDTH`, besides the item's own cost.
const EXTRA_TUPLE_ITEM: f64 = 1.0;
const USUAL_TUPLE_WIDTH: usize = 3;
/// A list on one line has a constant length, which the input does not give.
const CONSTANT_LIST_LENGTH: f64 = 9.0;
/// Taken off for a list on one line whose length is known.
const KNOWN_LENGTH_DISCOUNT: f64 = 1.0;
/// A list or a sentence whose number of words nothing gives.
const UNCOUNTED_WORDS: f64 = 12.0;
/// Each line that is such a list of numbers with no mark at its end, which problems seldom have. At
/// most `MOST_CHARGED_LINES` lines are charged.
const UNCOUNTED_LINE_OF_NUMBERS: f64 = 4.0;
const MOST_CHARGED_LINES: usize = 12;
/// A column has both numbers and words.
const NUMBERS_AMONG_WORDS: f64 = 9.0;
/// Some of the lines that are read as sentences have only numbers.
const NUMBERS_AMONG_SENTENCES: f64 = 4.0 * NUMBERS_AMONG_WORDS;
/// An earlier number gives the length of a string. That speaks for the structure, provided that
/// some string is longer than `LONGEST_CHANCE_LENGTH`.
const COUNTED_STRING: f64 = -5.0;
const LONGEST_CHANCE_LENGTH: i128 = 2;

/// The cost of a structure. The lower it is, the likelier the structure.
pub(super) fn of(fields: &Fields) -> f64 {
    let mut counter = CostCounter { fields, lengths: LengthCosts::new(fields) };
    let cost = counter.lines_cost(ROOT);
    if reads_sentinel_as_data(fields) { cost + SENTINEL_READ_AS_DATA } else { cost }
}

/// Whether the structure ends with a line of single words that looks like a sentinel in all inputs.
fn reads_sentinel_as_data(fields: &Fields) -> bool {
    let [_, .., last] = fields[ROOT].children[..] else { return false };
    let last_line = fields.subtree(last);
    if last_line.iter().any(|&id| fields[id].is_list()) {
        return false;
    }
    let inputs = fields[ROOT].numbers.len();
    is_sentinel((0..inputs).map(|input| line_text(fields, &last_line, input)))
}

/// The integers and strings among these fields, as they stand in one input.
fn line_text(fields: &Fields, line: &[FieldId], input: usize) -> String {
    let word_of = |&id: &FieldId| match fields[id].kind {
        FieldKind::Integer => fields[id].numbers.get(input).map(i128::to_string),
        _ => fields[id].words.get(input).cloned(),
    };
    let words: Vec<String> = line.iter().filter_map(word_of).collect();
    words.join(" ")
}

/// Adds up costs in the order of the input. The order matters, because a number that has already
/// served as a count explains less the next time.
struct CostCounter<'a> {
    fields: &'a Fields,
    lengths: LengthCosts<'a>,
}

impl CostCounter<'_> {
    /// The cost of a field that takes up whole lines, with all that it holds.
    fn lines_cost(&mut self, id: FieldId) -> f64 {
        let field = &self.fields[id];
        let own_cost = match &field.kind {
            FieldKind::Block => 0.0,
            FieldKind::List(Spread::Until(Some(_))) => ROWS + ENDED_BY_SENTINEL,
            FieldKind::List(Spread::Until(None)) => ROWS + ENDED_BY_END_OF_INPUT,
            FieldKind::List(Spread::Lines) => {
                ROWS + self.lengths.charge(id).unwrap_or(CONSTANT_ROW_COUNT)
            }
            FieldKind::Tagged => return self.tagged_line_cost(id),
            _ => return LINE + self.item_cost(id),
        };
        let mut children_cost = 0.0;
        for &child in &field.children {
            children_cost += self.lines_cost(child);
        }
        own_cost + children_cost
    }

    fn tagged_line_cost(&self, id: FieldId) -> f64 {
        let kinds = &self.fields[id].children;
        let width = |kind: FieldId| self.fields[kind].children.len();
        if kinds.iter().all(|&kind| width(kind) == width(kinds[0])) {
            LINE + TAGGED
        } else {
            LINE + TAGGED + KIND_OF_UNEVEN_TAGGED_LINE * kinds.len() as f64
        }
    }

    /// The cost of a field within one line, with all that it holds.
    fn item_cost(&mut self, id: FieldId) -> f64 {
        let field = &self.fields[id];
        let own_cost = match field.kind {
            FieldKind::Tuple => {
                EXTRA_TUPLE_ITEM * field.children.len().saturating_sub(USUAL_TUPLE_WIDTH) as f64
            }
            FieldKind::List(_) if field.facts.exact.is_none() => self.uncounted_list_cost(id),
            FieldKind::List(_) => {
                self.lengths.charge(id).unwrap_or(CONSTANT_LIST_LENGTH) - KNOWN_LENGTH_DISCOUNT
            }
            FieldKind::Text if field.words.iter().any(|text| text.contains(' ')) => {
                sentences_cost(&field.words)
            }
            FieldKind::Text => self.string_cost(id),
            _ => WORD,
        };
        let mut children_cost = 0.0;
        for &child in &field.children {
            children_cost += self.item_cost(child);
        }
        own_cost + children_cost
    }

    fn uncounted_list_cost(&self, list: FieldId) -> f64 {
        // A list with no count is put in a tuple only when a mark ends it, as in `14 2 -1`.
        let has_end_mark = self.fields.parent_of(list).kind == FieldKind::Tuple;
        if has_end_mark {
            return UNCOUNTED_WORDS;
        }
        let lines = self.fields[list].numbers.len().min(MOST_CHARGED_LINES);
        UNCOUNTED_WORDS + UNCOUNTED_LINE_OF_NUMBERS * lines as f64
    }

    /// The cost of a string with no spaces in it.
    fn string_cost(&self, id: FieldId) -> f64 {
        let field = &self.fields[id];
        let is_long = field.numbers.iter().any(|&length| length > LONGEST_CHANCE_LENGTH);
        let gives_length = |count| self.fields.has_values_at(count, id, &field.numbers);
        if is_long && self.fields.earlier_integers_in_scope(id).into_iter().any(gives_length) {
            return COUNTED_STRING;
        }
        let has_numbers = field.words.iter().any(|word| is_all_digits(word));
        let has_words = field.words.iter().any(|word| !is_all_digits(word));
        if has_numbers && has_words { NUMBERS_AMONG_WORDS } else { WORD }
    }
}

/// The cost of a string that is a whole line, with spaces in it.
fn sentences_cost(lines: &[String]) -> f64 {
    let has_line_of_numbers = lines.iter().any(|line| line.split(' ').all(is_integer));
    if has_line_of_numbers { UNCOUNTED_WORDS + NUMBERS_AMONG_SENTENCES } else { UNCOUNTED_WORDS }
}
