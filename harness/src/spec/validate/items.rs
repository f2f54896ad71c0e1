//! Checks each kind of item.

use std::collections::HashSet;

use super::{SpecValidator, ValidationResult};
use crate::spec::expression::{Expression, Interval};
use crate::spec::generate::MAX_VALUES;
use crate::spec::graph::Edge;
use crate::spec::render;
use crate::spec::syntax::{ItemKind, SpecItem};
use crate::text::visible;

impl SpecValidator<'_> {
    /// Reads and checks one item, and binds its variable if it has one.
    pub(super) fn item(&mut self, item: &SpecItem, in_json: bool) -> ValidationResult<()> {
        self.spec_line = item.place.line;
        match &item.kind {
            ItemKind::Int { bounds, total } => {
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
            ItemKind::Real { bounds, digits } => {
                self.number("", self.bounds(bounds)?, *digits, in_json).map(drop)
            }
            ItemKind::Choice(words) => self.one_of(words, in_json),
            ItemKind::Literal(word) => self.one_of(std::slice::from_ref(word), in_json),
            ItemKind::Text { length, alphabet } => self.text(length, alphabet, in_json),
            ItemKind::Ints { count, bounds, is_sorted, is_distinct } => {
                self.ints(count, self.bounds(bounds), *is_sorted, *is_distinct, in_json).map(drop)
            }
            ItemKind::Permutation(count) => {
                let largest =
                    self.ints(count, Ok((1, self.interval(count)?.1)), false, true, in_json)?;
                if largest > self.interval(count)?.1 {
                    self.fail(format!("{largest} does not belong in a permutation this short"))
                } else {
                    Ok(())
                }
            }
            ItemKind::Graph { .. } => self.graph(item, in_json),
            ItemKind::Array { count, element } => {
                self.list(count, true, |validator| validator.item(element, true))
            }
        }
    }

    /// Reads a number with up to `digits` decimals, and checks its bounds. The bounds and the
    /// result are scaled to integers. `name` is put before the number in an error.
    fn number(
        &mut self,
        name: &str,
        (low, high): Interval,
        digits: u32,
        in_json: bool,
    ) -> ValidationResult<i128> {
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
        self.offset += word.len();
        Ok(value)
    }

    /// Reads the longest of the words that comes next, since one may begin another, as `go` begins
    /// `go left`.
    fn one_of(&mut self, words: &[String], in_json: bool) -> ValidationResult<()> {
        let (start, mut longest) = (self.offset, None);
        for word in words {
            self.offset = start;
            if self.eat(&render::word(word, in_json)) && self.word(in_json).is_empty() {
                longest = longest.max(Some(self.offset));
            }
        }
        self.offset = longest.unwrap_or(start);
        longest.map_or_else(
            || self.expected(format!("`{}`", visible(words.join("` or `")))),
            |_| Ok(()),
        )
    }

    /// Reads a string, and checks its characters and its length.
    fn text(
        &mut self,
        length: &Expression,
        alphabet: &[char],
        in_json: bool,
    ) -> ValidationResult<()> {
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
        if let Some(character) = text.chars().find(|c| !alphabet.contains(c)) {
            return self
                .fail(format!("`{}` is not in the alphabet", visible(character.to_string())));
        }
        self.check_count(length, text.chars().count() as i128, "characters")?;
        self.offset += size;
        Ok(())
    }

    /// Reads a list of integers and returns the largest. An error in `bounds` is reported only if
    /// the list has an element, because an empty list needs no bounds.
    fn ints(
        &mut self,
        count: &Expression,
        bounds: ValidationResult<Interval>,
        is_sorted: bool,
        is_distinct: bool,
        in_json: bool,
    ) -> ValidationResult<i128> {
        let (mut seen, mut largest) = (HashSet::new(), i128::MIN);
        self.list(count, in_json, |validator| {
            match validator.number("", bounds.clone()?, 0, in_json)? {
                value if is_sorted && value < largest => {
                    validator.fail(format!("{value} comes after {largest}, which is not sorted"))
                }
                value if is_distinct && !seen.insert(value) => {
                    validator.fail(format!("{value} is there twice"))
                }
                value => {
                    largest = largest.max(value);
                    Ok(())
                }
            }
        })?;
        Ok(largest)
    }

    /// Reads a graph's edges, and then checks that they have the shape that the spec demands.
    fn graph(&mut self, item: &SpecItem, in_json: bool) -> ValidationResult<()> {
        let ItemKind::Graph { vertices, edges: count, shape, weight } = &item.kind else {
            return Ok(());
        };
        let ends = (1, self.interval(vertices)?.1.min(MAX_VALUES as i128));
        let fields: Vec<ValidationResult<Interval>> = [Ok(ends), Ok(ends)]
            .into_iter()
            .chain(weight.iter().map(|weight| self.bounds(weight)))
            .collect();
        let read_edge = |validator: &mut Self| {
            let mut numbers = Vec::new();
            validator.skip_spaces(true);
            validator.list(&Expression::Number(fields.len() as i128), in_json, |validator| {
                let bounds = fields[numbers.len().min(fields.len() - 1)].clone()?;
                validator.number("", bounds, 0, in_json).map(|number| numbers.push(number))
            })?;
            if !in_json {
                validator.end_line()?;
            }
            Ok(Edge { from: numbers[0] as usize, to: numbers[1] as usize, weight: 0 })
        };
        let (mut edges, mut places) = (Vec::new(), Vec::new());
        let keep = |validator: &mut Self| {
            edges.push(read_edge(validator)?);
            places.push(validator.offset);
            Ok(())
        };
        if in_json {
            self.list(count, true, keep)?
        } else {
            self.read_counted(
                count,
                "edges",
                |validator| validator.can_read(|validator| read_edge(validator).map(drop)),
                keep,
            )?
        }

        let (fewest, most) = self.interval(vertices)?;
        let used = edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(0);
        if used as i128 > most {
            return self.fail(format!("vertex {used} is above the upper bound {most}"));
        }
        let Some((edge, why)) =
            shape.find_violation(used.max(fewest.clamp(0, MAX_VALUES as i128) as usize), &edges)
        else {
            return Ok(());
        };
        self.offset = edge.map_or(self.offset, |edge| places[edge]);
        self.fail(why)
    }
}
