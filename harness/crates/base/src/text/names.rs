//! Names as people type them. A file's own may have unusual spaces, or letters in several pieces.

use unicode_normalization::UnicodeNormalization;

/// The name with plain spaces and composed letters. Names that look the same are equal in this form.
pub fn typed_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_owned();
    }
    name.nfc().map(|c| if c.is_whitespace() && !c.is_control() { ' ' } else { c }).collect()
}
