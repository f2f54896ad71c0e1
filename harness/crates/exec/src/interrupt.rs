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

/// A switch that is set when its leader is, and that can also be set without it.
pub struct Follower {
    /// It is set at the latest when this is dropped, which ends the thread that watches the leader.
    pub cancel: Cancel,
}

impl Follower {
    /// Starts to follow this switch.
    pub fn of(leader: &Cancel) -> io::Result<Self> {
        let cancel = Cancel::new()?;
        let leader = leader.clone();
        let follower = cancel.clone();
        thread::Builder::new().spawn(move || {
            wait_until_any_is_set([&leader, &follower]);
            if leader.is_set() {
                follower.set();
            }
        })?;
        Ok(Self { cancel })
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.cancel.set();
    }
}

/// Blocks until the switch is set. It also returns if the system cannot wait.
pub fn wait_until_set(cancel: &Cancel) {
    wait_until_any_is_set([cancel]);
}

fn wait_until_any_is_set<const N: usize>(switches: [&Cancel; N]) {
    while !switches.iter().any(|cancel| cancel.is_set()) {
        let wake_ups = switches.map(|cancel| Interest::Read(cancel.waker().stream()));
        if sys::wait_for(wake_ups, None).is_err() {
            return;
        }
    }
}
