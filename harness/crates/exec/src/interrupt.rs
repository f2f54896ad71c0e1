//! Connects a [`Cancel`] to the user's interrupt.

use std::io;

use harness_base::Cancel;

use crate::sys::{self, Interest};

/// A switch that is set by Ctrl-C, by a request to terminate, and by a closed terminal.
pub fn cancel_on_interrupt() -> io::Result<Cancel> {
    let cancel = Cancel::new()?;
    sys::on_interrupt(cancel.flag(), cancel.waker())?;
    Ok(cancel)
}

/// Returns once the switch is set.
pub fn wait_until_set(cancel: &Cancel) {
    while !cancel.is_set() {
        let woken = Interest::Read(cancel.waker().stream());
        if sys::wait_for([woken], None).is_err() {
            return;
        }
    }
}
