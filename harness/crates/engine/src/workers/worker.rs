//! What one thread needs for building and judging.

use std::path::{Path, PathBuf};

use harness_base::Cancel;
use harness_exec::{Runner, Scratch};

use super::warm_program::WarmProgram;
use crate::runnable::Runnable;

/// The means to run programs, one case at a time: working folders, temporary files and warm servers.
/// A [`Pool`](super::Pool) lends one to each piece of work.
pub struct Worker {
    /// Runs every program but a checker or an interactor.
    pub(crate) runner: Runner,
    /// Runs a checker or an interactor, which must not share the solution's folder.
    pub(crate) helper_runner: Runner,
    /// The start of the paths of this worker's own files, which lie outside any program's folder.
    temp_prefix: PathBuf,
    warm_programs: Vec<WarmProgram>,
}

impl Worker {
    pub(super) fn new(scratch: &Scratch, cancel: &Cancel, may_confine: bool) -> Self {
        Self {
            runner: Runner::new(scratch, cancel, may_confine),
            helper_runner: Runner::new(scratch, cancel, may_confine),
            temp_prefix: scratch.new_path(),
            warm_programs: Vec::new(),
        }
    }

    /// The path for a temporary file, which lasts until the same name is used again.
    pub(crate) fn temp_file(&self, name: &str) -> PathBuf {
        self.temp_prefix.with_extension(name)
    }

    /// Whether the program has a warm server that this worker has not given up.
    pub(crate) fn can_run_warm(&mut self, program: &Runnable) -> bool {
        self.usable_warm_index(program).is_some()
    }

    /// Runs a program in its warm server, with the file `input` as its stdin. Returns the output only if
    /// the run ended cleanly and well within its limits.
    pub(crate) fn run_warm(
        &mut self,
        program: &Runnable,
        input: &Path,
        arguments: &[String],
    ) -> Option<Vec<u8>> {
        let index = self.usable_warm_index(program)?;
        let folder = self.temp_file(&format!("warm-{index}"));
        let new_runner = || self.runner.sibling(folder);
        self.warm_programs[index].run(program, input, arguments, new_runner)
    }

    /// The program's index in `warm_programs`, unless it has no server or that has been given up.
    fn usable_warm_index(&mut self, program: &Runnable) -> Option<usize> {
        let has_server = program.program.warm_server.is_some();
        if !has_server {
            return None;
        }
        let index = self.find_or_add_warm(program);
        if self.warm_programs[index].is_given_up() { None } else { Some(index) }
    }

    fn find_or_add_warm(&mut self, program: &Runnable) -> usize {
        if let Some(index) = self.warm_programs.iter().position(|warm| warm.is_for(program)) {
            return index;
        }
        self.warm_programs.push(WarmProgram::new(program));
        self.warm_programs.len() - 1
    }
}
