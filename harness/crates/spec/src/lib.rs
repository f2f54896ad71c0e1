//! The language of `input.spec`, which describes the format and the constraints of a problem's
//! input. From that one description, this crate generates, validates, mutates and shrinks inputs.
//! It does no I/O.
//!
//! Everything starts from a [`Spec`], which [`Spec::parse`] makes:
//!
//! - [`Spec::generate`] draws an [`Input`] of some [`Size`], and [`Spec::render`] writes it as text
//!   in a [`Style`].
//! - [`Spec::validate`] checks a text, and [`Spec::read`] also turns it into an [`Input`].
//! - [`Spec::edits`] and [`Spec::apply`] shrink an input, and [`Spec::mutate`] varies one.
//! - [`Spec::generate_with`], [`Spec::relate`] and [`Spec::blend`] make the rarer inputs that a search
//!   also tries, and [`Spec::shapes`] lists the [`InputShape`]s that make programs slow.
//!
//! Users keep seeds to reproduce inputs, so no change to this crate may alter the number or the
//! order of the random draws that an existing spec makes in [`Spec::generate`] or [`Spec::mutate`].
//!
//! ```
//! use harness_spec::{Size, Spec, Style};
//!
//! let spec = Spec::parse("n = int(1, 100)\nints(n, -9, 9)").unwrap();
//!
//! let seed = 7;
//! let input = spec.generate(seed, Size::Exactly(3)).unwrap();
//! let text = spec.render(&input, Style::Plain);
//! assert!(text.starts_with("3\n"));
//! assert_eq!(spec.validate(&text, Style::Plain), Ok(()));
//!
//! let error = spec.validate("2\n5 10\n", Style::Plain).unwrap_err();
//! assert_eq!(error, "line 2: 10 is above the upper bound 9 (input.spec, line 2)");
//! ```

#![warn(missing_docs)]

mod bias;
mod bindings;
mod constants;
mod distinct;
mod edit;
mod error;
mod expression;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod generate;
mod input;
mod input_shape;
mod interval;
mod notation;
mod parse;
mod prime;
mod random;
mod render;
mod shapes;
mod special;
mod syntax;
mod test_cases;
#[cfg(test)]
mod tests;
mod validate;

pub use constants::Constants;
pub use edit::{EditedInput, InputEdit, nearer_to_zero, pieces};
pub use error::SpecError;
pub use generate::{Flavour, MAX_VALUES, Size};
pub use input::Input;
pub use input_shape::InputShape;
pub use notation::Style;
pub use parse::is_reserved;
pub use random::Random;
pub use syntax::Spec;
pub use test_cases::TestCases;
