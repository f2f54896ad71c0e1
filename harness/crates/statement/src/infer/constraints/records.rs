//! Recognises a function's arrays of unlike values, as in `edges[i] = [u, v]`.

use super::Constraints;
use crate::infer::names::NameTable;
use crate::infer::wording::{Lexeme, Mention, Sentence, Term, TermParser};

/// With no constraints, equally long inner arrays of these widths are taken for records.
const USUAL_WIDTHS: std::ops::RangeInclusive<usize> = 2..=3;
/// A constant length, as in `points[i].length == 2`, makes records of arrays up to this wide.
const WIDEST_UNNAMED_RECORD: i128 = 4;

/// `edges[i] = [u, v]`.
pub(super) struct Record {
    pub(super) place: Mention,
    pub(super) parts: Vec<Mention>,
}

impl Record {
    fn parse(parser: &mut TermParser<'_>) -> Option<Self> {
        let place = parser.name()?;
        parser.eat_any(&["=="])?;
        parser.eat_any(&["[", "("])?;
        let mut parts = vec![parser.name()?];
        while parser.eat(",") {
            parts.push(parser.name()?);
        }
        parser.eat_any(&["]", ")"])?;
        Some(Self { place, parts })
    }
}

/// Whether a sentence only names the parts of a record, which have their fields already.
pub(super) fn is_definition(sentence: &Sentence, names: &NameTable) -> bool {
    let mut parser = TermParser::of_formulas(&sentence.lexemes);
    let Some(record) = Record::parse(&mut parser) else { return false };
    parser.rest.is_empty() && record.parts.iter().all(|part| names.knows(part))
}

impl Constraints {
    /// A parser at each place in the sentences and in the story.
    fn parsers_everywhere(&self) -> impl Iterator<Item = TermParser<'_>> {
        let texts = self.sentence_lexemes().chain([&self.wording.story[..]]);
        texts.flat_map(|text| (0..text.len()).map(|start| TermParser::of_formulas(&text[start..])))
    }

    pub(super) fn records(&self) -> Vec<Record> {
        self.parsers_everywhere().filter_map(|mut parser| Record::parse(&mut parser)).collect()
    }

    /// How many unlike values the arrays at a place such as `edges[i]` hold, if they are records.
    /// `seen` is their common length in the examples.
    pub(crate) fn record_width(&self, place: &str, seen: Option<usize>) -> Option<usize> {
        if let Some(record) = self.records().iter().find(|record| place_of(&record.place) == place)
        {
            return Some(record.parts.len());
        }
        let is_inner = place.ends_with(']');
        if self.wording.is_empty() {
            return seen.filter(|width| is_inner && USUAL_WIDTHS.contains(width));
        }
        let mut has_free_length = false;
        let mut has_bounded_column = false;
        for mut parser in self.parsers_everywhere() {
            let Some(mention) = parser.name() else { continue };
            let is_its_length = mention.is_length && place_of(&mention) == place;
            match parser.rest {
                [Lexeme::Symbol("=="), Lexeme::Number(width @ 2..=WIDEST_UNNAMED_RECORD), ..]
                    if is_its_length && is_inner =>
                {
                    return Some(*width as usize);
                }
                [Lexeme::Symbol("<=" | "<" | ","), ..] => {
                    has_free_length |= is_its_length;
                    has_bounded_column |= matches!(mention.indices.last(), Some(Term::Number(_)))
                        && parser.rest[0] != Lexeme::Symbol(",")
                        && place_of(&mention) == format!("{place}[i]");
                }
                _ => {}
            }
        }
        if has_bounded_column && !has_free_length { seen } else { None }
    }
}

/// A name with `[i]` for each of its indices.
fn place_of(mention: &Mention) -> String {
    mention.spelling() + &"[i]".repeat(mention.indices.len())
}
