//! JavaScript: how a function-style source is outlined and driven. TypeScript builds on both.

pub mod driver;
pub mod outline;

use super::{FunctionLanguage, Typing};

pub const JAVASCRIPT: FunctionLanguage = FunctionLanguage {
    typing: Typing::Commented,
    has_free_functions: true,
    ..FunctionLanguage::new("js", outline::outline, driver::assemble)
};
