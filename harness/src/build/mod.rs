//! Turns sources into programs that are ready to run.

mod cargo;
mod depfile;
mod environment;
mod source;
mod template;
mod toolchain;

use std::path::Path;

use anyhow::Result;

use crate::cache::Cache;
use crate::exec::{Command, Runner};
use crate::model::{Source, WorkspaceBinary};
use toolchain::Toolchain;

#[derive(Clone, Debug)]
pub struct Program {
    pub command: Command,
}

/// A source that cannot be built is a value; `Err` is for the harness's own failures.
#[derive(Clone, Debug)]
pub enum Built {
    Ready(Program),
    /// The compiler's words.
    Rejected(String),
    /// What is not installed, and how to get it.
    MissingTool(String),
}

pub struct Builder<'a> {
    root: &'a Path,
    cache: &'a Cache,
    toolchain: Toolchain<'a>,
}

impl<'a> Builder<'a> {
    pub fn new(root: &'a Path, cache: &'a Cache) -> Self {
        Self { root, cache, toolchain: Toolchain::new(root, cache) }
    }

    /// Builds any number of the workspace's binaries in one Cargo call. The results are in the
    /// same order.
    pub fn build_binaries(
        &self,
        runner: &mut Runner,
        binaries: &[&WorkspaceBinary],
    ) -> Result<Vec<Built>> {
        cargo::build(self.root, runner, binaries)
    }

    pub fn build(&self, runner: &mut Runner, source: &Source) -> Result<Built> {
        match source {
            Source::Workspace(binary, _) => {
                Ok(self.build_binaries(runner, &[binary])?.swap_remove(0))
            }
            Source::File(path, language) => source::build(self, runner, path, language),
            Source::Command(words) => {
                let Some(program) = self.toolchain.locate(runner, &words[0])? else {
                    anyhow::bail!("--command: there is no program `{}`", words[0].display());
                };
                let words =
                    [program.into()].into_iter().chain(words[1..].iter().cloned()).collect();
                Ok(Built::Ready(Program { command: environment::for_program(words) }))
            }
        }
    }
}
