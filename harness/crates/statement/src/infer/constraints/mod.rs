//! Applies what a statement says of the input to the fields that it is about.
//!
//! [`sentence`] takes one sentence at a time. Its comparisons go to [`elements`] and [`relations`].
//! Its phrases are grouped into [`clauses`], which the [`rules`] apply. A change is kept only if
//! the samples agree with it, and a sentence is *understood* only if nothing in it is left over,
//! as [`leftovers`] decides.

mod clauses;
mod conditions;
mod digits;
mod elements;
mod implied;
mod leftovers;
mod listed;
mod records;
mod relations;
mod rules;
mod sentence;
mod signature;
mod unnamed;

use super::fields::{Fields, ROOT};
use super::format::{Format, NamedFields};
use super::formula::FieldId;
use super::wording::{Lexeme, Piece, Section, Sentence, Wording};
use crate::Statement;
use sentence::Context;

/// What a statement says of the input.
#[derive(Default)]
pub(crate) struct Constraints {
    pub(crate) wording: Wording,
    pub(crate) format: Format,
}

/// Fields with all that a statement says of them.
pub(crate) struct Bounded {
    pub(crate) fields: Fields,
    /// The sentences that were not understood.
    pub(crate) unread: Vec<String>,
}

impl Bounded {
    /// Whether each sentence was understood, and neither the format nor a name was guessed.
    pub(crate) fn is_all_understood(&self) -> bool {
        self.unread.is_empty() && self.fields[ROOT].guesses.is_empty()
    }
}

/// Fields that are being bounded, and the test that each change to them must pass.
struct Draft<'a> {
    named: NamedFields,
    fits: &'a dyn Fn(&Fields) -> bool,
}

impl Draft<'_> {
    /// Makes a change if it succeeds and the inputs still fit, and returns whether it did.
    fn attempt(&mut self, change: impl FnOnce(&mut NamedFields) -> Option<()>) -> bool {
        let mut changed = self.named.clone();
        let is_good = change(&mut changed).is_some() && (self.fits)(&changed.fields);
        if is_good {
            self.named = changed;
        }
        is_good
    }
}

impl Constraints {
    /// `parameters` are the names of a function's parameters, if the problem is function-style.
    pub(crate) fn read(
        statement: &Statement,
        inputs: &[String],
        parameters: Option<Vec<String>>,
    ) -> Self {
        let wording = Wording::read(statement, inputs, parameters);
        let format = Format::read(&wording);
        Self { wording, format }
    }

    /// The names that have an index or a length, in the order in which they first do.
    pub(crate) fn list_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for pair in self.sentence_lexemes().flat_map(<[Lexeme]>::array_windows) {
            if let [Lexeme::Word(name), Lexeme::Symbol("[" | ".")] = pair
                && !names.contains(&name.as_str())
            {
                names.push(name);
            }
        }
        names
    }

    fn sentence_lexemes(&self) -> impl Iterator<Item = &[Lexeme]> {
        self.wording.sentences.iter().map(|sentence| &sentence.lexemes[..])
    }

    /// Names the parts of a structure that was found without the statement's format.
    pub(crate) fn name(&self, fields: Fields) -> NamedFields {
        if fields.is_json { self.name_arguments(fields) } else { self.name_by_order(fields) }
    }

    /// Applies all that leaves `fits` true.
    pub(crate) fn apply(&self, named: NamedFields, fits: &dyn Fn(&Fields) -> bool) -> Bounded {
        let sentences = &self.wording.sentences;
        let mut draft = Draft { named, fits };
        for (index, sentence) in sentences.iter().enumerate() {
            if sentence.section != Section::Introduction {
                let context = self.context_of(index, &draft.named);
                digits::find_strings(sentence, &context.topic, sentences, &mut draft);
            }
        }

        let mut unread: Vec<usize> = (0..sentences.len()).collect();
        unread.sort_by_key(|&index| turn(&sentences[index]));
        // A sentence that fails may depend on a later one, so it gets a second try.
        for _ in 0..2 {
            unread.retain(|&index| {
                let context = self.context_of(index, &draft.named);
                !sentence::apply(&sentences[index], &context, &mut draft)
            });
        }
        unread.sort_unstable();
        implied::bound_by_conditions(&mut draft);
        listed::keep_listed_words(&self.wording, &mut draft);

        let mut texts: Vec<String> = Vec::new();
        for index in unread {
            if !texts.contains(&sentences[index].text) {
                texts.push(sentences[index].text.clone());
            }
        }
        Bounded { fields: draft.named.fields, unread: texts }
    }

    fn context_of(&self, index: usize, named: &NamedFields) -> Context {
        let is_in_input = self.wording.sentences[index].section == Section::Input;
        Context {
            places_values: self.format.sentences.contains(&index),
            topic: if is_in_input { topic_of(index, named) } else { Vec::new() },
        }
    }
}

/// The values that a sentence introduces, or else those that were last introduced before it.
fn topic_of(sentence: usize, named: &NamedFields) -> Vec<FieldId> {
    let sentences = named.introduced.iter().map(|&(own, _)| own);
    let latest = sentences.filter(|&own| own <= sentence).max();
    named.introduced.iter().filter(|&&(own, _)| Some(own) == latest).map(|&(_, id)| id).collect()
}

/// When a sentence is applied. Equations give names to lengths, which bounds use, and phrases such
/// as "is a tree" build on the bounds.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Equations,
    Bounds,
    Phrases,
    Introductions,
}

fn turn(sentence: &Sentence) -> Turn {
    if sentence.section == Section::Introduction {
        return Turn::Introductions;
    }
    let turn_of_piece = |piece: &Piece| match piece {
        Piece::Chain(chain) if chain.operators.contains(&"==") => Turn::Equations,
        Piece::Chain(_) => Turn::Bounds,
        _ => Turn::Phrases,
    };
    sentence.pieces.iter().map(turn_of_piece).min().unwrap_or(Turn::Phrases)
}
