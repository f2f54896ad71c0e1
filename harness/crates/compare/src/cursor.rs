//! A position in a stream, with a bounded view behind and ahead of it.

use std::io::{self, Read};

use super::bytes::{is_continuation, leading, trailing};

/// How many bytes behind and ahead a cursor can always see, however the stream was split into
/// reads.
pub const WINDOW: usize = 4096;
const INITIAL_BUFFER: usize = 1024;
/// The size at which a buffer stops growing. Both streams' buffers must stay in the processor's
/// cache: with four times this size, comparing is a third slower.
const MAX_BUFFER: usize = 64 << 10;

/// A line and a column in a stream. Both count from 1, and columns count characters, not bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StreamPlace {
    pub line: u64,
    pub column: u64,
}

impl StreamPlace {
    const START: Self = Self { line: 1, column: 1 };

    /// Returns the place that is reached by reading `bytes` from this one.
    fn after(self, bytes: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytecount::num_chars(bytes) as u64;
        match memchr::memrchr(b'\n', bytes) {
            None => Self { column: self.column + characters(bytes), ..self },
            Some(last) => Self {
                line: self.line + bytecount::count(bytes, b'\n') as u64,
                column: 1 + characters(&bytes[last + 1..]),
            },
        }
    }
}

/// A copy of about [`WINDOW`] bytes on each side of a place, from which a mismatch is explained.
pub struct Excerpt {
    pub place: StreamPlace,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl Excerpt {
    /// The part of the line that comes before the place.
    pub fn line_head(&self) -> &[u8] {
        &self.before[self.before.len() - trailing(&self.before, |byte| byte != b'\n')..]
    }
}

/// A buffered reader that keeps the bytes just behind its position, so that a mismatch can be shown
/// in context without holding the whole stream.
pub struct StreamCursor<'a> {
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
    pub fn new(source: &'a mut dyn Read) -> Self {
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
    pub fn ahead(&mut self, wanted: usize) -> io::Result<&[u8]> {
        while self.filled - self.position < wanted && !self.has_ended {
            self.read_more()?;
        }
        Ok(&self.buffer[self.position..self.filled])
    }

    /// Returns the next [`WINDOW`] bytes, or fewer if the stream ends first.
    pub fn window_ahead(&mut self) -> io::Result<&[u8]> {
        let ahead = self.ahead(WINDOW)?;
        Ok(&ahead[..ahead.len().min(WINDOW)])
    }

    /// Returns the previous [`WINDOW`] bytes, or fewer near the start of the stream.
    pub fn window_behind(&self) -> &[u8] {
        &self.buffer[self.position.saturating_sub(WINDOW)..self.position]
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().copied())
    }

    pub fn advance(&mut self, count: usize) {
        self.position += count;
    }

    /// Moves past the bytes that pass the test, handing them to `visit`.
    pub fn take_while(
        &mut self,
        test: impl Fn(u8) -> bool,
        mut visit: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let ahead = self.ahead(1)?;
            let count = leading(ahead, &test);
            visit(&ahead[..count]);
            let is_done = count < ahead.len() || ahead.is_empty();
            self.advance(count);
            if is_done {
                return Ok(());
            }
        }
    }

    /// Moves past the bytes that pass the test, and tells whether there were any.
    pub fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> io::Result<bool> {
        let mut moved = false;
        self.take_while(test, |bytes| moved |= !bytes.is_empty())?;
        Ok(moved)
    }

    /// Returns the run of bytes around the position that pass the test, and how many of them lie
    /// ahead. Returns `None` when the run may extend beyond the window.
    pub fn run_around(&mut self, test: impl Fn(u8) -> bool) -> io::Result<Option<(&[u8], usize)>> {
        let ahead = leading(self.window_ahead()?, &test);
        let behind = trailing(self.window_behind(), &test);
        let run = &self.buffer[self.position - behind..self.position + ahead];
        Ok((ahead < WINDOW && behind < WINDOW).then_some((run, ahead)))
    }

    /// Copies the text around the position.
    pub fn excerpt(&mut self) -> io::Result<Excerpt> {
        let ahead = self.window_ahead()?.to_vec();
        let behind = self.window_behind();
        // Two characters may first differ after their first byte. The excerpt then steps back, so
        // that its place is the start of the character.
        let inside = match ahead.first() {
            Some(&byte) if is_continuation(byte) => {
                let continued = trailing(behind, is_continuation);
                let has_lead = continued < 3
                    && behind.len() > continued
                    && behind[behind.len() - continued - 1] >= 0xc0;
                if has_lead { continued + 1 } else { 0 }
            }
            _ => 0,
        };
        let (before, begun) = behind.split_at(behind.len() - inside);
        Ok(Excerpt {
            place: self.start.after(&self.buffer[..self.position - inside]),
            before: before.to_vec(),
            after: [begun, &ahead].concat(),
        })
    }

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
            self.buffer.resize(self.buffer.len() * 4, 0);
            return;
        }
        let dropped = self.position - WINDOW;
        self.start = self.start.after(&self.buffer[..dropped]);
        self.buffer.copy_within(dropped..self.filled, 0);
        self.position -= dropped;
        self.filled -= dropped;
    }
}
