//! Reads single keys from the terminal, without waiting for Enter.

use std::io::{self, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::terminal::{STDIN_READ_SIZE, is_in_foreground};
use super::{Interest, stream, wait_for};

/// How long [`KeyMode::next_key`] waits for a key.
const KEY_WAIT: Duration = Duration::from_millis(200);
/// The byte that begins a sequence, such as that of an arrow key.
const ESCAPE: u8 = 0x1b;

/// The mode that the terminal had before, for as long as a [`KeyMode`] is in force. The lock is
/// held while the terminal's mode is set, so that no thread changes it after another has restored
/// it.
static SAVED_MODE: Mutex<Option<Termios>> = Mutex::new(None);

/// While this lives, keys reach the harness one by one and are not shown. Ctrl-C still interrupts.
pub struct KeyMode(());

impl KeyMode {
    /// Changes the terminal's mode. Returns `None` unless stdin is a terminal that the harness has
    /// in the foreground.
    pub fn enter() -> Option<Self> {
        let usual_mode = termios::tcgetattr(io::stdin()).ok()?;
        if !is_in_foreground() {
            return None;
        }
        *lock_saved_mode() = Some(usual_mode);
        if !apply_key_mode() {
            Self::restore();
            return None;
        }
        Some(Self(()))
    }

    /// Waits a moment for a key, and returns it if one is pressed. A sequence, such as that of an
    /// arrow key, does not count as a key.
    pub fn next_key() -> Option<u8> {
        let stdin = io::stdin();
        // The mode is set again each time, because a shell puts its own back when the harness is
        // suspended.
        let can_read_keys = apply_key_mode();
        let interest =
            if can_read_keys { Interest::Read(stream(&stdin)) } else { Interest::Nothing };
        let [is_ready] = wait_for([interest], Some(KEY_WAIT)).ok()?;
        if !is_ready {
            return None;
        }
        let was_restored_meanwhile = lock_saved_mode().is_none();
        if was_restored_meanwhile {
            return None;
        }

        let mut bytes = vec![0; STDIN_READ_SIZE];
        let count = stdin.lock().read(&mut bytes).unwrap_or(0);
        if count == 0 {
            // A closed terminal is always ready, which would make the caller's loop spin.
            thread::sleep(KEY_WAIT);
            return None;
        }
        if bytes[0] == ESCAPE { None } else { Some(bytes[0]) }
    }

    /// Gives the terminal its usual mode back, if that was changed. Dropping a `KeyMode` does the
    /// same; this is for an exit that runs no destructors.
    pub fn restore() {
        let mut saved_mode = lock_saved_mode();
        if let Some(usual_mode) = saved_mode.take()
            && is_in_foreground()
        {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &usual_mode);
        }
    }
}

impl Drop for KeyMode {
    fn drop(&mut self) {
        Self::restore();
    }
}

fn lock_saved_mode() -> MutexGuard<'static, Option<Termios>> {
    SAVED_MODE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the terminal to pass on single keys, and returns whether that was done. It is not done
/// after the mode has been restored, or while the harness is in the background.
fn apply_key_mode() -> bool {
    let saved_mode = lock_saved_mode();
    let Some(usual_mode) = saved_mode.as_ref() else {
        return false;
    };
    if !is_in_foreground() {
        return false;
    }

    let mut mode = usual_mode.clone();
    mode.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
    // A read returns as soon as there is one byte, and has no timeout.
    mode.special_codes[SpecialCodeIndex::VMIN] = 1;
    mode.special_codes[SpecialCodeIndex::VTIME] = 0;
    // Ctrl-\ would end the harness before it could restore the mode.
    mode.special_codes[SpecialCodeIndex::VQUIT] = libc::_POSIX_VDISABLE;
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode).is_ok()
}
