//! `input.spec` describes a problem's input once. This module parses that description, and uses it
//! to generate, validate, shrink and mutate inputs. Nothing here does I/O.

mod binary_tree;
mod bindings;
mod expression;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod generate;
mod graph;
mod grid;
mod input;
mod lex;
mod mutate;
mod parents;
mod parse;
mod random;
mod render;
mod repair;
mod shrink;
mod syntax;
mod test_cases;
#[cfg(test)]
mod tests;
mod validate;

pub use generate::Size;
pub use input::{Input, Style};
pub use parse::is_reserved;
pub use random::Random;
pub use shrink::{nearer_to_zero, pieces};
pub use syntax::Spec;
