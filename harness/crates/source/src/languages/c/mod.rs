//! C, and what C++ shares with it: the way that a driver includes the source, and bundles.

pub mod bundle;
mod driver;
pub mod included;
mod outline;

use super::FunctionLanguage;

pub const C: FunctionLanguage = FunctionLanguage {
    has_free_functions: true,
    ..FunctionLanguage::new("c", outline::outline, driver::assemble)
};
