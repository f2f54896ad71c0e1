//! Turns a format, and what it read of the samples, into fields. The samples' line breaks decide
//! which parts share a line.

use super::samples::Trace;
use super::{Extent, NamedFields, Part, Repeat, Value};
use crate::infer::fields::{FieldKind, Fields, Guess, ROOT, Spread};
use crate::infer::formula::FieldId;
use crate::infer::lines::add_line_of_unknown_form;
use crate::infer::names::NameTable;

/// A part, and what it read.
type TracedPart<'a> = (&'a Part, &'a Trace<'a>);

/// Returns `None` if the fields cannot have this structure, as with rows in the middle of a line.
pub(super) fn fields(parts: &[Part], traces: &[Trace<'_>], inputs: usize) -> Option<NamedFields> {
    let is_json = false;
    let fields = Fields::new(inputs, is_json);
    let mut named = NamedFields { fields, names: NameTable::default(), introduced: Vec::new() };
    for line in lines_of(parts, traces) {
        named.add_line(ROOT, &line, inputs)?;
    }
    Some(named)
}

/// Groups parts by the line that they share. A part that takes several lines is a group alone.
fn lines_of<'a>(parts: &'a [Part], traces: &'a [Trace<'a>]) -> Vec<Vec<TracedPart<'a>>> {
    let mut lines: Vec<Vec<TracedPart<'a>>> = Vec::new();
    for (part, trace) in parts.iter().zip(traces) {
        // A list that was empty in all samples is taken to have a line of its own.
        let starts_line = trace.starts_line.unwrap_or(matches!(part, Part::Repeat(_)));
        match lines.last_mut() {
            Some(line) if !starts_line => line.push((part, trace)),
            _ => lines.push(vec![(part, trace)]),
        }
    }
    lines
}

/// Whether the rounds of a repeat stand on one line.
fn is_inline(repeat: &Repeat, trace: &Trace<'_>) -> bool {
    let is_vertical = trace.is_vertical.unwrap_or(repeat.is_vertical);
    repeat.only_value().is_some() && !is_vertical
}

impl NamedFields {
    /// Adds a line's parts, with a tuple around them if there are several.
    fn add_line(
        &mut self,
        parent: FieldId,
        line: &[TracedPart<'_>],
        occurrences: usize,
    ) -> Option<()> {
        let id = self.fields.next_id();
        match line {
            [(part, trace)] => self.add_part(parent, part, trace)?,
            _ => self.add_tuple(parent, line, occurrences)?,
        }
        // A blank line before each round of a repeat belongs to its body.
        let (_, trace) = line[0];
        let first_of_body = trace.inner.iter().flatten().next();
        let is_in_body = first_of_body.is_some_and(|inner| !inner.has_lacked_blank);
        let follows_blank = trace.starts_line.is_some() && !trace.has_lacked_blank;
        self.fields[id].follows_blank = follows_blank && !is_in_body;
        Some(())
    }

    fn add_tuple(
        &mut self,
        parent: FieldId,
        line: &[TracedPart<'_>],
        occurrences: usize,
    ) -> Option<()> {
        let tuple = self.fields.add_group(parent, FieldKind::Tuple, occurrences);
        for (part, trace) in line {
            let is_item = match part {
                Part::Value(value) => value.extent != Extent::UnknownLine,
                Part::Literal(_) => true,
                Part::Repeat(repeat) => is_inline(repeat, trace),
                Part::OneOf(_) => false,
            };
            if !is_item {
                return None;
            }
            self.add_part(tuple, part, trace)?;
        }
        Some(())
    }

    fn add_part(&mut self, parent: FieldId, part: &Part, trace: &Trace<'_>) -> Option<()> {
        match part {
            Part::Value(value) => self.add_value(parent, value, &trace.texts),
            Part::Literal(literal) => {
                let id = self.fields.add_text(parent, &trace.texts);
                self.fields[id].facts.choices = vec![literal.clone()];
                Some(())
            }
            Part::Repeat(repeat) => self.add_repeat(parent, repeat, trace),
            Part::OneOf(forms) => self.add_forms(parent, forms, trace),
        }
    }

    fn add_value(&mut self, parent: FieldId, value: &Value, texts: &[&str]) -> Option<()> {
        let id = self.fields.next_id();
        match &value.extent {
            Extent::Word => _ = self.fields.add_words(parent, texts),
            Extent::Text => _ = self.fields.add_text(parent, texts),
            Extent::Characters(count) => {
                self.fields.add_text(parent, texts);
                self.fields[id].facts.exact = Some(self.names.latest_formula(count)?);
            }
            Extent::UnknownLine => {
                add_line_of_unknown_form(&mut self.fields, parent, texts);
                if !self.fields[id].children.is_empty() {
                    self.fields[id].guesses.push(Guess::Form("the form of the line"));
                }
            }
        }
        if let Some(name) = &value.name {
            self.names.add_value(name, id);
            self.fields[id].name = Some(name.spelling());
        }
        if let Some(sentence) = value.sentence {
            self.introduced.extend(self.fields.leaves(id).into_iter().map(|leaf| (sentence, leaf)));
        }
        Some(())
    }

    fn add_repeat(&mut self, parent: FieldId, repeat: &Repeat, trace: &Trace<'_>) -> Option<()> {
        let spread = if is_inline(repeat, trace) { Spread::Inline } else { Spread::Lines };
        let lengths = trace.numbers.iter().map(|&rounds| rounds as i128);
        let list = self.fields.add(parent, FieldKind::List(spread), lengths);
        if let Some(count) = &repeat.count {
            self.fields[list].facts.exact = Some(self.names.latest_formula(count)?);
        }
        self.names.set_first_index(list, repeat.first_index);

        let rounds = trace.numbers.iter().sum();
        let lines = lines_of(&repeat.body, &trace.inner[0]);
        let holder = if lines.len() > 1 {
            self.fields.add_group(list, FieldKind::Block, rounds)
        } else {
            list
        };
        for line in lines {
            self.add_line(holder, &line, rounds)?;
        }
        Some(())
    }

    /// Adds a tagged line, with a branch for each form.
    fn add_forms(&mut self, parent: FieldId, forms: &[Vec<Part>], trace: &Trace<'_>) -> Option<()> {
        let tagged = self.fields.add_group(parent, FieldKind::Tagged, trace.numbers.len());
        for (index, (form, traces)) in forms.iter().zip(&trace.inner).enumerate() {
            let owners: Vec<usize> =
                (0..trace.numbers.len()).filter(|&row| trace.numbers[row] == index).collect();
            let line: Vec<TracedPart<'_>> = form.iter().zip(traces).collect();
            let branch = self.fields.next_id();
            self.add_line(tagged, &line, owners.len())?;
            self.fields[branch].owners = Some(owners.into());
        }
        Some(())
    }
}
