//! Steps through the tokens. An `eat` method moves past something if it comes next, and returns
//! whether it did. An `expect` method fails if it does not come.

use harness_base::text::suggest;

use super::Parser;
use super::lex::Token;
use crate::error::{SpecError, SpecPlace, SpecResult};

/// Blocks, items and expressions may nest this deeply. Deeper nesting is an error, so that the
/// recursive parser cannot overflow the stack.
const MAX_NESTING: usize = 32;

impl Parser {
    /// The next token.
    pub(super) fn peek(&self) -> &Token {
        self.peek_ahead(0)
    }

    /// The token that is `distance` tokens after the next one, or `End` if there is none.
    pub(super) fn peek_ahead(&self, distance: usize) -> &Token {
        let last = self.tokens.len() - 1;
        &self.tokens[(self.next + distance).min(last)].token
    }

    /// Where the next token begins.
    pub(super) fn place(&self) -> SpecPlace {
        self.tokens[self.next].place
    }

    /// Moves past the next token. `End` is never passed.
    pub(super) fn advance(&mut self) {
        if *self.peek() != Token::End {
            self.next += 1;
        }
    }

    pub(super) fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn eat_symbol(&mut self, symbol: char) -> bool {
        self.eat(&Token::Symbol(symbol))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.eat(&Token::Word(word.to_owned()))
    }

    pub(super) fn skip_line_ends(&mut self) {
        while self.eat(&Token::LineEnd) {}
    }

    /// Like [`Self::eat_word`], but not if the word is being declared, as in `where = int(1, 3)`. A
    /// stored spec must always be readable, and it may use as a name a word that later became a
    /// keyword.
    pub(super) fn eat_keyword(&mut self, word: &str) -> bool {
        let is_declaration =
            self.peek_ahead(1).is_symbol('=') && !self.peek_ahead(2).is_symbol('=');
        !is_declaration && self.eat_word(word)
    }

    /// Moves past a keyword that continues a statement, such as `else`, even on a later line.
    pub(super) fn eat_keyword_on_any_line(&mut self, word: &str) -> bool {
        let before = self.next;
        self.skip_line_ends();
        let is_next = self.eat_keyword(word);
        if !is_next {
            self.next = before;
        }
        is_next
    }

    /// Whether `name(` comes next.
    pub(super) fn is_at_call_of(&self, name: &str) -> bool {
        self.peek().is_word(name) && self.peek_ahead(1).is_symbol('(')
    }

    /// The error for when something other than `what` comes next.
    pub(super) fn expected(&self, what: &str) -> SpecError {
        self.place().error(format!("expected {what}, found {}", self.peek().describe()))
    }

    pub(super) fn expect_symbol(&mut self, symbol: char) -> SpecResult<()> {
        if self.eat_symbol(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub(super) fn expect_name(&mut self) -> SpecResult<String> {
        let Token::Word(name) = self.peek().clone() else {
            return Err(self.expected("a name"));
        };
        self.advance();
        Ok(name)
    }

    /// Reads one of the `choices`, and returns its index. The error calls them `what`, and suggests
    /// the nearest.
    pub(super) fn expect_one_of(&mut self, what: &str, choices: &[&str]) -> SpecResult<usize> {
        let Token::Word(word) = self.peek() else {
            return Err(self.expected(what));
        };
        let Some(index) = choices.iter().position(|choice| choice == word) else {
            let suggestion = suggest(word, choices.iter().copied());
            return Err(self.place().error(format!("`{word}` is not {what}{suggestion}")));
        };
        self.advance();
        Ok(index)
    }

    /// If a comma comes next, reads it and one of an item's `options`, and returns that option. One
    /// that takes a value is listed as `"from="`; its `=` is read too, and the caller reads the
    /// rest.
    pub(super) fn next_option(
        &mut self,
        options: &[&'static str],
    ) -> SpecResult<Option<&'static str>> {
        if !self.eat_symbol(',') {
            return Ok(None);
        }
        let words: Vec<&str> = options.iter().map(|option| option.trim_end_matches('=')).collect();
        let option = options[self.expect_one_of("an option", &words)?];
        if option.ends_with('=') {
            self.expect_symbol('=')?;
        }
        Ok(Some(option))
    }

    /// Parses one or more arguments that are separated by commas, up to the closing bracket.
    pub(super) fn arguments<T>(
        &mut self,
        parse_argument: fn(&mut Self) -> SpecResult<T>,
    ) -> SpecResult<Vec<T>> {
        let mut arguments = vec![self.nested(parse_argument)?];
        while self.eat_symbol(',') {
            arguments.push(self.nested(parse_argument)?);
        }
        Ok(arguments)
    }

    /// Parses `(`, then what `parse` reads, and then `)`.
    pub(super) fn in_brackets<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> SpecResult<T>,
    ) -> SpecResult<T> {
        self.expect_symbol('(')?;
        let parsed = parse(self)?;
        self.expect_symbol(')')?;
        Ok(parsed)
    }

    /// Calls `parse` one level deeper, and fails if that is beyond [`MAX_NESTING`].
    pub(super) fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> SpecResult<T>,
    ) -> SpecResult<T> {
        if self.depth == MAX_NESTING {
            let message = format!("this nests deeper than the limit of {MAX_NESTING}");
            return Err(self.place().error(message));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
