//! What must hold of a source's outline, whatever its bytes.

use crate::languages;

/// Outlines the bytes as a source in each language. Panics if a method has no name, or belongs to a
/// class that was not found.
pub fn outline(data: &[u8]) {
    let source = String::from_utf8_lossy(data);
    for language in languages::ALL {
        let outline = (language.outline)(&source);
        for method in &outline.methods {
            assert!(!method.name.is_empty());
            // JavaScript can add a method to a class that is declared elsewhere.
            assert!(
                language.has_free_functions
                    || method.class.is_empty()
                    || outline.classes.contains(&method.class)
            );
        }
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("outline", outline);
}
