//! What must hold of a source's outline, whatever its bytes.

use harness_base::text::span_of;
use harness_model::Language;

use crate::languages::BUILT_IN;
use crate::outline::{may_read_unknown_file, opened_files};

/// Outlines the bytes as a source in each language. Panics if its tokens are not in order, or if a
/// method has no name, or belongs to a class that was not found.
pub fn outline(data: &[u8]) {
    let source = String::from_utf8_lossy(data);
    for built_in in BUILT_IN {
        let outline = (built_in.grammar.outline)(&source);
        assert!(outline.tokens.is_sorted_by_key(|token| span_of(token, &source).start));
        // JavaScript and Go can add a method to a class that is declared elsewhere.
        let has_free_functions = built_in.driver.as_ref().is_some_and(|it| it.has_free_functions);
        for method in &outline.methods {
            assert!(!method.name.is_empty());
            assert!(
                has_free_functions
                    || method.class.is_empty()
                    || outline.classes.contains(&method.class)
            );
        }
        let language = Language { name: built_in.name.to_owned(), ..Language::default() };
        opened_files(&language, &source);
        may_read_unknown_file(&language, &source);
    }
    crate::java_classes(&source);
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("outline", outline);
}
