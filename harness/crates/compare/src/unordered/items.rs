//! Reads the lines or the tokens of one stream, which are its items.

use std::io::{self, Read};

use harness_base::text::LARGEST_HELD;
use xxhash_rust::xxh3::xxh3_128;

use crate::bytes::{is_space, trim_end};
use crate::cursor::StreamCursor;
use crate::{Comparison, Mode};

/// How many bytes each side may use to keep its items, when they are needed only for the message.
/// Past it the verdict is the same, but the message names no item.
const KEPT_FOR_MESSAGE: usize = 4 << 20;

/// The items of one side: a count and a hash of all of them, and the text of as many as fit.
pub(super) struct Items {
    pub(super) count: usize,
    /// The wrapping sum of the items' hashes, which does not depend on their order.
    pub(super) hash_sum: u128,
    /// The items that were kept, one after another with no separator.
    text: Vec<u8>,
    kept: Vec<KeptItem>,
    /// How many bytes `text` and `kept` may take together.
    room: usize,
}

struct KeptItem {
    /// The offset in the text where this item ends and the next begins.
    end: usize,
    /// The line of the stream that it was on, from 1.
    line: u64,
}

impl Items {
    /// Reads a stream to its end. Items lose any whitespace at their ends, and are put in lower
    /// case if case is to be ignored.
    pub(super) fn read(source: &mut dyn Read, comparison: &Comparison) -> io::Result<Self> {
        let by_line = items_are_lines(comparison);
        let is_in_item = |byte| if by_line { byte != b'\n' } else { !is_space(byte) };
        let mut cursor = StreamCursor::new(source);
        let mut items = Self::new(comparison);
        let mut buffer = Vec::new();
        let mut line = 1;
        // Blank lines count as items only once something follows them.
        let mut pending_blank_lines = 0;

        while cursor.peek()?.is_some() {
            read_item(&mut cursor, is_in_item, &mut buffer)?;
            if comparison.ignore_case {
                buffer.make_ascii_lowercase();
            }
            let item = trim_end(&buffer);
            if !item.is_empty() {
                for blank_line in line - pending_blank_lines..line {
                    items.push(&[], blank_line);
                }
                pending_blank_lines = 0;
                items.push(item, line);
            } else if by_line {
                pending_blank_lines += 1;
            }
            if let Some(separator) = cursor.peek()? {
                cursor.advance(1);
                if separator == b'\n' {
                    line += 1;
                }
            }
        }
        Ok(items)
    }

    fn new(comparison: &Comparison) -> Self {
        // More is kept under a tolerance, where hashes cannot decide and the items must be paired.
        let room =
            if comparison.tolerance.is_some() { LARGEST_HELD.0 as usize } else { KEPT_FOR_MESSAGE };
        Self { count: 0, hash_sum: 0, text: Vec::new(), kept: Vec::new(), room }
    }

    /// Counts and hashes an item. It is also kept, if it and all the items before it fit.
    fn push(&mut self, item: &[u8], line: u64) {
        let size = self.text.len() + item.len() + self.kept.len() * size_of::<KeptItem>();
        if self.has_kept_all() && size < self.room {
            self.text.extend_from_slice(item);
            self.kept.push(KeptItem { end: self.text.len(), line });
        }
        self.count += 1;
        self.hash_sum = self.hash_sum.wrapping_add(xxh3_128(item));
    }

    pub(super) fn has_kept_all(&self) -> bool {
        self.kept.len() == self.count
    }

    /// The text of an item that was kept.
    pub(super) fn get(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.kept[index - 1].end };
        &self.text[start..self.kept[index].end]
    }

    /// The line number of an item that was kept.
    pub(super) fn line_of(&self, index: usize) -> u64 {
        self.kept[index].line
    }
}

/// Moves the cursor past one item, and leaves that item in `buffer`. Fails if it is too long.
fn read_item(
    cursor: &mut StreamCursor<'_>,
    is_in_item: impl Fn(u8) -> bool,
    buffer: &mut Vec<u8>,
) -> io::Result<()> {
    buffer.clear();
    let mut length = 0;
    cursor.take_while(is_in_item, |bytes| {
        length += bytes.len() as u64;
        if length <= LARGEST_HELD.0 {
            buffer.extend_from_slice(bytes);
        }
    })?;
    if length > LARGEST_HELD.0 {
        return Err(too_large_error("one line or token"));
    }
    Ok(())
}

/// Whether the items are lines. If not, they are tokens.
pub(super) fn items_are_lines(comparison: &Comparison) -> bool {
    matches!(comparison.mode, Mode::Lines | Mode::LinesOrSpaces)
}

/// The error for something that does not fit in the memory that a comparison may use.
pub(super) fn too_large_error(what: &str) -> io::Error {
    io::Error::other(format!("`any-order` has a limit of {LARGEST_HELD} on {what}"))
}
