//! A program that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use harness_base::disk::FileStamps;
use harness_base::units::Bytes;
use harness_base::{Fingerprint, NotHashed};
use harness_exec::{Command, Isolation};
use harness_model::{GivenFile, Language};
use walkdir::WalkDir;

use super::environment;
use super::observer::{Observer, RunReads};
use super::template::Placeholders;
use super::warm_server::WarmServer;
use crate::cache::{Dependencies, MANIFEST, Snapshot, UsedSnapshots};

/// The JVM accepts no larger stack.
const LARGEST_STACK: Bytes = Bytes::from_mb(1024);

/// Its hash covers all that is known beforehand to decide its behaviour. The rest is what it
/// [reads as it runs](Self::loaded).
#[derive(Clone, Debug, Hash)]
pub struct Program {
    /// What it was built from and with, and what came out.
    origin: Fingerprint,
    /// The row's command and variables. They have placeholders, as the memory limit is not known yet.
    run: Vec<String>,
    env: Vec<String>,
    inherited_env: Vec<OsString>,
    /// The paths that fill the placeholders. What lies at them is covered by `origin`.
    values: NotHashed<Placeholders>,
    pub(super) code: NotHashed<ProgramCode>,
    /// What the compiler warned of in the source's own file.
    pub warnings: NotHashed<Vec<String>>,
    /// What is put in its working folder. `origin` covers these files, and whether it is isolated.
    pub files: NotHashed<Vec<GivenFile>>,
    isolation: NotHashed<Option<Isolation>>,
    /// Only a builder that was asked for these gives a program one.
    pub warm_server: NotHashed<Option<WarmServer>>,
    /// The snapshots of what its runs load. Its clones share them, as they share the observer's log.
    loaded_snapshots: NotHashed<Arc<Mutex<UsedSnapshots>>>,
}

/// Where a program's code lies.
#[derive(Clone, Debug)]
pub(super) struct ProgramCode {
    /// The source's folder.
    pub folder: PathBuf,
    /// What the compiler made: a file, or a folder of them.
    pub products: Option<PathBuf>,
    /// The user's files that are read afresh by each run, such as a script.
    pub scripts: Vec<PathBuf>,
    /// The time from which those must not have changed.
    pub read_at: SystemTime,
    pub observer: Option<Observer>,
    /// False if the build or a run may depend on files that nothing reports.
    pub is_accounted_for: bool,
}

impl Program {
    pub(super) fn new(
        origin: Fingerprint,
        run: Vec<String>,
        env: Vec<String>,
        values: Placeholders,
        code: ProgramCode,
    ) -> Self {
        let inherited_env = environment::for_programs();
        Self {
            origin,
            run,
            env,
            inherited_env,
            values: NotHashed(values),
            code: NotHashed(code),
            warnings: NotHashed::default(),
            files: NotHashed::default(),
            isolation: NotHashed::default(),
            warm_server: NotHashed::default(),
            loaded_snapshots: NotHashed::default(),
        }
    }

    pub(super) fn in_surroundings(
        self,
        files: Vec<GivenFile>,
        isolation: Option<Isolation>,
    ) -> Self {
        Self { files: NotHashed(files), isolation: NotHashed(isolation), ..self }
    }

    pub(super) fn in_language(mut self, language: &Language, warnings: Vec<String>) -> Self {
        environment::make_local(&mut self.inherited_env, language.is_local);
        Self { warnings: NotHashed(warnings), ..self }
    }

    /// A program whose command has no placeholders.
    pub(super) fn of_words(
        origin: Fingerprint,
        words: Vec<OsString>,
        env: Vec<String>,
        code: ProgramCode,
    ) -> Self {
        Self::new(
            origin,
            vec!["{words}".to_owned()],
            env,
            Placeholders::default().with_list("words", words),
            code,
        )
    }

    /// Runtimes that manage their own heap and stack are told the limit.
    pub fn command(&self, memory: Bytes) -> Command {
        let mb = |size: Bytes| (size.kib() >> 10).max(8);
        let stack = memory.min(LARGEST_STACK);
        let sizes = [
            ("memory-mb", mb(memory)),
            ("heap-mb", mb(Bytes(memory.0 / 8 * 7))),
            ("stack-mb", mb(stack)),
            ("stack-kb", stack.kib()),
        ];
        let values = sizes.into_iter().fold(self.values.0.clone(), |values, (name, size)| {
            values.with(name, size.to_string())
        });
        let env = self.inherited_env.iter().cloned().chain(values.fill(&self.env)).collect();
        let (words, isolation) = (values.fill(&self.run), self.isolation.0.clone());
        let mut command = Command { words, env, isolation, ..Command::default() };
        self.code.observer.iter().for_each(|observer| observer.attach(&mut command));
        command
    }

    /// Stamps every file that is the program's code.
    pub fn stamps(&self) -> FileStamps {
        let products = self.code.products.iter().flat_map(|path| {
            // A folder that has gone is stamped in place of its files, and so is missed later.
            WalkDir::new(path).into_iter().filter_map(|entry| match entry {
                Ok(entry) if entry.file_name() == MANIFEST => None,
                Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
                Err(_) => Some(path.clone()),
            })
        });
        let hook = self.code.observer.iter().map(|observer| observer.hook.clone());
        FileStamps::of(self.code.scripts.iter().cloned().chain(products).chain(hook))
    }

    /// The snapshots that a [`ResultKey`](super::ResultKey) has taken of what this program's runs
    /// load, whether it ran now or an earlier run was reused.
    pub fn loaded_snapshots(&self) -> UsedSnapshots {
        self.loaded_snapshots.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn add_loaded_snapshot(&self, owner: &Path, snapshot: &Arc<Snapshot>) {
        self.loaded_snapshots.lock().unwrap_or_else(PoisonError::into_inner).add(owner, snapshot);
    }

    /// Whether its runs read code that its hash does not cover.
    pub(super) fn loads_code(&self) -> bool {
        self.code.observer.is_some() || !self.code.scripts.is_empty()
    }

    pub(super) fn loaded(&self) -> RunReads {
        let nothing = || RunReads { found: Dependencies::default(), is_all: true };
        let mut loaded = self.code.observer.as_ref().map_or_else(nothing, Observer::loaded);
        loaded.found.files.extend(self.code.scripts.iter().cloned());
        loaded
    }
}
