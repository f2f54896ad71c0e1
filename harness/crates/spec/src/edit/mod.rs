//! Changes an input while it stays legal: shrinking makes it simpler, and mutating varies it.
//!
//! Both work in the same three steps. They change a few values without regard to the spec, repair
//! what depends on those values, and validate the result.

mod candidates;
mod mutate;
mod relate;
mod repair;
mod shrink;

pub use candidates::{nearer_to_zero, pieces};
pub use shrink::InputEdit;

use crate::input::Input;
use crate::notation::Style;
use crate::syntax::Spec;

/// A legal input that was made by changing another.
pub struct EditedInput {
    /// Its values, which can be edited further.
    pub values: Input,
    /// The input as a program reads it.
    pub text: String,
}

/// A change could not be made to an input, or the input could not be repaired after it.
struct EditFailed;

type EditResult<T> = Result<T, EditFailed>;

impl Spec {
    /// The text of an edited input, or `None` if it breaks the spec.
    fn text_if_legal(&self, input: &Input, style: Style) -> Option<String> {
        let text = self.render(input, style);
        if self.validate(&text, style).is_ok() { Some(text) } else { None }
    }
}
