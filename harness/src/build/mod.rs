//! Turns sources into programs that are ready to run.

mod cargo;
mod compile;
mod depfile;
mod driver;
mod environment;
mod header;
mod java;
mod program;
mod source;
mod stage;
mod template;
mod testlib;
mod toolchain;

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::exec::Runner;
use crate::model::{Limits, Source};
pub use driver::MARK as DRIVER_MARK;
pub use program::Program;
pub use toolchain::Tool;
use toolchain::Toolchain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Profile {
    #[default]
    Optimised,
    /// With overflow checks, sanitizers and backtraces.
    Debug,
}

/// A source that cannot be built is a value; `Err` is for the harness's own failures.
#[derive(Clone, Debug)]
pub enum BuildResult {
    Ready(Program),
    /// The compiler's words.
    Rejected(String),
    /// What is not installed, and how to get it.
    MissingTool(String),
}

pub struct Builder<'a> {
    root: &'a Path,
    pub cache: &'a Cache,
    toolchain: Toolchain<'a>,
    compile_limits: Limits,
}

impl<'a> Builder<'a> {
    pub fn new(root: &'a Path, cache: &'a Cache, compile_limits: Limits) -> Self {
        Self { root, cache, toolchain: Toolchain::new(root, cache), compile_limits }
    }

    /// A batch is one source, or any number of the workspace's binaries for one Cargo call.
    /// The results are in the same order.
    pub fn build(
        &self,
        runner: &mut Runner,
        batch: &[&Source],
        profile: Profile,
    ) -> Result<Vec<BuildResult>> {
        match batch {
            [Source::File(file)] => Ok(vec![source::build(self, runner, file, profile)?]),
            [Source::Command(words)] => {
                let program = self.toolchain.runtime(runner, &words[0])?.with_context(|| {
                    format!("--command: there is no program `{}`", words[0].display())
                })?;
                let words =
                    [program.path.into()].into_iter().chain(words[1..].iter().cloned()).collect();
                Ok(vec![BuildResult::Ready(Program::ready(words, Vec::new()))])
            }
            _ => cargo::build(self.root, runner, batch, profile),
        }
    }

    /// `None` when it is not installed.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        self.toolchain.tool(runner, name)
    }
}
