//! What one thread needs for building and judging.

use std::path::PathBuf;

use anyhow::Result;

use crate::exec::{Cancel, Runner, Scratch};

pub struct Worker {
    pub runner: Runner,
    /// For a checker or an interactor, which must not share the solution's folder.
    pub(super) helper_runner: Runner,
    /// For copies of a case's files, out of the solution's sight.
    spare_folder: PathBuf,
}

impl Worker {
    pub fn new(scratch: &Scratch, cancel: &Cancel) -> Result<Self> {
        Ok(Self {
            runner: Runner::new(scratch, cancel)?,
            helper_runner: Runner::new(scratch, cancel)?,
            spare_folder: scratch.folder()?,
        })
    }

    /// A place for a file that lasts until the same name is used again.
    pub fn spare(&self, name: &str) -> PathBuf {
        self.spare_folder.join(name)
    }
}
