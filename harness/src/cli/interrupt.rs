//! Holds every command to its promise of stopping within a second.
//!
//! Nearly all work ends by itself on an interrupt. What cannot, such as parsing a huge value or
//! writing to a pipe that nobody reads, is abandoned. The supervisors then see their sockets close.

use std::time::Duration;
use std::{io, thread};

use harness_base::{Cancel, disk};

use crate::commands::Exit;

/// Work gets this long to end by itself, which leaves the rest of the second for removing temporary
/// files.
const GRACE: Duration = Duration::from_millis(600);

/// A switch that an interrupt sets, and that ends the process soon after if nothing else does.
pub fn watch() -> io::Result<Cancel> {
    let cancel = harness_exec::cancel_on_interrupt()?;
    let watched = cancel.clone();
    thread::Builder::new().spawn(move || {
        harness_exec::wait_until_set(&watched);
        if watched.is_set() {
            thread::sleep(GRACE);
            harness_exec::KeyMode::restore();
            disk::clean_up_before_exit();
            harness_exec::exit_at_once(Exit::Interrupted as i32);
        }
    })?;
    Ok(cancel)
}
