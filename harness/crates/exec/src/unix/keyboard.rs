//! Reads the lines that a person types while a program runs.

use std::io::{self, IsTerminal, Read};

use super::terminal::STDIN_READ_SIZE;
use super::{Stream, stream};

/// The harness's own stdin, as a source of typed lines.
pub struct Keyboard {
    stdin: io::Stdin,
}

impl Keyboard {
    /// Whether stdin is a terminal, at which a person can type.
    pub fn is_on_stdin() -> bool {
        io::stdin().is_terminal()
    }

    /// The name of the key that ends the input.
    pub fn end_key() -> &'static str {
        "Ctrl-D"
    }

    /// This can fail only on Windows.
    pub(crate) fn open() -> io::Result<Self> {
        Ok(Self { stdin: io::stdin() })
    }

    /// The stream that becomes readable when a line has been typed, or the input has ended.
    pub(crate) fn stream(&self) -> Stream<'_> {
        stream(&self.stdin)
    }

    /// Takes what has been typed. Returns no bytes once the input has ended, or cannot be read.
    pub(crate) fn read(&mut self) -> Vec<u8> {
        let mut typed = vec![0; STDIN_READ_SIZE];
        let count = self.stdin.read(&mut typed).unwrap_or(0);
        typed.truncate(count);
        typed
    }
}
