//! Finds compilers and interpreters, and tells one from another.
//!
//! Asking a tool for its version takes longer than judging a small problem. So the answer is kept
//! until the tool, or anything that a version manager chooses it by, has changed.

use std::collections::{BTreeMap, HashMap};
use std::env;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use harness_base::Fingerprint;
use harness_base::disk::is_empty_file;
use harness_base::text::read_small_file;
use harness_exec::{ProcessLimits, Runner};
use serde::{Deserialize, Serialize};

use super::environment;
use super::tool_family::{ToolFamily, program_name};
use crate::cache::{Cache, Dependencies, Search, Snapshot};

const ASKING_TIME: Duration = Duration::from_secs(60);
/// What version managers read in the root or above it, below the home folder, and in the
/// environment.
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
const HOME_SELECTORS: [&str; 4] =
    [".rustup/settings.toml", ".pyenv/version", ".tool-versions", ".config/mise/config.toml"];
const SELECTOR_VARIABLES: [&str; 6] =
    ["PATH", "RUSTUP_TOOLCHAIN", "RUSTUP_HOME", "PYENV_VERSION", "PYENV_ROOT", "JAVA_HOME"];

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Tool {
    /// The real program, behind any version manager's shim.
    pub path: PathBuf,
    pub version: String,
    pub family: ToolFamily,
    /// The text of a tool that is a script, such as a wrapper around a compiler.
    script: Option<String>,
    /// The content of the tool's own file, and of the programs that it runs.
    files: Fingerprint,
    /// The environment variables that steer it, as they are now.
    #[serde(skip)]
    variables: BTreeMap<OsString, OsString>,
}

impl Tool {
    pub fn is_script(&self) -> bool {
        self.script.is_some()
    }

    fn with_variables(self) -> Self {
        let is_in_script = |name: &str| {
            let is_read = |script: &String| {
                [format!("${name}"), format!("${{{name}")].iter().any(|form| script.contains(form))
            };
            !matches!(name, "_" | "PWD") && self.script.as_ref().is_some_and(is_read)
        };
        let steers = |(name, _): &(OsString, OsString)| {
            name.to_str().is_some_and(|name| self.family.is_steered_by(name) || is_in_script(name))
        };
        Self { variables: env::vars_os().filter(steers).collect(), ..self }
    }
}

pub struct Toolchain<'a> {
    root: &'a Path,
    cache: &'a Cache,
    known: Mutex<HashMap<(OsString, bool), Option<Tool>>>,
}

impl<'a> Toolchain<'a> {
    pub fn new(root: &'a Path, cache: &'a Cache) -> Self {
        Self { root, cache, known: Mutex::default() }
    }

    /// Finds a compiler, if it is installed, and asks it for its version.
    pub fn tool(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        self.find(runner, name, true)
    }

    /// Like [`tool`](Self::tool), but a program that is not a known runtime is not run: it may
    /// be a solution.
    pub fn runtime(&self, runner: &mut Runner, name: &OsStr) -> Result<Option<Tool>> {
        let is_known = matches!(
            ToolFamily::of(name.as_ref()),
            ToolFamily::Python | ToolFamily::Node | ToolFamily::Ruby | ToolFamily::Jvm
        );
        self.find(runner, name, is_known)
    }

    fn find(&self, runner: &mut Runner, name: &OsStr, may_run: bool) -> Result<Option<Tool>> {
        // The lock is held while asking, so that each program is asked once.
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (name.to_owned(), may_run);
        if !known.contains_key(&key) {
            let mut answers = candidates(self.root, name)
                .into_iter()
                .filter_map(|found| self.recall_or_examine(runner, found, may_run).transpose());
            known.insert(key.clone(), answers.next().transpose()?.map(Tool::with_variables));
        }
        Ok(known[&key].clone())
    }

    fn recall_or_examine(
        &self,
        runner: &mut Runner,
        found: PathBuf,
        may_run: bool,
    ) -> Result<Option<Tool>> {
        let local =
            self.root.ancestors().flat_map(|folder| LOCAL_SELECTORS.map(|file| folder.join(file)));
        let home =
            env::home_dir().into_iter().flat_map(|home| HOME_SELECTORS.map(|file| home.join(file)));
        let selectors: Vec<_> = local
            .chain(home)
            .filter(|file| may_run && file.is_file())
            .map(|file| (Fingerprint::of_file(&file).ok(), file))
            .collect();
        let key = Fingerprint::of(&(
            "tool",
            &found,
            may_run,
            selectors,
            SELECTOR_VARIABLES.map(env::var_os),
        ));
        // A tool belongs to no source, and so has no folder for paths to be relative to.
        let nowhere = Path::new("");
        if let Some(tool) =
            self.cache.current_key(key, nowhere).and_then(|(key, _)| self.cache.recall(key))
        {
            return Ok(Some(tool));
        }

        let (started, family, mut path) =
            (SystemTime::now(), ToolFamily::of(&found), found.clone());
        if let Some((question, below)) = family.question_behind_shim(&found).filter(|_| may_run) {
            // A shim that cannot answer has no version installed behind it.
            let answer = match self.ask(runner, &found, question) {
                // The Store's stub may not even start.
                Err(_) if is_empty_file(&found) => runner.check_cancel().map(|()| None)?,
                answer => answer?,
            };
            let Some(answer) = answer else { return Ok(None) };
            path = Some(PathBuf::from(format!("{answer}{below}")))
                .filter(|real| real.is_file())
                .unwrap_or(path);
        }
        let flag = match family {
            ToolFamily::Go => "version",
            ToolFamily::Jvm => "-version",
            _ if program_name(&path) == "zig" => "version",
            _ => "--version",
        };
        let version =
            if may_run { self.ask(runner, &path, &[flag])? } else { None }.unwrap_or_default();
        let is_gcc = version.contains("Free Software Foundation") || version.contains("clang");

        let helpers = Search {
            folders: env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
            names: family
                .helper_programs()
                .iter()
                .map(|name| format!("{name}{EXE_SUFFIX}").into())
                .collect(),
        };
        let files = Dependencies {
            files: [found, path.clone()].into(),
            searches: [helpers].into(),
            ..Dependencies::default()
        };
        let snapshot = Snapshot::take(files, nowhere);
        let tool = Tool {
            family: if family == ToolFamily::Gcc && !is_gcc { ToolFamily::Other } else { family },
            script: script_text(&path),
            files: snapshot.content(),
            variables: BTreeMap::new(),
            path,
            version,
        };
        if snapshot.is_settled_since(started) {
            self.cache.remember(self.cache.record_key(key, &snapshot), &tool);
        }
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
        let outcome = runner
            .start_without_input(&command, &ProcessLimits::for_tool(ASKING_TIME))?
            .finish()?;
        let stdout = &outcome.stdout;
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

/// The programs that a name may stand for, the likeliest first.
///
/// On Windows, Python 3 has any of three names. Two of them are also those of empty files that open
/// the Store, or else start the Python that came from there. So those are asked last.
fn candidates(root: &Path, name: &OsStr) -> Vec<PathBuf> {
    if !cfg!(windows) || (name != "python3" && name != "python") {
        return Vec::from_iter(search(root, name));
    }
    let other = if name == "python" { "python3" } else { "python" };
    let found = [name, other.as_ref(), "py".as_ref()].map(which::which_all);
    let found = found.into_iter().flatten().flatten().filter_map(|it| std::path::absolute(it).ok());
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|program| is_empty_file(program));
    found
}

fn script_text(program: &Path) -> Option<String> {
    let mut start = [0; 2];
    File::open(program).and_then(|mut file| file.read_exact(&mut start)).ok()?;
    // On Windows, whatever is not a program of its own is a batch file.
    (if cfg!(windows) { &start != b"MZ" } else { &start == b"#!" })
        .then(|| read_small_file(program).unwrap_or_default())
}
