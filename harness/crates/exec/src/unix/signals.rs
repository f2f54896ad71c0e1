//! Catches the signals that interrupt the harness.

use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{io, ptr};

use harness_base::Waker;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

/// Arranges for Ctrl-C, a request to terminate and a closed terminal each to set the flag, and then
/// to wake the waker.
pub(crate) fn on_interrupt(flag: &Arc<AtomicBool>, waker: &Waker) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // Under `nohup` a hangup is ignored, and it must stay so.
        if signal == SIGHUP && is_ignored(signal) {
            continue;
        }
        signal_hook::flag::register(signal, Arc::clone(flag))?;
        signal_hook::low_level::pipe::register(signal, waker.sender()?)?;
    }
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only fills in `action`.
    let result = unsafe { libc::sigaction(signal, ptr::null(), action.as_mut_ptr()) };
    // SAFETY: a `sigaction` is valid even when zeroed.
    let action = unsafe { action.assume_init() };
    result == 0 && action.sa_sigaction == libc::SIG_IGN
}
