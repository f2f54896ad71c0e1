//! Rust: function-style sources, bundles, and Cargo's manifests.

pub mod bundle;
pub mod cargo;
mod driver;

use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::outline::Outline;

pub const RUST: FunctionLanguage = FunctionLanguage::new("rs", outline, driver::assemble);

/// Finds the classes and the methods of a source.
fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::Rust,
        class_keywords: &["impl"],
        entry_method: None,
        is_public: |words, _| words.contains(&"pub"),
    };
    language.outline(source)
}
