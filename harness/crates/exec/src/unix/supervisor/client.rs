//! A worker's handle on its supervisor.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Child, Stdio};

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::{SUPERVISOR_ARGUMENT, wire};
use crate::outcome::ProcessEnd;
use crate::sys::{Stream, platform};
use crate::{Command, ProcessLimits};

/// Dropping it ends the supervisor, and any program that it is running.
pub struct Supervisor {
    socket: UnixStream,
    process: Child,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = process::Command::new(platform::own_executable()?)
            .arg0("harness")
            .arg(SUPERVISOR_ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { socket, process })
    }

    /// Asks for a program to be started on these stdin, stdout and stderr.
    pub fn launch(
        &self,
        command: &Command,
        scratch: &Path,
        limits: &ProcessLimits,
        streams: [Stream<'_>; 3],
    ) -> io::Result<()> {
        wire::send_start(&self.socket, command, scratch, limits, streams)
    }

    pub fn stop_program(&self) {
        // If this fails the supervisor is gone, which waiting for the program will show.
        _ = wire::send_stop(&self.socket);
    }

    /// Becomes readable when the program has ended.
    pub fn stream(&self) -> Stream<'_> {
        self.socket.as_fd()
    }

    /// Returns `None` if the supervisor was killed, and an error if it could not run the program.
    pub fn wait_for_program(&self) -> Option<io::Result<ProcessEnd>> {
        wire::receive_reply(&self.socket).ok()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        _ = self.socket.shutdown(std::net::Shutdown::Both);
        // A supervisor that was killed has left its program's children behind. Until it is reaped,
        // its id names their session and nothing else.
        let id = Pid::from_child(&self.process);
        let ended = || waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        if matches!(rustix::io::retry_on_intr(ended), Ok(Some(status)) if !status.exited()) {
            platform::end_session(id);
        }
        _ = self.process.wait();
    }
}
