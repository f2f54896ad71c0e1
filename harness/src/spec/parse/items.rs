//! Parses items, such as `int(1, n)`, with their arguments and options.

use std::collections::HashSet;

use super::{SpecParser, is_unprintable};
use crate::spec::expression::{Expression, Operator};
use crate::spec::lex::Token;
use crate::spec::syntax::{Bounds, GraphShape, ItemKind, SpecItem, SpecPlace, SpecResult};

const MAX_ALPHABET: usize = 20_000;
const ITEMS: [&str; 9] =
    ["int", "real", "choice", "string", "ints", "permutation", "tree", "graph", "array"];

impl SpecParser {
    pub(super) fn item(&mut self) -> SpecResult<SpecItem> {
        let place = self.place();
        let kind = if matches!(self.peek(0), Token::Text(_)) {
            ItemKind::Literal(self.literal()?)
        } else {
            let name = self.expect_word("an item", &ITEMS)?;
            self.expect_symbol('(')?;
            let kind = self.arguments(name, place)?;
            self.expect_symbol(')')?;
            kind
        };
        self.item_count += 1;
        Ok(SpecItem { id: self.item_count - 1, place, slot: None, kind })
    }

    /// Parses a string that is printed as it is. It is trimmed, because the line already puts
    /// spaces between its items.
    fn literal(&mut self) -> SpecResult<String> {
        let place = self.place();
        match self.expect_string()?.trim() {
            "" => Err(place.error("the string is blank; items are already printed with spaces")),
            word => Ok(word.to_owned()),
        }
    }

    /// Parses what stands between the brackets of the item called `name`.
    fn arguments(&mut self, name: &str, place: SpecPlace) -> SpecResult<ItemKind> {
        Ok(match name {
            "int" => {
                let bounds = self.bounds()?;
                let total = self.eat_symbol(',').then(|| {
                    self.expect_word("an option", &["total"])
                        .and_then(|_| self.expect_symbol('='))
                        .and_then(|()| self.bound())
                });
                ItemKind::Int { bounds, total: total.transpose()? }
            }
            "real" => self.real(place)?,
            "choice" => {
                let mut words = vec![self.literal()?];
                while self.eat_symbol(',') {
                    words.push(self.literal()?);
                }
                ItemKind::Choice(words)
            }
            "string" => {
                let length = self.count()?;
                self.expect_symbol(',')?;
                let place = self.place();
                ItemKind::Text {
                    length,
                    alphabet: alphabet(&self.expect_string()?).map_err(|why| place.error(why))?,
                }
            }
            "ints" => {
                let count = self.count()?;
                self.expect_symbol(',')?;
                let (bounds, mut options) = (self.bounds()?, Vec::new());
                while self.eat_symbol(',') {
                    options.push(self.expect_word("an option", &["sorted", "distinct"])?);
                }
                ItemKind::Ints {
                    count,
                    bounds,
                    is_sorted: options.contains(&"sorted"),
                    is_distinct: options.contains(&"distinct"),
                }
            }
            "permutation" => ItemKind::Permutation(self.count()?),
            "array" => {
                let count = self.count()?;
                self.expect_symbol(',')?;
                ItemKind::Array { count, element: Box::new(self.nested(Self::item)?) }
            }
            _ => self.graph(name == "tree")?,
        })
    }

    /// Parses the arguments of `real`, the only item whose bounds may have a fraction. The bounds
    /// are scaled to integers.
    fn real(&mut self, place: SpecPlace) -> SpecResult<ItemKind> {
        let mut ends = Vec::new();
        for _ in 0..2 {
            let sign = usize::from(*self.peek(0) == Token::Symbol('-'));
            ends.push(match *self.peek(sign) {
                Token::Number(digits, places @ 1..) => {
                    self.next += sign + 1;
                    (Expression::Number(if sign == 1 { -digits } else { digits }), places)
                }
                _ => (self.bound()?, 0),
            });
            self.expect_symbol(',')?;
        }
        let Token::Number(digits @ 0..=18, 0) = *self.peek(0) else {
            return Err(self.expected("a number of digits from 0 to 18"));
        };
        self.next += 1;
        let scaled = |(end, places): (Expression, u32)| {
            let shift = (digits as u32)
                .checked_sub(places)
                .ok_or_else(|| place.error("a bound has more digits than the number may"))?;
            Ok(Operator::Multiply.of(end, Expression::Number(10i128.pow(shift))))
        };
        let (high, low) = (scaled(ends.remove(1))?, scaled(ends.remove(0))?);
        Ok(ItemKind::Real {
            bounds: self.check_bounds(Bounds { low, high }, place)?,
            digits: digits as u32,
        })
    }

    /// Parses the arguments of `graph` or `tree`.
    fn graph(&mut self, is_tree: bool) -> SpecResult<ItemKind> {
        let vertices = self.count()?;
        let edges = if is_tree {
            Operator::Subtract.of(vertices.clone(), Expression::Number(1))
        } else {
            self.expect_symbol(',').and_then(|()| self.count())?
        };
        let (mut shape, mut weight) = (
            GraphShape { is_connected: is_tree, is_acyclic: is_tree, ..GraphShape::default() },
            None,
        );
        while self.eat_symbol(',') {
            match self.expect_word(
                "an option",
                &["connected", "directed", "acyclic", "weight", "loops", "multi"],
            )? {
                "connected" => shape.is_connected = true,
                "directed" => shape.is_directed = true,
                "acyclic" => shape.is_acyclic = true,
                "loops" => shape.has_loops = true,
                "multi" => shape.has_parallel_edges = true,
                _ => {
                    self.expect_symbol('=')
                        .and_then(|()| self.expect_word("a weight", &["int"]))
                        .and_then(|_| self.expect_symbol('('))?;
                    weight = Some(self.bounds()?);
                    self.expect_symbol(')')?;
                }
            }
        }
        // A loop is a cycle, and so is a repeated undirected edge, so `acyclic` overrides `loops`
        // and, in an undirected graph, `multi`.
        shape.has_loops &= !shape.is_acyclic;
        shape.has_parallel_edges &= !shape.is_acyclic || shape.is_directed;
        Ok(ItemKind::Graph { vertices, edges, shape, weight })
    }
}

/// Expands an alphabet into its distinct characters. `a-z` is a range, and a `-` at either end
/// stands for itself.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let characters: Vec<char> = text.chars().collect();
    let (mut alphabet, mut rest) = (Vec::new(), &characters[..]);
    while let [first, ..] = *rest {
        let (last, length) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if first > last {
            return Err(format!("the range `{first}-{last}` runs backwards"));
        }
        alphabet.extend((first..=last).take(MAX_ALPHABET + 1));
        if alphabet.len() > MAX_ALPHABET {
            return Err(format!(
                "the alphabet has more than the limit of {MAX_ALPHABET} characters"
            ));
        }
        rest = &rest[length..];
    }
    let mut seen = HashSet::new();
    alphabet.retain(|&c| seen.insert(c));
    if alphabet.iter().copied().any(is_unprintable) {
        Err("the alphabet has a control character, or a space other than the plain one".to_owned())
    } else {
        Ok(alphabet)
    }
}
