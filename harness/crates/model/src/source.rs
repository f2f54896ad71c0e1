//! The programs of a problem, before they are built.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_exec::Isolation;
use walkdir::WalkDir;

use super::{Call, Expectation, Language};

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub source: Source,
    pub expected: Expectation,
}

/// A program that helps to judge solutions, such as a checker or a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Helper {
    pub name: String,
    pub source: Source,
}

impl Helper {
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Workspace(WorkspaceBinary, Arc<Language>),
    File(SourceFile),
    /// A ready program and its arguments.
    Command(Vec<OsString>),
}

impl Source {
    pub fn language(&self) -> Option<&Language> {
        match self {
            Self::Workspace(_, language) | Self::File(SourceFile { language, .. }) => {
                Some(language)
            }
            Self::Command(_) => None,
        }
    }

    /// Replaces its row of the language table, if it has one.
    pub fn change_language(&mut self, change: impl FnOnce(&Language) -> Language) {
        if let Self::Workspace(_, language) | Self::File(SourceFile { language, .. }) = self {
            *language = change(language).into();
        }
    }

    pub fn is_function_style(&self) -> bool {
        self.call().is_some()
    }

    pub fn call(&self) -> Option<&Call> {
        if let Self::File(file) = self { file.call.as_deref() } else { None }
    }

    pub fn workspace_binary(&self) -> Option<&WorkspaceBinary> {
        match self {
            Self::Workspace(binary, _) => Some(binary),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Workspace(binary, _) => Some(&binary.source),
            Self::File(file) => Some(&file.path),
            Self::Command(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    pub path: PathBuf,
    pub language: Arc<Language>,
    /// The other files of the program: all those of its folder in a package, or else the libraries
    /// that its compiler must be given.
    pub companions: Vec<PathBuf>,
    pub grader: Option<Grader>,
    /// Where else to look for headers.
    pub includes: Vec<PathBuf>,
    /// Headers that a package's own tools would have generated: each one's name and text.
    pub headers: Vec<(String, String)>,
    /// Set when it is a class with no entry point.
    pub call: Option<Arc<Call>>,
    /// Set when it is built from a copy of its files.
    pub assembly: Option<Arc<Assembly>>,
    /// Whether its files are put in its working folder before each run.
    pub runs_among_its_files: bool,
    /// Set when it is an entrant's.
    pub isolation: Option<Isolation>,
}

impl SourceFile {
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
        }
    }
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// A file, and the path that its copy has in some folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GivenFile {
    pub name: PathBuf,
    pub path: PathBuf,
}

impl GivenFile {
    /// The files at any depth below a folder, but for the hidden ones.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        let is_visible =
            |name: &OsStr| !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__";
        let found = walk.into_iter().filter_entry(|entry| is_visible(entry.file_name())).flatten();
        found
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| Self { name: entry.relative_path().to_owned(), path: entry.into_path() })
            .collect()
    }
}

/// What a package changes about a program's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assembly {
    /// Each takes the place of any file of the program's own that has its name.
    pub added: Vec<GivenFile>,
    /// The added file that holds the entry point, if one does.
    pub entry: Option<PathBuf>,
    /// The name under which that file imports the source, if it is not the source's own.
    pub imported_name: Option<PathBuf>,
    /// Each constant as it is written, such as `{{max_n}}`, with its value.
    pub constants: Vec<(String, String)>,
}

/// What a package adds to every solution in a language.
#[derive(Clone, Debug)]
pub struct IncludedFiles {
    /// The name of the language's row.
    pub language: String,
    pub assembly: Arc<Assembly>,
}

/// The source that holds a solution's entry point.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grader {
    pub path: PathBuf,
    /// The file name under which it imports a solution, if it does.
    pub imported_name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorkspaceBinary {
    /// Where Cargo is run: the root, or a package of cargo-compete.
    pub folder: PathBuf,
    pub is_example: bool,
    pub package: String,
    pub name: String,
    pub source: PathBuf,
}

impl WorkspaceBinary {
    /// The name of the binary that solves a problem.
    pub fn name_for(problem: &str) -> String {
        problem.replace('/', "-")
    }
}
