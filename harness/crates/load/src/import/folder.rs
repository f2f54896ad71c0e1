//! Where a new problem goes, and what is added to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use harness_base::disk::{NewFiles, check_names};
use harness_base::text::{decoded, display_path, name_of};
use harness_model::Problem;

use super::{CaseSaver, ImportedProblem, templates};
use crate::Root;

const ROOT_FILE: &str =
    "# This file marks the harness's root. Limits and languages for all problems go here.\n";

/// What an import, or `new`, did to one problem.
#[derive(Debug, Default)]
pub struct ImportResult {
    pub problem: String,
    pub files: Vec<PathBuf>,
    /// Files that were there with another content, and were left as they are.
    pub kept: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl ImportResult {
    /// Saves a case, unless the problem has this input already.
    pub(super) fn add_case(
        &mut self,
        new_files: &mut NewFiles,
        saver: &mut CaseSaver<'_>,
        stem: &str,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<()> {
        let saved = saver.save(new_files, stem, input, answer)?;
        self.files.extend(saved.is_new.then_some(saved.input));
        self.kept.extend(saved.other_answer);
        Ok(())
    }
}

pub struct Destination<'a> {
    pub(super) root: &'a Root,
    pub name: String,
    pub folder: PathBuf,
    /// Whether this is the first problem of a plain folder, which then becomes a root.
    creates_root: bool,
}

impl<'a> Destination<'a> {
    pub fn new(root: &'a Root, name: &str) -> Result<Self> {
        let name = name_of(name);
        let name = name.trim_end_matches('/');
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.starts_with(['.', '-'])
                && !part.ends_with('~')
                && !part.contains(|c: char| c.is_control() || c == '\\')
        };
        ensure!(
            name.split('/').all(is_plain),
            "`{name}` cannot be a problem's name; use one like `a-plus-b` or `boj/1000`"
        );
        check_names(name.as_ref())?;
        let creates_root = root.problems == root.folder && !crate::has_problems(root);
        let folder =
            if creates_root { root.folder.join("problems") } else { root.problems.clone() }
                .join(name);
        if let Some(outer) = crate::problem_around(root, &folder) {
            bail!("{} would lie inside the problem {outer}", display_path(&folder));
        }
        Ok(Self { root, name: name.to_owned(), folder, creates_root })
    }

    pub fn exists(&self) -> bool {
        self.folder.symlink_metadata().is_ok()
    }

    /// Makes a new problem, with an empty first case.
    pub fn create(&self, language: Option<&str>) -> Result<ImportResult> {
        ensure!(!self.exists(), "{} already exists", display_path(&self.folder));
        if let Some(binary) = self.root.binary_for(&self.name)? {
            bail!("{} already exists", display_path(&binary.source));
        }
        let mut files = {
            let unknown = ImportedProblem::default();
            vec![self.solution(language, &unknown)?, self.readme(&unknown)]
        };
        files.extend(["in/1.txt", "out/1.txt"].map(|file| (self.folder.join(file), String::new())));
        NewFiles::all_or_none(|new_files| self.write(new_files, files))
    }

    /// Adds what the problem does not have yet.
    pub(super) fn add(
        &self,
        new_files: &mut NewFiles,
        description: &ImportedProblem,
        language: Option<&str>,
    ) -> Result<ImportResult> {
        let mut files = Vec::new();
        if !self.exists() && self.root.binary_for(&self.name)?.is_none() {
            let own = description
                .solution
                .as_ref()
                .map(|(name, text)| (self.folder.join(name), text.clone()));
            files.push(own.map_or_else(|| self.solution(language, description), Ok)?);
        }
        if !self.exists() {
            files.extend(
                description
                    .checker
                    .iter()
                    .map(|(name, text)| (self.folder.join(name), text.clone())),
            );
        }
        files.push((self.folder.join("problem.toml"), templates::problem_file(description)));
        files.push(self.readme(description));
        let mut added = self.write(new_files, files)?;

        added.warnings.clone_from(&description.warnings);
        let problem = self.problem()?;
        let mut saver = CaseSaver::new(&problem, &problem.layout, &problem.cases);
        for (input, answer) in &description.cases {
            self.root.cancel.check()?;
            let answer = answer.as_ref().map(|answer| decoded(answer.as_bytes())).transpose()?;
            let input = decoded(input.as_bytes())?;
            added.add_case(new_files, &mut saver, "sample", &input, answer.as_deref())?;
        }
        Ok(added)
    }

    /// Writes those of the files that are not there yet, and `harness.toml` if this creates a root.
    pub(super) fn write(
        &self,
        new_files: &mut NewFiles,
        files: Vec<(PathBuf, String)>,
    ) -> Result<ImportResult> {
        let mut added = ImportResult { problem: self.name.clone(), ..ImportResult::default() };
        for (path, text) in files.into_iter().filter(|(path, _)| path.symlink_metadata().is_err()) {
            new_files.write(&path, text.as_bytes())?;
            added.files.push(path);
        }
        let [marker, manifest] =
            ["harness.toml", "Cargo.toml"].map(|file| self.root.folder.join(file));
        if self.creates_root && !marker.exists() && !manifest.exists() {
            new_files.write(&marker, ROOT_FILE.as_bytes())?;
        }
        Ok(added)
    }

    pub(super) fn solution(
        &self,
        language: Option<&str>,
        description: &ImportedProblem,
    ) -> Result<(PathBuf, String)> {
        templates::solution(self.root, &self.name, &self.folder, language, description)
    }

    fn readme(&self, description: &ImportedProblem) -> (PathBuf, String) {
        (self.folder.join("README.md"), templates::readme(&self.name, description))
    }

    /// Reads the problem as it is on disk now.
    pub fn problem(&self) -> Result<Arc<Problem>> {
        self.problem_in(&self.folder)
    }

    pub fn problem_in(&self, folder: &Path) -> Result<Arc<Problem>> {
        let loaded = crate::read_to_extend(self.root, &self.name, folder);
        if let Some(cause) = loaded.error { bail!(cause) } else { Ok(loaded.selected.problem) }
    }
}
