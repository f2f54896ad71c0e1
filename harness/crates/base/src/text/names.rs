//! Names as people type them.
//!
//! The name of a file may look like what is typed and yet differ from it: it may have a no-break
//! space, or `é` as an `e` and a combining accent.

use unicode_normalization::UnicodeNormalization;

/// The name with plain spaces and composed letters (NFC). Names that look the same are equal in
/// this form.
pub fn typed_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_owned();
    }
    name.nfc().map(|c| if is_space(c) { ' ' } else { c }).collect()
}

/// Whether a character is a space of any width. Tabs and line feeds are not.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !c.is_control()
}
