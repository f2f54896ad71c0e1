//! Turns sources into programs that are ready to run.
//!
//! [`Builder`] is the way in. It hands a source file to `source`, a workspace's binaries to `cargo`,
//! and the words of `--command` to `command`. Each of those gives a [`Program`].
//!
//! A *row* is one language's entry in the language table, which has its commands for compiling and
//! running. A compiler *refuses* a source when it reports a compile error, and its *products* are the
//! files that it writes. A source's *companions* are the other files of the same program. A *driver*
//! is the `main` that the harness writes around a function-style source.

mod ascii_paths;
mod assembly;
mod bytecode;
mod cargo;
mod command;
mod compile;
mod depfile;
mod elf_file;
mod environment;
mod gcc;
mod grader;
mod header;
mod judges_row;
mod library_path;
mod linking;
mod locate;
mod observer;
mod own_files;
mod own_source;
mod program;
mod reads;
mod result_key;
mod shared_libraries;
mod shebang;
mod source;
mod stack;
mod stage;
mod template;
mod testlib;
mod tidy_copy;
mod too_new;
mod tool;
mod tool_family;
mod toolchain;
mod unlocked_io;
mod warm;
mod warm_server;
mod warnings;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_exec::Runner;
use harness_model::{Language, Limits, Missing, Source};

use crate::cache::{Cache, UsedSnapshots};
use crate::workers::Pool;
pub use environment::for_programs as program_environment;
use header::PrecompiledHeaders;
pub use judges_row::{judges_row, left_out_for_judge};
pub(crate) use library_path::LOADER_VARIABLE;
use linking::Supports;
pub use program::Program;
pub use reads::go_cache;
pub(crate) use result_key::ResultKey;
pub use template::Placeholders;
pub(crate) use too_new::too_new;
pub use tool::Tool;
use tool_family::ToolFamily;
use toolchain::Toolchain;

/// The way in which a source is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Profile {
    /// As a judge would compile it.
    #[default]
    Optimised,
    /// With overflow checks, sanitizers and backtraces.
    Debug,
}

/// Why there is no program to run.
#[derive(Clone, Debug)]
pub enum BuildError {
    /// The source does not compile, and this is what the compiler said.
    CompileError(String),
    /// Something that the build needs is not there, such as a compiler.
    Missing(Missing),
    /// The harness, the machine or a helper failed; the source is not at fault.
    Failed(String),
    /// The run was cancelled before the source was built.
    Interrupted,
}

pub(crate) type BuildResult = Result<Program, BuildError>;

/// What [`Builder::build`] made of a batch of sources.
pub(crate) struct BuiltBatch {
    /// One for each source, in the same order.
    pub programs: Vec<BuildResult>,
    /// What the builds read, including those that failed.
    pub snapshots: UsedSnapshots,
}

/// Builds sources, or finds their builds in the cache. Several threads may share one.
pub struct Builder<'a> {
    root: &'a Path,
    pub(crate) cache: &'a Arc<Cache>,
    toolchain: Toolchain<'a>,
    headers: PrecompiledHeaders,
    supports: Supports,
    compile_limits: Limits,
    /// Whether each program gets a warm server, if one suits it. Such a server keeps the program's
    /// runtime started between runs.
    pub adds_warm_servers: bool,
    /// Whether a run is to return the snapshots of what its programs read. They are dropped otherwise,
    /// since those of one C++ source take about 150 KB.
    pub returns_snapshots: bool,
}

impl<'a> Builder<'a> {
    /// `root` is the top folder of the user's problems. Compilers run under `compile_limits`.
    pub fn new(root: &'a Path, cache: &'a Arc<Cache>, compile_limits: Limits) -> Self {
        Self {
            root,
            cache,
            toolchain: Toolchain::new(root, cache),
            headers: PrecompiledHeaders::default(),
            supports: Supports::default(),
            compile_limits,
            adds_warm_servers: false,
            returns_snapshots: false,
        }
    }

    /// Builds a batch: either one source, or any number of one workspace's binaries, which take one
    /// call of Cargo.
    pub(crate) fn build(
        &self,
        runner: &mut Runner,
        batch: &[&Source],
        profile: Profile,
    ) -> BuiltBatch {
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
        if !self.returns_snapshots {
            return BuiltBatch { programs, snapshots: UsedSnapshots::default() };
        }
        for program in programs.iter_mut().flatten() {
            program.loaded_snapshots.0 = Some(Arc::default());
        }
        BuiltBatch { programs, snapshots }
    }

    /// An outer error means that the harness could not do its job, and applies to the whole batch.
    fn try_to_build(
        &self,
        runner: &mut Runner,
        batch: &[&Source],
        profile: Profile,
        snapshots: &mut UsedSnapshots,
    ) -> Result<Vec<BuildResult>> {
        match batch {
            [Source::File(file)] => {
                let built = source::build(self, runner, file, profile, snapshots)?;
                Ok(vec![built])
            }
            [Source::Command(words)] => {
                let program = command::program(self, runner, words)?;
                Ok(vec![Ok(program)])
            }
            _ => cargo::build(self, runner, batch, profile, snapshots),
        }
    }

    /// Whether work in this language can be reused, because it is known what its builds and its
    /// programs read.
    pub fn can_reuse(&self, runner: &mut Runner, language: &Language) -> Result<bool> {
        let compiler = match language.compile.first() {
            Some(name) => self.tool(runner, name.as_ref())?,
            None => None,
        };
        let runtime = match language.runtime() {
            Some(name) => self.tool(runner, name.as_ref())?,
            None => None,
        };
        Ok(can_know_what_builds_read(language, compiler.as_ref())
            && observer::can_know_what_runs_read(language, runtime.as_ref()))
    }

    /// The files of those of a language's compiler and runtime that are installed.
    pub fn tool_files(&self, pool: &Pool, language: &Language) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for name in language.tools() {
            let tool = pool.with_worker(|worker| self.tool(&mut worker.runner, name.as_ref()))?;
            files.extend(tool.map(|tool| tool.path));
        }
        Ok(files)
    }

    /// Finds a compiler or a runtime, if it is installed, and asks it for its version.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        self.toolchain.tool(runner, name)
    }
}

/// Whether the language's compiler reports the files that it reads, or reads none but the source.
fn can_know_what_builds_read(language: &Language, compiler: Option<&Tool>) -> bool {
    // The harness itself adds the flags that make GCC and rustc list what they read.
    let is_asked_by_harness =
        compiler.is_some_and(|tool| matches!(tool.family, ToolFamily::Gcc | ToolFamily::Rustc));
    language.compile.is_empty()
        || is_asked_by_harness
        || language.uses("deps")
        || language.compile_is_self_contained
}
