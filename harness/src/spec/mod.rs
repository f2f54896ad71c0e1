//! `input.spec` describes a problem's input once. This module parses that description, and uses it
//! to generate, validate and shrink inputs. Nothing here does I/O.

mod expression;
mod generate;
mod graph;
mod input;
mod lex;
mod parse;
mod random;
mod render;
mod repair;
mod shrink;
mod syntax;
#[cfg(test)]
mod tests;
mod validate;

pub use generate::Size;
pub use input::{Input, Style};
pub use random::Random;
pub use shrink::{nearer_to_zero, pieces};
pub use syntax::Spec;
