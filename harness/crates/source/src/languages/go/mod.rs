//! Go: how a function-style source is outlined and driven.

mod copy;
mod driver;
mod outline;

use super::FunctionLanguage;

pub const GO: FunctionLanguage = FunctionLanguage {
    has_free_functions: true,
    ..FunctionLanguage::new("go", outline::outline, driver::assemble)
};
