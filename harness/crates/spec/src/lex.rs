//! Splits a spec into tokens.

use super::syntax::{SpecPlace, SpecResult};

/// This limit bounds the depth of an expression, so that recursion over one cannot overflow the
/// stack.
const MAX_TOKENS_PER_LINE: usize = 1000;

/// A word, a number, a string or a punctuation mark of a spec, or the end of a line or the file.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// A number's digits as an integer, and how many of them follow the point: `0.25` is `(25, 2)`.
    Number(i128, u32),
    /// A string, without its quotes and escapes.
    Text(String),
    Symbol(char),
    LineEnd,
    End,
}

impl Token {
    /// Names the token for an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Word(word) => format!("`{word}`"),
            Self::Number(..) => "a number".to_owned(),
            Self::Text(_) => "a string".to_owned(),
            Self::Symbol(symbol) => format!("`{symbol}`"),
            Self::LineEnd => "the end of the line".to_owned(),
            Self::End => "the end of the file".to_owned(),
        }
    }
}

/// Returns each token with its place. Comments are dropped, and the last token is always `End`.
pub fn lex(text: &str) -> SpecResult<Vec<(Token, SpecPlace)>> {
    let mut tokens = Vec::new();
    let mut place = SpecPlace { line: 1, column: 1 };
    for (number, line) in (1..).zip(text.lines()) {
        let (mut rest, before) = (line.trim_start(), tokens.len());
        loop {
            place = SpecPlace {
                line: number,
                column: 1 + line[..line.len() - rest.len()].chars().count(),
            };
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else { break };
            if tokens.len() - before == MAX_TOKENS_PER_LINE {
                return Err(place.error(format!(
                    "the line has more than the limit of {MAX_TOKENS_PER_LINE} tokens"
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
                _ if word.is_empty() => (Token::Symbol(first), first.len_utf8()),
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

/// Reads a number such as `1000`, `1_000`, `1e3` or `0.25`.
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

/// Reads the string at the start of `text`, and returns it with the number of bytes that it spans.
/// The character after a backslash stands for itself.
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
