//! A shape says how the lines of an input follow each other, and nothing about their values.

use crate::infer::fields::integer;
use crate::infer::formula::Formula;

/// A line with more words than this is a list, and none of its words is a count.
pub const WIDEST_TUPLE: usize = 6;

/// A line that is not blank.
#[derive(Default)]
pub struct TextLine<'t> {
    pub text: &'t str,
    pub words: Vec<&'t str>,
    /// `None` for the first line of an input.
    pub follows_blank: Option<bool>,
}

static EMPTY_LINE: TextLine<'static> =
    TextLine { text: "", words: Vec::new(), follows_blank: None };

pub fn lines_of(input: &str) -> Vec<TextLine<'_>> {
    let (mut lines, mut follows_blank) = (Vec::new(), None);
    for text in input.lines() {
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.is_empty() {
            follows_blank = follows_blank.map(|_| true);
        } else {
            lines.push(TextLine {
                text: text.trim_end(),
                words,
                follows_blank: follows_blank.replace(false),
            });
        }
    }
    lines
}

/// In the formulas of a shape, a field is a position among the [`LineReader`]'s values.
#[derive(Clone, Debug)]
pub enum ShapePart {
    /// So many words, and then a list of the length that the formula gives.
    Line(usize, Option<Formula>),
    /// A line with any number of words.
    Free,
    Rows(RowCount, Vec<ShapePart>),
}

#[derive(Clone, Debug)]
pub enum RowCount {
    Counted(Formula),
    /// The last line of the input is the sentinel.
    UntilSentinel,
    UntilEnd,
}

/// What the parts of a shape have read, in the same arrangement.
pub enum Trace<'t> {
    Lines(Vec<&'t TextLine<'t>>),
    Rows { counts: Vec<i128>, body: Vec<Trace<'t>> },
}

impl Trace<'_> {
    pub fn of(parts: &[ShapePart]) -> Vec<Self> {
        let trace = |part: &ShapePart| match part {
            ShapePart::Rows(_, body) => Self::Rows { counts: Vec::new(), body: Self::of(body) },
            _ => Self::Lines(Vec::new()),
        };
        parts.iter().map(trace).collect()
    }
}

#[derive(Clone)]
pub struct LineReader<'t> {
    /// The lines that are still unread.
    pub rest: &'t [TextLine<'t>],
    /// The words that a count could refer to here, and the round of each enclosing `Rows`.
    pub values: Vec<Option<i128>>,
}

impl<'t> LineReader<'t> {
    pub fn new(lines: &'t [TextLine<'t>]) -> Self {
        Self { rest: lines, values: Vec::new() }
    }

    pub fn count(&self, formula: &Formula) -> Option<usize> {
        let value = |leaf: &Formula| match leaf {
            Formula::Field(position) | Formula::Index(position) => *self.values.get(*position)?,
            _ => None,
        };
        formula.value(&value)?.try_into().ok()
    }

    /// Reads one part, and adds what it read to `trace` if there is one.
    pub fn read(&mut self, part: &ShapePart, trace: Option<&mut Trace<'t>>) -> Option<()> {
        let line = match part {
            ShapePart::Rows(count, body) => return self.rows(count, body, trace),
            ShapePart::Free => self.rest.split_off_first()?,
            // An empty list has a blank line, or none at all.
            ShapePart::Line(0, Some(length)) if self.count(length)? == 0 => &EMPTY_LINE,
            ShapePart::Line(fixed, length) => {
                let line = self.rest.split_off_first()?;
                let words = line.words.get(..*fixed)?.iter().filter(|_| *fixed <= WIDEST_TUPLE);
                self.values.extend(words.map(|word| integer(word)));
                let length = length.as_ref().map_or(Some(0), |length| self.count(length))?;
                Some(line).filter(|line| line.words.len() - fixed == length)?
            }
        };
        if let Some(Trace::Lines(lines)) = trace {
            lines.push(line);
        }
        Some(())
    }

    fn rows(
        &mut self,
        count: &RowCount,
        body: &[ShapePart],
        mut trace: Option<&mut Trace<'t>>,
    ) -> Option<()> {
        let (outer, mut done) = (self.values.len(), 0);
        let wanted = match count {
            RowCount::Counted(count) => {
                Some(self.count(count).filter(|&count| count <= self.rest.len() + 1)?)
            }
            _ => None,
        };
        let left_over = usize::from(matches!(count, RowCount::UntilSentinel));
        while wanted.map_or(self.rest.len() > left_over, |wanted| done < wanted) {
            let before = self.rest.len();
            done += 1;
            self.values.push(Some(done as i128));
            for (index, part) in body.iter().enumerate() {
                self.read(
                    part,
                    if let Some(Trace::Rows { body, .. }) = &mut trace {
                        body.get_mut(index)
                    } else {
                        None
                    },
                )?;
            }
            self.values.truncate(outer);
            (wanted.is_some() || self.rest.len() < before).then_some(())?;
        }
        self.rest = self.rest.get(left_over..)?;
        if let Some(Trace::Rows { counts, .. }) = trace {
            counts.push(done as i128);
        }
        Some(())
    }
}

/// The last line of all inputs, if it is the same in each and looks like a mark of the end.
pub fn sentinel(mut last_lines: impl Iterator<Item = Option<String>>) -> Option<String> {
    let first = last_lines.next()??;
    let is_mark = |word: &str| {
        matches!(word, "0" | "-1" | "0.0" | "-1.0" | "-999" | "999" | "99999")
            || word.chars().all(|c| c.is_ascii_punctuation())
            || ["end", "quit", "exit", "stop", "eoi", "endofinput"]
                .iter()
                .any(|end| word.to_lowercase().starts_with(end))
    };
    (first.split(' ').all(is_mark) && last_lines.all(|line| line.as_ref() == Some(&first)))
        .then_some(first)
}
