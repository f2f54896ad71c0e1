//! The user's console: single keys, escape sequences and the clipboard.

use std::fs::File;
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::time::Duration;
use std::{io, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::{
    ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, FlushConsoleInputBuffer,
    GetConsoleMode, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW, SetConsoleMode,
};

use super::{Interest, check, stream, wait_for};

pub(super) const MOMENT: Duration = Duration::from_millis(200);

/// `None` unless the handle is a console's.
fn mode_of(handle: RawHandle) -> Option<u32> {
    let mut mode = 0;
    // SAFETY: it only fills in the mode.
    check(unsafe { GetConsoleMode(handle, &mut mode) }).ok().map(|()| mode)
}

/// Whether stdin is a console. An older Git Bash gives a pipe that only looks like a terminal.
pub(super) fn has_keyboard() -> bool {
    mode_of(io::stdin().as_raw_handle()).is_some()
}

/// Without this, the older console prints the sequences that clear and colour the screen as text.
pub fn enable_escape_sequences() {
    for handle in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        if let Some(mode) = mode_of(handle) {
            let mode = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
            // SAFETY: the handle is a console's.
            unsafe { SetConsoleMode(handle, mode) };
        }
    }
}

/// Reads keys one by one. They come as events, which are not shown, so no mode has to be changed.
pub struct KeyMode(());

impl KeyMode {
    /// `None` unless stdin is a console.
    pub fn enter() -> Option<Self> {
        has_keyboard().then_some(Self(()))
    }

    /// Waits a moment for a key that has an ASCII character.
    pub fn next_key() -> Option<u8> {
        let [is_ready] = wait_for([Interest::Read(stream(&io::stdin()))], Some(MOMENT)).ok()?;
        let Ok(key) = is_ready.then(|| next_press(ReadConsoleInputW))? else {
            thread::sleep(MOMENT);
            return None;
        };
        u8::try_from(key?).ok().filter(|&character| character != 0)
    }

    pub fn restore() {}
}

type EventReader = unsafe extern "system" fn(HANDLE, *mut INPUT_RECORD, u32, *mut u32) -> i32;

/// Has this call take the console's next event, or look at it. If that is a key being pressed, returns
/// its character, which may be 0.
pub(super) fn next_press(call: EventReader) -> io::Result<Option<u16>> {
    let mut record = INPUT_RECORD::default();
    // SAFETY: there is room for one record, and the count is only filled in.
    check(unsafe { call(io::stdin().as_raw_handle(), &mut record, 1, &mut 0) })?;
    // SAFETY: every form of both unions is plain numbers.
    let (key, character) =
        unsafe { (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar) };
    Ok((u32::from(record.EventType) == KEY_EVENT && key.bKeyDown != 0).then_some(character))
}

/// Drops the lines that were typed and not read, which the shell would otherwise run.
pub fn discard_typed_input() {
    // SAFETY: for anything but a console, it fails and does nothing.
    unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
}

/// The console's screen if `is_for_writing`, or else its keyboard, even if the standard streams lead
/// elsewhere.
pub fn open_terminal(is_for_writing: bool) -> Option<File> {
    let device = if is_for_writing { "CONOUT$" } else { "CONIN$" };
    File::options().read(true).write(true).open(device).ok()
}

/// `clip.exe` would read the text in the console's code page.
pub fn set_clipboard(text: &str) -> Option<io::Result<()>> {
    Some(clipboard_win::set_clipboard_string(text).map_err(io::Error::other))
}
