//! The user's terminal: single keys, and programs that take it over.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_base::units::Bytes;
use rustix::process::{Resource, Rlimit, getpgrp, getrlimit, setrlimit};
use rustix::termios::{
    self, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios,
};

use super::{Interest, Stream, stream, wait_for};

/// The lines that are typed while a program runs.
pub struct Keyboard(io::Stdin);

impl Keyboard {
    pub fn is_there() -> bool {
        io::stdin().is_terminal()
    }

    /// The key that ends the input.
    pub fn end_key() -> &'static str {
        "Ctrl-D"
    }

    pub fn open() -> io::Result<Self> {
        Ok(Self(io::stdin()))
    }

    /// Becomes readable when a line has been typed, or the input has ended.
    pub fn stream(&self) -> Stream<'_> {
        stream(&self.0)
    }

    /// What is ready, which is nothing once the input has ended.
    pub fn read(&mut self) -> Vec<u8> {
        // This is larger than stdin's own buffer, which is therefore never filled.
        let mut typed = vec![0; 64 << 10];
        let count = self.0.read(&mut typed).unwrap_or(0);
        typed.truncate(count);
        typed
    }
}

/// The terminal's own mode, for as long as keys are read.
fn saved_mode() -> MutexGuard<'static, Option<Termios>> {
    static MODE: Mutex<Option<Termios>> = Mutex::new(None);
    MODE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A job in the background would be stopped for touching the terminal.
fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == getpgrp())
}

/// While this lives, keys reach the harness one by one and are not shown. Ctrl-C still interrupts.
pub struct KeyMode(());

impl KeyMode {
    /// `None` unless stdin is a terminal that the harness has in the foreground.
    pub fn enter() -> Option<Self> {
        *saved_mode() = Some(termios::tcgetattr(io::stdin()).ok().filter(|_| is_in_foreground())?);
        Self::renew().then_some(Self(()))
    }

    /// A shell puts its own mode back when a job is suspended. Returns whether keys can be read.
    fn renew() -> bool {
        let saved = saved_mode();
        saved.clone().filter(|_| is_in_foreground()).is_some_and(|mut mode| {
            mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            (
                mode.special_codes[SpecialCodeIndex::VMIN],
                mode.special_codes[SpecialCodeIndex::VTIME],
            ) = (1, 0);
            // Ctrl-\ would end the harness before it could restore the mode.
            mode.special_codes[SpecialCodeIndex::VQUIT] = libc::_POSIX_VDISABLE;
            termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode).is_ok()
        })
    }

    /// Waits a moment for a key. A sequence, such as an arrow key's, is no key.
    pub fn next_key() -> Option<u8> {
        const MOMENT: Duration = Duration::from_millis(200);
        let (keyboard, mut bytes) = (io::stdin(), vec![0; 64 << 10]);
        let interest =
            if Self::renew() { Interest::Read(stream(&keyboard)) } else { Interest::Nothing };
        let [is_ready] = wait_for([interest], Some(MOMENT)).ok()?;
        (is_ready && saved_mode().is_some()).then_some(())?;
        let count = keyboard.lock().read(&mut bytes).unwrap_or(0);
        if count == 0 {
            std::thread::sleep(MOMENT);
        }
        bytes[..count].first().copied().filter(|&key| key != 0x1b)
    }

    /// Gives the terminal its own mode back, if it was changed.
    pub fn restore() {
        if let Some(mode) = saved_mode().take().filter(|_| is_in_foreground()) {
            _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode);
        }
    }
}

impl Drop for KeyMode {
    fn drop(&mut self) {
        Self::restore();
    }
}

/// Drops the lines that were typed and not read, which the shell would otherwise run.
pub fn discard_typed_input() {
    if is_in_foreground() {
        _ = termios::tcflush(io::stdin(), QueueSelector::IFlush);
    }
}

/// The terminal's screen if `is_for_writing`, or else its keyboard, even if the standard streams lead
/// elsewhere.
pub fn open_terminal(_is_for_writing: bool) -> Option<File> {
    File::options().read(true).write(true).open("/dev/tty").ok()
}

/// `None`, because here only a desktop's own tools can reach the clipboard.
pub fn set_clipboard(_text: &str) -> Option<io::Result<()>> {
    None
}

/// Runs one of the user's own tools, with a stack of this size if one is given. Until it ends,
/// Ctrl-C is for that tool alone.
pub fn run_in_foreground(command: &mut Command, stack: Option<Bytes>) -> io::Result<ExitStatus> {
    let most = getrlimit(Resource::Stack).maximum;
    let stack = stack
        .map(|size| Rlimit { current: Some(size.0.min(most.unwrap_or(u64::MAX))), maximum: most });
    // SAFETY: the closure makes only a system call.
    unsafe {
        command
            .pre_exec(move || Ok(stack.map_or(Ok(()), |limit| setrlimit(Resource::Stack, limit))?))
    };
    let mut child = command.spawn()?;
    // SAFETY: a zeroed action is valid, and the earlier action is put back as it was read.
    unsafe {
        let [mut ignoring, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
        ignoring.sa_sigaction = libc::SIG_IGN;
        libc::sigaction(libc::SIGINT, &raw const ignoring, &raw mut earlier);
        let status = child.wait();
        libc::sigaction(libc::SIGINT, &raw const earlier, std::ptr::null_mut());
        status
    }
}
