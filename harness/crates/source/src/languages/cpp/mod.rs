//! C++. It is bundled as C is, so its bundler is in [`super::c`].

mod driver;

use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::outline::Outline;

pub const CPP: FunctionLanguage = FunctionLanguage::new("cpp", outline, driver::assemble);

/// Finds the classes and the methods of a source.
fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class", "struct"],
        entry_method: None,
        is_public: |words, is_in_public_section| {
            is_in_public_section && !words.contains(&"template")
        },
    };
    language.outline(source)
}
