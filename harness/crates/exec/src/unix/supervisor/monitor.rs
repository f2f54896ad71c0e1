//! Waits, in the supervisor, until a program has ended or must be stopped.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::process::Pid;

use crate::samples::Samples;
use crate::sys::{Interest, TooManyTasks, platform, reap, wait_for};
use crate::{ProcessLimits, Stop};

/// How often to look whether the program has ended, where no descriptor can signal that.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// Adds samples of the program to `samples` for as long as it may run. Returns `None` when it has
/// ended by itself, or else the reason to stop it. The program is neither stopped nor reaped here.
///
/// `socket` is the one from the harness.
pub(super) fn watch(
    program: Pid,
    limits: &ProcessLimits,
    samples: &mut Samples,
    socket: &UnixStream,
) -> io::Result<Option<Stop>> {
    // This descriptor becomes readable when the program ends. Not every system has one.
    let exit_notice = platform::exit_notice(program);
    let message = Interest::Read(socket.as_fd());
    let exit = match &exit_notice {
        Some(notice) => Interest::Read(notice.as_fd()),
        None => Interest::Nothing,
    };
    let interval = if exit_notice.is_some() { limits.sample_interval } else { EXIT_CHECK_INTERVAL };

    loop {
        let [has_message, has_exit_notice] = wait_for([message, exit], Some(interval))?;
        let has_ended =
            if exit_notice.is_some() { has_exit_notice } else { reap::has_ended(program)? };
        if has_ended {
            return Ok(None);
        }
        // While a program runs, the harness can only send a stop or hang up. Either means the same
        // here, so the socket is not read until the program has ended.
        if has_message {
            return Ok(Some(Stop::Asked));
        }

        let usage = match platform::sample(program, limits.tasks) {
            Ok(usage) => usage,
            Err(TooManyTasks) => return Ok(Some(Stop::Tasks)),
        };
        if let Some(stop) = samples.add(usage, platform::is_parent_suspended()) {
            return Ok(Some(stop));
        }
    }
}
