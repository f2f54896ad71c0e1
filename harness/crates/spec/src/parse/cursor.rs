//! Steps through the tokens.

use harness_base::text::{suggest, visible};

use super::{SpecParser, is_unprintable};
use crate::lex::Token;
use crate::syntax::{SpecError, SpecPlace, SpecResult};

/// This limit keeps the recursive parser from overflowing the stack.
const MAX_NESTING: usize = 32;

impl SpecParser {
    /// Returns the token that is `ahead` tokens after the next one, or `End` if there is none.
    pub(super) fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].0
    }

    pub(super) fn place(&self) -> SpecPlace {
        self.tokens[self.next].1
    }

    /// Moves past `token` if it comes next, and returns whether it came. `End` is never passed.
    pub(super) fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next && *token != Token::End);
        is_next
    }

    pub(super) fn eat_symbol(&mut self, symbol: char) -> bool {
        self.eat(&Token::Symbol(symbol))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.eat(&Token::Word(word.to_owned()))
    }

    /// Like [`Self::eat_word`], but not if the word is a name that is being declared. The first
    /// release had fewer keywords, so a spec may use a later one as a name.
    pub(super) fn eat_keyword(&mut self, word: &str) -> bool {
        !self.is_declaration() && self.eat_word(word)
    }

    pub(super) fn is_declaration(&self) -> bool {
        *self.peek(1) == Token::Symbol('=') && *self.peek(2) != Token::Symbol('=')
    }

    /// Moves past a word that continues a statement, even if it is on a later line.
    pub(super) fn eat_on_any_line(&mut self, word: &str) -> bool {
        let before = self.next;
        while self.eat(&Token::LineEnd) {}
        let is_next = self.eat_keyword(word);
        self.next = if is_next { self.next } else { before };
        is_next
    }

    pub(super) fn expect_name(&mut self) -> SpecResult<String> {
        let Token::Word(name) = self.peek(0).clone() else { return Err(self.expected("a name")) };
        self.next += 1;
        Ok(name)
    }

    /// Reads `, option` if a comma follows, and the `=` after an option that ends with one.
    pub(super) fn option(&mut self, options: &[&'static str]) -> SpecResult<Option<&'static str>> {
        if !self.eat_symbol(',') {
            return Ok(None);
        }
        let words: Vec<&str> = options.iter().map(|option| option.trim_end_matches('=')).collect();
        let word = self.expect_word("an option", &words)?;
        if !options.contains(&word) {
            self.expect_symbol('=')?;
        }
        Ok(Some(word))
    }

    /// Parses arguments that are separated by commas, and the bracket that closes them.
    pub(super) fn arguments_of<T>(
        &mut self,
        argument: fn(&mut Self) -> SpecResult<T>,
    ) -> SpecResult<Vec<T>> {
        let mut arguments = vec![self.nested(argument)?];
        while self.eat_symbol(',') {
            arguments.push(self.nested(argument)?);
        }
        self.expect_symbol(')').map(|()| arguments)
    }

    pub(super) fn expected(&self, what: &str) -> SpecError {
        self.place().error(format!("expected {what}, found {}", self.peek(0).describe()))
    }

    pub(super) fn expect_symbol(&mut self, symbol: char) -> SpecResult<()> {
        if self.eat_symbol(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// Reads one of the `choices`. The error calls them `what`, and suggests the nearest.
    pub(super) fn expect_word(
        &mut self,
        what: &str,
        choices: &[&'static str],
    ) -> SpecResult<&'static str> {
        let Token::Word(word) = self.peek(0).clone() else { return Err(self.expected(what)) };
        let unknown = self
            .place()
            .error(format!("`{word}` is not {what}{}", suggest(&word, choices.iter().copied())));
        choices.iter().copied().find(|choice| self.eat_word(choice)).ok_or(unknown)
    }

    /// Reads a quoted string, which must be printable and not empty.
    pub(super) fn expect_string(&mut self) -> SpecResult<String> {
        let Token::Text(text) = self.peek(0).clone() else { return Err(self.expected("a string")) };
        if let Some(odd) = text.chars().find(|&c| is_unprintable(c)) {
            let odd = visible(odd.to_string());
            return Err(self.place().error(format!("a string cannot hold `{odd}`")));
        } else if text.is_empty() {
            return Err(self.place().error("the string is empty"));
        }
        self.next += 1;
        Ok(text)
    }

    /// Calls `parse` one level deeper, and fails if that is beyond [`MAX_NESTING`].
    pub(super) fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> SpecResult<T>,
    ) -> SpecResult<T> {
        if self.depth == MAX_NESTING {
            return Err(self
                .place()
                .error(format!("this nests deeper than the limit of {MAX_NESTING}")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
