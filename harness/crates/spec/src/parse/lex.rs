//! Splits a spec into tokens.

use crate::error::{SpecPlace, SpecResult};

/// A line with more tokens than this is an error. That bounds the depth of an expression, so that
/// recursion over one cannot overflow the stack.
const MAX_TOKENS_PER_LINE: usize = 1000;

/// A word, a number, a string or a punctuation mark of a spec, or the end of a line or the file.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Word(String),
    /// A number without its point, and how many of its digits follow the point. `0.25` has the
    /// digits 25 and 2 decimals.
    Number {
        digits: i128,
        decimals: u32,
    },
    /// A string, without its quotes and escapes.
    Text(String),
    Symbol(char),
    LineEnd,
    End,
}

impl Token {
    pub(super) fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own == word)
    }

    pub(super) fn is_symbol(&self, symbol: char) -> bool {
        *self == Self::Symbol(symbol)
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// Names the token for an error message.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Word(word) => format!("`{word}`"),
            Self::Number { .. } => "a number".to_owned(),
            Self::Text(_) => "a string".to_owned(),
            Self::Symbol(symbol) => format!("`{symbol}`"),
            Self::LineEnd => "the end of the line".to_owned(),
            Self::End => "the end of the file".to_owned(),
        }
    }
}

/// A token, and where it begins.
pub(super) struct PlacedToken {
    pub(super) token: Token,
    pub(super) place: SpecPlace,
}

/// Returns the tokens of a spec. Comments are dropped, and the last token is always `End`.
pub(super) fn lex(text: &str) -> SpecResult<Vec<PlacedToken>> {
    let mut tokens = Vec::new();
    for (index, line) in text.lines().enumerate() {
        tokens.extend(lex_line(line, index + 1)?);
    }
    let place = match tokens.last() {
        Some(last_line_end) => last_line_end.place,
        None => SpecPlace { line: 1, column: 1 },
    };
    tokens.push(PlacedToken { token: Token::End, place });
    Ok(tokens)
}

/// Returns the tokens of one line, of which the last is `LineEnd`.
fn lex_line(line: &str, line_number: usize) -> SpecResult<Vec<PlacedToken>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    loop {
        rest = rest.trim_start();
        let before = &line[..line.len() - rest.len()];
        let place = SpecPlace { line: line_number, column: 1 + before.chars().count() };
        let first = match rest.chars().next() {
            None | Some('#') => {
                tokens.push(PlacedToken { token: Token::LineEnd, place });
                return Ok(tokens);
            }
            Some(first) => first,
        };
        if tokens.len() == MAX_TOKENS_PER_LINE {
            let message =
                format!("the line has more than the limit of {MAX_TOKENS_PER_LINE} tokens");
            return Err(place.error(message));
        }
        let token = take_token(&mut rest, first, place)?;
        tokens.push(PlacedToken { token, place });
    }
}

/// Removes a token from the start of `rest`, whose first character is `first`.
fn take_token(rest: &mut &str, first: char, place: SpecPlace) -> SpecResult<Token> {
    if first == '"' {
        let text = take_string(rest).ok_or_else(|| place.error("the string is not closed"))?;
        return Ok(Token::Text(text));
    }
    if !is_word_character(first) {
        *rest = &rest[first.len_utf8()..];
        return Ok(Token::Symbol(first));
    }
    let word = take_word(rest);
    if !first.is_ascii_digit() {
        return Ok(Token::Word(word.to_owned()));
    }
    parse_number(word)
        .ok_or_else(|| place.error(format!("`{word}` is not a number that fits in 128 bits")))
}

/// Whether a character may be part of a name or a number.
fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn take_word<'t>(rest: &mut &'t str) -> &'t str {
    let end = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    *rest = after;
    word
}

/// Removes a quoted string from the start of `rest`, and returns its content. The character after a
/// backslash stands for itself. Returns `None` if the string is not closed.
fn take_string(rest: &mut &str) -> Option<String> {
    let mut characters = rest.strip_prefix('"')?.chars();
    let mut content = String::new();
    loop {
        match characters.next()? {
            '"' => break,
            '\\' => content.push(characters.next()?),
            other => content.push(other),
        }
    }
    *rest = characters.as_str();
    Some(content)
}

/// Reads a number such as `1000`, `1_000`, `1e3` or `0.25`.
fn parse_number(word: &str) -> Option<Token> {
    let word = word.replace('_', "");
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let exponent: u32 = exponent.parse().ok()?;
    let decimals = fraction.len() as u32;
    // The exponent moves the point to the right, and adds zeros once it has passed every decimal.
    if exponent <= decimals {
        return Some(Token::Number { digits, decimals: decimals - exponent });
    }
    let scale = 10i128.checked_pow(exponent - decimals)?;
    Some(Token::Number { digits: digits.checked_mul(scale)?, decimals: 0 })
}
