//! A position in a stream, with a bounded view behind and ahead of it.

use std::io::{self, Read};

use crate::bytes::{
    MAX_CONTINUATION_BYTES, begins_long_character, count_leading, count_trailing, is_continuation,
};

/// How many bytes behind and ahead a cursor can always see, however the stream was split into
/// reads.
pub(crate) const WINDOW: usize = 4096;
/// A buffer starts this small, so that a short text is cheap, and grows each time that it fills.
const INITIAL_BUFFER: usize = 1024;
const GROWTH_FACTOR: usize = 4;
/// The size at which a buffer stops growing. Both streams' buffers must stay in the processor's
/// cache: with four times this size, comparing is a third slower.
pub(crate) const MAX_BUFFER: usize = 64 << 10;

/// A line and a column in a stream. Both count from 1, and columns count characters, not bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StreamPlace {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl StreamPlace {
    const START: Self = Self { line: 1, column: 1 };

    /// Returns the place that is reached by reading `bytes` from this one.
    fn after(self, bytes: &[u8]) -> Self {
        let Some(last_break) = memchr::memrchr(b'\n', bytes) else {
            let characters = bytecount::num_chars(bytes) as u64;
            return Self { line: self.line, column: self.column + characters };
        };
        let line_breaks = bytecount::count(bytes, b'\n') as u64;
        let characters = bytecount::num_chars(&bytes[last_break + 1..]) as u64;
        Self { line: self.line + line_breaks, column: 1 + characters }
    }
}

/// A copy of about [`WINDOW`] bytes on each side of a place, from which a mismatch is explained.
pub(crate) struct Excerpt {
    pub(crate) place: StreamPlace,
    pub(crate) before: Vec<u8>,
    /// The bytes from the place on. There are none if the stream ends there.
    pub(crate) after: Vec<u8>,
}

impl Excerpt {
    /// The part of the line that comes before the place.
    pub(crate) fn line_before_place(&self) -> &[u8] {
        let length = count_trailing(&self.before, |byte| byte != b'\n');
        &self.before[self.before.len() - length..]
    }
}

/// A run of bytes of one kind around a cursor, such as the word that the cursor is in.
pub(crate) struct Run<'a> {
    pub(crate) bytes: &'a [u8],
    /// How many of the bytes lie behind the cursor.
    pub(crate) behind: usize,
    /// How many of the bytes lie ahead of the cursor.
    pub(crate) ahead: usize,
}

/// A buffered reader that keeps the bytes just behind its position, so that a mismatch can be shown
/// in context without holding the whole stream.
pub(crate) struct StreamCursor<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The index in `buffer` of the next byte.
    position: usize,
    /// How many bytes of `buffer` hold data.
    filled: usize,
    has_ended: bool,
    /// The place of the buffer's first byte.
    start: StreamPlace,
}

impl<'a> StreamCursor<'a> {
    pub(crate) fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; INITIAL_BUFFER],
            position: 0,
            filled: 0,
            has_ended: false,
            start: StreamPlace::START,
        }
    }

    /// Returns the buffered bytes after the position: at least `wanted`, unless the stream ends
    /// first.
    #[inline]
    pub(crate) fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.position < wanted && !self.has_ended {
            self.read_more()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    /// Returns the next [`WINDOW`] bytes, or fewer if the stream ends first.
    pub(crate) fn window_ahead(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead(WINDOW)?;
        Ok(&ahead[..ahead.len().min(WINDOW)])
    }

    /// Returns the previous [`WINDOW`] bytes, or fewer near the start of the stream.
    pub(crate) fn window_behind(&self) -> &[u8] {
        &self.buffer[self.position.saturating_sub(WINDOW)..self.position]
    }

    /// Returns the next byte without moving, or `None` at the end of the stream.
    pub(crate) fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    /// Moves past bytes that have already been seen ahead.
    pub(crate) fn advance(&mut self, count: usize) {
        self.position += count;
    }

    /// Moves past the bytes that pass the test, handing them to `visit` in one or more pieces.
    pub(crate) fn take_while(
        &mut self,
        test: impl Fn(u8) -> bool,
        mut visit: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let ahead = self.ahead(1)?;
            let count = count_leading(ahead, &test);
            visit(&ahead[..count]);
            let is_done = count < ahead.len() || ahead.is_empty();
            self.advance(count);
            if is_done {
                return Ok(());
            }
        }
    }

    /// Moves past the bytes that pass the test, and tells whether there were any.
    pub(crate) fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> io::Result<bool> {
        let mut moved = false;
        self.take_while(test, |bytes| moved |= !bytes.is_empty())?;
        Ok(moved)
    }

    /// Returns the run of bytes around the position that pass the test, or `None` if the run may
    /// extend beyond the window.
    pub(crate) fn run_around(&mut self, test: impl Fn(u8) -> bool) -> io::Result<Option<Run<'_>>> {
        let ahead = count_leading(self.window_ahead()?, &test);
        let behind = count_trailing(self.window_behind(), &test);
        if ahead == WINDOW || behind == WINDOW {
            return Ok(None);
        }
        let bytes = &self.buffer[self.position - behind..self.position + ahead];
        Ok(Some(Run { bytes, behind, ahead }))
    }

    /// Copies the text around the position.
    pub(crate) fn excerpt(&mut self) -> io::Result<Excerpt> {
        let ahead = self.window_ahead()?.to_vec();
        let behind = self.window_behind();
        // Two characters may first differ after their first byte. The excerpt then steps back, so
        // that its place is the start of the character.
        let step_back = bytes_into_character(behind, &ahead);
        let (before, character_start) = behind.split_at(behind.len() - step_back);
        Ok(Excerpt {
            place: self.start.after(&self.buffer[..self.position - step_back]),
            before: before.to_vec(),
            after: [character_start, &ahead].concat(),
        })
    }

    /// Reads from the source once, into the end of the buffer.
    fn read_more(&mut self) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            self.make_room();
        }
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.has_ended = true,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Grows the buffer or, once it has its full size, drops the bytes that are behind the window.
    fn make_room(&mut self) {
        if self.buffer.len() < MAX_BUFFER {
            self.buffer.resize(self.buffer.len() * GROWTH_FACTOR, 0);
            return;
        }
        let dropped = self.position - WINDOW;
        self.start = self.start.after(&self.buffer[..dropped]);
        self.buffer.copy_within(dropped..self.filled, 0);
        self.position -= dropped;
        self.filled -= dropped;
    }
}

/// If the place between `behind` and `ahead` is inside a UTF-8 character, returns how many of that
/// character's bytes lie behind. Otherwise returns 0.
fn bytes_into_character(behind: &[u8], ahead: &[u8]) -> usize {
    if !ahead.first().is_some_and(|&byte| is_continuation(byte)) {
        return 0;
    }
    let continuations = count_trailing(behind, is_continuation);
    if continuations >= MAX_CONTINUATION_BYTES {
        return 0;
    }
    match behind[..behind.len() - continuations].last() {
        Some(&first_byte) if begins_long_character(first_byte) => continuations + 1,
        _ => 0,
    }
}
