//! The folder that a command works in, and what holds for all its problems.

mod compete_metadata;
mod workspace;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::Cancel;
use harness_base::disk::RealPath;
use harness_base::text::display_path;
use harness_model::{Language, SourceFile, WorkspaceBinary};

use super::config::RootFile;
use super::files::{Item, Listing, near_misses};
pub(super) use compete_metadata::{CompeteEntry, CompeteMetadata};
use workspace::Workspace;

pub struct Root {
    pub folder: PathBuf,
    /// Where problems are looked for.
    pub problems: PathBuf,
    /// The current folder, when it narrows a run that has no filter.
    pub(super) scope: Option<PathBuf>,
    pub config: RootFile,
    /// Loading checks this switch, because reading a large tree can take long.
    pub cancel: Cancel,
    pub(super) workspace: Workspace,
}

impl Root {
    pub fn open(given: Option<&Path>, cancel: &Cancel) -> Result<Self> {
        let current = std::env::current_dir().context("cannot tell the current folder")?;
        let folder = match given {
            Some(given) => {
                let folder = given
                    .real()
                    .with_context(|| format!("cannot open the root {}", display_path(given)))?;
                ensure!(folder.is_dir(), "the root {} is not a folder", display_path(given));
                folder
            }
            None => {
                current.ancestors().find(|folder| is_root(folder)).unwrap_or(&current).to_owned()
            }
        };
        let problems =
            if has_problems_folder(&folder) { folder.join("problems") } else { folder.clone() };
        let narrows = current != problems
            && current.starts_with(&problems)
            && (given.is_none() || problems != folder);

        Ok(Self {
            config: RootFile::read(&folder.join("harness.toml"))?,
            workspace: Workspace::read(&folder),
            folder,
            problems,
            scope: narrows.then_some(current),
            cancel: cancel.clone(),
        })
    }

    /// What is doubtful in `harness.toml`, and the files at the root that look as if they were read.
    pub(super) fn warnings(&self) -> Vec<String> {
        let listing = Listing::read_unsorted(&self.folder).unwrap_or_default();
        let mut warnings = self.config.warnings.clone();
        warnings
            .extend(near_misses(&listing, &["harness.toml"], |item| item.name == "harness.toml"));
        if let Some(item) = listing.file("problem.toml").filter(|_| self.problems != self.folder) {
            let path = display_path(&item.path);
            warnings.push(format!("{path} is not read, as it is in no problem's folder; the root's own file is harness.toml"));
        }
        if let Some(folder) = listing.hidden_folder(".cph").filter(|_| self.problems != self.folder)
        {
            warnings.push(format!(
                "{} is not read, as it lies outside {}",
                display_path(folder),
                display_path(&self.problems)
            ));
        }
        warnings
    }

    /// The root's folder, if it is a Cargo workspace.
    pub fn workspace_folder(&self) -> Option<&Path> {
        self.workspace.exists.then_some(self.folder.as_path())
    }

    /// The workspace's binary for a problem. It is an error if two packages each have one.
    pub fn binary_for(&self, problem: &str) -> Result<Option<&WorkspaceBinary>> {
        self.workspace.binary_for(problem)
    }

    pub fn is_binary_source(&self, path: &Path) -> bool {
        self.workspace.binaries().any(|binary| binary.source == path)
    }

    /// Where a new workspace binary for this problem would go, if Cargo allows its name.
    pub fn place_for_binary(&self, problem: &str) -> Option<PathBuf> {
        let name = WorkspaceBinary::name_for(problem);
        // One binary with a reserved name breaks the whole workspace.
        let is_allowed = name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
            && !["build", "deps", "examples", "incremental"].contains(&name.as_str());
        self.workspace
            .solutions_folder
            .as_ref()
            .filter(|_| is_allowed)
            .map(|folder| folder.join(format!("{name}.rs")))
    }

    pub(super) fn is_source(&self, item: &Item) -> bool {
        !item.is_folder() && self.config.languages.of(&item.path).is_some()
    }

    /// Whether the file is a source, be it in a language that has no row.
    pub(super) fn is_code(&self, item: &Item) -> bool {
        self.is_source(item)
            || (!item.is_folder() && self.config.languages.lack_a_row_for(&item.path))
    }

    /// The file as a source, if some language has its extension.
    pub(super) fn source(&self, path: &Path) -> Option<SourceFile> {
        self.config.languages.of(path).map(|language| self.source_in(path, language.clone()))
    }

    pub(super) fn source_in(&self, path: &Path, language: Arc<Language>) -> SourceFile {
        SourceFile { includes: self.config.includes.clone(), ..SourceFile::new(path, language) }
    }

    /// `problems/` only ever holds problems, even if one of them is named like a case folder.
    pub(super) fn may_be_problem(&self, folder: &Path) -> bool {
        folder != self.problems || self.problems == self.folder
    }
}

fn is_root(folder: &Path) -> bool {
    folder.join("harness.toml").exists()
        || (has_problems_folder(folder) && folder.join("Cargo.toml").exists())
}

/// Windows would also find `Problems`, and its problems would then have other names than on Linux.
fn has_problems_folder(folder: &Path) -> bool {
    let is_spelled_so =
        || folder.read_dir().into_iter().flatten().flatten().any(|it| it.file_name() == "problems");
    folder.join("problems").is_dir() && (!cfg!(windows) || is_spelled_so())
}
