//! Splits a spec into tokens.

use super::syntax::{Place, SpecError};

/// Bounds how deep an expression can be, and so every recursion over one.
const MOST_TOKENS_IN_A_LINE: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// Its digits, and how many of them follow the point.
    Number(i128, u32),
    Text(String),
    Sign(char),
    LineEnd,
    End,
}

impl Token {
    pub fn describe(&self) -> String {
        match self {
            Self::Word(word) => format!("`{word}`"),
            Self::Number(..) => "a number".to_owned(),
            Self::Text(_) => "a string".to_owned(),
            Self::Sign(sign) => format!("`{sign}`"),
            Self::LineEnd => "the end of the line".to_owned(),
            Self::End => "the end of the file".to_owned(),
        }
    }
}

pub fn lex(text: &str) -> Result<Vec<(Token, Place)>, SpecError> {
    let mut tokens = Vec::new();
    let mut place = Place { line: 1, column: 1 };
    for (number, line) in (1..).zip(text.lines()) {
        let (mut rest, before) = (line.trim_start(), tokens.len());
        loop {
            place =
                Place { line: number, column: 1 + line[..line.len() - rest.len()].chars().count() };
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else { break };
            if tokens.len() - before == MOST_TOKENS_IN_A_LINE {
                return Err(place.error(format!(
                    "the line has more than the limit of {MOST_TOKENS_IN_A_LINE} tokens"
                )));
            }
            let word = &rest[..rest
                .find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.')
                .unwrap_or(rest.len())];
            let (token, length) = match first {
                '"' => quoted(rest).ok_or_else(|| place.error("the string is not closed"))?,
                '0'..='9' => (
                    decimal(word).ok_or_else(|| {
                        place.error(format!("`{word}` is not a number that fits in 128 bits"))
                    })?,
                    word.len(),
                ),
                _ if word.is_empty() => (Token::Sign(first), first.len_utf8()),
                _ => (Token::Word(word.to_owned()), word.len()),
            };
            tokens.push((token, place));
            rest = rest[length..].trim_start();
        }
        tokens.push((Token::LineEnd, place));
    }
    tokens.push((Token::End, place));
    Ok(tokens)
}

/// `1000`, `1_000`, `1e3` or `0.25`.
fn decimal(word: &str) -> Option<Token> {
    let word = word.replace('_', "");
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (digits, exponent, places): (i128, u32, _) =
        (format!("{whole}{fraction}").parse().ok()?, exponent.parse().ok()?, fraction.len() as u32);
    Some(Token::Number(
        digits.checked_mul(10i128.checked_pow(exponent.saturating_sub(places))?)?,
        places.saturating_sub(exponent),
    ))
}

/// A backslash makes the next character plain.
fn quoted(text: &str) -> Option<(Token, usize)> {
    let (mut value, mut characters) = (String::new(), text.char_indices().skip(1));
    loop {
        match characters.next()? {
            (end, '"') => return Some((Token::Text(value), end + 1)),
            (_, '\\') => value.push(characters.next()?.1),
            (_, other) => value.push(other),
        }
    }
}
