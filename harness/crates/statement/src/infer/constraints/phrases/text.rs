//! The rules for what a string, or a value from a short list, is made of.

use std::collections::BTreeSet;

use super::Phrase;
use crate::infer::fields::FieldKind;
use crate::infer::formula::{FieldId, Formula};

impl Phrase<'_> {
    pub(super) fn leading_zeros(&mut self) -> Option<()> {
        if self.sentence.has("leading") && self.sentence.take(&["no"]) {
            self.sentence.take(&["leading", "zero", "except"]);
            self.sentence.values.retain(|value| value != "0");
            let texts = self.all(|id| {
                self.fields[id].kind == FieldKind::Text
                    && (self.subjects.is_empty() || self.subjects.contains(&id))
            });
            for id in texts {
                self.fields[id].facts.has_no_leading_zero = true;
            }
        }
        Some(())
    }

    /// "Consists of lowercase letters and '.'", "is either 0 or 1".
    pub(super) fn alphabet(&mut self) -> Option<()> {
        let sentence = &mut self.sentence;
        let values = std::mem::take(&mut sentence.values);
        let (is_lower, is_upper, has_letters) =
            (sentence.take(&["lower"]), sentence.take(&["upper"]), sentence.take(&["letters"]));
        let is_range = values.len() == 2 && sentence.take(&["range"]);
        let mut alphabet: BTreeSet<char> = values.iter().flat_map(|value| value.chars()).collect();
        if is_range {
            alphabet = (*alphabet.first()?..=*alphabet.last()?).collect();
        }
        let classes = [
            (
                is_lower
                    || (has_letters
                        && !is_upper
                        && !values.iter().any(|value| value.contains(char::is_alphabetic))),
                'a'..='z',
            ),
            (
                is_upper
                    || (has_letters
                        && !is_lower
                        && !values.iter().any(|value| value.contains(char::is_alphabetic))),
                'A'..='Z',
            ),
            (
                sentence.take(&["digits"])
                    && !values.iter().any(|value| value.contains(char::is_numeric)),
                '0'..='9',
            ),
            (sentence.take(&["binary"]), '0'..='1'),
            (sentence.take(&["printable"]), ' '..='~'),
            (sentence.take(&["symbols"]) && values.is_empty(), '!'..='~'),
            (sentence.take(&["space"]), ' '..=' '),
            (sentence.take(&["comma"]), ','..=','),
            (sentence.take(&["parentheses"]) && values.is_empty(), '('..=')'),
        ];
        let has_class = classes.iter().any(|(is_named, _)| *is_named);
        alphabet.extend(
            classes
                .into_iter()
                .filter(|(is_named, _)| *is_named && !is_range)
                .flat_map(|(_, class)| class),
        );
        if alphabet.is_empty() {
            return Some(());
        }
        let subjects = if self.subjects.is_empty() {
            self.all(|id| self.fields[id].kind == FieldKind::Text)
        } else {
            self.subjects.clone()
        };
        let ids: Vec<FieldId> = subjects.into_iter().flat_map(|id| self.innermost(id)).collect();
        (!ids.is_empty()).then_some(())?;
        for id in ids {
            let field = &mut self.fields[id];
            let are_words = !has_class
                && !self.sentence.is_about_characters
                && values
                    .iter()
                    .any(|value| value.chars().count() > 1 && field.words.contains(value));
            let numbers: Option<BTreeSet<i128>> =
                values.iter().map(|value| value.parse().ok()).collect();
            match (&field.kind, numbers) {
                (FieldKind::Text, _) if are_words => field.facts.choices.clone_from(&values),
                (FieldKind::Text, _) => field.facts.alphabet.extend(&alphabet),
                (FieldKind::Integer, Some(numbers))
                    if !has_class
                        && numbers.len() as i128 == numbers.last()? - numbers.first()? + 1 =>
                {
                    field.facts.lower_bounds.push(Formula::Number(*numbers.first()?));
                    field.facts.upper_bounds.push(Formula::Number(*numbers.last()?));
                }
                (FieldKind::Integer, Some(numbers)) if !has_class => {
                    field.facts.choices = numbers.iter().map(i128::to_string).collect()
                }
                _ => return None,
            }
        }
        Some(())
    }
}
