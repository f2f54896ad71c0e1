//! Text decoding.

use std::io::Read;

use crate::testing::ChunkedReader;
use crate::text::{Decoded, decoded, visible};

/// The bytes are decoded as a file. If they are UTF-8, they are also saved with a byte-order mark
/// and as UTF-16, and each form must decode to the same text.
pub fn decode(data: &[u8]) {
    let whole = decoded(data).ok();
    for step in [1, 2, 3, 33] {
        let mut text = Vec::new();
        let read = Decoded::new(ChunkedReader(data, step))
            .and_then(|decoded| ChunkedReader(decoded, step).read_to_end(&mut text));
        assert_eq!(read.ok().map(|_| text), whole, "it depends on the reads");
    }
    if let Some(text) = &whole {
        assert!(!text.contains(&b'\r') && text.last().is_none_or(|&last| last == b'\n'));
    }
    assert!(!visible(data).contains(char::is_control));

    let Ok(text) = str::from_utf8(data) else { return };
    let mut clean = text.replace("\r\n", "\n").replace('\r', "\n");
    if !clean.is_empty() && !clean.ends_with('\n') {
        clean.push('\n');
    }
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes_of).collect();
    for saved in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(decoded(&saved).ok().as_deref(), Some(clean.as_bytes()));
    }
}

#[test]
fn every_seed_holds() {
    crate::testing::replay_seeds("decode", decode);
}
