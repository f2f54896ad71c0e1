//! Steps through the tokens.

use super::{Parsed, Parser, is_unprintable};
use crate::spec::lex::Token;
use crate::spec::syntax::{Place, SpecError};
use crate::text::{suggest, visible};

const DEEPEST_NESTING: usize = 32;

impl Parser {
    pub(super) fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].0
    }

    pub(super) fn place(&self) -> Place {
        self.tokens[self.next].1
    }

    pub(super) fn eat(&mut self, token: &Token) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next && *token != Token::End);
        is_next
    }

    pub(super) fn eat_sign(&mut self, sign: char) -> bool {
        self.eat(&Token::Sign(sign))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.eat(&Token::Word(word.to_owned()))
    }

    pub(super) fn expected(&self, what: &str) -> SpecError {
        self.place().error(format!("expected {what}, found {}", self.peek(0).describe()))
    }

    pub(super) fn sign(&mut self, sign: char) -> Parsed<()> {
        if self.eat_sign(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// One of these words.
    pub(super) fn word(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        let Token::Word(word) = self.peek(0).clone() else { return Err(self.expected(what)) };
        let unknown = self
            .place()
            .error(format!("`{word}` is not {what}{}", suggest(&word, choices.iter().copied())));
        choices.iter().copied().find(|choice| self.eat_word(choice)).ok_or(unknown)
    }

    pub(super) fn text(&mut self) -> Parsed<String> {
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

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_NESTING {
            return Err(self
                .place()
                .error(format!("this nests deeper than the limit of {DEEPEST_NESTING}")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
