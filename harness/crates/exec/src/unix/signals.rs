//! The signals that interrupt the harness.

use std::io;
use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Waker;

/// Arranges for an interrupt to set the flag, and then to wake the waker.
pub fn on_interrupt(flag: &Arc<AtomicBool>, waker: &Waker) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // `nohup` asks for a hangup to be ignored.
        if signal != SIGHUP || !is_ignored(signal) {
            signal_hook::flag::register(signal, Arc::clone(flag))?;
            signal_hook::low_level::pipe::register(signal, waker.sender()?)?;
        }
    }
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action this only fills in `action`, which is valid even when zeroed.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
