//! C#: how a function-style source is outlined and driven.

mod driver;

use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::outline::Outline;

pub const CSHARP: FunctionLanguage = FunctionLanguage {
    can_call_functions: false,
    ..FunctionLanguage::new("cs", outline, driver::assemble)
};

/// Finds the classes and the methods of a source.
fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class"],
        entry_method: Some("Main"),
        is_public: |words, _| words.contains(&"public"),
    };
    language.outline(source)
}
