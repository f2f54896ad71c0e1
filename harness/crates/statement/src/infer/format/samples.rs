//! Reads the samples by a format, word by word, and notes where their lines begin.

use std::collections::HashMap;

use super::{Extent, Part, Repeat, Value};
use crate::infer::formula::Formula;
use crate::infer::numerals::integer;
use crate::infer::wording::Term;

pub(super) struct Word<'t> {
    text: &'t str,
    /// The word and all that follows it on its line.
    rest_of_line: &'t str,
    starts_line: bool,
    follows_blank: bool,
}

/// What one part of a format has read, in all inputs.
#[derive(Default)]
pub(super) struct Trace<'t> {
    /// Whether the part begins a line. It is `None` if the part never had a word.
    pub(super) starts_line: Option<bool>,
    /// Whether the part ever began with no blank line before it.
    pub(super) has_lacked_blank: bool,
    /// For a value or a literal: each text that it had.
    pub(super) texts: Vec<&'t str>,
    /// For a repeat: the number of its rounds, each time. For a choice: the form, each time.
    pub(super) numbers: Vec<usize>,
    /// For a repeat: whether its second round begins a line, if it ever had one.
    pub(super) is_vertical: Option<bool>,
    /// The traces of the body of a repeat, or of each form of a choice.
    pub(super) inner: Vec<Vec<Trace<'t>>>,
}

pub(super) fn words_of(input: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut was_blank = false;
    for line in input.lines() {
        let mut rest_of_line = line.trim();
        for (index, text) in line.split_whitespace().enumerate() {
            let starts_line = index == 0;
            words.push(Word {
                text,
                rest_of_line,
                starts_line,
                follows_blank: starts_line && was_blank,
            });
            rest_of_line = rest_of_line[text.len()..].trim_start();
        }
        was_blank = line.trim().is_empty();
    }
    words
}

/// A trace for each part, if the parts read each input to its end.
pub(super) fn trace<'t>(parts: &[Part], inputs: &'t [Vec<Word<'t>>]) -> Option<Vec<Trace<'t>>> {
    let mut traces = empty_traces(parts);
    for words in inputs {
        let mut reader = WordReader { rest: words, values: HashMap::new() };
        reader.read_all(parts, &mut traces)?;
        if !reader.rest.is_empty() {
            return None;
        }
    }
    Some(traces)
}

fn empty_traces<'t>(parts: &[Part]) -> Vec<Trace<'t>> {
    let mut traces = Vec::new();
    for part in parts {
        let inner = match part {
            Part::Value(_) | Part::Literal(_) => Vec::new(),
            Part::Repeat(repeat) => vec![empty_traces(&repeat.body)],
            Part::OneOf(forms) => forms.iter().map(|form| empty_traces(form)).collect(),
        };
        traces.push(Trace { inner, ..Trace::default() });
    }
    traces
}

/// Its methods return `None` where the input does not fit the format.
struct WordReader<'t> {
    rest: &'t [Word<'t>],
    /// The latest value of each name, which counts refer to.
    values: HashMap<String, i128>,
}

impl<'t> WordReader<'t> {
    fn read_all(&mut self, parts: &[Part], traces: &mut [Trace<'t>]) -> Option<()> {
        for (part, trace) in parts.iter().zip(traces) {
            let start = self.rest;
            match part {
                Part::Value(value) => trace.texts.push(self.read_value(value)?),
                Part::Literal(literal) => {
                    let word = self.rest.split_off_first()?;
                    if word.text != literal {
                        return None;
                    }
                    trace.texts.push(word.text);
                }
                Part::Repeat(repeat) => self.read_repeat(repeat, trace)?,
                Part::OneOf(forms) => {
                    let tag = Part::Literal(self.rest.first()?.text.to_owned());
                    let form = forms.iter().position(|form| form[0] == tag)?;
                    trace.numbers.push(form);
                    self.read_all(&forms[form], &mut trace.inner[form])?;
                }
            }
            if self.rest.len() < start.len() {
                trace.starts_line = Some(start[0].starts_line);
                trace.has_lacked_blank |= !start[0].follows_blank;
            }
        }
        Some(())
    }

    fn read_value(&mut self, value: &Value) -> Option<&'t str> {
        let word = self.rest.split_off_first()?;
        match &value.extent {
            Extent::Word => {}
            Extent::Characters(count) => {
                if self.count(count)? != word.text.chars().count() {
                    return None;
                }
            }
            Extent::Text | Extent::UnknownLine => {
                while !self.is_at_end_of_line() {
                    self.rest = &self.rest[1..];
                }
                return Some(word.rest_of_line);
            }
        }
        if let Some(name) = &value.name
            && let Some(number) = integer(word.text)
        {
            self.values.insert(name.spelling(), number);
        }
        Some(word.text)
    }

    fn is_at_end_of_line(&self) -> bool {
        self.rest.first().is_none_or(|next| next.starts_line)
    }

    fn read_repeat(&mut self, repeat: &Repeat, trace: &mut Trace<'t>) -> Option<()> {
        let rounds = match &repeat.count {
            Some(count) => self.count(count)?,
            None => self.rest.first()?.rest_of_line.split_whitespace().count(),
        };
        // This also keeps rounds that read nothing from going on for long.
        if rounds > self.rest.len() {
            return None;
        }
        for round in 0..rounds {
            if round == 1 {
                trace.is_vertical = Some(self.is_at_end_of_line());
            }
            self.read_all(&repeat.body, &mut trace.inner[0])?;
        }
        trace.numbers.push(rounds);
        Some(())
    }

    fn count(&self, term: &Term) -> Option<usize> {
        self.value_of(term)?.try_into().ok()
    }

    fn value_of(&self, term: &Term) -> Option<i128> {
        match term {
            Term::Number(number) => Some(*number),
            Term::Name(name) => {
                self.values.get(&name.spelling()).or(self.values.get(&name.word)).copied()
            }
            Term::Apply(operator, terms) => {
                let mut operands = Vec::new();
                for term in terms {
                    operands.push(Formula::Number(self.value_of(term)?));
                }
                Formula::Apply(operator, operands).constant()
            }
            _ => None,
        }
    }
}
