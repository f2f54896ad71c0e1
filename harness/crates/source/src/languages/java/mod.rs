//! Java: function-style sources, bundles, and the names of the classes that its tools must be told.

pub mod bundle;
pub mod classes;
mod driver;
mod header;

use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::outline::Outline;

/// Java has no functions outside a class, so its driver calls only methods.
pub const JAVA: FunctionLanguage = FunctionLanguage {
    can_call_functions: false,
    ..FunctionLanguage::new("java", outline, driver::assemble)
};

/// Finds the classes and the methods of a source.
fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class"],
        entry_method: Some("main"),
        is_public: |words, _| words.contains(&"public"),
    };
    language.outline(source)
}
