//! Finds compilers and interpreters, and knows their versions.
//!
//! Asking takes longer than judging a small problem, so the answer is kept until the program,
//! or anything that a version manager chooses it by, has changed.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::environment;
use crate::cache::{Cache, Key};
use crate::disk;
use crate::exec::{ProcessLimits, Runner};

const ASKING_TIME: Duration = Duration::from_secs(60);
/// What version managers read in the root or above it, below the home folder, and in the environment.
const LOCAL_SELECTORS: [&str; 7] = [
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".node-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
];
const HOME_SELECTORS: [&str; 4] =
    [".rustup/settings.toml", ".pyenv/version", ".tool-versions", ".config/mise/config.toml"];
const SELECTOR_VARIABLES: [&str; 5] =
    ["PATH", "RUSTUP_TOOLCHAIN", "RUSTUP_HOME", "PYENV_VERSION", "PYENV_ROOT"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tool {
    /// The real program, behind any version manager's shim.
    pub path: PathBuf,
    pub version: String,
    /// Changes when the real program is replaced.
    stamp: String,
}

pub struct Toolchain<'a> {
    root: &'a Path,
    cache: &'a Cache,
    known: Mutex<HashMap<OsString, Option<Tool>>>,
}

impl<'a> Toolchain<'a> {
    pub fn new(root: &'a Path, cache: &'a Cache) -> Self {
        Self { root, cache, known: Mutex::default() }
    }

    /// Like [`tool`](Self::tool), but a program that is not a known runtime is not run: it may
    /// be a solution.
    pub fn runtime(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        match search(self.root, name) {
            Some(found) if question_behind_shim(&found).is_some() || found.ends_with("java") => {
                self.tool(runner, name)
            }
            found => Ok(found.map(|path| Tool {
                version: stamp(&path).unwrap_or_default(),
                stamp: String::new(),
                path,
            })),
        }
    }

    /// `None` when it is not installed.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        // Held while asking, so that each program is asked once.
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tool) = known.get(name) {
            return Ok(tool.clone());
        }
        let tool = match search(self.root, name) {
            Some(found) => self.recall_or_ask(runner, found)?,
            None => None,
        };
        known.insert(name.to_owned(), tool.clone());
        Ok(tool)
    }

    fn recall_or_ask(&self, runner: &mut Runner, found: PathBuf) -> Result<Option<Tool>> {
        let local =
            self.root.ancestors().flat_map(|folder| LOCAL_SELECTORS.map(|file| folder.join(file)));
        let home =
            env::home_dir().into_iter().flat_map(|home| HOME_SELECTORS.map(|file| home.join(file)));
        let key = Key::new("tool")
            .with(found.as_os_str().as_encoded_bytes())
            .with_all(local.chain(home).chain([found.clone()]).filter_map(|file| stamp(&file)))
            .with_all(
                SELECTOR_VARIABLES
                    .map(|name| env::var_os(name).unwrap_or_default().into_encoded_bytes()),
            );
        if let Some(tool) = self
            .cache
            .recall::<Tool>(key)
            .filter(|tool| stamp(&tool.path).as_ref() == Some(&tool.stamp))
        {
            return Ok(Some(tool));
        }

        let mut path = found;
        if let Some((question, below)) = question_behind_shim(&path) {
            // A shim that cannot answer has no version installed behind it.
            let Some(answer) = self.ask(runner, &path, question)? else { return Ok(None) };
            path = Some(PathBuf::from(format!("{answer}{below}")))
                .filter(|real| real.is_file())
                .unwrap_or(path);
        }
        let stamp = stamp(&path).unwrap_or_default();
        let flag = match path.file_name().and_then(OsStr::to_str) {
            Some("go" | "zig") => "version",
            Some("java" | "javac" | "kotlinc") => "-version",
            _ => "--version",
        };
        let version = self
            .ask(runner, &path, &[flag])?
            .filter(|version| !version.is_empty())
            .unwrap_or_else(|| stamp.clone());
        let tool = Tool { path, version, stamp };
        self.cache.remember(key, &tool);
        Ok(Some(tool))
    }

    /// What a program prints, if it succeeds.
    fn ask(
        &self,
        runner: &mut Runner,
        program: &Path,
        arguments: &[&str],
    ) -> Result<Option<String>> {
        let mut command = environment::for_tool(vec![program.into()]).with_args(arguments);
        command.folder = Some(self.root.to_owned());
        let (outcome, stdout) = runner
            .start_without_input(&command, &ProcessLimits::for_tool(ASKING_TIME))?
            .finish_with_stdout()?;
        let text = Some(stdout.text()).filter(|text| !text.is_empty());
        let text = text.unwrap_or_else(|| outcome.stderr.text());
        Ok(outcome.succeeded().then(|| text.trim().to_owned()))
    }
}

/// A name with a slash is a path from the root; any other is looked for on `PATH`.
pub fn search(root: &Path, name: &OsStr) -> Option<PathBuf> {
    let is_path = name.to_string_lossy().contains(std::path::is_separator);
    let found = which::which(if is_path { root.join(name) } else { name.into() });
    std::path::absolute(found.ok()?).ok()
}

/// How to ask a program where it really is, and what to add to the answer. Shims are slow to
/// start and need an environment that solutions do not get.
fn question_behind_shim(program: &Path) -> Option<(&'static [&'static str], &'static str)> {
    match program.file_name()?.to_str()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
    {
        "rustc" if program.with_file_name("rustup").exists() => {
            Some((&["--print", "sysroot"], "/bin/rustc"))
        }
        "python" | "pypy" => Some((&["-I", "-c", "import sys; print(sys.executable)"], "")),
        "node" => Some((&["-p", "process.execPath"], "")),
        _ => None,
    }
}

fn stamp(file: &Path) -> Option<String> {
    let metadata = fs::metadata(file).ok()?;
    Some(format!("{} {} {}", file.display(), metadata.len(), disk::change_time(&metadata)))
}
