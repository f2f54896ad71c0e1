//! Connects a [`Cancel`], the switch that ends every run, to the user's interrupt.

use std::{io, thread};

use harness_base::Cancel;

use crate::sys::{self, Interest};

/// Makes a switch that is set by Ctrl-C, by a request to terminate, and by a closed terminal.
pub fn cancel_on_interrupt() -> io::Result<Cancel> {
    let cancel = Cancel::new()?;
    sys::on_interrupt(cancel.flag(), cancel.waker())?;
    Ok(cancel)
}

/// Makes a switch that is set when `leader` is, and that can also be set without it.
pub fn cancel_after(leader: &Cancel) -> io::Result<Cancel> {
    let cancel = Cancel::new()?;
    let leader = leader.clone();
    let follower = cancel.clone();
    thread::Builder::new().spawn(move || {
        wait_until_set(&leader);
        if leader.is_set() {
            follower.set();
        }
    })?;
    Ok(cancel)
}

/// Blocks until the switch is set. It also returns if the system cannot wait.
pub fn wait_until_set(cancel: &Cancel) {
    while !cancel.is_set() {
        let wake_up = Interest::Read(cancel.waker().stream());
        if sys::wait_for([wake_up], None).is_err() {
            return;
        }
    }
}
