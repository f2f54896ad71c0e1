//! Parses items, such as `int(1, n)`, with their arguments and options.

use std::collections::HashSet;

use super::expressions::FUNCTIONS;
use super::{SpecParser, is_unprintable};
use crate::expression::{Expression, Operator};
use crate::lex::Token;
use crate::syntax::{
    Bounds, Drift, IntItem, ItemGroup, ItemKind, ListForm, ListShape, SpecItem, SpecPlace,
    SpecResult,
};

const MAX_ALPHABET: usize = 20_000;
const MAX_WIDTH: i128 = 100;
pub(super) const ITEMS: [&str; 14] = [
    "int",
    "real",
    "choice",
    "string",
    "ints",
    "permutation",
    "tree",
    "graph",
    "array",
    "list",
    "join",
    "grid",
    "parents",
    "binary_tree",
];

impl SpecParser {
    /// Parses an item, with the alternatives that `or` adds to it.
    pub(super) fn union(&mut self) -> SpecResult<SpecItem> {
        let (place, outer) = (self.place(), self.in_scope.len());
        let mut alternatives = vec![self.item()?];
        // Only one alternative is drawn, so the names inside them serve nothing that follows.
        while self.eat_word("or") {
            self.in_scope.truncate(outer);
            alternatives.push(self.item()?);
            self.in_scope.truncate(outer);
        }
        if alternatives.len() == 1 {
            return Ok(alternatives.remove(0));
        }
        fit_on_a_line(&alternatives)?;
        Ok(self.new_item(place, ItemKind::Union(alternatives)))
    }

    fn new_item(&mut self, place: SpecPlace, kind: ItemKind) -> SpecItem {
        self.item_count += 1;
        SpecItem { id: self.item_count - 1, place, slot: None, is_printed: true, kind }
    }

    fn item(&mut self) -> SpecResult<SpecItem> {
        let (place, is_call) = (self.place(), *self.peek(1) == Token::Symbol('('));
        let is_expression = match self.peek(0) {
            Token::Word(word) if is_call => FUNCTIONS.contains(&word.as_str()),
            Token::Word(word) => self.is_integer(word) || !ITEMS.contains(&word.as_str()),
            token => matches!(token, Token::Number(..) | Token::Symbol('-' | '(')),
        };
        let kind = if is_expression {
            ItemKind::Computed(self.bound()?)
        } else if matches!(self.peek(0), Token::Text(_)) {
            ItemKind::Literal(self.literal()?)
        } else if self.eat_symbol('[') {
            let parts = self.parts(Self::binding)?;
            self.expect_symbol(']')?;
            ItemKind::Tuple(parts)
        } else {
            let name = self.expect_word("an item", &ITEMS)?;
            self.expect_symbol('(')?;
            let kind = self.arguments(name, place)?;
            self.expect_symbol(')')?;
            kind
        };
        Ok(self.new_item(place, kind))
    }

    /// Parses the items of a tuple or a `join`.
    fn parts(
        &mut self,
        part: fn(&mut Self, &mut Vec<SpecItem>) -> SpecResult<()>,
    ) -> SpecResult<ItemGroup> {
        self.nested(|parser| {
            parser.group(|parser, items| part(parser, items).map(|()| parser.eat_symbol(',')))
        })
    }

    /// In a `join`, a string keeps its spaces.
    fn joined_part(&mut self, items: &mut Vec<SpecItem>) -> SpecResult<()> {
        if matches!(self.peek(0), Token::Text(_)) && *self.peek(1) != Token::Word("or".to_owned()) {
            let (place, text) = (self.place(), self.expect_string()?);
            items.push(self.new_item(place, ItemKind::Literal(text)));
            return Ok(());
        }
        self.binding(items).and_then(|()| fit_on_a_line(items))
    }

    /// Parses a string that is printed as it is. It is trimmed, because the line already puts
    /// spaces between its items.
    pub(super) fn literal(&mut self) -> SpecResult<String> {
        let place = self.place();
        match self.expect_string()?.trim() {
            "" => Err(place.error("the string is blank; items are already printed with spaces")),
            word => Ok(word.to_owned()),
        }
    }

    /// Parses what stands between the brackets of the item called `name`.
    fn arguments(&mut self, name: &str, place: SpecPlace) -> SpecResult<ItemKind> {
        Ok(match name {
            "int" => ItemKind::Int(self.int()?),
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
                ItemKind::Text { length, alphabet: self.alphabet()? }
            }
            "ints" => {
                let (count, bounds, shape) =
                    self.ints(&["sorted", "descending", "distinct", "lines"])?;
                ItemKind::Ints { count, bounds, shape }
            }
            "binary_tree" => {
                let (nodes, bounds, shape) = self.ints(&["distinct", "search"])?;
                ItemKind::BinaryTree { nodes, bounds, shape }
            }
            "permutation" => {
                let (count, mut first, mut has_lines) = (self.count()?, 1, false);
                while let Some(option) = self.option(&["from=", "lines"])? {
                    match option {
                        "from" => first = self.constant(0..=1)?,
                        _ => has_lines = true,
                    }
                }
                ItemKind::Permutation { count, first, has_lines }
            }
            "array" | "list" => self.list(name == "array", place)?,
            "join" => ItemKind::Join(self.parts(Self::joined_part)?),
            "grid" => ItemKind::Grid(self.grid(place)?),
            "parents" => self.parents(place)?,
            _ => self.graph(name == "tree")?,
        })
    }

    fn int(&mut self) -> SpecResult<IntItem> {
        let bounds = self.bounds()?;
        let drift = match (self.follows_previous(&bounds.low), self.follows_previous(&bounds.high))
        {
            (true, false) => Some(Drift::Up),
            (false, true) => Some(Drift::Down),
            _ => None,
        };
        let mut int = IntItem { bounds, total: None, step: None, width: 0, decimals: 0, drift };
        while let Some(option) = self.option(&["total=", "step=", "width=", "decimals="])? {
            match option {
                "total" => int.total = Some(self.bound()?),
                "step" => int.step = Some(self.bound()?),
                "width" if int.decimals == 0 => int.width = self.constant(1..=MAX_WIDTH)? as usize,
                "decimals" if int.width == 0 => int.decimals = self.constant(1..=18)? as u32,
                _ => {
                    return Err(self
                        .place()
                        .error("a number cannot have both `width` and `decimals`"));
                }
            }
        }
        Ok(int)
    }

    /// Parses a count, bounds, and any of these options.
    fn ints(&mut self, options: &[&'static str]) -> SpecResult<(Expression, Bounds, ListShape)> {
        let count = self.count()?;
        self.expect_symbol(',')?;
        let (bounds, mut shape) = (self.bounds()?, ListShape::default());
        while let Some(option) = self.option(options)? {
            shape.is_sorted |= matches!(option, "sorted" | "search");
            shape.is_distinct |= matches!(option, "distinct" | "search");
            shape.is_descending |= option == "descending";
            shape.has_lines |= option == "lines";
        }
        shape.is_sorted &= !shape.is_descending;
        Ok((count, bounds, shape))
    }

    /// Parses the arguments of `array` or `list`.
    fn list(&mut self, is_array: bool, place: SpecPlace) -> SpecResult<ItemKind> {
        self.open_loop(place)?;
        self.expect_symbol(',')?;
        let element = self
            .nested(|parser| parser.group(|parser, items| parser.binding(items).map(|()| false)))?;
        let mut form = if is_array { ListForm::Array } else { ListForm::Spaces };
        let options = &["distinct", "lines", "separator="][..if is_array { 1 } else { 3 }];
        while let Some(option) = self.option(options)? {
            match option {
                "distinct" => self.distinct()?,
                "lines" => form = ListForm::Lines,
                _ if self.eat(&Token::Text(String::new())) => {
                    form = ListForm::Separator(String::new())
                }
                _ => form = ListForm::Separator(self.expect_string()?),
            }
        }
        if !is_array {
            fit_on_a_line(&element.items)?;
        }
        Ok(ItemKind::List { rounds: self.close_loop()?, element, form })
    }

    pub(super) fn alphabet(&mut self) -> SpecResult<Vec<char>> {
        let place = self.place();
        alphabet(&self.expect_string()?).map_err(|why| place.error(why))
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
}

fn fit_on_a_line(items: &[SpecItem]) -> SpecResult<()> {
    let tall = items.iter().find(|item| item.kind.has_own_lines());
    tall.map_or(Ok(()), |item| {
        Err(item
            .place
            .error("this takes lines of its own, so put it in a `repeat` or an `either` instead"))
    })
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
