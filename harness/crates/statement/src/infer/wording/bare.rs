//! Quotes the characters that a sentence lists bare. A page shows those in another font, which a
//! copy loses: "S consists of L, R, and ?."

use std::collections::HashSet;

use crate::Statement;

const WORDS_BEFORE_AN_ITEM: &str = "of is are be either and or one characters letters symbols";
const WORDS_AFTER_AN_ITEM: &str = "and or only appears appear";
/// Next to one of these, a letter is a name.
const SIGNS_BESIDE_A_NAME: [char; 5] = ['_', '|', '≤', '<', '='];

/// The characters of the samples, but for digits and the letters that name something.
pub(super) struct BareCharacters(HashSet<char>);

impl BareCharacters {
    pub(super) fn of(inputs: &[String], statement: &Statement) -> Self {
        let mut characters: HashSet<char> = inputs.iter().flat_map(|input| input.chars()).collect();
        characters.retain(|character| character.is_ascii_graphic() && !character.is_ascii_digit());
        let mut names = vec!['i', 'j'];
        for line in statement.input.lines().chain(statement.constraints.lines()) {
            let visible: Vec<char> = line.chars().filter(|own| !own.is_whitespace()).collect();
            // A line of a format block may be nothing but a name.
            if let [name] = visible[..] {
                names.push(name);
            }
            for (index, &sign) in visible.iter().enumerate().skip(1) {
                if SIGNS_BESIDE_A_NAME.contains(&sign) {
                    names.push(visible[index - 1]);
                }
            }
        }
        characters.retain(|own| !(own.is_ascii_alphabetic() && names.contains(own)));
        Self(characters)
    }

    /// The sentence, with quotes around each of the characters that stands in it as an item of a list.
    pub(super) fn quote_in(&self, sentence: &str) -> String {
        let mut quoted = String::new();
        for (offset, character) in sentence.char_indices() {
            let before = &sentence[..offset];
            let after = &sentence[offset + character.len_utf8()..];
            if self.0.contains(&character) && may_come_before(before) && may_come_after(after) {
                quoted.extend(['"', character, '"']);
            } else {
                quoted.push(character);
            }
        }
        quoted
    }
}

fn may_come_before(text: &str) -> bool {
    let Some(words) = text.strip_suffix(' ') else { return text.is_empty() };
    let last_word = words.rsplit(' ').next().unwrap_or_default();
    last_word.ends_with(is_comma_or_asian_word)
        || WORDS_BEFORE_AN_ITEM.split(' ').any(|word| word == last_word)
}

fn may_come_after(text: &str) -> bool {
    let is_at_end = text.trim().is_empty() || text.trim() == ".";
    let next_word = text.strip_prefix(' ').and_then(|words| words.split(' ').next());
    is_at_end
        || text.trim_start().starts_with(is_comma_or_asian_word)
        || WORDS_AFTER_AN_ITEM.split(' ').any(|word| Some(word) == next_word)
}

/// Korean and Japanese have a particle or a verb on either side of each item.
fn is_comma_or_asian_word(character: char) -> bool {
    character == ',' || character == '、' || (character.is_alphabetic() && !character.is_ascii())
}
