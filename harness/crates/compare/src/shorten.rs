//! Shortens any bytes, and makes them safe to print, so that a message can quote them.

use harness_base::text::visible;

use crate::bytes::{MAX_CONTINUATION_BYTES, count_leading, count_trailing, is_continuation};

/// The most bytes that a message quotes of a line, a token or a value.
const QUOTED_BYTES: usize = 50;
/// The most bytes that a diff shows of one line.
pub(crate) const DIFF_LINE_BYTES: usize = 90;

/// The start of a line, a token or a value, as a message quotes it.
pub(crate) fn shortened(bytes: &[u8]) -> String {
    show_start(bytes, QUOTED_BYTES)
}

/// Returns up to `most` bytes from the start, cut between characters and escaped for printing. An
/// ellipsis marks a cut.
pub(crate) fn show_start(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    // If the first byte to be left out continues a character, the whole character is left out.
    let step_back = count_trailing(&bytes[..=most], is_continuation).min(MAX_CONTINUATION_BYTES);
    format!("{}…", visible(&bytes[..most - step_back]))
}

/// Returns up to `most` bytes from the end, cut between characters and escaped for printing. An
/// ellipsis marks a cut.
pub(crate) fn show_end(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return visible(bytes);
    }
    let end = &bytes[bytes.len() - most..];
    let partial_character = count_leading(end, is_continuation).min(MAX_CONTINUATION_BYTES);
    format!("…{}", visible(&end[partial_character..]))
}
