//! Tells a file that the harness wrote, and that nobody has changed since, from any other.
//!
//! A *seal* is a word such as `harness-seal:0123…`, which holds the fingerprint of the rest of the
//! file. So the file itself is the proof, on any machine and for any later version. A seal guards
//! against accidents, and is no signature.

use memchr::memmem;

use crate::Fingerprint;
use crate::fingerprint::HEX_DIGITS;

/// How a seal begins. Users keep sealed files, so neither this nor the fingerprint may change.
const LABEL: &str = "harness-seal:";

/// What a text's seal shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seal {
    /// The text is as the harness wrote it.
    Intact,
    /// The text has been edited since, or it only quotes a seal.
    Broken,
    /// The text has no seal.
    Absent,
}

/// Joins two texts, with the seal of both between them.
pub fn join_with_seal(before: &str, after: &str) -> String {
    let seal = seal_between(before.as_bytes(), after.as_bytes());
    format!("{before}{seal}{after}")
}

/// The seal that is to stand between two texts, which may be in any encoding.
pub fn seal_between(before: &[u8], after: &[u8]) -> String {
    format!("{LABEL}{}", fingerprint_of(before, after))
}

impl Seal {
    /// Checks a text's seal. The text may be in any encoding.
    pub fn of(text: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        let text = text.as_ref();
        let Some(first) = memmem::find(text, LABEL.as_bytes()) else { return Self::Absent };
        // A file's own seal is near its start or its end, and the rest may quote other seals.
        let last = memmem::rfind(text, LABEL.as_bytes()).unwrap_or(first);
        if is_intact_at(text, first) || is_intact_at(text, last) {
            Self::Intact
        } else {
            Self::Broken
        }
    }
}

/// Whether the seal that begins at this offset fits the rest of the text.
fn is_intact_at(text: &[u8], offset: usize) -> bool {
    let (before, rest) = text.split_at(offset);
    match rest.split_at_checked(LABEL.len() + HEX_DIGITS) {
        Some((seal, after)) => seal == seal_between(before, after).as_bytes(),
        None => false,
    }
}

/// Carriage returns do not count, because git may check a file out with other line ends.
fn fingerprint_of(before: &[u8], after: &[u8]) -> Fingerprint {
    let is_return = |byte: &u8| *byte == b'\r';
    let pieces = before.split(is_return).chain(after.split(is_return));
    Fingerprint::of_text(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_other_line_ends_leave_a_seal_intact() {
        let text = join_with_seal("name,", "\nann,7\n");
        assert_eq!(Seal::of(&text), Seal::Intact);
        assert_eq!(Seal::of(&text.replace('\n', "\r\n")), Seal::Intact);
        for edited in [text.replace("ann", "bob"), format!("#{text}"), format!("{text}\n")] {
            assert_eq!(Seal::of(&edited), Seal::Broken, "{edited}");
        }
        assert_eq!(Seal::of(&format!("{LABEL}x{}", "가".repeat(20))), Seal::Broken);
        assert_eq!(Seal::of("name,\nann,7\n"), Seal::Absent);
    }

    #[test]
    fn a_sealed_text_may_quote_another() {
        let quoted = join_with_seal("a ", "\n");
        assert_eq!(Seal::of(&join_with_seal(&quoted, "\n")), Seal::Intact);
        assert_eq!(Seal::of(&join_with_seal("", &quoted)), Seal::Intact);
    }

    #[test]
    fn a_seal_is_the_same_in_every_version() {
        // These digits are XXH3's published 128-bit hash of no bytes.
        assert_eq!(join_with_seal("", ""), "harness-seal:99aa06d3014798d86001c324468d497f");
    }
}
