//! Describes a finished build as a [`Program`]: how it is run, and whether its results can be reused.

use std::fs;
use std::path::{Path, PathBuf};

use harness_base::Fingerprint;
use harness_model::GivenFile;

use super::cached::FinishedBuild;
use super::setup::SourceBuild;
use crate::build::Profile;
use crate::build::library_path::is_library;
use crate::build::observer::{Observer, can_know_what_runs_read};
use crate::build::program::ProgramCode;
use crate::build::template::Placeholders;
use crate::build::{Program, assembly, linking, own_files, shared_libraries, stage, warnings};
use crate::cache::Snapshot;

/// By itself, the sanitizer reports undefined behaviour and goes on.
const HALT_AT_UNDEFINED_BEHAVIOUR: &str = "UBSAN_OPTIONS=halt_on_error=1";

impl SourceBuild<'_> {
    /// `recipe` is the fingerprint of what was built, and with which tools.
    pub fn to_program(
        &self,
        recipe: Fingerprint,
        build: FinishedBuild,
        observer: Option<Observer>,
    ) -> Program {
        let language = &self.file.language;
        let products = build.products.as_ref().map(|entry| entry.folder.as_path());
        let products_content = build.products.as_ref().map(|entry| entry.content);
        // `call` says which function of a function-style source is called. It is hashed too, because it
        // decides how a case is read even where it does not change the driver's files.
        let origin = Fingerprint::of(&(recipe, products_content, &self.file.call));

        let mut readable = Vec::new();
        if let Some(products) = products {
            readable.push(products);
        }
        if let Some(observer) = &observer
            && let Some(hook_folder) = observer.hook.parent()
        {
            readable.push(hook_folder);
        }
        let isolation = self.isolation(&readable);

        let scripts =
            if language.runs_its_source() { vec![self.file.path.clone()] } else { Vec::new() };
        let code = ProgramCode {
            folder: self.folder().to_owned(),
            products: products.map(Path::to_owned),
            scripts,
            read_at: self.started,
            are_reads_known: self.are_reads_known(&build, observer.as_ref()),
            observer,
        };
        let mut env = self.extended_if_debug(&language.env, &language.debug_env);
        // This is not left to the row, since a row that forgot it would pass a case that overflows.
        let has_sanitizer = language.debug_flags.iter().any(|flag| flag.starts_with("-fsanitize="));
        if self.profile == Profile::Debug && has_sanitizer {
            env.insert(0, HALT_AT_UNDEFINED_BEHAVIOUR.to_owned());
        }
        let program = Program::new(origin, self.run_words(), env, self.run_values(products), code)
            .with_local_flag_of(language)
            .with_warnings(products.map(stored_warnings).unwrap_or_default())
            .with_working_files(self.working_files(products))
            .with_isolation(isolation);
        if self.runtime().is_some() { program } else { program.following_libraries() }
    }

    /// The row's command for running, with placeholders for the runtime that was found and for the
    /// driver's arguments.
    fn run_words(&self) -> Vec<String> {
        let mut words = self.file.language.run.clone();
        if self.file.language.runtime().is_some() {
            words[0] = "{runtime}".to_owned();
        }
        if self.driver.is_some() {
            words.push("{arguments}".to_owned());
        }
        words
    }

    /// The values of the placeholders in [`run_words`](Self::run_words).
    fn run_values(&self, products: Option<&Path>) -> Placeholders {
        let folder = products.unwrap_or(Path::new(""));
        let staged_sources = folder.join(stage::SOURCES);
        let mut values = self.values_in(folder);
        if products.is_some()
            && let Some(name) = self.name_of_copy_to_run()
        {
            let copy = staged_sources.join(name);
            if copy.exists() {
                values = values.with("source", copy);
            }
        }
        if let Some(driver) = &self.driver {
            // An interpreter runs the driver, which is given the user's script as its first argument.
            let main_source = staged_sources.join(&driver.files[0].name);
            values = values
                .with_list("arguments", &driver.arguments)
                .with_list("source", [&main_source, &self.file.path]);
        }
        values
    }

    /// The files to put in the program's working folder before each run.
    fn working_files(&self, products: Option<&Path>) -> Vec<GivenFile> {
        if !self.file.runs_among_its_files {
            return Vec::new();
        }
        // A program that is started by a script in its build's folder gets all of that folder.
        if self.file.language.run[0].starts_with("{build}/") {
            return GivenFile::all_in(products.unwrap_or(Path::new("")));
        }
        assembly::files_of(self.file)
    }

    /// Whether every file that the build read is known, and every file that a run reads will be.
    fn are_reads_known(&self, build: &FinishedBuild, observer: Option<&Observer>) -> bool {
        let Some(read_by_build) = &build.snapshot else { return false };
        if !can_know_what_runs_read(&self.file.language, self.runtime()) {
            return false;
        }
        if observer.is_some() {
            return true;
        }
        !self.has_unknown_library() && !self.may_open_files(read_by_build)
    }

    /// Whether the row names a shared library, on a system whose binaries cannot be asked for theirs.
    fn has_unknown_library(&self) -> bool {
        let language = &self.file.language;
        let has_unread_binary = language.runtime().is_none() && !shared_libraries::CAN_FOLLOW;
        has_unread_binary && linking::names_a_library(&language.compile)
    }

    /// Whether any of the user's code in the program may open files of the user's.
    fn may_open_files(&self, read_by_build: &Snapshot) -> bool {
        let language = &self.file.language;
        if own_files::may_open_files(language, &self.content) {
            return true;
        }
        let users_headers = read_by_build.files().filter(|file| self.is_in_users_folder(file));
        let mut others: Vec<&Path> = users_headers.filter(|file| !is_library(file)).collect();
        others.extend(self.file.companions.iter().map(PathBuf::as_path));
        if let Some(grader) = &self.file.grader {
            others.push(&grader.path);
        }
        others.into_iter().any(|file| own_files::file_may_open_files(language, file))
    }

    /// Whether a file lies in the root, beside the source or in a folder of `include`.
    fn is_in_users_folder(&self, file: &Path) -> bool {
        file.starts_with(self.builder.root)
            || file.starts_with(self.folder())
            || self.file.includes.iter().any(|folder| file.starts_with(folder))
    }
}

/// The compiler's warnings, which a build keeps among its products.
fn stored_warnings(products: &Path) -> Vec<String> {
    let text = fs::read_to_string(products.join(warnings::FILE)).unwrap_or_default();
    text.lines().map(str::to_owned).collect()
}
