//! Reads the inputs by a shape, and sorts what it read into fields.
//!
//! A `Rows` is a part of a shape that repeats a body of lines, and a *round* is one pass through
//! that body.

use std::mem;

use super::shape::{LineReader, RowCount, ShapePart, TextLine, Trace, WIDEST_TUPLE, lines_of};
use super::tags::{RowsByTag, group_by_tag};
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread};
use crate::infer::formula::{FieldId, Formula};
use crate::infer::numerals::{integer, is_integer};

/// A constant number of rows that each have that many words, such as 5 rows of 5, is taken for a
/// grid if the number is at least this. Fewer are taken for tuples.
const SMALLEST_CONSTANT_GRID: usize = 4;
/// A number may be a string of digits only if it has this many digits somewhere.
const SHORTEST_DIGIT_STRING: usize = 3;
/// Numbers made of zeros and ones are binary strings only if all have this many digits.
const SHORTEST_BINARY_STRING: usize = 5;
/// The words that may end a list on one line, as in `14 2 -1`.
const END_MARKS: [&str; 2] = ["0", "-1"];

/// The fields of the inputs as a shape reads them. Returns `None` if some input does not fit it.
pub(super) fn fields<'t>(shape: &[ShapePart], inputs: &'t [Vec<TextLine<'t>>]) -> Option<Fields> {
    let traces = trace_inputs(shape, inputs)?;
    let last_line = inputs.first().and_then(|lines| lines.last());
    let is_json = false;
    let mut builder = FieldBuilder {
        fields: Fields::new(inputs.len(), is_json),
        values: Vec::new(),
        last_line: last_line.map(|line| line.words.join(" ")),
    };
    builder.add_parts(ROOT, shape, &traces);
    Some(builder.fields)
}

/// Adds the fields for a line of which a statement says nothing. `texts` has each time it was read.
pub(crate) fn add_line_of_unknown_form(fields: &mut Fields, parent: FieldId, texts: &[&str]) {
    let lines: Vec<TextLine<'_>> = texts.iter().flat_map(|text| lines_of(text)).collect();
    let lines: Vec<&TextLine<'_>> = lines.iter().collect();
    let rows: Vec<&[&str]> = lines.iter().map(|line| &line.words[..]).collect();
    let widest = rows.iter().map(|row| row.len()).max().unwrap_or(1);
    let mut builder = FieldBuilder { fields: fields.clone(), values: Vec::new(), last_line: None };

    let list = fields.next_id();
    builder.add_inline_list(parent, &rows, None);
    let is_its_length = |&count: &FieldId| builder.fields.always_holds(count, "==", list);
    let count = builder.fields.size_candidates(list).into_iter().rfind(is_its_length);
    if widest > 1
        && let Some(count) = count
    {
        builder.fields[list].facts.exact = Some(Formula::Field(count));
        *fields = builder.fields;
        return;
    }

    let begins_with_count = |row: &&[&str]| integer(row[0]) == Some(row.len() as i128 - 1);
    let part = if widest > 1 && rows.iter().all(begins_with_count) {
        ShapePart::Line { fixed: 1, list_length: Some(Formula::Field(0)) }
    } else if rows.iter().all(|row| row.len() == widest) {
        ShapePart::Line { fixed: widest, list_length: None }
    } else {
        ShapePart::FreeLine
    };
    builder.fields = mem::take(fields);
    builder.add_line(parent, &part, &lines);
    *fields = builder.fields;
}

/// What each part of the shape reads in all inputs, if the shape reads each of them to its end.
fn trace_inputs<'t>(
    shape: &[ShapePart],
    inputs: &'t [Vec<TextLine<'t>>],
) -> Option<Vec<Trace<'t>>> {
    let mut traces = Trace::for_parts(shape);
    for lines in inputs {
        let mut reader = LineReader::new(lines);
        for (part, trace) in shape.iter().zip(&mut traces) {
            if !reader.read(part, Some(trace)) {
                return None;
            }
        }
        if !reader.rest.is_empty() {
            return None;
        }
    }
    Some(traces)
}

/// Adds the fields for the parts of a shape. Where a method takes `rows`, they are the words of all
/// the lines that one part has read.
struct FieldBuilder {
    fields: Fields,
    /// The field or index that stands at each position of a reader's values.
    values: Vec<Formula>,
    /// The last line of the first input, which is the sentinel if the shape has one.
    last_line: Option<String>,
}

impl FieldBuilder {
    /// Rewrites a shape's formula, which refers to positions among a reader's values, to refer to
    /// fields.
    fn in_terms_of_fields(&self, formula: &Formula) -> Formula {
        match formula {
            Formula::Number(_) | Formula::Summary(_) => formula.clone(),
            Formula::Field(position) | Formula::Index(position) => self.values[*position].clone(),
            Formula::Apply(operator, operands) => {
                let operands =
                    operands.iter().map(|operand| self.in_terms_of_fields(operand)).collect();
                Formula::Apply(operator, operands)
            }
        }
    }

    /// `traces` has what each of the parts has read.
    fn add_parts(&mut self, parent: FieldId, parts: &[ShapePart], traces: &[Trace<'_>]) {
        for (part, trace) in parts.iter().zip(traces) {
            match trace {
                Trace::Lines(lines) => {
                    let id = self.fields.next_id();
                    self.add_line(parent, part, lines);
                    self.fields[id].follows_blank = always_follow_blank(lines);
                }
                Trace::Rows { counts, body: body_traces } => {
                    if let ShapePart::Rows { count, body } = part {
                        let list = self.add_list_of_rounds(parent, count, counts);
                        self.add_body(list, body, body_traces);
                    }
                }
            }
        }
    }

    /// Adds the list for a `Rows`, as yet without its element.
    fn add_list_of_rounds(
        &mut self,
        parent: FieldId,
        count: &RowCount,
        lengths: &[i128],
    ) -> FieldId {
        let spread = match count {
            RowCount::Counted(_) => Spread::Lines,
            RowCount::UntilSentinel => Spread::Until(self.last_line.clone()),
            RowCount::UntilEnd => Spread::Until(None),
        };
        let list = self.fields.add(parent, FieldKind::List(spread), lengths.iter().copied());
        if let RowCount::Counted(count) = count {
            self.fields[list].facts.exact = Some(self.in_terms_of_fields(count));
        }
        list
    }

    /// Adds the element of a list of rounds. It is a block if the body has several parts.
    fn add_body(&mut self, list: FieldId, body: &[ShapePart], traces: &[Trace<'_>]) {
        let outer_values = self.values.len();
        self.values.push(Formula::Index(list));
        let parent = if body.len() > 1 {
            let rounds: i128 = self.fields[list].numbers.iter().sum();
            self.fields.add_group(list, FieldKind::Block, rounds as usize)
        } else {
            list
        };
        self.add_parts(parent, body, traces);
        self.values.truncate(outer_values);
    }

    /// Adds the fields for a part that is one line, from all the lines that it has read.
    fn add_line(&mut self, parent: FieldId, part: &ShapePart, lines: &[&TextLine<'_>]) {
        let rows: Vec<&[&str]> = lines.iter().map(|line| &line.words[..]).collect();
        if let ShapePart::Line { fixed, list_length: Some(length) } = part {
            self.add_tuple(parent, &rows, *fixed, Some(length));
        } else if let Some(groups) = group_by_tag(&self.fields, parent, &rows) {
            self.add_tagged(parent, &rows, groups);
        } else if let ShapePart::Line { fixed, .. } = part {
            self.add_line_of_fixed_width(parent, &rows, *fixed);
        } else if rows.iter().all(|row| row.iter().all(|word| is_integer(word))) {
            self.add_uncounted_list(parent, &rows);
        } else {
            let texts: Vec<&str> = lines.iter().map(|line| line.text).collect();
            self.fields.add_text(parent, &texts);
        }
    }

    /// Adds a list if the line is wide or is a row of a square grid, and else a tuple.
    fn add_line_of_fixed_width(&mut self, parent: FieldId, rows: &[&[&str]], width: usize) {
        let length = Formula::Number(width as i128);
        let is_row_of_square = width >= SMALLEST_CONSTANT_GRID
            && self.fields[parent].facts.exact.as_ref() == Some(&length);
        if width > WIDEST_TUPLE || is_row_of_square {
            self.add_inline_list(parent, rows, Some(length));
        } else {
            self.add_tuple(parent, rows, width, None);
        }
    }

    /// Adds a field for each of the first `fixed` words, and a list for the rest if there is a
    /// `list_length`. If that makes only one field, no tuple is put around it.
    fn add_tuple(
        &mut self,
        parent: FieldId,
        rows: &[&[&str]],
        fixed: usize,
        list_length: Option<&Formula>,
    ) {
        let items = if list_length.is_some() { fixed + 1 } else { fixed };
        let is_alone = items == 1;
        let holder = if is_alone {
            parent
        } else {
            self.fields.add_group(parent, FieldKind::Tuple, rows.len())
        };

        for column in 0..fixed {
            let words: Vec<&str> = rows.iter().map(|row| row[column]).collect();
            let id = self.fields.add_words(holder, &words);
            if is_alone && self.fields[id].is_integer() {
                self.make_text_if_digit_strings(id, &words);
            }
            self.values.push(Formula::Field(id));
        }
        if let Some(length) = list_length {
            let lists: Vec<&[&str]> = rows.iter().map(|row| &row[fixed..]).collect();
            self.add_inline_list(holder, &lists, Some(self.in_terms_of_fields(length)));
        }
    }

    /// Turns an integer that is alone on its line into a string of digits, if it is a long row of
    /// zeros and ones, or if an earlier number gives its length.
    fn make_text_if_digit_strings(&mut self, id: FieldId, words: &[&str]) {
        if words.iter().all(|word| word.len() < SHORTEST_DIGIT_STRING) {
            return;
        }
        let lengths: Vec<i128> = words.iter().map(|word| word.len() as i128).collect();
        let gives_length = |count| self.fields.has_values_at(count, id, &lengths);
        let are_strings = are_binary_strings(words)
            || self.fields.size_candidates(id).into_iter().any(gives_length);
        if are_strings {
            self.fields.make_text(id);
        }
    }

    /// Adds a list on one line, and its element. `length` refers to fields.
    fn add_inline_list(&mut self, parent: FieldId, rows: &[&[&str]], length: Option<Formula>) {
        let lengths = rows.iter().map(|row| row.len() as i128);
        let list = self.fields.add(parent, FieldKind::List(Spread::Inline), lengths);
        self.fields[list].facts.exact = length;
        self.fields.add_words(list, &rows.concat());
    }

    /// Adds a list of integers whose length nothing gives. If all rows end with the same mark, the
    /// mark becomes a field of its own after the list.
    fn add_uncounted_list(&mut self, parent: FieldId, rows: &[&[&str]]) {
        let Some(mark) = common_end_mark(rows) else {
            self.add_inline_list(parent, rows, None);
            return;
        };
        let tuple = self.fields.add_group(parent, FieldKind::Tuple, rows.len());
        let lists: Vec<&[&str]> = rows.iter().map(|row| &row[..row.len() - 1]).collect();
        self.add_inline_list(tuple, &lists, None);
        let end = self.fields.add_words(tuple, &vec![mark; rows.len()]);
        self.fields[end].facts.choices = vec![mark.to_owned()];
    }

    /// Adds a tagged line, with a branch for each tag.
    fn add_tagged(&mut self, parent: FieldId, rows: &[&[&str]], groups: RowsByTag<'_>) {
        let tagged = self.fields.add_group(parent, FieldKind::Tagged, rows.len());
        for (tag, indices) in groups {
            let own_rows: Vec<&[&str]> = indices.iter().map(|&index| rows[index]).collect();
            let branch = self.fields.next_id();
            self.add_tuple(tagged, &own_rows, own_rows[0].len(), None);
            self.fields[branch].owners = Some(indices.into());
            // A branch with nothing after its tag is no tuple, but the tag itself.
            let tag_field = self.fields[branch].children.first().copied().unwrap_or(branch);
            self.fields[tag_field].facts.choices = vec![tag.to_owned()];
        }
    }
}

/// Whether a blank line comes before each of the lines. The first line of an input does not count
/// either way.
fn always_follow_blank(lines: &[&TextLine<'_>]) -> bool {
    lines.iter().any(|line| line.follows_blank == Some(true))
        && lines.iter().all(|line| line.follows_blank != Some(false))
}

/// Whether the words are long rows of zeros and ones, and not merely powers of ten.
fn are_binary_strings(words: &[&str]) -> bool {
    let is_long_and_binary = |word: &&str| {
        word.len() >= SHORTEST_BINARY_STRING && word.bytes().all(|byte| b"01".contains(&byte))
    };
    let is_power_of_ten = |word: &&str| word.trim_end_matches('0') == "1";
    words.iter().all(is_long_and_binary) && !words.iter().all(is_power_of_ten)
}

/// The mark that every row ends with, if there are several rows.
fn common_end_mark(rows: &[&[&str]]) -> Option<&'static str> {
    if rows.len() < 2 {
        return None;
    }
    END_MARKS.into_iter().find(|mark| rows.iter().all(|row| row.last() == Some(mark)))
}
