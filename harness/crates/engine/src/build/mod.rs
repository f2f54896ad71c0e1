//! Turns sources into programs that are ready to run.

mod ascii_paths;
mod assembly;
mod bytecode;
mod cargo;
mod command;
mod compile;
mod depfile;
mod environment;
mod gcc;
mod grader;
mod header;
mod linking;
mod observer;
mod own_files;
mod program;
mod reads;
mod result_key;
mod shebang;
mod source;
mod stack;
mod stage;
mod template;
mod testlib;
mod too_new;
mod tool_family;
mod toolchain;
mod unlocked_io;
mod warm;
mod warm_server;
mod warnings;

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use harness_exec::Runner;
use harness_model::{Language, Limits, Missing, Source};

use crate::cache::{Cache, UsedSnapshots};
pub use environment::for_programs as program_environment;
use header::PrecompiledHeaders;
pub use program::Program;
pub use reads::go_cache;
pub use result_key::ResultKey;
pub use template::Placeholders;
pub use too_new::too_new;
use tool_family::ToolFamily;
pub use toolchain::Tool;
use toolchain::Toolchain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Profile {
    #[default]
    Optimised,
    /// With overflow checks, sanitizers and backtraces.
    Debug,
    /// Optimised, and linked statically.
    Static,
}

impl Profile {
    /// Whether it is worth trying to build this source as [`Static`](Self::Static).
    pub fn may_be_static(source: &Source) -> bool {
        matches!(source, Source::File(file) if linking::static_flags(&file.language).is_some())
    }
}

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// The source does not compile, and this is what the compiler said.
    CompileError(String),
    Missing(Missing),
    /// The harness, the machine or a helper failed; the source is not at fault.
    Failed(String),
    Interrupted,
}

pub type BuildResult = Result<Program, BuildError>;

/// What [`Builder::build`] made of a batch of sources.
pub struct BuiltBatch {
    /// One for each source, in the same order.
    pub programs: Vec<BuildResult>,
    /// What the builds read, including those that failed.
    pub snapshots: UsedSnapshots,
}

pub struct Builder<'a> {
    root: &'a Path,
    pub cache: &'a Arc<Cache>,
    toolchain: Toolchain<'a>,
    headers: PrecompiledHeaders,
    compile_limits: Limits,
    /// Whether each program gets a warm server, if one suits it.
    pub adds_warm_servers: bool,
}

impl<'a> Builder<'a> {
    pub fn new(root: &'a Path, cache: &'a Arc<Cache>, compile_limits: Limits) -> Self {
        Self {
            root,
            cache,
            toolchain: Toolchain::new(root, cache),
            headers: PrecompiledHeaders::default(),
            compile_limits,
            adds_warm_servers: false,
        }
    }

    /// Builds one source, or any number of one workspace's binaries in one Cargo call. The results
    /// are in the same order.
    pub fn build(&self, runner: &mut Runner, batch: &[&Source], profile: Profile) -> BuiltBatch {
        let mut snapshots = UsedSnapshots::default();
        let mut programs = match self.try_to_build(runner, batch, profile, &mut snapshots) {
            Ok(programs) => programs,
            Err(error) => vec![Err(BuildError::Failed(format!("{error:#}"))); batch.len()],
        };
        if self.adds_warm_servers {
            for program in programs.iter_mut().flatten() {
                program.warm_server.0 = warm::server_for(self, runner, program, &mut snapshots);
            }
        }
        BuiltBatch { programs, snapshots }
    }

    fn try_to_build(
        &self,
        runner: &mut Runner,
        batch: &[&Source],
        profile: Profile,
        snapshots: &mut UsedSnapshots,
    ) -> Result<Vec<BuildResult>> {
        match batch {
            [Source::File(file)] => {
                Ok(vec![source::build(self, runner, file, profile, snapshots)?])
            }
            [Source::Command(words)] => Ok(vec![Ok(command::program(self, runner, words)?)]),
            _ => cargo::build(self, runner, batch, profile, snapshots),
        }
    }

    /// Whether work in this language can be reused, because it is known what its programs read.
    pub fn can_reuse(&self, runner: &mut Runner, language: &Language) -> Result<bool> {
        let mut tool =
            |name: Option<&str>| name.map(|name| self.tool(runner, name.as_ref())).transpose();
        let compiler = tool(language.compile.first().map(String::as_str))?.flatten();
        let are_builds_accounted_for = language.compile.is_empty()
            || compiler
                .is_some_and(|tool| matches!(tool.family, ToolFamily::Gcc | ToolFamily::Rustc))
            || language.uses("deps")
            || language.compile_is_self_contained;
        let runtime = tool(language.runtime())?.flatten();
        Ok(are_builds_accounted_for && observer::are_runs_accounted_for(language, runtime.as_ref()))
    }

    /// Finds a compiler or a runtime, if it is installed.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        self.toolchain.tool(runner, name)
    }
}
