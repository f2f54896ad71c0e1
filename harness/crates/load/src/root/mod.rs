//! The root: the folder that a command works in, and what holds for all its problems.

mod compete_metadata;
mod inner_files;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::Cancel;
use harness_base::disk::RealPath;
use harness_base::text::display_path;
use harness_model::{Language, SourceFile, WorkspaceBinary};

use crate::config::RootFile;
use crate::files::{Item, Listing, misspelt_name_warnings};
pub(crate) use compete_metadata::{CompeteEntry, CompeteMetadata};
use inner_files::InnerFiles;
use workspace::Workspace;

const ROOT_FILE: &str = "harness.toml";
const PROBLEMS_FOLDER: &str = "problems";
/// Cargo keeps these names for its own folders. One binary with such a name breaks the whole
/// workspace.
const RESERVED_BINARY_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// The folder that a command works in, with its configuration and its Cargo workspace.
pub struct Root {
    /// The root's absolute path.
    pub folder: PathBuf,
    /// Where problems are looked for: the root's `problems/`, or the root itself if it has none.
    pub problems: PathBuf,
    /// The current folder, if it lies below `problems`. A run with no filter then takes only the
    /// problems there. It is `None` if the user gave a root that has no `problems/`.
    pub(crate) current_subfolder: Option<PathBuf>,
    /// What the root's `harness.toml` says.
    pub config: RootFile,
    /// Loading checks this switch, because reading a large tree can take long.
    pub cancel: Cancel,
    pub(crate) workspace: Workspace,
    inner_files: InnerFiles,
}

impl Root {
    /// Opens the folder that is given, and reads its `harness.toml` and its `Cargo.toml`.
    ///
    /// If none is given, the root is the nearest folder at or above the current one that has either
    /// `harness.toml`, or both `problems/` and `Cargo.toml`. Failing that, it is the current
    /// folder.
    pub fn open(given: Option<&Path>, cancel: &Cancel) -> Result<Self> {
        let current = std::env::current_dir().context("cannot tell the current folder")?;
        let folder = match given {
            Some(given) => real_folder(given)?,
            None => nearest_root(&current).to_owned(),
        };
        let problems = if has_problems_folder(&folder) {
            folder.join(PROBLEMS_FOLDER)
        } else {
            folder.clone()
        };

        let is_below_problems = current != problems && current.starts_with(&problems);
        // A given root with no `problems/` is itself the set of problems that the user asked for.
        let are_problems_given = given.is_some() && problems == folder;
        let current_subfolder =
            if is_below_problems && !are_problems_given { Some(current) } else { None };

        let config = RootFile::read(&folder.join(ROOT_FILE))?;
        let workspace = Workspace::read(&folder);
        Ok(Self {
            folder,
            problems,
            current_subfolder,
            config,
            cancel: cancel.clone(),
            workspace,
            inner_files: InnerFiles::default(),
        })
    }

    /// The warnings about `harness.toml`, and about files at the root that look as if they were
    /// read but are not.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let listing = Listing::read_unsorted(&self.folder).unwrap_or_default();
        let mut warnings = self.config.warnings.clone();
        warnings
            .extend(misspelt_name_warnings(&listing, &[ROOT_FILE], |item| item.name == ROOT_FILE));
        // With no `problems/`, the root may be a problem itself, and the files below are then read.
        if self.problems == self.folder {
            return warnings;
        }
        if let Some(item) = listing.file("problem.toml") {
            warnings.push(format!(
                "{} is not read, as it is in no problem's folder; the root's own file is \
                 harness.toml",
                display_path(&item.path)
            ));
        }
        if let Some(cph_folder) = listing.hidden_folder(".cph") {
            warnings.push(format!(
                "{} is not read, as it lies outside {}",
                display_path(cph_folder),
                display_path(&self.problems)
            ));
        }
        warnings
    }

    /// The root's folder, if it is a Cargo workspace.
    pub fn workspace_folder(&self) -> Option<&Path> {
        if self.workspace.exists { Some(&self.folder) } else { None }
    }

    /// The workspace's binary for a problem. It is an error if two packages each have one.
    pub fn binary_for(&self, problem: &str) -> Result<Option<&WorkspaceBinary>> {
        if let Some(binary) = self.workspace.binary_for(problem)? {
            return Ok(Some(binary));
        }
        // `a_b.rs` solves `a-b`, unless there is also a problem `a_b`.
        let mut spelt_alike = self.workspace.names_spelt_like(problem);
        match spelt_alike.find(|name| !has_entry_spelled(&self.problems, name)) {
            Some(name) => self.workspace.binary_for(name),
            None => Ok(None),
        }
    }

    /// Whether the file is the main source of one of the workspace's binaries.
    pub fn is_binary_source(&self, path: &Path) -> bool {
        self.workspace.binaries().any(|binary| binary.source == path)
    }

    /// The path for the source of a problem's new workspace binary. It is `None` if the workspace
    /// has no folder for solutions, or if Cargo would not allow the binary's name.
    pub fn place_for_binary(&self, problem: &str) -> Option<PathBuf> {
        let folder = self.workspace.solutions_folder.as_ref()?;
        let name = WorkspaceBinary::name_for(problem);
        if !is_allowed_binary_name(&name) {
            return None;
        }
        Some(folder.join(format!("{name}.rs")))
    }

    /// Whether the root is a Cargo workspace with a folder for new solutions.
    pub(crate) fn takes_binaries(&self) -> bool {
        self.workspace.solutions_folder.is_some()
    }

    /// Whether the item is a source in one of the root's languages.
    pub(crate) fn is_supported_source(&self, item: &Item) -> bool {
        !item.is_folder() && self.config.languages.of(&item.path).is_some()
    }

    /// Whether the item is a source in a well-known language that the root's language table lacks,
    /// as `main.hs` is by default.
    pub(crate) fn is_unsupported_source(&self, item: &Item) -> bool {
        !item.is_folder() && self.config.languages.is_unsupported_source(&item.path)
    }

    /// Whether the item is a source in any well-known language, even one that the harness cannot
    /// run.
    pub(crate) fn is_source_in_any_language(&self, item: &Item) -> bool {
        self.is_supported_source(item) || self.is_unsupported_source(item)
    }

    /// Whether the item has a source's name with `.txt` added, as Notepad saves `main.c`.
    pub(crate) fn is_source_saved_as_text(&self, item: &Item) -> bool {
        item.has_extension("txt") && self.config.languages.of(Path::new(item.stem())).is_some()
    }

    /// The file as a source, if one of the root's languages has its extension.
    pub(crate) fn source_if_supported(&self, path: &Path) -> Option<SourceFile> {
        let language = self.config.languages.of(path)?;
        Some(self.source_in(path, language.clone()))
    }

    /// The file as a source in this language, with the root's folders of headers.
    pub(crate) fn source_in(&self, path: &Path, language: Arc<Language>) -> SourceFile {
        SourceFile { includes: self.config.includes.clone(), ..SourceFile::new(path, language) }
    }

    /// Whether the folder may be a problem itself, as any may but the root's `problems/`. That one
    /// only ever holds problems, even if one of them is named `tests` or `in`.
    pub(crate) fn may_be_problem(&self, folder: &Path) -> bool {
        folder != self.problems || self.problems == self.folder
    }
}

/// The absolute path, with no links in it, of the folder that the user gave as the root.
fn real_folder(given: &Path) -> Result<PathBuf> {
    let folder =
        given.real().with_context(|| format!("cannot open the root {}", display_path(given)))?;
    ensure!(folder.is_dir(), "the root {} is not a folder", display_path(given));
    Ok(folder)
}

/// The nearest root at or above the current folder, or else the current folder itself.
fn nearest_root(current: &Path) -> &Path {
    current.ancestors().find(|folder| is_root(folder)).unwrap_or(current)
}

fn is_root(folder: &Path) -> bool {
    folder.join(ROOT_FILE).exists()
        || (has_problems_folder(folder) && folder.join("Cargo.toml").exists())
}

/// Whether the folder has a subfolder `problems`, in lower case.
fn has_problems_folder(folder: &Path) -> bool {
    if !folder.join(PROBLEMS_FOLDER).is_dir() {
        return false;
    }
    // Windows ignores letter case, so the spelling is checked there. Otherwise the problems in a
    // folder `Problems` would have other names on Windows than on Linux.
    !cfg!(windows) || has_entry_spelled(folder, PROBLEMS_FOLDER)
}

/// Whether something in the folder has this name, in this very letter case.
fn has_entry_spelled(folder: &Path, name: &str) -> bool {
    let Ok(entries) = folder.read_dir() else { return false };
    entries.flatten().any(|entry| entry.file_name() == name)
}

fn is_allowed_binary_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        && !RESERVED_BINARY_NAMES.contains(&name)
}
