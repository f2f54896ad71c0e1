//! Reads the inputs by a shape, and sorts what it read into fields.

use std::collections::BTreeMap;

use super::shape::{LineReader, RowCount, ShapePart, TextLine, Trace, WIDEST_TUPLE};
use crate::infer::fields::{FieldKind, Fields, ROOT, Spread, integer};
use crate::infer::formula::{FieldId, Formula};

const MOST_TAGS: usize = 8;

/// Returns `None` if some input does not fit the shape.
pub fn fields<'t>(shape: &[ShapePart], inputs: &'t [Vec<TextLine<'t>>]) -> Option<Fields> {
    let mut traces = Trace::of(shape);
    for lines in inputs {
        let mut reader = LineReader::new(lines);
        shape
            .iter()
            .zip(&mut traces)
            .try_for_each(|(part, trace)| reader.read(part, Some(trace)))?;
        reader.rest.is_empty().then_some(())?;
    }
    let last_line = inputs.first().and_then(|lines| lines.last()).map(|line| line.words.join(" "));
    let mut collector =
        FieldCollector { fields: Fields::new(inputs.len(), false), values: Vec::new(), last_line };
    shape.iter().zip(&traces).for_each(|(part, trace)| collector.part(ROOT, part, trace));
    Some(collector.fields)
}

struct FieldCollector {
    fields: Fields,
    /// What stands at each position of a reader's values.
    values: Vec<Formula>,
    last_line: Option<String>,
}

impl FieldCollector {
    fn with_fields(&self, formula: &Formula) -> Formula {
        match formula {
            Formula::Field(position) | Formula::Index(position) => self.values[*position].clone(),
            Formula::Apply(operator, operands) => Formula::Apply(
                operator,
                operands.iter().map(|each| self.with_fields(each)).collect(),
            ),
            number => number.clone(),
        }
    }

    fn part(&mut self, parent: FieldId, part: &ShapePart, trace: &Trace<'_>) {
        match (part, trace) {
            (ShapePart::Rows(count, parts), Trace::Rows { counts, body }) => {
                let (spread, length) = match count {
                    RowCount::Counted(count) => (Spread::Lines, Some(self.with_fields(count))),
                    RowCount::UntilSentinel => (Spread::Until(self.last_line.clone()), None),
                    RowCount::UntilEnd => (Spread::Until(None), None),
                };
                let (list, outer) = (
                    self.fields.add(parent, FieldKind::List(spread), counts.iter().copied()),
                    self.values.len(),
                );
                self.fields[list].facts.equals = length;
                self.values.push(Formula::Index(list));
                let rounds = std::iter::repeat_n(0, counts.iter().sum::<i128>() as usize);
                let block = if parts.len() > 1 {
                    self.fields.add(list, FieldKind::Block, rounds)
                } else {
                    list
                };
                parts.iter().zip(body).for_each(|(part, trace)| self.part(block, part, trace));
                self.values.truncate(outer);
            }
            (_, Trace::Lines(lines)) => {
                let id = self.fields.ids().end;
                self.line(parent, part, lines);
                let mut blanks = lines.iter().filter_map(|line| line.follows_blank).peekable();
                self.fields[id].follows_blank =
                    blanks.peek().is_some() && blanks.all(|follows_blank| follows_blank);
            }
            _ => {}
        }
    }

    fn line(&mut self, parent: FieldId, part: &ShapePart, lines: &[&TextLine<'_>]) {
        let rows: Vec<&[&str]> = lines.iter().map(|line| &line.words[..]).collect();
        match part {
            ShapePart::Line(_, None) | ShapePart::Free
                if let Some(tags) = self.tags(parent, &rows) =>
            {
                self.tagged(parent, &rows, tags)
            }
            ShapePart::Line(fixed, None)
                if *fixed > WIDEST_TUPLE
                    || (*fixed > 3
                        && self.fields[parent].facts.equals
                            == Some(Formula::Number(*fixed as i128))) =>
            {
                self.list(parent, &rows, Some(Formula::Number(*fixed as i128)))
            }
            ShapePart::Line(fixed, length) => self.tuple(parent, &rows, *fixed, length.as_ref()),
            _ if rows.iter().copied().flatten().all(|word| integer(word).is_some()) => {
                self.free_list(parent, &rows)
            }
            _ => {
                _ = self
                    .fields
                    .add_text(parent, &Vec::from_iter(lines.iter().map(|line| line.text)))
            }
        }
    }

    fn tuple(&mut self, parent: FieldId, rows: &[&[&str]], fixed: usize, length: Option<&Formula>) {
        let is_alone = fixed + usize::from(length.is_some()) == 1;
        let tuple = if is_alone {
            parent
        } else {
            self.fields.add(parent, FieldKind::Tuple, rows.iter().map(|_| 0))
        };
        for column in 0..fixed {
            let id =
                self.words(tuple, &Vec::from_iter(rows.iter().map(|row| row[column])), is_alone);
            self.values.push(Formula::Field(id));
        }
        if let Some(length) = length {
            self.list(
                tuple,
                &Vec::from_iter(rows.iter().map(|row| &row[fixed..])),
                Some(self.with_fields(length)),
            );
        }
    }

    /// A number that is alone on its line is taken for a string of digits if a count gives its
    /// length, or if it is one of several equally long rows of zeros and ones.
    fn words(&mut self, parent: FieldId, words: &[&str], is_alone: bool) -> FieldId {
        let id = self.fields.add_words(parent, words);
        let lengths: Vec<i128> = words.iter().map(|word| word.len() as i128).collect();
        if is_alone && self.fields[id].is_integer() && lengths.iter().any(|&length| length >= 3) {
            let is_counted =
                |count| self.fields.column(&Formula::Field(count), id).as_ref() == Some(&lengths);
            let is_binary = words
                .iter()
                .all(|word| word.len() >= 5 && word.bytes().all(|byte| b"01".contains(&byte)));
            let counts = self
                .fields
                .visible(id)
                .into_iter()
                .filter(|&count| !self.fields.counts_cases(count));
            if (is_binary && words.iter().any(|word| word.trim_end_matches('0') != "1"))
                || counts.into_iter().any(is_counted)
            {
                let field = &mut self.fields[id];
                (field.kind, field.numbers) = (FieldKind::Text, lengths.into());
                field.words = words.iter().map(|&word| word.to_owned()).collect();
            }
        }
        id
    }

    fn list(&mut self, parent: FieldId, rows: &[&[&str]], length: Option<Formula>) {
        let list = self.fields.add(
            parent,
            FieldKind::List(Spread::Inline),
            rows.iter().map(|row| row.len() as i128),
        );
        self.fields[list].facts.equals = length;
        self.fields.add_words(list, &rows.concat());
    }

    /// A list that no count sizes may end with a mark of its own.
    fn free_list(&mut self, parent: FieldId, rows: &[&[&str]]) {
        let ends_all =
            |mark: &&str| rows.len() > 1 && rows.iter().all(|row| row.last() == Some(mark));
        let Some(mark) = ["0", "-1"].into_iter().find(ends_all) else {
            return self.list(parent, rows, None);
        };
        let tuple = self.fields.add(parent, FieldKind::Tuple, rows.iter().map(|_| 0));
        self.list(tuple, &Vec::from_iter(rows.iter().map(|row| &row[..row.len() - 1])), None);
        let end = self.fields.add_words(tuple, &vec![mark; rows.len()]);
        self.fields[end].facts.options = vec![mark.to_owned()];
    }

    /// The rows that begin with each tag, if the rows of a list look like queries of a few kinds.
    fn tags<'w>(
        &self,
        parent: FieldId,
        rows: &[&[&'w str]],
    ) -> Option<BTreeMap<&'w str, Vec<usize>>> {
        let mut tags: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, row) in rows.iter().enumerate().filter(|_| self.fields[parent].is_list()) {
            tags.entry(row.first()?).or_default().push(index);
            (tags.len() <= MOST_TAGS).then_some(())?;
        }
        let is_regular = |indices: &Vec<usize>| {
            indices.iter().all(|&index| {
                rows[index].len() == rows[indices[0]].len() && rows[index].len() <= WIDEST_TUPLE
            })
        };
        let has_widths = rows.iter().any(|row| row.len() != rows[0].len());
        let are_digits = tags.keys().all(|tag| {
            integer(tag).is_some_and(|tag| (0..=if has_widths { 9 } else { 2 }).contains(&tag))
        });
        // Rows of one width that begin with small numbers are more often edges, unless they follow data.
        let follows_a_list = (0..parent)
            .any(|id| self.fields[id].is_list() && !self.fields.subtree(id).contains(&parent));
        let is_likely = match are_digits {
            true => has_widths || (follows_a_list && rows[0].len() >= 3 && tags.len() < rows.len()),
            false => {
                tags.keys().all(|tag| integer(tag).is_none())
                    && tags.len() < rows.len()
                    && (has_widths || (rows[0].len() > 1 && 2 * tags.len() <= rows.len()))
            }
        };
        (tags.len() > 1 && is_likely && tags.values().all(is_regular)).then_some(tags)
    }

    fn tagged(&mut self, parent: FieldId, rows: &[&[&str]], tags: BTreeMap<&str, Vec<usize>>) {
        let tagged = self.fields.add(parent, FieldKind::Tagged, rows.iter().map(|_| 0));
        for (tag, indices) in tags {
            let (own, branch): (Vec<&[&str]>, _) =
                (indices.iter().map(|&index| rows[index]).collect(), self.fields.ids().end);
            self.tuple(tagged, &own, own[0].len(), None);
            self.fields[branch].owners = Some(indices.into());
            let first = self.fields[branch].children.first().copied().unwrap_or(branch);
            self.fields[first].facts.options = vec![tag.to_owned()];
        }
    }
}
