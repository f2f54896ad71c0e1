//! Reads single keys from the console, without waiting for Enter.

use std::time::Duration;
use std::{io, thread};

use super::console::{self, ConsoleEvent};
use super::{Interest, stream, wait_for};

/// How long [`KeyMode::next_key`] waits for a key.
const KEY_WAIT: Duration = Duration::from_millis(200);

/// Shows that keys can be read one by one. On Windows they come as events, which are not shown, so
/// no mode has to be changed.
pub struct KeyMode(());

impl KeyMode {
    /// Returns `None` unless stdin is a console.
    pub fn enter() -> Option<Self> {
        if console::is_stdin_a_console() { Some(Self(())) } else { None }
    }

    /// Waits a moment for a key. Returns its character, if one is pressed whose character fits in a
    /// byte.
    pub fn next_key() -> Option<u8> {
        let stdin = io::stdin();
        let [is_ready] = wait_for([Interest::Read(stream(&stdin))], Some(KEY_WAIT)).ok()?;
        if !is_ready {
            return None;
        }
        match console::take_event() {
            // The character 0 is that of a key such as Shift.
            Ok(ConsoleEvent::KeyPress(0) | ConsoleEvent::Other) => None,
            Ok(ConsoleEvent::KeyPress(character)) => u8::try_from(character).ok(),
            Err(_) => {
                // A stdin that is ready and cannot be read would make the caller's loop spin.
                thread::sleep(KEY_WAIT);
                None
            }
        }
    }

    /// Does nothing, because no mode was changed. On Unix this gives the terminal its mode back.
    pub fn restore() {}
}
