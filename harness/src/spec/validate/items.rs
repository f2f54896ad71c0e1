//! Checks each kind of item.

use std::collections::HashSet;

use super::{Checked, Reader};
use crate::spec::expression::{Expression, Interval};
use crate::spec::generate::MOST_VALUES;
use crate::spec::graph::Edge;
use crate::spec::render;
use crate::spec::syntax::{Item, Kind};
use crate::text::visible;

impl Reader<'_> {
    pub(super) fn item(&mut self, item: &Item, in_json: bool) -> Checked<()> {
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
                self.ints(count, self.bounds(bounds), *is_sorted, *is_distinct, in_json).map(drop)
            }
            Kind::Permutation(count) => {
                let largest =
                    self.ints(count, Ok((1, self.interval(count)?.1)), false, true, in_json)?;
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

    fn one_of(&mut self, words: &[String], in_json: bool) -> Checked<()> {
        let (start, mut longest) = (self.at, None);
        for word in words {
            self.at = start;
            if self.eat(&render::word(word, in_json)) && self.word(in_json).is_empty() {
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

    /// Gives the largest. Bounds that have no value matter only if there is a number to hold to them.
    fn ints(
        &mut self,
        count: &Expression,
        bounds: Checked<Interval>,
        is_sorted: bool,
        is_distinct: bool,
        in_json: bool,
    ) -> Checked<i128> {
        let (mut seen, mut largest) = (HashSet::new(), i128::MIN);
        self.list(count, in_json, |reader| {
            match reader.number("", bounds.clone()?, 0, in_json)? {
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
            }
        })?;
        Ok(largest)
    }

    fn graph(&mut self, item: &Item, in_json: bool) -> Checked<()> {
        let Kind::Graph { vertices, edges: count, shape, weight } = &item.kind else {
            return Ok(());
        };
        let ends = (1, self.interval(vertices)?.1.min(MOST_VALUES as i128));
        let fields: Vec<Checked<Interval>> = [Ok(ends), Ok(ends)]
            .into_iter()
            .chain(weight.iter().map(|weight| self.bounds(weight)))
            .collect();
        let read_edge = |reader: &mut Self| {
            let mut numbers = Vec::new();
            reader.skip_spaces(true);
            reader.list(&Expression::Number(fields.len() as i128), in_json, |reader| {
                let bounds = fields[numbers.len().min(fields.len() - 1)].clone()?;
                reader.number("", bounds, 0, in_json).map(|number| numbers.push(number))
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
