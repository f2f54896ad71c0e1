//! The fuzz target for decoding text.

use std::io::Read;

use crate::testing::ChunkedReader;
use crate::text::{Decoded, decoded, visible};

/// The decoder may cut short the U+FFFD for damage at the very end of UTF-16, if it is asked for
/// fewer bytes than this. So only undamaged texts are read in smaller chunks.
const LONGEST_CHARACTER: usize = 4;
const CHUNK_SIZES: [usize; 4] = [1, 2, 3, 33];
/// A chunk of this size takes any of the fuzzer's inputs whole.
const LARGE_CHUNK: usize = 64 << 10;

/// Decodes any bytes as a file, and panics if the result breaks a rule. If the bytes are UTF-8,
/// they are also saved in each encoding that a byte-order mark can name.
pub fn decode(data: &[u8]) {
    let whole = decode_in_chunks(data, LARGE_CHUNK, LARGE_CHUNK);
    for chunk_size in CHUNK_SIZES {
        let chunked = decode_in_chunks(data, chunk_size, chunk_size.max(LONGEST_CHARACTER));
        assert_eq!(chunked, whole, "it depends on the reads");
    }
    assert!(!whole.contains(&b'\r'));
    assert!(whole.is_empty() || whole.ends_with(b"\n"));
    assert!(!visible(data).contains(char::is_control));
    if let Ok(text) = str::from_utf8(data) {
        // The decoder would drop a second mark from UTF-16, and keep it in UTF-8.
        check_marked_forms(text.trim_start_matches('\u{feff}'));
    }
}

/// Decodes with at most `size_in` bytes to a read into the decoder, and `size_out` out of it.
fn decode_in_chunks(data: &[u8], size_in: usize, size_out: usize) -> Vec<u8> {
    let mut decoder = Decoded::new(ChunkedReader::new(data, size_in)).unwrap();
    let mut buffer = vec![0; size_out];
    let mut text = Vec::new();
    loop {
        match decoder.read(&mut buffer).unwrap() {
            0 => return text,
            count => text.extend_from_slice(&buffer[..count]),
        }
    }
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
        assert_eq!(decoded(&saved).unwrap(), expected.as_bytes());
        for chunk_size in CHUNK_SIZES {
            assert_eq!(decode_in_chunks(&saved, chunk_size, chunk_size), expected.as_bytes());
        }
    }
}

#[test]
fn every_seed_holds() {
    crate::testing::replay_seeds("decode", decode);
}
