//! What one thread needs for building and judging.

use std::path::{Path, PathBuf};

use harness_base::Cancel;
use harness_exec::{Runner, Scratch};

use super::warm_program::WarmProgram;
use crate::runnable::Runnable;

pub struct Worker {
    pub runner: Runner,
    /// For a checker or an interactor, which must not share the solution's folder.
    pub(crate) helper_runner: Runner,
    /// The start of the paths of this worker's own files, which lie outside any program's folder.
    temp_prefix: PathBuf,
    warm: Vec<WarmProgram>,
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

    /// The index of the program's server, unless it has none or that has been given up.
    fn warm_index(&mut self, program: &Runnable) -> Option<usize> {
        program.program.warm_server.as_ref()?;
        let words = &program.command.words;
        let index = self.warm.iter().position(|warm| warm.words == *words).unwrap_or_else(|| {
            self.warm.push(WarmProgram::new(words.clone()));
            self.warm.len() - 1
        });
        (!self.warm[index].is_given_up()).then_some(index)
    }

    pub(crate) fn can_run_warm(&mut self, program: &Runnable) -> bool {
        self.warm_index(program).is_some()
    }

    /// The output of a run that ended cleanly and well within its limits; otherwise `None`.
    pub(crate) fn run_warm(
        &mut self,
        program: &Runnable,
        input: &Path,
        arguments: &[String],
    ) -> Option<Vec<u8>> {
        let index = self.warm_index(program)?;
        let cells =
            Vec::from_iter([input.to_str()?].into_iter().chain(arguments.iter().map(|it| &**it)));
        let folder = self.temp_file(&format!("warm-{index}"));
        self.warm[index].run(program, &cells, || self.runner.sibling(folder))
    }
}
