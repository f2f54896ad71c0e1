//! A worker's means to run one program at a time.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::sys::{Stream, Supervisor};
use super::{Cancel, Command, ProcessLimits, Scratch, scratch};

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
        Self::in_folder(scratch.new_path(), cancel, may_confine)
    }

    /// A runner with the same settings and another folder.
    pub fn sibling(&self, folder: PathBuf) -> Self {
        Self::in_folder(folder, &self.cancel, self.may_confine)
    }

    fn in_folder(folder: PathBuf, cancel: &Cancel, may_confine: bool) -> Self {
        Self {
            supervisor: None,
            cancel: cancel.clone(),
            folder,
            is_folder_fresh: false,
            may_confine,
        }
    }

    /// Starts the supervisor now, so that it is ready by the first run. If that fails, the first
    /// run tries again and reports the error.
    pub fn warm_up(&mut self) {
        self.supervisor = self.supervisor.take().or_else(|| Supervisor::start().ok());
    }

    /// Fails if the run has been cancelled.
    pub fn check_cancel(&self) -> Result<()> {
        Ok(self.cancel.check()?)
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

    /// Lets the next program find the folder as the last one left it.
    pub fn keep_folder(&mut self) {
        self.is_folder_fresh = true;
    }

    /// Has the supervisor start a program on these stdin, stdout and stderr. Returns the limits
    /// that are in force, which `--no-sandbox` changes.
    pub(super) fn launch(
        &mut self,
        command: &Command,
        limits: &ProcessLimits,
        streams: [Stream<'_>; 3],
    ) -> Result<ProcessLimits> {
        self.fresh_folder()?;
        self.is_folder_fresh = false;
        let limits =
            ProcessLimits { is_confined: limits.is_confined && self.may_confine, ..*limits };
        let launch = |supervisor: Supervisor| {
            supervisor.launch(command, &self.folder, &limits, streams).map(|()| supervisor)
        };
        // A supervisor that was killed while it was idle is simply replaced.
        let supervisor = self
            .supervisor
            .take()
            .and_then(|supervisor| launch(supervisor).ok())
            .map_or_else(|| Supervisor::start().and_then(launch), Ok);
        self.supervisor = Some(supervisor.context("cannot start a supervisor process")?);
        Ok(limits)
    }
}
