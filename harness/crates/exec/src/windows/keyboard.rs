//! The lines that are typed while a program runs.
//!
//! A console shows and edits a line only while it is being read, and cannot tell beforehand that one
//! is whole. So a thread does the reading.

use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Console::{
    INPUT_RECORD, INPUT_RECORD_0, KEY_EVENT, KEY_EVENT_RECORD, KEY_EVENT_RECORD_0,
    PeekConsoleInputW, ReadConsoleInputW, WriteConsoleInputW,
};

use super::console::{MOMENT, has_keyboard, next_press};
use super::{Interest, Stream, Waker, stream, wait_for};

pub struct Keyboard {
    lines: Option<Receiver<Vec<u8>>>,
    shared: Arc<Reading>,
    reader: JoinHandle<()>,
}

struct Reading {
    has_line: Waker,
    asked_to_stop: Waker,
    is_within_line: AtomicBool,
}

impl Keyboard {
    pub fn is_there() -> bool {
        has_keyboard()
    }

    /// The key that ends the input.
    pub fn end_key() -> &'static str {
        if has_keyboard() { "Ctrl-Z" } else { "Ctrl-D" }
    }

    pub fn open() -> io::Result<Self> {
        let (has_line, asked_to_stop) = (Waker::new()?, Waker::new()?);
        let shared = Arc::new(Reading { has_line, asked_to_stop, is_within_line: false.into() });
        // The thread reads on only once its last line has been taken.
        let ((sender, lines), own) = (mpsc::sync_channel(0), Arc::clone(&shared));
        let reader = thread::Builder::new().spawn(move || own.read_lines(&sender))?;
        Ok(Self { lines: Some(lines), shared, reader })
    }

    /// Becomes readable when a line has been typed, or the input has ended.
    pub fn stream(&self) -> Stream<'_> {
        self.shared.has_line.stream()
    }

    /// What is ready, which is nothing once the input has ended.
    pub fn read(&mut self) -> Vec<u8> {
        self.shared.has_line.reset();
        self.lines.as_ref().and_then(|lines| lines.recv().ok()).unwrap_or_default()
    }
}

impl Reading {
    fn read_lines(&self, lines: &SyncSender<Vec<u8>>) {
        let mut chunk = vec![0; 16 << 10];
        // A read notes where the cursor is, and would write over what the program has printed since.
        while self.is_within_line.load(SeqCst) || self.await_key() {
            self.is_within_line.store(true, SeqCst);
            let count = io::stdin().read(&mut chunk).unwrap_or(0);
            self.is_within_line.store(count > 0 && chunk[count - 1] != b'\n', SeqCst);
            let line = Vec::from_iter(chunk[..count].iter().copied().filter(|&it| it != b'\r'));
            if count > 0 && line.is_empty() {
                continue;
            }
            self.has_line.wake();
            if lines.send(line).is_err() || count == 0 {
                break;
            }
        }
    }

    /// Drops other events until a key is pressed. Returns false if it is asked to stop first.
    fn await_key(&self) -> bool {
        let console = io::stdin();
        let interests = [self.asked_to_stop.stream(), stream(&console)].map(Interest::Read);
        loop {
            match (wait_for(interests, None), next_press(PeekConsoleInputW)) {
                (Ok([true, _]), _) => return false,
                (Ok(_), Ok(None)) => _ = next_press(ReadConsoleInputW),
                // After an error, the read fails too, and so ends the input.
                _ => return true,
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.lines = None;
        self.shared.asked_to_stop.wake();
        let (started, mut has_pressed) = (Instant::now(), false);
        while !self.reader.is_finished() && started.elapsed() < MOMENT {
            // A line that was begun would otherwise take what is typed next.
            if !has_pressed && self.shared.is_within_line.load(SeqCst) {
                press_enter();
                has_pressed = true;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn press_enter() {
    let enter = KEY_EVENT_RECORD {
        bKeyDown: true.into(),
        wRepeatCount: 1,
        wVirtualKeyCode: b'\r'.into(),
        uChar: KEY_EVENT_RECORD_0 { UnicodeChar: b'\r'.into() },
        ..KEY_EVENT_RECORD::default()
    };
    let event = INPUT_RECORD_0 { KeyEvent: enter };
    let record = INPUT_RECORD { EventType: KEY_EVENT as u16, Event: event };
    // SAFETY: one record is given, and the count is only filled in.
    unsafe { WriteConsoleInputW(io::stdin().as_raw_handle(), &record, 1, &mut 0) };
}
