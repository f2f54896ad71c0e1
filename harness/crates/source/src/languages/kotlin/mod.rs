//! Kotlin: how a function-style source is outlined and driven.

mod driver;
mod outline;

use super::FunctionLanguage;

pub const KOTLIN: FunctionLanguage = FunctionLanguage {
    can_call_functions: false,
    ..FunctionLanguage::new("kt", outline::outline, driver::assemble)
};
