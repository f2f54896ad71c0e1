//! Parses an item, with its name and its alternatives, and the items that hold other items.

use super::Parser;
use super::functions::FUNCTIONS;
use super::lex::Token;
use crate::error::{SpecPlace, SpecResult};
use crate::syntax::{Item, ItemGroup, ItemKind, ListForm, ListItem};

/// The items that are written as a call, such as `int(1, 9)`.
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

/// An item, and the `int`s that stood in the place of its counts. In a group, those go before it.
pub(super) struct ParsedItem {
    inline_counts: Vec<Item>,
    pub(super) item: Item,
}

impl ParsedItem {
    fn into_items(self) -> Vec<Item> {
        let mut items = self.inline_counts;
        items.push(self.item);
        items
    }
}

impl Parser {
    /// Parses items that are separated by commas, and then any `where` on them.
    pub(super) fn group(
        &mut self,
        parse_item: fn(&mut Self) -> SpecResult<ParsedItem>,
    ) -> SpecResult<ItemGroup> {
        let mut items = parse_item(self)?.into_items();
        while self.eat_symbol(',') {
            items.extend(parse_item(self)?.into_items());
        }
        let condition = self.optional_where()?;
        Ok(ItemGroup { items, condition })
    }

    /// Parses an item, and declares a variable for it if it begins with `name =`.
    pub(super) fn named_item(&mut self) -> SpecResult<ParsedItem> {
        let name = self.eat_declared_name();
        let outer_counts = std::mem::take(&mut self.inline_counts);
        let mut item = self.item_with_alternatives()?;
        let inline_counts = std::mem::replace(&mut self.inline_counts, outer_counts);
        if let Some(name) = name {
            self.declare(name, &mut item)?;
        }
        Ok(ParsedItem { inline_counts, item })
    }

    /// Moves past `name =` if that comes next, and returns the name.
    fn eat_declared_name(&mut self) -> Option<String> {
        let Token::Word(name) = self.peek().clone() else { return None };
        if !self.peek_ahead(1).is_symbol('=') {
            return None;
        }
        self.advance();
        self.advance();
        Some(name)
    }

    /// Parses `item`, or `item or item or …`.
    pub(super) fn item_with_alternatives(&mut self) -> SpecResult<Item> {
        let place = self.place();
        let outer_names = self.in_scope.len();
        let first = self.single_item()?;
        if !self.peek().is_word("or") {
            return Ok(first);
        }
        // Only one alternative is drawn, so the names inside each serve nothing that follows it.
        self.in_scope.truncate(outer_names);
        let mut alternatives = vec![first];
        while self.eat_word("or") {
            alternatives.push(self.single_item()?);
            self.in_scope.truncate(outer_names);
        }
        for alternative in &alternatives {
            check_fits_on_a_line(alternative)?;
        }
        Ok(self.new_item(place, ItemKind::Union(alternatives)))
    }

    /// Makes a printed item with no name, and gives it the next id.
    fn new_item(&mut self, place: SpecPlace, kind: ItemKind) -> Item {
        let id = self.item_count;
        self.item_count += 1;
        Item { id, place, slot: None, is_printed: true, kind }
    }

    fn single_item(&mut self) -> SpecResult<Item> {
        let place = self.place();
        let kind = if self.is_at_expression() {
            ItemKind::Computed(self.checked_expression()?)
        } else if self.peek().is_text() {
            ItemKind::Literal(self.literal()?)
        } else if self.eat_symbol('[') {
            let parts = self.nested(|parser| parser.group(Self::named_item))?;
            self.expect_symbol(']')?;
            ItemKind::Tuple(parts)
        } else {
            let name = ITEMS[self.expect_one_of("an item", &ITEMS)?];
            self.in_brackets(|parser| parser.item_arguments(name, place))?
        };
        Ok(self.new_item(place, kind))
    }

    /// Whether the next item is an expression, such as `n - 1` or `max(a, b)`.
    fn is_at_expression(&self) -> bool {
        let is_call = self.peek_ahead(1).is_symbol('(');
        match self.peek() {
            Token::Word(word) if is_call => FUNCTIONS.contains(&word.as_str()),
            Token::Word(word) => self.names_an_integer(word) || !ITEMS.contains(&word.as_str()),
            Token::Number { .. } | Token::Symbol('-' | '(') => true,
            _ => false,
        }
    }

    /// Parses what stands between the brackets of the item called `name`, which begins at `place`.
    fn item_arguments(&mut self, name: &str, place: SpecPlace) -> SpecResult<ItemKind> {
        let kind = match name {
            "int" => ItemKind::Int(self.int()?),
            "real" => ItemKind::Real(self.real(place)?),
            "choice" => ItemKind::Choice(self.choice()?),
            "string" => ItemKind::Text(self.string()?),
            "ints" => ItemKind::Ints(self.ints()?),
            "permutation" => ItemKind::Permutation(self.permutation()?),
            "tree" => ItemKind::Graph(self.tree()?),
            "graph" => ItemKind::Graph(self.graph()?),
            "array" => ItemKind::List(self.array(place)?),
            "list" => ItemKind::List(self.list(place)?),
            "join" => ItemKind::Join(self.nested(|parser| parser.group(Self::joined_part))?),
            "grid" => ItemKind::Grid(self.grid(place)?),
            "parents" => ItemKind::Parents(self.parents(place)?),
            "binary_tree" => ItemKind::BinaryTree(self.binary_tree()?),
            _ => unreachable!("`{name}` is not an item"),
        };
        Ok(kind)
    }

    /// Parses one part of a `join`. A string that is a whole part keeps its spaces.
    fn joined_part(&mut self) -> SpecResult<ParsedItem> {
        if self.peek().is_text() && !self.peek_ahead(1).is_word("or") {
            let place = self.place();
            let text = self.expect_string()?;
            let item = self.new_item(place, ItemKind::Literal(text));
            return Ok(ParsedItem { inline_counts: Vec::new(), item });
        }
        let parsed = self.named_item()?;
        check_fits_on_a_line(&parsed.item)?;
        Ok(parsed)
    }

    /// Parses the arguments of `array`.
    fn array(&mut self, place: SpecPlace) -> SpecResult<ListItem> {
        let element = self.count_and_element(place)?;
        while self.next_option(&["distinct"])?.is_some() {
            self.distinct()?;
        }
        let rounds = self.close_loop()?;
        Ok(ListItem { rounds, element, form: ListForm::Array })
    }

    /// Parses the arguments of `list`.
    fn list(&mut self, place: SpecPlace) -> SpecResult<ListItem> {
        let element = self.count_and_element(place)?;
        let mut form = ListForm::Spaces;
        while let Some(option) = self.next_option(&["distinct", "lines", "separator="])? {
            match option {
                "distinct" => self.distinct()?,
                "lines" => form = ListForm::Lines,
                "separator=" => form = ListForm::Separator(self.separator()?),
                _ => unreachable!("`{option}` is not an option"),
            }
        }
        for item in &element.items {
            check_fits_on_a_line(item)?;
        }
        let rounds = self.close_loop()?;
        Ok(ListItem { rounds, element, form })
    }

    /// Parses `count, item` with any `where`, and returns the element. It opens the list's loop,
    /// which the caller must close.
    fn count_and_element(&mut self, place: SpecPlace) -> SpecResult<ItemGroup> {
        self.open_loop(place)?;
        self.expect_symbol(',')?;
        self.nested(|parser| {
            let items = parser.named_item()?.into_items();
            let condition = parser.optional_where()?;
            Ok(ItemGroup { items, condition })
        })
    }
}

/// Fails for an item that takes whole lines, such as a `tree`.
fn check_fits_on_a_line(item: &Item) -> SpecResult<()> {
    if item.kind.has_own_lines() {
        let message = "this takes lines of its own, so put it in a `repeat` or an `either` instead";
        return Err(item.place.error(message));
    }
    Ok(())
}
