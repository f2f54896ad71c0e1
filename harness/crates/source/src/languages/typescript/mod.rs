//! TypeScript: a function-style source is outlined as JavaScript is, and has its own driver.

mod driver;

use super::javascript::outline::outline;
use super::{FunctionLanguage, Typing};

pub const TYPESCRIPT: FunctionLanguage = FunctionLanguage {
    typing: Typing::Annotated,
    has_free_functions: true,
    ..FunctionLanguage::new("ts", outline, driver::assemble)
};
