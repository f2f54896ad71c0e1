//! Turns the text of a statement into sentences, and each of those into [`Piece`]s. Nothing here
//! knows the problem's inputs.
//!
//! [`lex`] splits a text into words and signs. [`terms`] and [`chains`] parse its formulas, and
//! [`pieces`] finds the phrases that the table of each language lists.

mod bare;
mod chains;
mod english;
mod japanese;
mod korean;
mod latex;
mod lengths;
mod lex;
mod meaning;
mod numbers;
mod pieces;
mod sentences;
mod terms;

pub(crate) use chains::Chain;
pub(crate) use lex::Lexeme;
pub(crate) use meaning::Meaning;
pub(crate) use numbers::as_written;
pub(crate) use pieces::Piece;
pub(crate) use sentences::{Section, Sentence, Wording};
pub(crate) use terms::{Mention, Term, TermParser};

/// Each meaning, and its phrases with a `;` between them.
type Table = &'static [(Meaning, &'static str)];
