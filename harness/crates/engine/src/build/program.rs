//! A program that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use harness_base::disk::FileStamps;
use harness_base::units::Bytes;
use harness_base::{Fingerprint, NotHashed};
use harness_exec::{Command, Isolation};
use harness_model::{GivenFile, Language};
use walkdir::WalkDir;

use super::observer::{Observer, RunReads};
use super::source::NEEDED_FLAG;
use super::template::Placeholders;
use super::warm_server::WarmServer;
use super::{environment, shared_libraries};
use crate::cache::{Dependencies, MANIFEST, Snapshot, UsedSnapshots};

/// The JVM accepts no larger stack.
const LARGEST_STACK: Bytes = Bytes::from_mb(1024);
/// `{memory-mb}`, `{heap-mb}` and `{stack-mb}` are at least this, however low the memory limit is.
const FEWEST_MEGABYTES: u64 = 8;
/// `{heap-mb}` is this many eighths of the memory limit. The rest is left for the runtime itself.
const EIGHTHS_FOR_HEAP: u64 = 7;

/// A built source: how to run it, and where its code lies.
///
/// Its hash covers all that is known beforehand to decide its behaviour. It does not cover what a
/// script loads as it runs.
#[derive(Clone, Debug, Hash)]
pub struct Program {
    /// The fingerprint of what it was built from and with, and of what came out.
    origin: Fingerprint,
    /// The words of its command. They still have placeholders, as the memory limit is not known yet.
    run: Vec<String>,
    /// The variables that its language sets, as `NAME=value`. They may have placeholders too.
    env: Vec<String>,
    /// The variables that every program gets.
    inherited_env: Vec<OsString>,
    /// The paths that fill the placeholders. What lies at them is covered by `origin`.
    values: NotHashed<Placeholders>,
    pub(super) code: NotHashed<ProgramCode>,
    /// The user's shared libraries that it is started with, and where they are looked for. A result's
    /// key covers these as it covers what a script loads.
    libraries: NotHashed<Dependencies>,
    /// What the compiler warned of in the source's own file, a line for each warning.
    pub warnings: NotHashed<Vec<String>>,
    /// What is put in its working folder. `origin` covers these files.
    pub(crate) files: NotHashed<Vec<GivenFile>>,
    /// What it may read, if it is an entrant's. `origin` covers whether it is isolated.
    isolation: NotHashed<Option<Isolation>>,
    /// Only a builder that was asked for warm servers gives a program one.
    pub(crate) warm_server: NotHashed<Option<WarmServer>>,
    /// The snapshots of what its runs load. Its clones share them, as they share the observer's log.
    /// It is `None` unless the builder was asked for snapshots.
    pub(super) loaded_snapshots: NotHashed<Option<Arc<Mutex<UsedSnapshots>>>>,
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
    /// When the build began. A result is stored only if no script has changed since.
    pub read_at: SystemTime,
    /// Reports what the runs load, if the interpreter can be made to.
    pub observer: Option<Observer>,
    /// False if the build or a run may depend on files that nothing reports. Then no result of the
    /// program is reused.
    pub are_reads_known: bool,
}

impl Program {
    /// A program whose command is `run` and whose own variables are `env`. `values` fills their
    /// placeholders.
    pub(super) fn new(
        origin: Fingerprint,
        run: Vec<String>,
        env: Vec<String>,
        values: Placeholders,
        code: ProgramCode,
    ) -> Self {
        Self {
            origin,
            run,
            env,
            inherited_env: environment::for_programs(),
            values: NotHashed(values),
            code: NotHashed(code),
            libraries: NotHashed::default(),
            warnings: NotHashed::default(),
            files: NotHashed::default(),
            isolation: NotHashed::default(),
            warm_server: NotHashed::default(),
            loaded_snapshots: NotHashed::default(),
        }
    }

    /// A program whose command is exactly these words, even if they hold braces.
    pub(super) fn of_words(
        origin: Fingerprint,
        words: Vec<OsString>,
        env: Vec<String>,
        code: ProgramCode,
    ) -> Self {
        let run = vec!["{words}".to_owned()];
        let values = Placeholders::default().with_list("words", words);
        Self::new(origin, run, env, values, code)
    }

    /// Under `--local`, gives the program `LOCAL` in place of `ONLINE_JUDGE`.
    pub(super) fn with_local_flag_of(mut self, language: &Language) -> Self {
        if language.is_local {
            environment::make_local(&mut self.inherited_env);
        }
        self
    }

    pub(super) fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings: NotHashed(warnings), ..self }
    }

    /// The flag of the edition that its source needs, if that is not the one that was tried first.
    pub fn needed_flag(&self) -> Option<String> {
        let products = self.code.products.as_ref()?;
        fs::read_to_string(products.join(NEEDED_FLAG)).ok()
    }

    pub(super) fn with_working_files(self, files: Vec<GivenFile>) -> Self {
        Self { files: NotHashed(files), ..self }
    }

    pub(super) fn with_isolation(self, isolation: Option<Isolation>) -> Self {
        Self { isolation: NotHashed(isolation), ..self }
    }

    /// Finds the shared libraries of a program whose command begins with its own binary.
    pub(super) fn following_libraries(mut self) -> Self {
        // Neither the binary nor the library path depends on the memory limit.
        let command = self.command(Bytes(0));
        let binary = command.words.iter().take(1).map(PathBuf::from).collect();
        let loaded = shared_libraries::loaded_with(binary, &command);
        self.code.0.are_reads_known &= loaded.is_complete;
        if let Some(isolation) = &mut self.isolation.0 {
            isolation.readable.extend(loaded.dependencies.files.iter().cloned());
        }
        Self { libraries: NotHashed(loaded.dependencies), ..self }
    }

    /// The command that runs it. A runtime that manages its own heap and stack, such as the JVM, is
    /// told the memory limit.
    pub(crate) fn command(&self, memory_limit: Bytes) -> Command {
        let values = self.values_with_sizes(memory_limit);
        let mut command = Command {
            words: values.fill(&self.run),
            env: self.inherited_env.clone(),
            isolation: self.isolation.0.clone(),
            ..Command::default()
        };
        for variable in values.fill(&self.env) {
            environment::add_from_row(&mut command, variable);
        }
        if let Some(observer) = &self.code.observer {
            observer.attach(&mut command);
        }
        command
    }

    /// The program's placeholders, with those added that follow from the memory limit.
    fn values_with_sizes(&self, memory_limit: Bytes) -> Placeholders {
        let heap = Bytes(memory_limit.0 / 8 * EIGHTHS_FOR_HEAP);
        let stack = memory_limit.min(LARGEST_STACK);
        Placeholders::clone(&self.values)
            .with("memory-mb", in_megabytes(memory_limit))
            .with("heap-mb", in_megabytes(heap))
            .with("stack-mb", in_megabytes(stack))
            .with("stack-kb", stack.kib().to_string())
    }

    /// Records the metadata of every file of the program's code, so that a later change can be noticed.
    pub(crate) fn stamps(&self) -> FileStamps {
        let mut files = self.code.scripts.clone();
        files.extend(self.libraries.files.iter().cloned());
        if let Some(products) = &self.code.products {
            files.extend(product_files(products));
        }
        if let Some(observer) = &self.code.observer {
            files.push(observer.hook.clone());
        }
        FileStamps::of(files)
    }

    /// Whether its runs read code that its hash does not cover.
    pub(super) fn loads_code(&self) -> bool {
        let has_libraries = !self.libraries.files.is_empty() || !self.libraries.searches.is_empty();
        self.code.observer.is_some() || !self.code.scripts.is_empty() || has_libraries
    }

    /// Its scripts and libraries, and whatever else its runs so far have reported reading.
    pub(super) fn loaded(&self) -> RunReads {
        let mut loaded = match &self.code.observer {
            Some(observer) => observer.loaded(),
            None => RunReads { dependencies: Dependencies::default(), is_complete: true },
        };
        loaded.dependencies.files.extend(self.code.scripts.iter().cloned());
        self.add_libraries_of_modules(&mut loaded);
        loaded.dependencies.merge(self.libraries.0.clone());
        loaded
    }

    /// Adds the shared libraries of the native modules that a script has loaded.
    fn add_libraries_of_modules(&self, loaded: &mut RunReads) {
        let files = loaded.dependencies.files.iter();
        let modules: Vec<PathBuf> =
            files.filter(|file| shared_libraries::is_native_module(file)).cloned().collect();
        if modules.is_empty() {
            return;
        }
        let libraries = shared_libraries::loaded_with(modules, &self.command(Bytes(0)));
        loaded.is_complete &= libraries.is_complete && shared_libraries::CAN_FOLLOW;
        loaded.dependencies.merge(libraries.dependencies);
    }

    /// The snapshots that a [`ResultKey`](super::ResultKey) has taken of what this program's runs
    /// load, whether it ran now or an earlier run was reused. `None` unless the builder was asked for
    /// snapshots.
    pub(crate) fn loaded_snapshots(&self) -> Option<UsedSnapshots> {
        let snapshots = self.loaded_snapshots.as_ref()?;
        Some(snapshots.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// What its interpreter has reported of its runs so far.
    pub(crate) fn observed(&self) -> Dependencies {
        match &self.code.observer {
            Some(observer) => observer.loaded().dependencies,
            None => Dependencies::default(),
        }
    }

    pub(super) fn add_loaded_snapshot(&self, owner: &Path, snapshot: &Arc<Snapshot>) {
        if let Some(snapshots) = &*self.loaded_snapshots {
            snapshots.lock().unwrap_or_else(PoisonError::into_inner).add(owner, snapshot);
        }
    }
}

/// A size as the number that a runtime's flag takes.
fn in_megabytes(size: Bytes) -> String {
    let megabytes = size.kib() / 1024;
    megabytes.max(FEWEST_MEGABYTES).to_string()
}

/// The files that a compiler made. `products` is one file, or a folder of them.
fn product_files(products: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for found in WalkDir::new(products) {
        match found {
            Ok(found) => {
                if found.file_type().is_file() && found.file_name() != MANIFEST {
                    files.push(found.into_path());
                }
            }
            // A folder that has gone is listed in place of its files, so that checking the stamps
            // reports it as missing.
            Err(_) => files.push(products.to_owned()),
        }
    }
    files
}
