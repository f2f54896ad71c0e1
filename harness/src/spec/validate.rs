//! Checks a text against a spec. Line breaks count; how much space lies between items does not.

use std::collections::HashSet;

use super::expression::{Expression, Interval};
use super::generate::MOST_VALUES;
use super::graph::Edge;
use super::syntax::{Bounds, Item, Kind, Spec, Statement};
use super::{Style, render};
use crate::text::{clip, visible};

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

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, test: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(test).len();
    }

    /// Within JSON a line break is just a space.
    fn skip_spaces(&mut self, in_json: bool) {
        self.skip(|c| c.is_whitespace() && (in_json || c != '\n'));
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn word(&self, in_json: bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest
            .find(|c: char| c.is_whitespace() || (in_json && (c == ',' || c == ']')))
            .unwrap_or(rest.len())]
    }

    fn found(&self) -> String {
        match self.word(false) {
            "" if self.rest().trim_start().is_empty() => "the end of the input".to_owned(),
            "" => "the end of the line".to_owned(),
            word => format!("`{}`", clip(&visible(word), 30)),
        }
    }

    fn fail<T>(&self, why: impl AsRef<str>) -> Checked<T> {
        Err((self.at, format!("{} (input.spec, line {})", why.as_ref(), self.rule)))
    }

    fn expected<T>(&self, what: impl AsRef<str>) -> Checked<T> {
        self.fail(format!("expected {}, found {}", what.as_ref(), self.found()))
    }

    fn interval(&self, expression: &Expression) -> Checked<Interval> {
        expression
            .interval(&self.variables)
            .map_or_else(|| self.fail("the spec's expression has no value here"), Ok)
    }

    fn bounds(&self, bounds: &Bounds) -> Checked<Interval> {
        Ok((self.interval(&bounds.low)?.0, self.interval(&bounds.high)?.1))
    }

    fn end_line(&mut self) -> Checked<()> {
        self.skip_spaces(false);
        if self.is_json || self.rest().is_empty() || self.rest().starts_with('\n') {
            Ok(())
        } else {
            self.expected("the end of the line")
        }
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
                    (is_begun, self.at) =
                        if self.at == begun_at { (is_begun, start) } else { (!is_graph, self.at) };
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

    /// Reads `count` things, or as many as there are if a `let` leaves the count open.
    fn counted(
        &mut self,
        count: &Expression,
        what: &str,
        mut has_more: impl FnMut(&mut Self) -> bool,
        mut read: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let ((fewest, most), rule) = (self.interval(count)?, self.rule);
        let mut found = 0;
        while found < fewest || (found < most && has_more(self)) {
            read(self)?;
            found += 1;
        }
        self.rule = rule;
        self.settle(count, found, what)
    }

    /// Checks a count that was found, and learns from it any `let` that it depends on.
    fn settle(&mut self, count: &Expression, found: i128, what: &str) -> Checked<()> {
        let (fewest, most) = self.interval(count)?;
        let open = count
            .slots()
            .into_iter()
            .find(|&slot| self.variables[slot].0 != self.variables[slot].1);
        let mut halves: Vec<Interval> = open.map(|slot| self.variables[slot]).into_iter().collect();
        while let (Some(slot), Some((low, high))) = (open, halves.pop()) {
            self.variables[slot] = (low, high);
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.steps_left > 0
                && count
                    .interval(&self.variables)
                    .is_some_and(|(least, most)| least <= found && found <= most)
            {
                if low == high {
                    return Ok(());
                }
                let middle = low + (high - low) / 2;
                halves.extend([(middle + 1, high), (low, middle)]);
            }
        }
        match found {
            _ if open.is_none() && found == fewest => Ok(()),
            _ if fewest == most => self.fail(format!("expected {fewest} {what}, found {found}")),
            _ => self.fail(format!(
                "there are {found} {what}, which does not fit a count from {fewest} to {most}"
            )),
        }
    }

    fn list(
        &mut self,
        count: &Expression,
        in_json: bool,
        mut read: impl FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        if !in_json {
            return self.counted(
                count,
                "numbers",
                |reader| {
                    !reader.rest().trim_start_matches([' ', '\t']).starts_with('\n')
                        && !reader.rest().trim_start().is_empty()
                },
                read,
            );
        }
        let rule = self.rule;
        let found = self.array(&mut read)?;
        self.rule = rule;
        self.settle(count, found, "elements")
    }

    fn array(&mut self, read: &mut dyn FnMut(&mut Self) -> Checked<()>) -> Checked<i128> {
        if !self.eat("[") {
            return self.expected("`[`");
        }
        for found in 0.. {
            self.skip_spaces(true);
            if self.eat("]") {
                return Ok(found);
            }
            if found > 0 && !self.eat(",") {
                break;
            }
            self.skip_spaces(true);
            read(self)?;
        }
        self.expected("`,` or `]`")
    }

    /// A number within bounds, in units of its last digit.
    fn number(
        &mut self,
        name: &str,
        (low, high): Interval,
        digits: u32,
        in_json: bool,
    ) -> Checked<i128> {
        self.skip_spaces(in_json);
        let word = self.word(in_json);
        let value = match word.split_once('.') {
            _ if digits == 0 => word.parse().ok(),
            Some((whole, fraction)) if fraction.len() <= digits as usize => {
                format!("{whole}{fraction:0<width$}", width = digits as usize).parse().ok()
            }
            _ => word.parse::<i128>().ok().and_then(|whole| whole.checked_mul(10i128.pow(digits))),
        };
        let Some(value) = value else {
            return self.expected(if digits == 0 {
                "an integer".to_owned()
            } else {
                format!("a number with up to {digits} decimals")
            });
        };
        if value < low || value > high {
            let (side, bound) =
                if value < low { ("below the lower", low) } else { ("above the upper", high) };
            let bound = if digits == 0 {
                bound.to_string()
            } else {
                (bound as f64 / 10f64.powi(digits as i32)).to_string()
            };
            return self.fail(format!("{name}{word} is {side} bound {bound}"));
        }
        self.at += word.len();
        Ok(value)
    }

    fn item(&mut self, item: &Item, in_json: bool) -> Checked<()> {
        self.rule = item.place.line;
        match &item.kind {
            Kind::Int { bounds, total } => {
                let name = item.slot.map_or_else(String::new, |slot| {
                    format!("{} = ", self.spec.variables[slot].name)
                });
                let value = self.number(&name, self.bounds(bounds)?, 0, in_json)?;
                item.slot.into_iter().for_each(|slot| self.variables[slot] = (value, value));
                self.totals[item.id] = self.totals[item.id].saturating_add(value);
                match total.as_ref().map(|total| self.interval(total)).transpose()? {
                    Some((_, most)) if self.totals[item.id] > most => self.fail(format!(
                        "{name}{value} takes the total to {}, above {most}",
                        self.totals[item.id]
                    )),
                    _ => Ok(()),
                }
            }
            Kind::Real { bounds, digits } => {
                self.number("", self.bounds(bounds)?, *digits, in_json).map(drop)
            }
            Kind::Choice(words) => self.one_of(words, in_json),
            Kind::Literal(word) => self.one_of(std::slice::from_ref(word), in_json),
            Kind::Text { length, alphabet } => self.text(length, alphabet, in_json),
            Kind::Ints { count, bounds, is_sorted, is_distinct } => {
                self.ints(count, self.bounds(bounds)?, *is_sorted, *is_distinct, in_json).map(drop)
            }
            Kind::Permutation(count) => {
                let largest =
                    self.ints(count, (1, self.interval(count)?.1), false, true, in_json)?;
                if largest > self.interval(count)?.1 {
                    self.fail(format!("{largest} does not belong in a permutation this short"))
                } else {
                    Ok(())
                }
            }
            Kind::Graph { .. } => self.graph(item, in_json),
            Kind::Array { count, element } => {
                self.list(count, true, |reader| reader.item(element, true))
            }
        }
    }

    fn one_of(&mut self, words: &[String], in_json: bool) -> Checked<()> {
        let (start, mut longest) = (self.at, None);
        for word in words {
            self.at = start;
            if self.eat(render::word(word, in_json).trim()) && self.word(in_json).is_empty() {
                longest = longest.max(Some(self.at));
            }
        }
        self.at = longest.unwrap_or(start);
        longest.map_or_else(
            || self.expected(format!("`{}`", visible(words.join("` or `")))),
            |_| Ok(()),
        )
    }

    fn text(&mut self, length: &Expression, alphabet: &[char], in_json: bool) -> Checked<()> {
        let most = usize::try_from(self.interval(length)?.1).unwrap_or(usize::MAX);
        let (text, size) = if in_json {
            let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
            let Some(Ok(text)) = strings.next() else { return self.expected("a quoted string") };
            (text, strings.byte_offset())
        } else {
            let spaced = || self.rest().chars().take_while(|&c| c != '\n').take(most).collect();
            let text: String = if most == 0 || alphabet.contains(&' ') {
                spaced()
            } else {
                self.word(false).to_owned()
            };
            let size = text.len();
            (text, size)
        };
        if let Some(stranger) = text.chars().find(|c| !alphabet.contains(c)) {
            return self
                .fail(format!("`{}` is not in the alphabet", visible(stranger.to_string())));
        }
        self.settle(length, text.chars().count() as i128, "characters")?;
        self.at += size;
        Ok(())
    }

    /// Gives the largest.
    fn ints(
        &mut self,
        count: &Expression,
        bounds: Interval,
        is_sorted: bool,
        is_distinct: bool,
        in_json: bool,
    ) -> Checked<i128> {
        let (mut seen, mut largest) = (HashSet::new(), i128::MIN);
        self.list(count, in_json, |reader| match reader.number("", bounds, 0, in_json)? {
            value if is_sorted && value < largest => {
                reader.fail(format!("{value} comes after {largest}, which is not sorted"))
            }
            value if is_distinct && !seen.insert(value) => {
                reader.fail(format!("{value} is there twice"))
            }
            value => {
                largest = largest.max(value);
                Ok(())
            }
        })?;
        Ok(largest)
    }

    fn graph(&mut self, item: &Item, in_json: bool) -> Checked<()> {
        let Kind::Graph { vertices, edges: count, shape, weight } = &item.kind else {
            return Ok(());
        };
        let ends = (1, self.interval(vertices)?.1.min(MOST_VALUES as i128));
        let fields: Vec<Interval> = [ends, ends]
            .into_iter()
            .chain(weight.as_ref().map(|weight| self.bounds(weight)).transpose()?)
            .collect();
        let read_edge = |reader: &mut Self| {
            let mut numbers = Vec::new();
            reader.skip_spaces(true);
            reader.list(&Expression::Number(fields.len() as i128), in_json, |reader| {
                reader
                    .number("", fields[numbers.len().min(fields.len() - 1)], 0, in_json)
                    .map(|number| numbers.push(number))
            })?;
            if !in_json {
                reader.end_line()?;
            }
            Ok(Edge { from: numbers[0] as usize, to: numbers[1] as usize, weight: 0 })
        };
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        let keep = |reader: &mut Self| {
            edges.push(read_edge(reader)?);
            places.push(reader.at);
            Ok(())
        };
        if in_json {
            self.list(count, true, keep)?
        } else {
            self.counted(
                count,
                "edges",
                |reader| reader.can_read(|reader| read_edge(reader).map(drop)),
                keep,
            )?
        }

        let (fewest, most) = self.interval(vertices)?;
        let used = edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0);
        if used as i128 > most {
            return self.fail(format!("vertex {used} is above the upper bound {most}"));
        }
        let Some((edge, why)) =
            shape.fault(used.max(fewest.clamp(0, MOST_VALUES as i128) as usize), &edges)
        else {
            return Ok(());
        };
        self.at = edge.map_or(self.at, |edge| places[edge]);
        self.fail(why)
    }
}
