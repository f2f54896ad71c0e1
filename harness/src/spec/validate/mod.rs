//! Checks an input's text against a spec. Line breaks matter, but the amount of space between items
//! does not.

mod counts;
mod cursor;
mod items;

use super::expression::{Expression, Interval};
use super::generate::MAX_VALUES;
use super::input::Style;
use super::syntax::{Bounds, ItemKind, Spec, SpecItem, Statement};

/// A way in which an input breaks its spec.
#[derive(Clone, Default)]
struct Violation {
    /// The byte offset in the input at which it was found.
    offset: usize,
    message: String,
}

type ValidationResult<T> = Result<T, Violation>;

impl Spec {
    /// Checks that a text is a legal input. The error gives the input's line and the rule that it
    /// breaks.
    pub fn validate(&self, text: &str, style: Style) -> Result<(), String> {
        let (variables, totals) = (vec![(0, 0); self.variables.len()], vec![0; self.item_count]);
        let steps_left = MAX_VALUES.saturating_add(text.len().saturating_mul(16));
        let mut validator = SpecValidator {
            spec: self,
            text,
            offset: 0,
            is_json: style == Style::Arguments,
            variables,
            totals,
            spec_line: 0,
            steps_left,
        };
        let checked = validator.block(&self.statements).and_then(|()| {
            validator.skip(char::is_whitespace);
            if validator.rest().is_empty() {
                Ok(())
            } else {
                let message =
                    format!("expected the end of the input, found {}", validator.describe_next());
                Err(Violation { offset: validator.offset, message })
            }
        });
        checked.map_err(|Violation { offset, message }| {
            format!("line {}: {message}", 1 + text[..offset].matches('\n').count())
        })
    }
}

/// Reads an input's text from start to end, following the statements of a spec.
struct SpecValidator<'a> {
    spec: &'a Spec,
    text: &'a str,
    /// The byte offset of the first unread character.
    offset: usize,
    /// Whether every item is a JSON value. An `array` is JSON even when this is false.
    is_json: bool,
    /// What is known of each variable, by slot. A `let` is not in the text, so it keeps its whole
    /// range until its first use as a count reveals its value.
    variables: Vec<Interval>,
    /// The sum of each `int` item's values so far, by item id.
    totals: Vec<i128>,
    /// The line of the spec that is being applied, which errors name.
    spec_line: usize,
    /// How much more work is allowed. The branches of an `either` are tried one after another, so
    /// nested ones could otherwise take exponential time.
    steps_left: usize,
}

impl SpecValidator<'_> {
    fn interval(&self, expression: &Expression) -> ValidationResult<Interval> {
        expression
            .interval(&self.variables)
            .map_or_else(|| self.fail("the spec's expression has no value here"), Ok)
    }

    /// Returns the widest range that the bounds can have, given what is known of the variables.
    fn bounds(&self, bounds: &Bounds) -> ValidationResult<Interval> {
        Ok((self.interval(&bounds.low)?.0, self.interval(&bounds.high)?.1))
    }

    fn block(&mut self, statements: &[Statement]) -> ValidationResult<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> ValidationResult<()> {
        self.steps_left = self
            .steps_left
            .checked_sub(1)
            .map_or_else(|| self.fail("checking takes more than the limit of steps"), Ok)?;
        match statement {
            Statement::Line { items, is_printed: false } => items.iter().try_for_each(|item| {
                if let (ItemKind::Int { bounds, .. }, Some(slot)) = (&item.kind, item.slot) {
                    self.variables[slot] = self.bounds(bounds)?;
                }
                Ok(())
            }),
            Statement::Line { items, .. } => {
                // The previous line's break is still unread, and the first item skips it. A line
                // whose items are all empty therefore needs no line in the text.
                let mut line_has_text = false;
                for item in items {
                    let (start, is_graph) =
                        (self.offset, matches!(item.kind, ItemKind::Graph { .. }));
                    if is_graph && line_has_text {
                        self.end_line()?;
                    }
                    let is_value = self.is_json || matches!(item.kind, ItemKind::Array { .. });
                    self.begin_item(is_value, line_has_text, item);
                    let begun_at = self.offset;
                    self.item(item, is_value)?;
                    let is_empty = self.offset == begun_at;
                    self.offset = if is_empty { start } else { self.offset };
                    // Each edge has its own line, so a graph ends the current line even when it has
                    // no edges.
                    line_has_text = !is_graph && (line_has_text || !is_empty);
                }
                if line_has_text { self.end_line() } else { Ok(()) }
            }
            Statement::Repeat { count, body, place } => {
                self.spec_line = place.line;
                self.read_counted(
                    count,
                    "lines",
                    |validator| validator.can_read(|validator| validator.block(body)),
                    |validator| validator.block(body),
                )
            }
            Statement::Either(branches) => {
                // If no branch fits, the one that read furthest probably is the one that was meant,
                // so its error is reported.
                let mut furthest = Violation::default();
                for branch in branches {
                    let before = (self.offset, self.variables.clone(), self.totals.clone());
                    let Err(violation) = self.block(branch) else { return Ok(()) };
                    furthest =
                        if violation.offset >= furthest.offset { violation } else { furthest };
                    (self.offset, self.variables, self.totals) = before;
                }
                Err(furthest)
            }
        }
    }

    /// Skips the separators before an item. A JSON value may also have a name before it, as in
    /// `grid = [[1]]`.
    fn begin_item(&mut self, is_value: bool, line_has_text: bool, item: &SpecItem) {
        if is_value {
            self.skip(|c| c.is_whitespace() || c == ',');
            let after_name = self
                .rest()
                .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
                .trim_start();
            self.offset = after_name
                .strip_prefix('=')
                .map_or(self.offset, |value| self.text.len() - value.trim_start().len());
        } else if matches!(&item.kind, ItemKind::Text { alphabet, .. } if alphabet.contains(&' ')) {
            _ = self.eat(if line_has_text { " " } else { "\n" });
            self.skip(|c| !line_has_text && c == '\n');
        } else {
            self.skip_spaces(!line_has_text);
        }
    }

    /// Whether `read` would succeed here and take some text. The offset, the variables and the
    /// totals are restored afterwards.
    fn can_read(&mut self, read: impl FnOnce(&mut Self) -> ValidationResult<()>) -> bool {
        let before = (self.offset, self.variables.clone(), self.totals.clone());
        let can = read(self).is_ok() && self.offset > before.0;
        (self.offset, self.variables, self.totals) = before;
        can
    }
}
