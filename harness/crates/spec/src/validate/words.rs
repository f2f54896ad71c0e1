//! Reads words and strings, in each notation.

use harness_base::text::visible;

use super::{ValidationResult, Validator, Violation};
use crate::expression::Expression;
use crate::notation::Notation;

/// A JSON string in the input.
struct JsonString {
    /// Its characters, without the quotes and the escapes.
    content: String,
    /// How many bytes of the input it spans.
    span: usize,
}

/// A word of a `choice` that comes next in the input.
#[derive(Clone, Copy)]
struct WordMatch {
    index: usize,
    /// The offset in the input at which it ends.
    end: usize,
}

impl<'a, 't> Validator<'a, 't> {
    /// Reads the longest of the words that comes next, since one may begin another, as `go` begins
    /// `go left`. Returns its index.
    pub(super) fn one_of(
        &mut self,
        words: &[String],
        notation: Notation,
    ) -> ValidationResult<usize> {
        let start = self.offset;
        let mut longest: Option<WordMatch> = None;
        for (index, word) in words.iter().enumerate() {
            let is_next = self.eat(&notation.spell_word(word)) && self.is_at_word_end(notation);
            if is_next && longest.is_none_or(|longest| self.offset > longest.end) {
                longest = Some(WordMatch { index, end: self.offset });
            }
            self.offset = start;
        }
        let Some(longest) = longest else {
            return Err(self.expected(format!("`{}`", visible(words.join("` or `")))));
        };
        self.offset = longest.end;
        Ok(longest.index)
    }

    /// Reads a string, and checks its characters and its length. Returns the index of each
    /// character in the alphabet.
    pub(super) fn string(
        &mut self,
        length: &Expression,
        alphabet: &[char],
        notation: Notation,
    ) -> ValidationResult<Vec<i128>> {
        let longest = usize::try_from(self.interval(length)?.high).unwrap_or(usize::MAX);
        if notation == Notation::Json {
            let string = self.peek_json_string()?;
            let letters = self.check_string(&string.content, length, alphabet)?;
            self.offset += string.span;
            return Ok(letters);
        }
        let string = self.peek_bare_string(longest, alphabet, notation);
        let letters = self.check_string(string, length, alphabet)?;
        self.offset += string.len();
        Ok(letters)
    }

    /// The string without quotes that comes next. It is usually a word. Where a space does not mark
    /// its end, it ends after `longest` characters at the latest.
    fn peek_bare_string(&self, longest: usize, alphabet: &[char], notation: Notation) -> &'t str {
        if notation == Notation::Joined {
            prefix_while(self.rest(), longest, |c| alphabet.contains(&c))
        } else if longest == 0 || alphabet.contains(&' ') {
            // A string that must be empty takes no word, and one that may hold spaces runs on past
            // them.
            prefix_while(self.rest(), longest, |c| c != '\n')
        } else {
            self.peek_word(Notation::Plain)
        }
    }

    fn peek_json_string(&self) -> ValidationResult<JsonString> {
        let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        let Some(Ok(content)) = strings.next() else {
            return Err(self.expected("a quoted string"));
        };
        Ok(JsonString { content, span: strings.byte_offset() })
    }

    /// Checks a string's characters and its length, and returns its indices in the alphabet.
    fn check_string(
        &mut self,
        string: &str,
        length: &Expression,
        alphabet: &[char],
    ) -> ValidationResult<Vec<i128>> {
        let mut letters = Vec::new();
        for character in string.chars() {
            let Some(index) = alphabet.iter().position(|&known| known == character) else {
                let character = visible(character.to_string());
                return Err(self.violation(format!("`{character}` is not in the alphabet")));
            };
            letters.push(index as i128);
        }
        self.check_count(length, letters.len() as i128, "characters")?;
        Ok(letters)
    }

    /// Calls `read` for text that is joined without spaces. It must read a whole word, or in JSON
    /// the whole content of one string.
    pub(super) fn as_one_word<T>(
        &mut self,
        notation: Notation,
        read: impl FnOnce(&mut Validator<'a, '_>) -> ValidationResult<T>,
    ) -> ValidationResult<T> {
        if notation == Notation::Json {
            return self.inside_json_string(read);
        }
        let value = read(self)?;
        if !self.is_at_word_end(notation) {
            return Err(self.expected("a space or the end of the line"));
        }
        Ok(value)
    }

    /// Calls `read` with a validator whose whole text is the content of the next JSON string.
    fn inside_json_string<T>(
        &mut self,
        read: impl FnOnce(&mut Validator<'a, '_>) -> ValidationResult<T>,
    ) -> ValidationResult<T> {
        let string = self.peek_json_string()?;
        let mut inner = Validator {
            text: &string.content,
            offset: 0,
            bindings: self.bindings.clone(),
            round_offsets: None,
            ..*self
        };
        let mut result = read(&mut inner);
        if result.is_ok() && !inner.rest().is_empty() {
            result = Err(inner.expected("the end of the string"));
        }
        self.bindings = inner.bindings;
        self.steps_left = inner.steps_left;
        // An offset in the content means nothing in the input, so an error points to the string.
        let value = result.map_err(|violation| Violation { offset: self.offset, ..violation })?;
        self.offset += string.span;
        Ok(value)
    }
}

/// The longest start of `text` that has at most `most` characters, all of which are allowed.
fn prefix_while(text: &str, most: usize, is_allowed: impl Fn(char) -> bool) -> &str {
    let characters = text.chars().take(most).take_while(|&c| is_allowed(c));
    let end: usize = characters.map(char::len_utf8).sum();
    &text[..end]
}
