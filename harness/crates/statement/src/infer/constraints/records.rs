//! Recognises arrays of unlike values, as in `edges[i] = [u, v]`.

use super::lex::Lexeme;
use super::names::NameTable;
use super::terms::{Mention, TermParser};

impl NameTable {
    /// Whether a line only names the parts of a record, which has been taken in already.
    pub fn is_record_line(&self, lexemes: &[Lexeme]) -> bool {
        record_at(lexemes).is_some_and(|(_, parts, rest)| {
            rest.is_empty() && parts.iter().all(|part| self.knows(part))
        })
    }
}

/// Reads `edges[i] = [u, v]` from the start of some text, and returns the text that is left too.
pub fn record_at(lexemes: &[Lexeme]) -> Option<(Mention, Vec<String>, &[Lexeme])> {
    let [Lexeme::Word(word), rest @ ..] = lexemes else { return None };
    let mut parser = TermParser { rest };
    let (mention, mut parts) = (parser.mention(word), Vec::new());
    (parser.eat("==") && (parser.eat("[") || parser.eat("("))).then_some(())?;
    while parts.is_empty() || parser.eat(",") {
        let Lexeme::Word(part) = parser.rest.split_off_first()? else { return None };
        parts.push(part.clone());
    }
    (parser.eat("]") || parser.eat(")")).then_some((mention, parts, parser.rest))
}

/// The width of the records at a place, if the text names their parts, or gives that as their length.
pub fn record_width<'a>(
    texts: impl Iterator<Item = &'a [Lexeme]>,
    place: &str,
    seen: Option<usize>,
) -> Option<usize> {
    let is_place = |mention: &Mention, extra: usize| {
        mention.word.clone() + &"[i]".repeat(mention.indices.len().saturating_sub(extra)) == place
    };
    let suffixes = texts.flat_map(|lexemes| (0..lexemes.len()).map(|start| &lexemes[start..]));
    let mentions: Vec<_> = suffixes
        .filter_map(|suffix| {
            let [Lexeme::Word(word), rest @ ..] = suffix else { return None };
            let mut parser = TermParser { rest };
            Some((parser.mention(word), suffix, parser.rest))
        })
        .collect();
    let has_any_length = mentions.iter().any(|(mention, _, rest)| {
        mention.is_length
            && is_place(mention, 0)
            && matches!(rest, [Lexeme::Symbol("<=" | "<" | ","), ..])
    });
    mentions.into_iter().find_map(|(mention, suffix, rest)| match (record_at(suffix), rest) {
        (Some((_, parts, _)), _) if is_place(&mention, 0) => Some(parts.len()),
        (_, [Lexeme::Symbol("=="), Lexeme::Number(width @ 2..=4), ..])
            if mention.is_length && is_place(&mention, 0) && place.ends_with(']') =>
        {
            Some(*width as usize)
        }
        (_, [Lexeme::Symbol("<=" | "<"), ..])
            if matches!(mention.indices.last(), Some(Some(_)))
                && is_place(&mention, 1)
                && !has_any_length =>
        {
            seen
        }
        _ => None,
    })
}
