//! Items, such as `int(1, n)`, with their arguments and options.

use std::collections::HashSet;

use super::{Parsed, Parser, is_unprintable};
use crate::spec::expression::{Expression, Operator};
use crate::spec::lex::Token;
use crate::spec::syntax::{Bounds, Item, Kind, Place, Shape};

const LARGEST_ALPHABET: usize = 20_000;
const ITEMS: [&str; 9] =
    ["int", "real", "choice", "string", "ints", "permutation", "tree", "graph", "array"];

impl Parser {
    pub(super) fn item(&mut self) -> Parsed<Item> {
        let place = self.place();
        let kind = if matches!(self.peek(0), Token::Text(_)) {
            Kind::Literal(self.literal()?)
        } else {
            let name = self.word("an item", &ITEMS)?;
            self.sign('(')?;
            let kind = self.arguments(name, place)?;
            self.sign(')')?;
            kind
        };
        self.items += 1;
        Ok(Item { id: self.items - 1, place, slot: None, kind })
    }

    /// A string that is printed as it is. The spaces around it are the line's own.
    fn literal(&mut self) -> Parsed<String> {
        let place = self.place();
        match self.text()?.trim() {
            "" => Err(place.error("the string is blank; items are already printed with spaces")),
            word => Ok(word.to_owned()),
        }
    }

    fn arguments(&mut self, name: &str, place: Place) -> Parsed<Kind> {
        Ok(match name {
            "int" => {
                let bounds = self.bounds()?;
                let total = self.eat_sign(',').then(|| {
                    self.word("an option", &["total"])
                        .and_then(|_| self.sign('='))
                        .and_then(|()| self.bound())
                });
                Kind::Int { bounds, total: total.transpose()? }
            }
            "real" => self.real(place)?,
            "choice" => {
                let mut words = vec![self.literal()?];
                while self.eat_sign(',') {
                    words.push(self.literal()?);
                }
                Kind::Choice(words)
            }
            "string" => {
                let length = self.count()?;
                self.sign(',')?;
                let place = self.place();
                Kind::Text {
                    length,
                    alphabet: alphabet(&self.text()?).map_err(|why| place.error(why))?,
                }
            }
            "ints" => {
                let count = self.count()?;
                self.sign(',')?;
                let (bounds, mut options) = (self.bounds()?, Vec::new());
                while self.eat_sign(',') {
                    options.push(self.word("an option", &["sorted", "distinct"])?);
                }
                Kind::Ints {
                    count,
                    bounds,
                    is_sorted: options.contains(&"sorted"),
                    is_distinct: options.contains(&"distinct"),
                }
            }
            "permutation" => Kind::Permutation(self.count()?),
            "array" => {
                let count = self.count()?;
                self.sign(',')?;
                Kind::Array { count, element: Box::new(self.nested(Self::item)?) }
            }
            _ => self.graph(name == "tree")?,
        })
    }

    /// Its bounds alone may have a fraction.
    fn real(&mut self, place: Place) -> Parsed<Kind> {
        let mut ends = Vec::new();
        for _ in 0..2 {
            let sign = usize::from(*self.peek(0) == Token::Sign('-'));
            ends.push(match *self.peek(sign) {
                Token::Number(digits, places @ 1..) => {
                    self.next += sign + 1;
                    (Expression::Number(if sign == 1 { -digits } else { digits }), places)
                }
                _ => (self.bound()?, 0),
            });
            self.sign(',')?;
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
        Ok(Kind::Real { bounds: self.checked(Bounds { low, high }, place)?, digits: digits as u32 })
    }

    fn graph(&mut self, is_tree: bool) -> Parsed<Kind> {
        let vertices = self.count()?;
        let edges = if is_tree {
            Operator::Subtract.of(vertices.clone(), Expression::Number(1))
        } else {
            self.sign(',').and_then(|()| self.count())?
        };
        let (mut shape, mut weight) =
            (Shape { is_connected: is_tree, is_acyclic: is_tree, ..Shape::default() }, None);
        while self.eat_sign(',') {
            match self.word(
                "an option",
                &["connected", "directed", "acyclic", "weight", "loops", "multi"],
            )? {
                "connected" => shape.is_connected = true,
                "directed" => shape.is_directed = true,
                "acyclic" => shape.is_acyclic = true,
                "loops" => shape.has_loops = true,
                "multi" => shape.has_repeats = true,
                _ => {
                    self.sign('=')
                        .and_then(|()| self.word("a weight", &["int"]))
                        .and_then(|_| self.sign('('))?;
                    weight = Some(self.bounds()?);
                    self.sign(')')?;
                }
            }
        }
        // Either would be a cycle.
        shape.has_loops &= !shape.is_acyclic;
        shape.has_repeats &= !shape.is_acyclic || shape.is_directed;
        Ok(Kind::Graph { vertices, edges, shape, weight })
    }
}

/// `a-z` is a range; a `-` at either end is itself.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let characters: Vec<char> = text.chars().collect();
    let (mut alphabet, mut rest) = (Vec::new(), &characters[..]);
    while let [first, ..] = *rest {
        let (last, length) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if first > last {
            return Err(format!("the range `{first}-{last}` runs backwards"));
        }
        alphabet.extend((first..=last).take(LARGEST_ALPHABET + 1));
        if alphabet.len() > LARGEST_ALPHABET {
            return Err(format!(
                "the alphabet has more than the limit of {LARGEST_ALPHABET} characters"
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
