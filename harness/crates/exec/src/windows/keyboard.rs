//! Reads the lines that a person types while a program runs.
//!
//! A console shows and edits a line only while it is being read, and cannot tell beforehand that a
//! line is whole. So a thread does the reading, and may block in it.

use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use harness_base::Waker;
use windows_sys::Win32::Foundation::TRUE;
use windows_sys::Win32::System::Console::{
    INPUT_RECORD, INPUT_RECORD_0, KEY_EVENT, KEY_EVENT_RECORD, KEY_EVENT_RECORD_0,
    WriteConsoleInputW,
};

use super::console::{self, ConsoleEvent};
use super::{Interest, Stream, stream, wait_for};

const READ_SIZE: usize = 16 << 10;

/// How long a [`Keyboard`] that is dropped waits for its thread to end, and how often it looks.
const LONGEST_STOP_WAIT: Duration = Duration::from_millis(200);
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// The character of the Enter key, which is also its virtual-key code.
const ENTER: u16 = b'\r' as u16;

/// The harness's own stdin, as a source of typed lines.
pub struct Keyboard {
    /// What the thread has read. It is `None` only while the keyboard is being dropped.
    lines: Option<Receiver<Vec<u8>>>,
    shared: Arc<SharedState>,
    reader: JoinHandle<()>,
}

/// What a [`Keyboard`] and its thread both see.
struct SharedState {
    /// The thread wakes this when it has a line to hand over, or the input has ended.
    has_line: Waker,
    /// The keyboard wakes this when it is dropped.
    asked_to_stop: Waker,
    /// Whether the thread has begun to read a line, and has not come to its end.
    is_within_line: AtomicBool,
}

impl Keyboard {
    /// Whether stdin is a console, at which a person can type.
    pub fn is_on_stdin() -> bool {
        console::is_stdin_a_console()
    }

    /// The name of the key that ends the input. That is Ctrl-D in a terminal that is no console,
    /// such as that of an older Git Bash.
    pub fn end_key() -> &'static str {
        if console::is_stdin_a_console() { "Ctrl-Z" } else { "Ctrl-D" }
    }

    /// Starts the thread that reads stdin.
    pub(crate) fn open() -> io::Result<Self> {
        let shared = Arc::new(SharedState {
            has_line: Waker::new()?,
            asked_to_stop: Waker::new()?,
            is_within_line: AtomicBool::new(false),
        });
        // The channel has no room, so the thread reads on only once its last line has been taken.
        let (sender, lines) = mpsc::sync_channel(0);
        let shared_with_reader = Arc::clone(&shared);
        let reader =
            thread::Builder::new().spawn(move || read_lines(&shared_with_reader, &sender))?;
        Ok(Self { lines: Some(lines), shared, reader })
    }

    /// The stream that becomes readable when a line has been typed, or the input has ended.
    pub(crate) fn stream(&self) -> Stream<'_> {
        self.shared.has_line.stream()
    }

    /// Takes what has been typed. Returns no bytes once the input has ended, or cannot be read.
    pub(crate) fn read(&mut self) -> Vec<u8> {
        self.shared.has_line.reset();
        match &self.lines {
            Some(lines) => lines.recv().unwrap_or_default(),
            None => Vec::new(),
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // The thread may be waiting to hand over a line, for a key, or for the rest of a line. Each
        // of the three steps here ends one of those waits.
        self.lines = None;
        self.shared.asked_to_stop.wake();

        let started = Instant::now();
        let mut has_pressed_enter = false;
        while !self.reader.is_finished() && started.elapsed() < LONGEST_STOP_WAIT {
            // A half-typed line is ended with Enter. Otherwise the thread would go on reading it,
            // and take keys that are meant for whatever runs next.
            if !has_pressed_enter && self.shared.is_within_line.load(Ordering::SeqCst) {
                press_enter();
                has_pressed_enter = true;
            }
            thread::sleep(STOP_CHECK_INTERVAL);
        }
    }
}

/// The body of the thread. Sends each typed line without its CRs, and then an empty one at the end
/// of the input.
fn read_lines(shared: &SharedState, lines: &SyncSender<Vec<u8>>) {
    let mut buffer = vec![0; READ_SIZE];
    loop {
        // A line is not read until its first key is pressed. A read notes where the cursor is when
        // it begins, and would write over whatever the program has printed since.
        let is_within_line = shared.is_within_line.load(Ordering::SeqCst);
        if !is_within_line && !wait_for_key(&shared.asked_to_stop) {
            return;
        }

        shared.is_within_line.store(true, Ordering::SeqCst);
        let count = io::stdin().read(&mut buffer).unwrap_or(0);
        let typed = &buffer[..count];
        let has_input_ended = typed.is_empty();
        let is_line_unfinished = !has_input_ended && !typed.ends_with(b"\n");
        shared.is_within_line.store(is_line_unfinished, Ordering::SeqCst);

        let line: Vec<u8> = typed.iter().copied().filter(|&byte| byte != b'\r').collect();
        if line.is_empty() && !has_input_ended {
            // An empty line would be taken for the end of the input.
            continue;
        }
        shared.has_line.wake();
        let is_taken = lines.send(line).is_ok();
        if !is_taken || has_input_ended {
            return;
        }
    }
}

/// Drops the console's other events until a key is pressed, and leaves that key to be read. Returns
/// false if `asked_to_stop` is woken first.
///
/// After an error it returns true. The read that follows then fails too, and so ends the input.
fn wait_for_key(asked_to_stop: &Waker) -> bool {
    let stdin = io::stdin();
    let interests = [Interest::Read(asked_to_stop.stream()), Interest::Read(stream(&stdin))];
    loop {
        let Ok([is_asked_to_stop, _]) = wait_for(interests, None) else {
            return true;
        };
        if is_asked_to_stop {
            return false;
        }
        match console::peek_event() {
            Ok(ConsoleEvent::Other) => _ = console::take_event(),
            Ok(ConsoleEvent::KeyPress(_)) | Err(_) => return true,
        }
    }
}

/// Puts a press of Enter in the console's queue of input.
fn press_enter() {
    let enter = KEY_EVENT_RECORD {
        bKeyDown: TRUE,
        wRepeatCount: 1,
        wVirtualKeyCode: ENTER,
        uChar: KEY_EVENT_RECORD_0 { UnicodeChar: ENTER },
        ..KEY_EVENT_RECORD::default()
    };
    let event = INPUT_RECORD_0 { KeyEvent: enter };
    let record = INPUT_RECORD { EventType: KEY_EVENT as u16, Event: event };
    let mut written_count = 0;
    // SAFETY: one record is given, and the count is only filled in.
    unsafe { WriteConsoleInputW(io::stdin().as_raw_handle(), &record, 1, &mut written_count) };
}
