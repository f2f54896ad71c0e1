//! A runner's handle on its supervisor process.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Stdio};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::{SUPERVISOR_ARGUMENT, wire};
use crate::reply::Reply;
use crate::sys::{Stream, platform};
use crate::{Command, ProcessLimits};

/// A supervisor process. Dropping this ends the supervisor, and any program that it is running.
pub(crate) struct Supervisor {
    /// The other end of this socket is the supervisor's stdin.
    socket: UnixStream,
    process: Child,
}

impl Supervisor {
    /// Starts the current executable as a supervisor.
    pub fn start() -> io::Result<Self> {
        let (socket, supervisors_end) = UnixStream::pair()?;
        let process = process::Command::new(platform::own_executable()?)
            .arg0("harness")
            .arg(SUPERVISOR_ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(supervisors_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { socket, process })
    }

    /// Asks for a program to be started with `streams` as its stdin, stdout and stderr. This only
    /// sends the request. If the program cannot be started, [`Self::wait_for_program`] says why.
    pub fn launch(
        &self,
        command: &Command,
        scratch: &Path,
        limits: &ProcessLimits,
        streams: [Stream<'_>; 3],
    ) -> io::Result<()> {
        wire::send_start(&self.socket, command, scratch, limits, streams)
    }

    /// Asks for the program to be ended, and does not wait for that.
    pub fn stop_program(&self) {
        // If this fails the supervisor is gone, which waiting for the program will show.
        _ = wire::send_stop(&self.socket);
    }

    /// The stream that becomes readable when the program has ended.
    pub fn stream(&self) -> Stream<'_> {
        self.socket.as_fd()
    }

    /// Blocks until the program has ended, or the supervisor is gone.
    pub fn wait_for_program(&self) -> Reply {
        wire::receive_reply(&self.socket)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // This tells the supervisor to end its program and exit.
        _ = self.socket.shutdown(Shutdown::Both);

        // A supervisor that was killed has left its program's children behind, in its session. They
        // are ended before it is reaped, because until then its id names that session and no other.
        let id = Pid::from_child(&self.process);
        if ends_by_signal(id) {
            platform::end_session(id);
        }
        _ = self.process.wait();
    }
}

/// Waits for a child to end, without reaping it. Returns whether a signal ended it.
fn ends_by_signal(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    match retry_on_intr(|| waitid(WaitId::Pid(child), options)) {
        Ok(Some(status)) => !status.exited(),
        Ok(None) | Err(_) => false,
    }
}
