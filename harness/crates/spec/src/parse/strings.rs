//! Parses what a spec writes in quotes: literals, choices, separators and alphabets.

use std::collections::HashSet;

use harness_base::text::visible;

use super::Parser;
use super::lex::Token;
use crate::error::SpecResult;
use crate::syntax::TextItem;

/// The most characters that an alphabet may list, counting repeats.
const MAX_ALPHABET: usize = 20_000;

impl Parser {
    /// Reads a quoted string, which must be printable and not empty.
    pub(super) fn expect_string(&mut self) -> SpecResult<String> {
        let Token::Text(text) = self.peek().clone() else {
            return Err(self.expected("a string"));
        };
        if let Some(unprintable) = text.chars().find(|&c| is_unprintable(c)) {
            let unprintable = visible(unprintable.to_string());
            return Err(self.place().error(format!("a string cannot hold `{unprintable}`")));
        }
        if text.is_empty() {
            return Err(self.place().error("the string is empty"));
        }
        self.advance();
        Ok(text)
    }

    /// Parses a string that is printed as it is. It is trimmed, because the line already puts
    /// spaces between its items.
    pub(super) fn literal(&mut self) -> SpecResult<String> {
        let place = self.place();
        let text = self.expect_string()?;
        let word = text.trim();
        if word.is_empty() {
            return Err(place.error("the string is blank; items are already printed with spaces"));
        }
        Ok(word.to_owned())
    }

    /// Parses the separator of a list, which unlike other strings may be empty.
    pub(super) fn separator(&mut self) -> SpecResult<String> {
        if self.eat(&Token::Text(String::new())) {
            return Ok(String::new());
        }
        self.expect_string()
    }

    /// Parses the arguments of `choice`.
    pub(super) fn choice(&mut self) -> SpecResult<Vec<String>> {
        let mut words = vec![self.literal()?];
        while self.eat_symbol(',') {
            words.push(self.literal()?);
        }
        Ok(words)
    }

    /// Parses the arguments of `string`.
    pub(super) fn string(&mut self) -> SpecResult<TextItem> {
        let length = self.count()?;
        self.expect_symbol(',')?;
        let alphabet = self.alphabet()?;
        Ok(TextItem { length, alphabet })
    }

    /// Parses an alphabet such as `"a-z_"`, and returns its characters.
    pub(super) fn alphabet(&mut self) -> SpecResult<Vec<char>> {
        let place = self.place();
        let text = self.expect_string()?;
        expand_alphabet(&text).map_err(|why| place.error(why))
    }

    /// Parses a string of one character.
    pub(super) fn character(&mut self) -> SpecResult<char> {
        let place = self.place();
        let text = self.expect_string()?;
        text.parse().map_err(|_| place.error("a cell is one character"))
    }
}

/// Whether `c` is a control character, or whitespace other than the plain space. A spec may not
/// print these, because the validator could take them for separators.
fn is_unprintable(c: char) -> bool {
    c.is_control() || (c.is_whitespace() && c != ' ')
}

/// Expands an alphabet into its distinct characters. `a-z` is a range, and a `-` at either end
/// stands for itself.
fn expand_alphabet(text: &str) -> Result<Vec<char>, String> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = characters.as_slice();
    let mut listed = Vec::new();
    loop {
        match rest {
            [] => break,
            [first, '-', last, after @ ..] => {
                if first > last {
                    return Err(format!("the range `{first}-{last}` runs backwards"));
                }
                listed.extend((*first..=*last).take(MAX_ALPHABET + 1));
                rest = after;
            }
            [single, after @ ..] => {
                listed.push(*single);
                rest = after;
            }
        }
        if listed.len() > MAX_ALPHABET {
            return Err(format!(
                "the alphabet has more than the limit of {MAX_ALPHABET} characters"
            ));
        }
    }
    // A range may span such characters although its ends are printable.
    if listed.iter().copied().any(is_unprintable) {
        let message = "the alphabet has a control character, or a space other than the plain one";
        return Err(message.to_owned());
    }
    Ok(without_repeats(listed))
}

/// Keeps the first occurrence of each character.
fn without_repeats(characters: Vec<char>) -> Vec<char> {
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for character in characters {
        if seen.insert(character) {
            distinct.push(character);
        }
    }
    distinct
}
