//! The fuzz target for decoding text.

use std::io::Read;

use crate::testing::ChunkedReader;
use crate::text::{Decoded, decoded, visible};

/// Decodes any bytes as a file, and panics if the result breaks a rule. If the bytes are UTF-8,
/// they are also saved in each encoding that a byte-order mark can name.
pub fn decode(data: &[u8]) {
    let whole = decoded(data).ok();
    // Reads of 1 to 3 bytes split byte-order marks, characters and CRLFs.
    for chunk_size in [1, 2, 3, 33] {
        assert_eq!(decode_in_chunks(data, chunk_size), whole, "the text depends on the reads");
    }
    if let Some(text) = &whole {
        assert!(!text.contains(&b'\r'));
        assert!(text.is_empty() || text.ends_with(b"\n"));
    }
    assert!(!visible(data).contains(char::is_control));
    if let Ok(text) = str::from_utf8(data) {
        // The text's own leading byte-order marks are removed, because the check adds one. The
        // decoder drops a second mark from UTF-16 but keeps it in UTF-8, so the two would differ.
        check_marked_forms(text.trim_start_matches('\u{feff}'));
    }
}

fn decode_in_chunks(data: &[u8], chunk_size: usize) -> Option<Vec<u8>> {
    let decoder = Decoded::new(ChunkedReader::new(data, chunk_size));
    let mut text = Vec::new();
    ChunkedReader::new(decoder, chunk_size).read_to_end(&mut text).ok()?;
    Some(text)
}

/// Checks that a text comes back from UTF-8 and from both kinds of UTF-16, each with its mark.
fn check_marked_forms(text: &str) {
    let mut expected = text.replace("\r\n", "\n").replace('\r', "\n");
    if !expected.is_empty() && !expected.ends_with('\n') {
        expected.push('\n');
    }
    let marked = format!("\u{feff}{text}");
    let little_endian = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [marked.into_bytes(), little_endian, big_endian] {
        assert_eq!(decoded(&saved).ok().as_deref(), Some(expected.as_bytes()));
    }
}

#[test]
fn every_seed_holds() {
    crate::testing::replay_seeds("decode", decode);
}
