//! Fails at damaged UTF-16.
//!
//! The decoder would silently replace the damaged part with U+FFFD, and a solution would then be
//! blamed for a file that was cut short.

use std::io::{self, Read};
use std::ops::RangeInclusive;

/// The first and the second half of a character that takes two code units.
const HIGH_SURROGATES: RangeInclusive<u16> = 0xd800..=0xdbff;
const LOW_SURROGATES: RangeInclusive<u16> = 0xdc00..=0xdfff;

/// What the first two bytes of a text say.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    NotReadYet,
    LittleEndian,
    BigEndian,
    /// The text is not UTF-16, so nothing is checked.
    Other,
}

/// A reader that passes bytes on unchanged, and fails if they begin with a byte-order mark of UTF-16
/// and are not valid UTF-16.
pub struct Utf16Check<R> {
    source: R,
    mark: Mark,
    /// The first byte of a code unit whose second has yet to come.
    pending_byte: Option<u8>,
    awaits_low_surrogate: bool,
}

impl<R> Utf16Check<R> {
    pub fn new(source: R) -> Self {
        Self { source, mark: Mark::NotReadYet, pending_byte: None, awaits_low_surrogate: false }
    }

    /// Takes the next bytes of the text, and returns whether it is valid so far.
    fn accepts(&mut self, bytes: &[u8]) -> bool {
        for &byte in bytes {
            if self.mark == Mark::Other {
                break;
            }
            let Some(first) = self.pending_byte.take() else {
                self.pending_byte = Some(byte);
                continue;
            };
            let pair = [first, byte];
            let unit = match self.mark {
                Mark::LittleEndian => u16::from_le_bytes(pair),
                Mark::BigEndian => u16::from_be_bytes(pair),
                Mark::NotReadYet | Mark::Other => {
                    self.mark = mark_of(pair);
                    continue;
                }
            };
            // A low surrogate must come after each high one, and nowhere else.
            if LOW_SURROGATES.contains(&unit) != self.awaits_low_surrogate {
                return false;
            }
            self.awaits_low_surrogate = HIGH_SURROGATES.contains(&unit);
        }
        true
    }

    /// Whether the text may end here, and not within a character.
    fn accepts_end(&self) -> bool {
        let is_utf16 = matches!(self.mark, Mark::LittleEndian | Mark::BigEndian);
        !is_utf16 || (self.pending_byte.is_none() && !self.awaits_low_surrogate)
    }
}

fn mark_of(first_bytes: [u8; 2]) -> Mark {
    match first_bytes {
        [0xff, 0xfe] => Mark::LittleEndian,
        [0xfe, 0xff] => Mark::BigEndian,
        _ => Mark::Other,
    }
}

impl<R: Read> Read for Utf16Check<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let is_at_end = count == 0 && !buffer.is_empty();
        let is_valid = if is_at_end { self.accepts_end() } else { self.accepts(&buffer[..count]) };
        if !is_valid {
            return Err(io::Error::other("it begins as UTF-16, but is not valid UTF-16"));
        }
        Ok(count)
    }
}
