//! Finds compilers and interpreters, and asks them what they are.
//!
//! Asking a tool for its version takes longer than judging a small problem. So the answer is kept in
//! the cache until the tool changes, or anything by which a version manager such as rustup chooses it.

use std::collections::HashMap;
use std::env;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use harness_base::Fingerprint;
use harness_base::disk::is_empty_file;
use harness_exec::{ProcessLimits, Runner};

use super::tool::Tool;
use super::tool_family::ToolFamily;
use super::{environment, locate};
use crate::cache::{Cache, Dependencies, NO_SOURCE_FOLDER, Search, Snapshot};

/// How long a tool may take to print its version or its real path. Past that, it has given no answer.
const ASKING_TIME: Duration = Duration::from_secs(60);

/// The files by which version managers choose a version, in the root or a folder above it.
const LOCAL_SELECTORS: [&str; 8] = [
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".node-version",
    ".ruby-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
];
/// The files by which they choose, below the home folder.
const HOME_SELECTORS: [&str; 4] =
    [".rustup/settings.toml", ".pyenv/version", ".tool-versions", ".config/mise/config.toml"];
/// The environment variables by which they choose.
const SELECTOR_VARIABLES: [&str; 7] = [
    "PATH",
    "DEVELOPER_DIR",
    "RUSTUP_TOOLCHAIN",
    "RUSTUP_HOME",
    "PYENV_VERSION",
    "PYENV_ROOT",
    "JAVA_HOME",
];

/// A file by which a version manager chooses a version, as it is hashed.
#[derive(Hash)]
struct SelectorFile {
    content: Option<Fingerprint>,
    path: PathBuf,
}

/// A tool that is wanted.
#[derive(PartialEq, Eq, Hash)]
struct ToolRequest {
    name: OsString,
    /// Whether it is safe to run the program, so as to ask it what it is.
    may_run: bool,
}

/// The tools that this run has looked for.
pub struct Toolchain<'a> {
    root: &'a Path,
    cache: &'a Cache,
    /// `None` stands for a tool that is not installed.
    known: Mutex<HashMap<ToolRequest, Option<Tool>>>,
}

impl<'a> Toolchain<'a> {
    pub fn new(root: &'a Path, cache: &'a Cache) -> Self {
        Self { root, cache, known: Mutex::default() }
    }

    /// Finds a compiler, if it is installed, and asks it for its version.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        self.find_once(runner, ToolRequest { name: name.to_owned(), may_run: true })
    }

    /// Like [`tool`](Self::tool), but a program that is not a known runtime is not run: it may
    /// be a solution.
    pub fn runtime(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        let is_known_runtime = matches!(
            ToolFamily::of(name.as_ref()),
            ToolFamily::Python | ToolFamily::Node | ToolFamily::Ruby | ToolFamily::Jvm
        );
        self.find_once(runner, ToolRequest { name: name.to_owned(), may_run: is_known_runtime })
    }

    /// Finds a tool, unless this run has looked for it before.
    fn find_once(&self, runner: &mut Runner, request: ToolRequest) -> Result<Option<Tool>> {
        // The lock is held while asking, so that each program is asked once.
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tool) = known.get(&request) {
            return Ok(tool.clone());
        }
        let tool = self.find(runner, &request)?;
        known.insert(request, tool.clone());
        Ok(tool)
    }

    /// The first usable program of those that the name may stand for.
    fn find(&self, runner: &mut Runner, request: &ToolRequest) -> Result<Option<Tool>> {
        for program in locate::candidates(self.root, &request.name) {
            let partial_key = self.partial_key(&program, request.may_run);
            let tool = match self.recall(partial_key) {
                Some(tool) => Some(tool),
                None => self.examine(runner, &program, request.may_run, partial_key)?,
            };
            if let Some(tool) = tool {
                return Ok(Some(tool.with_current_variables()));
            }
        }
        Ok(None)
    }

    /// The fingerprint of a program's path, and of all that decides which tool lies behind it.
    fn partial_key(&self, program: &Path, may_run: bool) -> Fingerprint {
        let selector_files = if may_run { self.selector_files() } else { Vec::new() };
        let selector_variables = SELECTOR_VARIABLES.map(env::var_os);
        Fingerprint::of(&("tool", program, may_run, selector_files, selector_variables))
    }

    /// Those files of version managers that exist.
    fn selector_files(&self) -> Vec<SelectorFile> {
        let mut paths = Vec::new();
        for folder in self.root.ancestors() {
            paths.extend(LOCAL_SELECTORS.map(|name| folder.join(name)));
        }
        if let Some(home) = env::home_dir() {
            paths.extend(HOME_SELECTORS.map(|name| home.join(name)));
        }
        paths
            .into_iter()
            .filter(|path| path.is_file())
            .map(|path| SelectorFile { content: Fingerprint::of_file(&path).ok(), path })
            .collect()
    }

    /// The tool as an earlier run found it, if its files have not changed since.
    fn recall(&self, partial_key: Fingerprint) -> Option<Tool> {
        let current = self.cache.current_key(partial_key, Path::new(NO_SOURCE_FOLDER))?;
        self.cache.recall(current.whole_key)
    }

    /// Finds out what a program is, and keeps that in the cache. `None` if it is a shim with no version
    /// installed behind it.
    fn examine(
        &self,
        runner: &mut Runner,
        program: &Path,
        may_run: bool,
        partial_key: Fingerprint,
    ) -> Result<Option<Tool>> {
        let started = SystemTime::now();
        let family = ToolFamily::of(program);
        let mut real_program = program.to_owned();
        let mut version = String::new();
        if may_run {
            let Some(behind_shim) = self.program_behind_shim(runner, program, family)? else {
                return Ok(None);
            };
            real_program = behind_shim;
            let argument = family.version_argument(&real_program);
            version = self.ask(runner, &real_program, &[argument])?.unwrap_or_default();
        }

        let dependencies = Dependencies {
            files: [program.to_owned(), real_program.clone()].into(),
            searches: [search_for_helpers(family)].into(),
            ..Dependencies::default()
        };
        let snapshot = Snapshot::take(dependencies, Path::new(NO_SOURCE_FOLDER));
        let tool = Tool::new(real_program, version, family, snapshot.fingerprint_of_files());
        if snapshot.is_unchanged_since(started) {
            let whole_key = self.cache.record_key(partial_key, &snapshot);
            self.cache.remember(whole_key, &tool);
        }
        Ok(Some(tool))
    }

    /// The real program behind a version manager's shim, or `program` itself if it is no shim. `None`
    /// if it cannot answer, which means that no version is installed behind it.
    fn program_behind_shim(
        &self,
        runner: &mut Runner,
        program: &Path,
        family: ToolFamily,
    ) -> Result<Option<PathBuf>> {
        let Some(question) = family.question_behind_shim(program) else {
            return Ok(Some(program.to_owned()));
        };
        let answer = match self.ask(runner, program, question.arguments) {
            Ok(Some(answer)) => answer,
            Ok(None) => return Ok(None),
            // On Windows, the empty file that opens the Store may not even start.
            Err(_) if is_empty_file(program) => {
                runner.check_cancel()?;
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        let real_program = PathBuf::from(answer + question.path_suffix);
        if real_program.is_file() { Ok(Some(real_program)) } else { Ok(Some(program.to_owned())) }
    }

    /// Runs a program in the root. If it succeeds, returns its stdout, or its stderr if that is empty.
    fn ask(
        &self,
        runner: &mut Runner,
        program: &Path,
        arguments: &[&str],
    ) -> Result<Option<String>> {
        let mut command = environment::for_tool(vec![program.into()]).with_args(arguments);
        command.folder = Some(self.root.to_owned());
        let limits = ProcessLimits::for_tool(ASKING_TIME);
        let outcome = runner.start_without_input(&command, &limits)?.finish()?;
        if !outcome.succeeded() {
            return Ok(None);
        }
        let mut answer = outcome.stdout.text();
        if answer.is_empty() {
            answer = outcome.stderr.text();
        }
        Ok(Some(answer.trim().to_owned()))
    }
}

/// A search of `PATH` for the programs that such a tool runs, such as the linker.
fn search_for_helpers(family: ToolFamily) -> Search {
    let path_variable = env::var_os("PATH").unwrap_or_default();
    let helpers = family.helper_programs().iter();
    Search {
        folders: env::split_paths(&path_variable).collect(),
        names: helpers.map(|name| format!("{name}{EXE_SUFFIX}").into()).collect(),
    }
}
