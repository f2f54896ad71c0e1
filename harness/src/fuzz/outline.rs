//! Finding the classes and methods of a source.

use crate::function::languages;

/// The bytes are a source, in each language in turn.
pub fn outline(data: &[u8]) {
    let source = String::from_utf8_lossy(data);
    for language in languages::ALL {
        let outline = (language.outline)(&source);
        for method in &outline.methods {
            assert!(outline.classes.contains(&method.class) && !method.name.is_empty());
        }
    }
}
