//! Splits a text into words, numbers and signs.

use super::latex::{FRACTION, in_ascii};
use super::numbers::{self, flat_power};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lexeme {
    /// A word in Latin letters, or one character of a script such as Korean or Japanese.
    Word(String),
    Number(i128),
    /// What stood in quotes.
    Quoted(String),
    /// A subscript is always `_`, and then its content in brackets.
    Symbol(&'static str),
    /// A space between two such characters, which no phrase crosses unless it has one there too.
    Space,
    Unknown,
}

/// How a statement writes its formulas.
#[derive(Clone, Copy, Default)]
pub(crate) struct Notation {
    /// Whether `105` is 10^5 and `231` is 2^31, as in a copy that has lost its superscripts.
    pub(crate) has_flat_powers: bool,
    /// Whether backticks stand around formulas and names, and not around text from the input.
    pub(crate) backticks_mark_code: bool,
}

/// A longer symbol comes before those that it begins with.
const SYMBOLS: [&str; 27] = [
    "...", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",",
    ".", "|", ";", ":", "=", "—", "~", "#", FRACTION,
];
const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The word for each number, from 0.
const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];
/// The Korean word for each count, from 2.
const KOREAN_NUMBER_WORDS: [&str; 8] = ["두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"];
const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];
/// A word of up to this many letters may be a name, or a product of names such as `HW`.
const LONGEST_SHORT_NAME: usize = 2;
/// The end of Unicode's block Latin Extended-B.
const LAST_LATIN_LETTER: char = '\u{24f}';

pub(crate) fn lex(text: &str, notation: Notation) -> Vec<Lexeme> {
    let mut ascii = in_ascii(text).replace("can't", "can not").replace("n't", " not");
    if notation.backticks_mark_code {
        ascii = ascii.replace('`', "");
    }
    let mut lexer =
        Lexer { rest: &ascii, previous: ' ', notation, lexemes: Vec::new(), braces: Vec::new() };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.read_next(first);
    }
    let mut lexemes = lexer.lexemes;
    lexemes.pop_if(|last| *last == Lexeme::Symbol("."));
    lexemes
}

struct Lexer<'t> {
    rest: &'t str,
    /// The character before `rest`.
    previous: char,
    notation: Notation,
    lexemes: Vec<Lexeme>,
    /// For each open brace, whether it was read as a bracket. Others only group text in LaTeX.
    braces: Vec<bool>,
}

impl<'t> Lexer<'t> {
    fn read_next(&mut self, first: char) {
        match first {
            _ if first.is_whitespace() => _ = self.take(first.len_utf8()),
            '\'' if self.previous.is_ascii_alphanumeric() => self.skip_possessive(),
            _ if QUOTES.contains(&first) => self.read_quoted(first),
            '0'..='9' => self.read_number(),
            _ if is_at_accented_word(self.rest) => self.read_accented_word(),
            _ if first.is_ascii_alphabetic() => self.read_word(),
            _ if first.is_alphabetic() => self.read_character(first),
            '_' => self.read_subscript(),
            '{' => self.open_brace(),
            '}' => self.close_brace(),
            '-' if self.is_at_hyphen() => _ = self.take(1),
            _ => self.read_symbol(first),
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.previous = taken.chars().next_back().unwrap_or(self.previous);
        taken
    }

    fn push_symbol(&mut self, symbol: &'static str) {
        self.lexemes.push(Lexeme::Symbol(symbol));
    }

    /// Skips the `'s` of "the string's length", or the `'` of "the plates' radius".
    fn skip_possessive(&mut self) {
        self.take(if self.rest.starts_with("'s") { 2 } else { 1 });
    }

    fn read_quoted(&mut self, quote: char) {
        self.take(1);
        // The first character is skipped, because a quote may itself be quoted.
        let closing = self.rest.char_indices().skip(1).find(|(_, next)| *next == quote);
        let Some((length, _)) = closing else {
            self.lexemes.push(Lexeme::Unknown);
            return;
        };
        let content = self.take(length);
        self.take(1);
        // Sites quote twice, as in "`W`".
        let unquoted = content.trim_matches(QUOTES);
        let content = if unquoted.is_empty() { content } else { unquoted };
        self.lexemes.push(Lexeme::Quoted(content.to_owned()));

        // The plural of a character is written as `o`s or `o`'s.
        if self.rest.starts_with("'s") {
            self.take(2);
        } else if leading_word(self.rest) == "s" {
            self.take(1);
        }
    }

    fn read_number(&mut self) {
        let number = numbers::read(self.rest);
        self.take(number.length);
        let Some(mut value) = number.value else {
            self.lexemes.push(Lexeme::Unknown);
            return;
        };
        if self.notation.has_flat_powers {
            value = flat_power(value).unwrap_or(value);
        }
        self.lexemes.push(Lexeme::Number(value));

        // In `2N`, the sign of the product is left out.
        let next = leading_word(self.rest);
        if (1..=LONGEST_SHORT_NAME).contains(&next.len()) && !ORDINAL_ENDINGS.contains(&next) {
            self.push_symbol("*");
        }
    }

    fn read_word(&mut self) {
        let word = self.take(leading_identifier(self.rest).len());
        if let Some(number) = NUMBER_WORDS.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            self.lexemes.push(Lexeme::Number(number as i128));
        } else if let Some(subscript) = self.subscript_ending_flat_sequence(word) {
            let stem = &word[..word.len() - subscript.len()];
            self.lexemes.push(Lexeme::Word(stem.to_owned()));
            self.push_subscript(subscript);
        } else {
            self.lexemes.push(Lexeme::Word(word.to_owned()));
        }
    }

    fn read_accented_word(&mut self) {
        let word = self.take(leading_latin_letters(self.rest).len());
        self.lexemes.push(Lexeme::Word(word.to_owned()));
    }

    fn read_character(&mut self, character: char) {
        let starts_word = !self.previous.is_alphabetic();
        for (number, word) in (2..).zip(KOREAN_NUMBER_WORDS) {
            let after = self.rest.strip_prefix(word);
            if starts_word && after.is_some_and(|after| after.starts_with([' ', '개'])) {
                self.take(word.len());
                self.lexemes.push(Lexeme::Number(number));
                return;
            }
        }
        let follows_character =
            matches!(self.lexemes.last(), Some(Lexeme::Word(last)) if !last.is_ascii());
        if starts_word && follows_character {
            self.lexemes.push(Lexeme::Space);
        }
        self.take(character.len_utf8());
        self.lexemes.push(Lexeme::Word(character.to_string()));
    }

    /// The `n` of `an`, if a word ends a sequence such as `a1, a2, ..., an`, which has lost its
    /// subscripts.
    fn subscript_ending_flat_sequence<'w>(&self, word: &'w str) -> Option<&'w str> {
        let is_link = |lexeme: &&Lexeme| matches!(lexeme, Lexeme::Symbol("," | "<" | "<=" | "+"));
        let mut earlier = self.lexemes.iter().rev().filter(|lexeme| !is_link(lexeme));
        if !matches!(earlier.next()?, Lexeme::Symbol("...")) {
            return None;
        }
        let Lexeme::Word(element) = earlier.next()? else { return None };
        let stem = element.trim_end_matches(|c: char| c.is_ascii_digit());
        let subscript = word.strip_prefix(stem)?;
        if stem == element || subscript.is_empty() { None } else { Some(subscript) }
    }

    fn read_subscript(&mut self) {
        self.take(1);
        self.rest = self.rest.trim_start();
        if self.rest.starts_with('{') {
            self.push_symbol("_");
            self.open_brace();
            // `a_{ij}` and `a_{i1}` have two subscripts.
            if leading_word(self.rest).len() == 2 && self.rest.starts_with('i') {
                self.take(1);
                self.lexemes.push(Lexeme::Word("i".to_owned()));
                self.push_symbol(",");
            }
            return;
        }
        // With no braces, the subscript ends where the next name could begin, as in `S_1S_2`.
        let bytes = self.rest.bytes();
        let length = match self.rest.bytes().next() {
            Some(b'0'..=b'9') => bytes.take_while(u8::is_ascii_digit).count(),
            Some(b'a'..=b'z') => bytes.take_while(u8::is_ascii_lowercase).count(),
            Some(b'A'..=b'Z') => 1,
            _ => 0,
        };
        let subscript = self.take(length);
        self.push_subscript(if subscript == "ij" { "i,j" } else { subscript });
    }

    fn push_subscript(&mut self, text: &str) {
        self.push_symbol("_");
        self.push_symbol("(");
        self.lexemes.extend(lex(text, Notation::default()));
        self.push_symbol(")");
    }

    fn open_brace(&mut self) {
        let is_operand = match self.lexemes.last() {
            Some(Lexeme::Symbol("_" | "^" | FRACTION)) => true,
            Some(Lexeme::Symbol(")")) => self.previous == '}',
            Some(Lexeme::Word(word)) => word == "min" || word == "max",
            _ => false,
        };
        self.take(1);
        self.braces.push(is_operand);
        if is_operand {
            self.push_symbol("(");
        }
    }

    fn close_brace(&mut self) {
        self.take(1);
        if self.braces.pop() == Some(true) {
            self.push_symbol(")");
        }
    }

    /// Whether the next `-` joins words, as in "non-empty" and "i-th", and is no minus.
    fn is_at_hyphen(&self) -> bool {
        let next = leading_word(&self.rest[1..]);
        if next.is_empty() || self.previous.is_whitespace() {
            return false;
        }
        let follows_long_word = matches!(
            self.lexemes.last(),
            Some(Lexeme::Word(word)) if word.len() > LONGEST_SHORT_NAME
        );
        follows_long_word || next.len() > LONGEST_SHORT_NAME || ORDINAL_ENDINGS.contains(&next)
    }

    fn read_symbol(&mut self, first: char) {
        let Some(&symbol) = SYMBOLS.iter().find(|symbol| self.rest.starts_with(**symbol)) else {
            self.take(first.len_utf8());
            self.lexemes.push(Lexeme::Unknown);
            return;
        };
        if self.rest.starts_with("..") {
            self.take(self.rest.bytes().take_while(|&byte| byte == b'.').count());
            self.push_symbol("...");
            return;
        }
        self.take(symbol.len());
        self.push_symbol(if symbol == "=" { "==" } else { symbol });
    }
}

/// Whether a text begins with a word such as "första", whose `f` is no name.
fn is_at_accented_word(text: &str) -> bool {
    !leading_latin_letters(text).is_ascii()
}

fn leading_latin_letters(text: &str) -> &str {
    let is_latin = |c: char| c.is_alphabetic() && c <= LAST_LATIN_LETTER;
    &text[..text.find(|c| !is_latin(c)).unwrap_or(text.len())]
}

/// The letters and digits that a text begins with, if it begins with a Latin letter.
fn leading_word(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return "";
    }
    &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

/// The word that a text begins with, joined to further ones as in `min_sum`. What follows the `_` of
/// `a_ij` or `name_i` is a subscript instead.
fn leading_identifier(text: &str) -> &str {
    let mut length = leading_word(text).len();
    while length > 1
        && let Some(next) = text[length..].strip_prefix('_').map(leading_word)
        && next.len() > 1
        && next != "ij"
    {
        length += 1 + next.len();
    }
    &text[..length]
}
