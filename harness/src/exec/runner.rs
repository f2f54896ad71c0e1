//! A worker's means to run one program at a time.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};

use anyhow::{Context, Result};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::run::{Pipe, Run};
use super::{Budget, Cancel, Command, SUPERVISOR_ARGUMENT, Scratch, scratch, sys, wire};

/// A supervisor and a scratch folder.
pub struct Runner {
    /// Started at first use, and again after it was lost.
    pub(super) supervisor: Option<Supervisor>,
    pub(super) cancel: Cancel,
    pub(super) folder: PathBuf,
    /// Whether the folder is there, and holds nothing that a program left.
    pub(super) is_folder_fresh: bool,
    may_confine: bool,
}

impl Runner {
    /// Nothing is started or made until the first run.
    pub fn new(scratch: &Scratch, cancel: &Cancel, may_confine: bool) -> Self {
        Self {
            supervisor: None,
            cancel: cancel.clone(),
            folder: scratch.place(),
            is_folder_fresh: false,
            may_confine,
        }
    }

    /// Starts the supervisor now, so that it is ready by the first run. A failure shows then.
    pub fn warm_up(&mut self) {
        self.supervisor = self.supervisor.take().or_else(|| Supervisor::start().ok());
    }

    /// One like this, with another folder.
    pub fn sibling(&self, folder: PathBuf) -> Self {
        Self {
            supervisor: None,
            cancel: self.cancel.clone(),
            folder,
            is_folder_fresh: false,
            may_confine: self.may_confine,
        }
    }

    /// The working folder, as the last program left it.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The working folder of the next program: empty, until the caller puts files in it.
    pub fn fresh_folder(&mut self) -> Result<&Path> {
        if !self.is_folder_fresh {
            scratch::empty(&self.folder)
                .with_context(|| format!("cannot empty {}", self.folder.display()))?;
            self.is_folder_fresh = true;
        }
        Ok(&self.folder)
    }

    /// Starts a program. Its stdout is read from the `Run`.
    pub fn start(
        &mut self,
        command: &Command,
        budget: &Budget,
        stdin: BorrowedFd<'_>,
    ) -> Result<Run<'_>> {
        let program = PathBuf::from(command.words.first().context("the command is empty")?);
        let [stdout, stderr] = [Pipe::new(), Pipe::new()]
            .map(|pipe| pipe.with_context(|| format!("cannot start {}", program.display())));
        let (stdout, stderr) = (stdout?, stderr?);
        let budget =
            self.launch(command, budget, [stdin, stdout.write_end(), stderr.write_end()])?;
        Ok(Run::new(self, program, budget, stdout, stderr))
    }

    /// Gives the budget that is in force, which `--no-sandbox` changes.
    pub(super) fn launch(
        &mut self,
        command: &Command,
        budget: &Budget,
        streams: [BorrowedFd<'_>; 3],
    ) -> Result<Budget> {
        self.fresh_folder()?;
        self.is_folder_fresh = false;
        let budget = Budget { is_confined: budget.is_confined && self.may_confine, ..*budget };
        let send = |supervisor: Supervisor| {
            wire::send_start(&supervisor.socket, command, &self.folder, &budget, streams)
                .map(|()| supervisor)
        };
        // One that was killed while it was idle is simply replaced.
        let supervisor = self
            .supervisor
            .take()
            .and_then(|supervisor| send(supervisor).ok())
            .map_or_else(|| Supervisor::start().and_then(send), Ok);
        self.supervisor = Some(supervisor.context("cannot start a supervisor process")?);
        Ok(budget)
    }

    /// Starts a program that gets no input.
    pub fn start_without_input(&mut self, command: &Command, budget: &Budget) -> Result<Run<'_>> {
        let nothing = File::open("/dev/null").context("cannot open /dev/null")?;
        self.start(command, budget, nothing.as_fd())
    }
}

pub(super) struct Supervisor {
    pub socket: UnixStream,
    process: Child,
}

impl Supervisor {
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = process::Command::new(sys::own_executable()?)
            .arg0("harness")
            .arg(SUPERVISOR_ARGUMENT)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { socket, process })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        _ = self.socket.shutdown(std::net::Shutdown::Both);
        // One that was killed has left its program's children behind. Until it is reaped, its id
        // names their session and nothing else.
        let id = Pid::from_child(&self.process);
        let ended = || waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        if matches!(rustix::io::retry_on_intr(ended), Ok(Some(status)) if !status.exited()) {
            sys::end_session(id);
        }
        _ = self.process.wait();
    }
}
