//! What one thread needs for building and judging.

use std::path::PathBuf;

use harness_base::Cancel;
use harness_exec::{Runner, Scratch};

use super::warm_program::WarmProgram;

pub struct Worker {
    pub runner: Runner,
    /// For a checker or an interactor, which must not share the solution's folder.
    pub(super) helper_runner: Runner,
    /// The start of the paths of this worker's own files, which lie outside any program's folder.
    temp_prefix: PathBuf,
    pub(super) warm: Vec<WarmProgram>,
}

impl Worker {
    pub fn new(scratch: &Scratch, cancel: &Cancel, may_confine: bool) -> Self {
        let runner = || Runner::new(scratch, cancel, may_confine);
        Self {
            runner: runner(),
            helper_runner: runner(),
            temp_prefix: scratch.new_path(),
            warm: Vec::new(),
        }
    }

    /// A place for a file that lasts until the same name is used again.
    pub fn temp_file(&self, name: &str) -> PathBuf {
        self.temp_prefix.with_extension(name)
    }
}
