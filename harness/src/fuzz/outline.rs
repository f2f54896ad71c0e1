//! Finding the classes and methods of a source.

use crate::load::outline::Outline;
use crate::model::Dialect;

/// The bytes are a source, in each language in turn.
pub fn outline(data: &[u8]) {
    let source = String::from_utf8_lossy(data);
    for dialect in [Dialect::Rust, Dialect::Cpp, Dialect::Python, Dialect::Java] {
        let outline = Outline::of(&source, dialect);
        for method in &outline.methods {
            assert!(outline.classes.contains(&method.class) && !method.name.is_empty());
        }
    }
}
