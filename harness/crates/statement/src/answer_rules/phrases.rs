//! Finds words and phrases in a sentence.

use std::ops::Range;

/// Phrases in lower case, separated by `, `. An English one matches only whole words, so "return
/// anything" does not have "return any".
#[derive(Clone, Copy)]
pub(super) struct Phrases(pub(super) &'static str);

impl Phrases {
    /// Whether the text has any of the phrases.
    pub(super) fn are_in(self, text: &str) -> bool {
        self.places_in(text).next().is_some()
    }

    /// Whether the text is one of the phrases, and no more.
    pub(super) fn include(self, text: &str) -> bool {
        self.each().any(|phrase| phrase == text.trim())
    }

    /// Whether the text begins with one of the phrases.
    pub(super) fn begin(self, text: &str) -> bool {
        let text = text.trim_start();
        self.each().any(|phrase| text.starts_with(phrase) && !is_within_word(text, phrase.len()))
    }

    /// Whether the text ends with one of the phrases.
    pub(super) fn end(self, text: &str) -> bool {
        self.strip_from_end(text).is_some()
    }

    /// What is left of a text without the longest phrase that it ends with.
    pub(super) fn strip_from_end(self, text: &str) -> Option<&str> {
        let text = text.trim_end();
        let at_end = self.places_in(text).filter(|place| place.end == text.len());
        let start = at_end.map(|place| place.start).min()?;
        Some(&text[..start])
    }

    /// The text before and after the first phrase in it.
    pub(super) fn split_at_first(self, text: &str) -> Option<(&str, &str)> {
        let place = self.places_in(text).min_by_key(|place| place.start)?;
        Some((&text[..place.start], &text[place.end..]))
    }

    /// The text before and after the last phrase in it.
    pub(super) fn split_at_last(self, text: &str) -> Option<(&str, &str)> {
        let place = self.places_in(text).max_by_key(|place| place.end)?;
        Some((&text[..place.start], &text[place.end..]))
    }

    fn each(self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_ascii_start)
    }

    fn places_in(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        // Nearly every phrase is absent, and `contains` tells that far sooner than a search for places.
        let present = self.each().filter(|phrase| text.contains(phrase));
        let found = present.flat_map(|phrase| text.match_indices(phrase));
        found
            .map(|(start, phrase)| start..start + phrase.len())
            .filter(|place| !is_within_word(text, place.start) && !is_within_word(text, place.end))
    }
}

fn is_within_word(text: &str, offset: usize) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    text[..offset].ends_with(is_letter) && text[offset..].starts_with(is_letter)
}
