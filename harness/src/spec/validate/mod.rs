//! Checks a text against a spec. Line breaks count; how much space lies between items does not.

mod counts;
mod cursor;
mod items;

use super::Style;
use super::expression::{Expression, Interval};
use super::generate::MOST_VALUES;
use super::syntax::{Bounds, Item, Kind, Spec, Statement};

/// Where in the text it went wrong, and why.
type Checked<T> = Result<T, (usize, String)>;

impl Spec {
    /// The error gives the input's line and the rule that it breaks.
    pub fn validate(&self, text: &str, style: Style) -> Result<(), String> {
        let (variables, totals) = (vec![(0, 0); self.variables.len()], vec![0; self.items]);
        let steps_left = MOST_VALUES.saturating_add(text.len().saturating_mul(16));
        let mut reader = Reader {
            spec: self,
            text,
            at: 0,
            is_json: style == Style::Arguments,
            variables,
            totals,
            rule: 0,
            steps_left,
        };
        let checked = reader.block(&self.statements).and_then(|()| {
            reader.skip(char::is_whitespace);
            if reader.rest().is_empty() {
                Ok(())
            } else {
                Err((reader.at, format!("expected the end of the input, found {}", reader.found())))
            }
        });
        checked.map_err(|(at, why)| format!("line {}: {why}", 1 + text[..at].matches('\n').count()))
    }
}

struct Reader<'a> {
    spec: &'a Spec,
    text: &'a str,
    at: usize,
    is_json: bool,
    /// A `let` is its whole range until its first use as a count.
    variables: Vec<Interval>,
    /// By item.
    totals: Vec<i128>,
    /// The line of the spec that is being applied.
    rule: usize,
    /// Branches are tried one after another, which nested ones could make endless.
    steps_left: usize,
}

impl Reader<'_> {
    fn interval(&self, expression: &Expression) -> Checked<Interval> {
        expression
            .interval(&self.variables)
            .map_or_else(|| self.fail("the spec's expression has no value here"), Ok)
    }

    fn bounds(&self, bounds: &Bounds) -> Checked<Interval> {
        Ok((self.interval(&bounds.low)?.0, self.interval(&bounds.high)?.1))
    }

    fn block(&mut self, statements: &[Statement]) -> Checked<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Checked<()> {
        self.steps_left = self
            .steps_left
            .checked_sub(1)
            .map_or_else(|| self.fail("checking takes more than the limit of steps"), Ok)?;
        match statement {
            Statement::Line { items, is_printed: false } => items.iter().try_for_each(|item| {
                if let (Kind::Int { bounds, .. }, Some(slot)) = (&item.kind, item.slot) {
                    self.variables[slot] = self.bounds(bounds)?;
                }
                Ok(())
            }),
            Statement::Line { items, .. } => {
                // The line break before it is still unread, so that an empty line needs none.
                let mut is_begun = false;
                for item in items {
                    let (start, is_graph) = (self.at, matches!(item.kind, Kind::Graph { .. }));
                    if is_graph && is_begun {
                        self.end_line()?;
                    }
                    let is_value = self.is_json || matches!(item.kind, Kind::Array { .. });
                    self.begin_item(is_value, is_begun, item);
                    let begun_at = self.at;
                    self.item(item, is_value)?;
                    let is_empty = self.at == begun_at;
                    self.at = if is_empty { start } else { self.at };
                    // Edges have lines of their own, so even none of them ends the line.
                    is_begun = !is_graph && (is_begun || !is_empty);
                }
                if is_begun { self.end_line() } else { Ok(()) }
            }
            Statement::Repeat { count, body, place } => {
                self.rule = place.line;
                self.counted(
                    count,
                    "lines",
                    |reader| reader.can_read(|reader| reader.block(body)),
                    |reader| reader.block(body),
                )
            }
            Statement::Either(branches) => {
                let mut furthest = (0, String::new());
                for branch in branches {
                    let before = (self.at, self.variables.clone(), self.totals.clone());
                    let Err(fault) = self.block(branch) else { return Ok(()) };
                    furthest = if fault.0 >= furthest.0 { fault } else { furthest };
                    (self.at, self.variables, self.totals) = before;
                }
                Err(furthest)
            }
        }
    }

    /// Skips what may come before an item. A value may be named, as in `grid = [[1]]`.
    fn begin_item(&mut self, is_value: bool, is_begun: bool, item: &Item) {
        if is_value {
            self.skip(|c| c.is_whitespace() || c == ',');
            let after_name = self
                .rest()
                .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
                .trim_start();
            self.at = after_name
                .strip_prefix('=')
                .map_or(self.at, |value| self.text.len() - value.trim_start().len());
        } else if matches!(&item.kind, Kind::Text { alphabet, .. } if alphabet.contains(&' ')) {
            _ = self.eat(if is_begun { " " } else { "\n" });
            self.skip(|c| !is_begun && c == '\n');
        } else {
            self.skip_spaces(!is_begun);
        }
    }

    /// Whether something more could be read like this. Nothing moves.
    fn can_read(&mut self, read: impl FnOnce(&mut Self) -> Checked<()>) -> bool {
        let before = (self.at, self.variables.clone(), self.totals.clone());
        let can = read(self).is_ok() && self.at > before.0;
        (self.at, self.variables, self.totals) = before;
        can
    }
}
