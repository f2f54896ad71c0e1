//! Finding the classes and methods of a source.

use crate::languages;

/// The bytes are a source, in each language in turn.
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
