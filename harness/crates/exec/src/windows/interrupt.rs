//! Ctrl-C, Ctrl-Break and a console that is closed.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use harness_base::units::Bytes;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

use super::{Waker, check};

static SWITCH: OnceLock<(Arc<AtomicBool>, Waker)> = OnceLock::new();
static IS_TOOL_IN_FOREGROUND: AtomicBool = AtomicBool::new(false);

/// Arranges for an interrupt to set the flag, and then to wake the waker. It is called once.
pub fn on_interrupt(flag: &Arc<AtomicBool>, waker: &Waker) -> io::Result<()> {
    _ = SWITCH.set((Arc::clone(flag), waker.try_clone()?));
    // SAFETY: the handler has the signature that the system expects. The first call undoes a parent's
    // wish to ignore Ctrl-C, which is inherited.
    check(unsafe {
        SetConsoleCtrlHandler(None, false.into());
        SetConsoleCtrlHandler(Some(handle), true.into())
    })
}

/// The system calls this on a new thread.
unsafe extern "system" fn handle(event: u32) -> i32 {
    let is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if let Some((flag, waker)) = SWITCH.get()
        && !(is_key && IS_TOOL_IN_FOREGROUND.load(SeqCst))
    {
        flag.store(true, SeqCst);
        waker.wake();
    }
    // After any other event the process is ended as soon as this returns, with its files still there.
    if !is_key {
        loop {
            std::thread::park();
        }
    }
    true.into()
}

/// Ends the process without waiting for anything.
pub fn exit_at_once(code: i32) -> ! {
    // SAFETY: it takes only this process and a number.
    unsafe { TerminateProcess(GetCurrentProcess(), code as u32) };
    std::process::exit(code)
}

/// Runs one of the user's own tools. Until it ends, Ctrl-C is for that tool alone. A program's own
/// file says how large its stack is.
pub fn run_in_foreground(command: &mut Command, _stack: Option<Bytes>) -> io::Result<ExitStatus> {
    IS_TOOL_IN_FOREGROUND.store(true, SeqCst);
    let status = command.status();
    IS_TOOL_IN_FOREGROUND.store(false, SeqCst);
    status
}
