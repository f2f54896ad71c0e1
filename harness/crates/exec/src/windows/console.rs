//! Reaches the user's console and clipboard.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, RawHandle};

use windows_sys::Win32::Foundation::{FALSE, HANDLE};
use windows_sys::Win32::System::Console::{
    ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, FlushConsoleInputBuffer,
    GetConsoleMode, INPUT_RECORD, KEY_EVENT, PeekConsoleInputW, ReadConsoleInputW, SetConsoleMode,
};

use super::check;

/// The mode of a console, or `None` if the handle is not a console's.
fn console_mode(handle: RawHandle) -> Option<u32> {
    let mut mode = 0;
    // SAFETY: the call only fills in the mode.
    check(unsafe { GetConsoleMode(handle, &mut mode) }).ok()?;
    Some(mode)
}

/// Whether stdin is a console. An older Git Bash gives a pipe that only looks like a terminal.
pub(super) fn is_stdin_a_console() -> bool {
    console_mode(io::stdin().as_raw_handle()).is_some()
}

/// Has the console obey the sequences that clear and colour the screen. Without this, the older
/// console prints them as text.
pub(super) fn enable_escape_sequences() {
    for handle in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        if let Some(mode) = console_mode(handle) {
            let mode = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
            // SAFETY: the handle is a console's.
            unsafe { SetConsoleMode(handle, mode) };
        }
    }
}

/// An entry in the console's queue of input.
pub(super) enum ConsoleEvent {
    /// A key was pressed. This is its character in UTF-16, or 0 for a key that has none.
    KeyPress(u16),
    /// Anything else, such as a key's release or a move of the mouse.
    Other,
}

/// Removes the console's next event from its queue, and returns it.
pub(super) fn take_event() -> io::Result<ConsoleEvent> {
    next_event(ReadConsoleInputW)
}

/// Returns the console's next event, and leaves it in the queue.
pub(super) fn peek_event() -> io::Result<ConsoleEvent> {
    next_event(PeekConsoleInputW)
}

/// The signature of `ReadConsoleInputW` and `PeekConsoleInputW`.
type EventReader = unsafe extern "system" fn(HANDLE, *mut INPUT_RECORD, u32, *mut u32) -> i32;

fn next_event(read: EventReader) -> io::Result<ConsoleEvent> {
    let mut record = INPUT_RECORD::default();
    let mut read_count = 0;
    // SAFETY: there is room for one record, and the count is only filled in.
    check(unsafe { read(io::stdin().as_raw_handle(), &mut record, 1, &mut read_count) })?;
    if u32::from(record.EventType) != KEY_EVENT {
        return Ok(ConsoleEvent::Other);
    }

    // SAFETY: every form of the union is plain numbers.
    let key = unsafe { record.Event.KeyEvent };
    if key.bKeyDown == FALSE {
        return Ok(ConsoleEvent::Other);
    }
    // SAFETY: both forms of the union are plain numbers.
    let character = unsafe { key.uChar.UnicodeChar };
    Ok(ConsoleEvent::KeyPress(character))
}

/// Drops the lines that were typed and not read, which the shell would otherwise run.
pub fn discard_typed_input() {
    // SAFETY: for anything but a console, the call fails and does nothing.
    unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
}

/// Opens the console's keyboard, even if stdin leads elsewhere. Returns `None` if there is no
/// console.
pub fn open_terminal_input() -> Option<File> {
    open_console_device("CONIN$")
}

/// Opens the console's screen, even if stdout and stderr lead elsewhere. Returns `None` if there is
/// no console.
pub fn open_terminal_output() -> Option<File> {
    open_console_device("CONOUT$")
}

fn open_console_device(device: &str) -> Option<File> {
    File::options().read(true).write(true).open(device).ok()
}

/// Puts text on the clipboard. Only a system that has no call for that returns `None`.
pub fn set_clipboard(text: &str) -> Option<io::Result<()>> {
    // `clip.exe` is not used, because it would read the text in the console's code page.
    let result = clipboard_win::set_clipboard_string(text);
    Some(result.map_err(io::Error::other))
}

/// The text on the system's clipboard.
pub fn clipboard_text() -> Option<io::Result<String>> {
    Some(clipboard_win::get_clipboard_string().map_err(io::Error::other))
}
