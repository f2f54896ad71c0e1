//! Finds the usual ways of writing something, such as `System.in`, among a source's tokens.

use harness_base::text::has_word;

use super::spelling::is_word;

/// Tokens that follow each other, with spaces between them: `System . in`.
pub type Phrase = &'static str;

/// The tokens after the phrase, if they begin with it.
pub fn after<'t, 'a>(phrase: Phrase, tokens: &'t [&'a str]) -> Option<&'t [&'a str]> {
    let mut rest = tokens;
    for wanted in phrase.split(' ') {
        rest = rest.strip_prefix(&[wanted])?;
    }
    Some(rest)
}

/// For each place where one of the phrases stands, its own tokens and all that follow them.
pub fn find<'t, 'a>(phrases: &[Phrase], tokens: &'t [&'a str]) -> Vec<Found<'t, 'a>> {
    let mut found = Vec::new();
    for phrase in phrases {
        let words: Vec<&str> = phrase.split(' ').collect();
        for (start, &token) in tokens.iter().enumerate() {
            if token == words[0] && tokens[start..].starts_with(&words) {
                let (own, rest) = tokens[start..].split_at(words.len());
                found.push(Found { own, rest });
            }
        }
    }
    found
}

/// One place where a phrase stands.
pub struct Found<'t, 'a> {
    pub own: &'t [&'a str],
    pub rest: &'t [&'a str],
}

/// Whether one of the phrases stands among the tokens.
pub fn has_any(phrases: &[Phrase], tokens: &[&str]) -> bool {
    !find(phrases, tokens).is_empty()
}

/// Whether a text has all the words of one of the phrases, be it in comments. If it has not, it need
/// not be parsed to look for them.
pub fn may_have_any(phrases: &[Phrase], text: &str) -> bool {
    let has_its_words =
        |phrase: &Phrase| phrase.split(' ').all(|word| !is_word(word) || has_word(text, word));
    phrases.iter().any(has_its_words)
}
