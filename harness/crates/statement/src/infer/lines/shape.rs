//! A shape says how the lines of an input follow each other, and nothing about their values. It is
//! a sequence of [`ShapePart`]s, which a [`LineReader`] matches against an input.

use crate::infer::formula::Formula;
use crate::infer::numerals::integer;

/// A line with more words than this is a list, and none of its words is a count.
pub(super) const WIDEST_TUPLE: usize = 6;

/// A line of an input that is not blank.
pub(super) struct TextLine<'t> {
    pub(super) text: &'t str,
    pub(super) words: Vec<&'t str>,
    /// Whether a blank line comes before this one. It is `None` for the first line of an input.
    pub(super) follows_blank: Option<bool>,
}

/// What is read for a list of no words.
static EMPTY_LINE: TextLine<'static> =
    TextLine { text: "", words: Vec::new(), follows_blank: None };

/// The lines of an input that are not blank.
pub(super) fn lines_of(input: &str) -> Vec<TextLine<'_>> {
    let mut lines = Vec::new();
    let mut was_blank = false;
    for text in input.lines() {
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.is_empty() {
            was_blank = true;
            continue;
        }
        let follows_blank = if lines.is_empty() { None } else { Some(was_blank) };
        lines.push(TextLine { text: text.trim_end(), words, follows_blank });
        was_blank = false;
    }
    lines
}

/// One line of a shape, or some lines that repeat. In its formulas, the number in a
/// `Formula::Field` or a `Formula::Index` is not the id of a field but a position in
/// [`LineReader::values`].
#[derive(Clone, Debug)]
pub(super) enum ShapePart {
    /// A line of `fixed` words, and then perhaps a list of words. `3 7 8 9` may be one fixed word
    /// and a list whose length is that word.
    Line { fixed: usize, list_length: Option<Formula> },
    /// A line with any number of words.
    FreeLine,
    /// The parts of `body`, again and again. Each time is a *round*.
    Rows { count: RowCount, body: Vec<ShapePart> },
}

/// How the number of rounds is known.
#[derive(Clone, Debug)]
pub(super) enum RowCount {
    Counted(Formula),
    /// The rounds go on up to the last line of the input, which is a sentinel.
    UntilSentinel,
    UntilEnd,
}

/// What one part of a shape has read, in all its rounds and in all inputs.
pub(super) enum Trace<'t> {
    Lines(Vec<&'t TextLine<'t>>),
    Rows {
        /// The number of rounds, for each time that the part was read.
        counts: Vec<i128>,
        /// The trace of each part of the body.
        body: Vec<Trace<'t>>,
    },
}

impl Trace<'_> {
    /// An empty trace for each part.
    pub(super) fn for_parts(parts: &[ShapePart]) -> Vec<Self> {
        parts.iter().map(Self::for_part).collect()
    }

    fn for_part(part: &ShapePart) -> Self {
        match part {
            ShapePart::Rows { body, .. } => {
                Self::Rows { counts: Vec::new(), body: Self::for_parts(body) }
            }
            ShapePart::Line { .. } | ShapePart::FreeLine => Self::Lines(Vec::new()),
        }
    }
}

/// A position in one input, with the numbers that were read on the way there.
#[derive(Clone)]
pub(super) struct LineReader<'t> {
    /// The lines that are still unread.
    pub(super) rest: &'t [TextLine<'t>],
    /// What a count could refer to here: the fixed words of earlier lines, and the number of the
    /// round of each enclosing `Rows`. A word that is no integer is `None`.
    pub(super) values: Vec<Option<i128>>,
}

impl<'t> LineReader<'t> {
    pub(super) fn new(lines: &'t [TextLine<'t>]) -> Self {
        Self { rest: lines, values: Vec::new() }
    }

    /// The value of a formula here, unless it is negative or cannot be worked out.
    pub(super) fn count(&self, formula: &Formula) -> Option<usize> {
        let leaf_value = |leaf: &Formula| match leaf {
            Formula::Field(position) | Formula::Index(position) => *self.values.get(*position)?,
            _ => None,
        };
        formula.value(&leaf_value)?.try_into().ok()
    }

    /// Lets later counts refer to these words.
    pub(super) fn remember(&mut self, words: &[&str]) {
        self.values.extend(words.iter().map(|word| integer(word)));
    }

    /// Reads one part, and adds what it read to `trace` if there is one. Returns whether the input
    /// fits the part. If it does not, the reader is left wherever that showed.
    #[must_use]
    pub(super) fn read(&mut self, part: &ShapePart, trace: Option<&mut Trace<'t>>) -> bool {
        let line = match part {
            ShapePart::Rows { count, body } => return self.read_rows(count, body, trace),
            ShapePart::FreeLine => self.rest.split_off_first(),
            ShapePart::Line { fixed, list_length } => self.read_line(*fixed, list_length.as_ref()),
        };
        let Some(line) = line else { return false };
        if let Some(Trace::Lines(lines)) = trace {
            lines.push(line);
        }
        true
    }

    /// Takes the next line, and returns it if it has `fixed` words and then a list of that length.
    fn read_line(
        &mut self,
        fixed: usize,
        list_length: Option<&Formula>,
    ) -> Option<&'t TextLine<'t>> {
        // An empty list has a blank line, or none at all.
        if fixed == 0
            && let Some(length) = list_length
            && self.count(length)? == 0
        {
            return Some(&EMPTY_LINE);
        }
        let line = self.rest.split_off_first()?;
        let (fixed_words, list) = line.words.split_at_checked(fixed)?;
        if fixed <= WIDEST_TUPLE {
            self.remember(fixed_words);
        }
        let expected_length = match list_length {
            Some(length) => self.count(length)?,
            None => 0,
        };
        (list.len() == expected_length).then_some(line)
    }

    /// Reads all the rounds of a `Rows`, and returns whether the input fits them.
    fn read_rows(
        &mut self,
        count: &RowCount,
        body: &[ShapePart],
        trace: Option<&mut Trace<'t>>,
    ) -> bool {
        let Some(Trace::Rows { counts, body: body_traces }) = trace else {
            return self.read_rounds(count, body, &mut []).is_some();
        };
        let Some(rounds) = self.read_rounds(count, body, body_traces) else { return false };
        counts.push(rounds as i128);
        true
    }

    /// Returns how many rounds there were, or `None` if the input does not fit.
    fn read_rounds(
        &mut self,
        count: &RowCount,
        body: &[ShapePart],
        traces: &mut [Trace<'t>],
    ) -> Option<usize> {
        match count {
            RowCount::Counted(formula) => {
                let rounds = self.count(formula)?;
                // There cannot be more rounds than unread lines, except that one round may be an
                // empty list, which takes no line.
                if rounds > self.rest.len() + 1 {
                    return None;
                }
                for round in 1..=rounds {
                    if !self.read_round(round, body, traces) {
                        return None;
                    }
                }
                Some(rounds)
            }
            RowCount::UntilSentinel => {
                let rounds = self.read_rounds_leaving(1, body, traces)?;
                let _sentinel = self.rest.split_off_first()?;
                Some(rounds)
            }
            RowCount::UntilEnd => self.read_rounds_leaving(0, body, traces),
        }
    }

    /// Reads rounds until at most `lines_to_leave` lines are unread, and returns how many it read.
    fn read_rounds_leaving(
        &mut self,
        lines_to_leave: usize,
        body: &[ShapePart],
        traces: &mut [Trace<'t>],
    ) -> Option<usize> {
        let mut rounds = 0;
        while self.rest.len() > lines_to_leave {
            let unread_before = self.rest.len();
            rounds += 1;
            if !self.read_round(rounds, body, traces) {
                return None;
            }
            // A round that takes no line would repeat for ever.
            if self.rest.len() == unread_before {
                return None;
            }
        }
        Some(rounds)
    }

    /// Reads the body once, and then forgets the values in it. `traces` has one trace for each part
    /// of the body, or is empty.
    fn read_round(&mut self, round: usize, body: &[ShapePart], traces: &mut [Trace<'t>]) -> bool {
        let outer_values = self.values.len();
        self.values.push(Some(round as i128));
        for (index, part) in body.iter().enumerate() {
            if !self.read(part, traces.get_mut(index)) {
                return false;
            }
        }
        self.values.truncate(outer_values);
        true
    }
}
