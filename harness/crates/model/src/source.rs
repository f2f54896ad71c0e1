//! The programs of a problem, before they are built.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_exec::Isolation;
use walkdir::WalkDir;

use crate::{Call, Expectation, Language, LazyCall};

/// A program that is to be judged.
#[derive(Clone, Debug)]
pub struct Solution {
    /// What reports call it, such as `main.cpp`.
    pub name: String,
    /// What it is built from.
    pub source: Source,
    /// What it is meant to get.
    pub expected: Expectation,
}

/// A program that helps to judge solutions, such as a checker or a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Helper {
    /// What reports and messages call it, such as `checker.cpp`.
    pub name: String,
    /// What it is built from.
    pub source: Source,
}

impl Helper {
    /// Its name without the extension.
    pub fn stem(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, _extension)) => stem,
            None => &self.name,
        }
    }
}

/// What a program is built from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A binary that Cargo builds, with Rust's row of the language table.
    Workspace(WorkspaceBinary, Arc<Language>),
    /// A source that is built by its row of the language table.
    File(SourceFile),
    /// A ready program and its arguments, as `--command` gives them.
    Command(Vec<OsString>),
}

impl Source {
    /// Its row of the language table. A ready command has none.
    pub fn language(&self) -> Option<&Language> {
        match self {
            Self::Workspace(_, language) => Some(language),
            Self::File(file) => Some(&file.language),
            Self::Command(_) => None,
        }
    }

    /// Replaces its row of the language table, if it has one.
    pub fn change_language(&mut self, change: impl FnOnce(&Language) -> Language) {
        let language = match self {
            Self::Workspace(_, language) => language,
            Self::File(file) => &mut file.language,
            Self::Command(_) => return,
        };
        *language = Arc::new(change(language));
    }

    /// Whether it is a pasted class or function, as on LeetCode, with no entry point of its own.
    pub fn is_function_style(&self) -> bool {
        matches!(self, Self::File(file) if file.call.is_some())
    }

    /// What to call in it, if it is function-style.
    pub fn call(&self) -> Option<&Call> {
        match self {
            Self::File(file) => file.call.as_deref(),
            _ => None,
        }
    }

    /// The binary, if Cargo builds it.
    pub fn workspace_binary(&self) -> Option<&WorkspaceBinary> {
        match self {
            Self::Workspace(binary, _) => Some(binary),
            _ => None,
        }
    }

    /// Its main file. A ready command has none.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Workspace(binary, _) => Some(&binary.source),
            Self::File(file) => Some(&file.path),
            Self::Command(_) => None,
        }
    }
}

/// A source file, with all else that its build needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    /// The main file.
    pub path: PathBuf,
    /// Its row of the language table.
    pub language: Arc<Language>,
    /// The other files of the program: all those of its folder in a package, or else the libraries
    /// that its compiler must be given.
    pub companions: Vec<PathBuf>,
    /// Set when another source holds its entry point.
    pub grader: Option<Grader>,
    /// Where else to look for headers.
    pub includes: Vec<PathBuf>,
    /// Headers that a package's own tools would have generated.
    pub headers: Vec<TextFile>,
    /// What to call in it. It is set only for a class or a function with no entry point.
    pub call: Option<LazyCall>,
    /// Set when a package changes its files, so that it is built from a copy of them.
    pub assembly: Option<Arc<Assembly>>,
    /// Whether its files are put in its working folder before each run.
    pub runs_among_its_files: bool,
    /// What it must not read. It is set only for an entrant's source.
    pub isolation: Option<Isolation>,
    /// Set for an entrant's source that cannot be built where it lies.
    pub tidy_copy: Option<Arc<TidyCopy>>,
}

impl SourceFile {
    /// A whole program in a single file.
    pub fn new(path: &Path, language: Arc<Language>) -> Self {
        Self {
            path: path.to_owned(),
            language,
            companions: Vec::new(),
            grader: None,
            includes: Vec::new(),
            headers: Vec::new(),
            call: None,
            assembly: None,
            runs_among_its_files: false,
            isolation: None,
            tidy_copy: None,
        }
    }

    /// The folder that holds the main file.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// A file that is copied into a program's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GivenFile {
    /// The path of the copy, from that folder.
    pub name: PathBuf,
    /// The path of the original.
    pub path: PathBuf,
}

impl GivenFile {
    /// The files at any depth below a folder, in order, each named by its path from there. Hidden
    /// files, `__pycache__` and whatever cannot be read are left out.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| !is_left_out(entry.file_name())) {
            let Ok(entry) = entry else { continue };
            if entry.file_type().is_file() {
                let name = entry.relative_path().to_owned();
                files.push(Self { name, path: entry.into_path() });
            }
        }
        files
    }
}

/// Whether a file or a folder is hidden, or is Python's cache of bytecode.
fn is_left_out(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__pycache__"
}

/// What a package changes about a program's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembly {
    /// The files that are added. Each takes the place of any of the program's own that has its
    /// name.
    pub added: Vec<GivenFile>,
    /// The added file that holds the entry point, if one does.
    pub entry: Option<PathBuf>,
    /// The name under which that file imports the source, if it is not the source's own.
    pub imported_name: Option<PathBuf>,
    /// Each constant as it is written, such as `{{max_n}}`, with its value.
    pub constants: Vec<(String, String)>,
}

/// A copy of an entrant's folder, in which one source is built and run. In it the source has a usable
/// name, its language's tools can read every source, and no file hides a standard module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TidyCopy {
    /// The entrant's folder. Each file keeps its path from there.
    pub folder: PathBuf,
    /// The name of the source's copy, such as `sum.py` for `sum.py.txt`.
    pub source_name: String,
    /// The other sources and headers in its language, which are recoded as the source is.
    pub other_sources: Vec<PathBuf>,
    /// The files that are copied as they are.
    pub other_files: Vec<PathBuf>,
}

/// A file that is held in memory, to be written where a program is built.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextFile {
    /// Its path from the folder that it is written to, such as `calls.h`.
    pub name: String,
    /// Its content.
    pub text: String,
}

impl TextFile {
    /// A file with this name and this content.
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}

/// What a package adds to every solution in a language.
#[derive(Clone, Debug)]
pub struct IncludedFiles {
    /// The name of the language's row.
    pub language: String,
    /// The changes to each such solution's files.
    pub assembly: Arc<Assembly>,
}

/// The source that holds a solution's entry point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grader {
    /// Its file.
    pub path: PathBuf,
    /// The file name under which it imports a solution, if it does.
    pub imported_name: Option<String>,
}

/// A binary or an example of a Cargo package.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorkspaceBinary {
    /// Where Cargo is run: the root, or a package of cargo-compete.
    pub folder: PathBuf,
    /// Whether Cargo knows it as an example.
    pub is_example: bool,
    /// The name of its package.
    pub package: String,
    /// Its own name, as `--bin` takes it.
    pub name: String,
    /// The file that holds its `main`.
    pub source: PathBuf,
}

impl WorkspaceBinary {
    /// The name of the binary that solves a problem, such as `abc300-a` for `abc300/a`.
    pub fn name_for(problem: &str) -> String {
        problem.replace('/', "-")
    }
}
