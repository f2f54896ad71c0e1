//! Reaches the user's terminal.

use std::fs::File;
use std::io;

use rustix::process::getpgrp;
use rustix::termios::{self, QueueSelector};

/// The size of each read of stdin. It is larger than the buffer of [`io::Stdin`], so that buffer is
/// bypassed, and never holds bytes that `poll` cannot see.
pub(super) const STDIN_READ_SIZE: usize = 64 << 10;

/// Whether stdin is a terminal that has the harness as its foreground job. A job in the background
/// would be stopped for touching the terminal.
pub(super) fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground_group| foreground_group == getpgrp())
}

/// Drops the lines that were typed and not read, which the shell would otherwise run.
pub fn discard_typed_input() {
    if is_in_foreground() {
        _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
    }
}

/// Opens the user's terminal to read what is typed, even if stdin leads elsewhere. Returns `None`
/// if there is no terminal.
pub fn open_terminal_input() -> Option<File> {
    open_terminal()
}

/// Opens the user's terminal to write to it, even if stdout and stderr lead elsewhere. Returns
/// `None` if there is no terminal.
pub fn open_terminal_output() -> Option<File> {
    open_terminal()
}

/// On Unix, the keyboard and the screen are one device.
fn open_terminal() -> Option<File> {
    File::options().read(true).write(true).open("/dev/tty").ok()
}

/// Puts text on the clipboard, or returns `None` if the system has no call for that. Unix has none:
/// only a desktop's own tools can reach the clipboard.
pub fn set_clipboard(_text: &str) -> Option<io::Result<()>> {
    None
}

/// Returns `None`, since here only a desktop's own tools can read its clipboard.
pub fn clipboard_text() -> Option<io::Result<String>> {
    None
}
