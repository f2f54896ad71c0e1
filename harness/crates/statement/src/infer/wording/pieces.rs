//! Reads a sentence as a row of comparisons, terms and known phrases.

use std::sync::LazyLock;

use super::chains::Chain;
use super::lex::{Lexeme, Notation, lex};
use super::meaning::Meaning;
use super::terms::{Term, TermParser};
use super::{english, japanese, korean};

/// In a phrase of the tables, this stands for any term.
const SLOT: Lexeme = Lexeme::Symbol("#");
const ANY_WORD: Lexeme = Lexeme::Symbol("*");

static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(all_patterns);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Chain(Chain),
    Term(Term),
    /// A term that counts the noun after it, as the `n` of "n distinct integers" does.
    Count(Term, Meaning),
    Phrase(Meaning, Vec<Term>),
    /// An opening bracket.
    Open,
    Close,
    /// A comma or a colon.
    Pause,
    /// A semicolon.
    Stop,
    /// A word or a sign that no table has.
    Unknown,
}

impl Piece {
    pub(crate) fn meaning(&self) -> Option<Meaning> {
        match self {
            Self::Phrase(meaning, _) => Some(*meaning),
            _ => None,
        }
    }

    /// Whether the piece marks a condition, on either side of it.
    pub(crate) fn is_if(&self) -> bool {
        self.is(Meaning::If) || self.is(Meaning::Implies)
    }

    pub(crate) fn is_claim(&self) -> bool {
        matches!(self, Self::Chain(_)) || self.meaning().is_some_and(Meaning::is_claim)
    }

    pub(crate) fn is(&self, meaning: Meaning) -> bool {
        self.meaning() == Some(meaning)
    }
}

/// A phrase of the tables.
struct Pattern {
    meaning: Meaning,
    lexemes: Vec<Lexeme>,
}

fn all_patterns() -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for &(meaning, phrases) in
        [english::PHRASES, korean::PHRASES, japanese::PHRASES].concat().iter()
    {
        for phrase in phrases.split(';') {
            patterns.push(Pattern { meaning, lexemes: lex(phrase, Notation::default()) });
        }
    }
    patterns
}

impl Pattern {
    /// Reads the phrase, and returns its operands.
    fn parse(&self, parser: &mut TermParser<'_>) -> Option<Vec<Term>> {
        let mut operands = Vec::new();
        for expected in &self.lexemes {
            if *expected == SLOT {
                operands.push(parser.term()?);
                continue;
            }
            if *expected == Lexeme::Space {
                skip_space(parser);
                continue;
            }
            let is_match = match (expected, parser.rest.split_off_first()?) {
                (Lexeme::Word(expected), Lexeme::Word(word)) => expected.eq_ignore_ascii_case(word),
                (&ANY_WORD, next) => matches!(next, Lexeme::Word(_)),
                (_, next) => expected == next,
            };
            if !is_match {
                return None;
            }
        }
        Some(operands)
    }
}

/// Reads all that is left to a parser.
pub(super) fn read(mut parser: TermParser<'_>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(piece) = next_piece(&mut parser) {
        pieces.push(piece);
    }
    for index in 0..pieces.len() {
        if let Piece::Term(term) = &pieces[index]
            && let Some(noun) = counted_noun(term, &pieces[index + 1..])
        {
            pieces[index] = Piece::Count(term.clone(), noun);
        } else if is_at_least_one_of(&pieces[index..]) {
            pieces[index] = Piece::Phrase(Meaning::AtLeastOne, Vec::new());
        }
    }
    pieces
}

fn skip_space(parser: &mut TermParser<'_>) {
    parser.rest = parser.rest.strip_prefix(&[Lexeme::Space]).unwrap_or(parser.rest);
}

fn next_piece(parser: &mut TermParser<'_>) -> Option<Piece> {
    skip_space(parser);
    if let Some(chain) = Chain::parse(parser) {
        return Some(Piece::Chain(chain));
    }
    let mut after_term = *parser;
    let term = after_term.term();
    let mut after_phrase = *parser;
    let phrase = longest_phrase(&mut after_phrase, term.is_some());
    // A name wins over a phrase of the same length, as a parameter may be called `words`.
    if let Some(term) = term
        && after_term.rest.len() <= after_phrase.rest.len()
    {
        *parser = after_term;
        return Some(Piece::Term(term));
    }
    if phrase.is_some() {
        *parser = after_phrase;
        return phrase;
    }
    Some(match parser.rest.split_off_first()? {
        Lexeme::Symbol("(") => Piece::Open,
        Lexeme::Symbol(")") => Piece::Close,
        Lexeme::Symbol("," | ":" | "." | "/" | "~") => Piece::Pause,
        Lexeme::Symbol(";") => Piece::Stop,
        _ => Piece::Unknown,
    })
}

/// Reads the longest phrase that comes next. Of equally long ones, the first in the tables counts.
fn longest_phrase(parser: &mut TermParser<'_>, is_at_term: bool) -> Option<Piece> {
    let start = *parser;
    let mut longest = None;
    for pattern in PATTERNS.iter() {
        if pattern.lexemes[0] == SLOT && !is_at_term {
            continue;
        }
        let mut ahead = start;
        if let Some(operands) = pattern.parse(&mut ahead)
            && ahead.rest.len() < parser.rest.len()
        {
            *parser = ahead;
            longest = Some(Piece::Phrase(pattern.meaning, operands));
        }
    }
    longest
}

/// Whether some pieces begin with the "at least one" of "at least one a_i is odd". That of "the
/// length is at least one" is a bound.
fn is_at_least_one_of(pieces: &[Piece]) -> bool {
    let [Piece::Phrase(Meaning::AtLeast, bound), after @ ..] = pieces else { return false };
    let next = after.iter().find(|piece| !piece.is(Meaning::Filler));
    let counts_something = match next {
        // This is "at least one of the numbers", and not "a list of at least one number".
        Some(Piece::Phrase(Meaning::Number, _)) => after[0].is(Meaning::Filler),
        Some(Piece::Phrase(meaning, _)) => {
            meaning.is_adjective() || *meaning == Meaning::MultipleOf
        }
        Some(Piece::Term(_) | Piece::Chain(_)) => true,
        _ => false,
    };
    *bound == [Term::Number(1)] && counts_something
}

/// The noun that a term counts, if only adjectives stand between them.
fn counted_noun(term: &Term, after: &[Piece]) -> Option<Meaning> {
    let is_sequence = term.mentions().iter().any(|mention| mention.last.is_some());
    if is_sequence || matches!(term, Term::Quoted(_) | Term::Tuple(_) | Term::Dots) {
        return None;
    }
    // Korean needs no noun after its counter, as in "N개", and has one word for "positive integer".
    let mut noun = None;
    for piece in after {
        match piece.meaning() {
            Some(meaning) if meaning.is_noun() => return Some(meaning),
            Some(Meaning::Counter | Meaning::Positive) => noun = Some(Meaning::Number),
            // This is "ten zeroes and ones".
            Some(Meaning::Binary) => noun = Some(Meaning::Digit),
            Some(meaning) if meaning.is_adjective() || meaning == Meaning::Spacing => {}
            _ => break,
        }
    }
    noun
}
