//! Where a new problem goes, and what is added to it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::{Description, save_case, starters};
use crate::disk::Additions;
use crate::load::Root;
use crate::model::{Fault, Problem};
use crate::text::{decoded, shown};

const ROOT_FILE: &str =
    "# This file marks the harness's root. Limits and languages for all problems go here.\n";

/// What was made.
#[derive(Debug, Default)]
pub struct Added {
    pub problem: String,
    pub files: Vec<PathBuf>,
    /// Files that were there with another content, and were left as they are.
    pub kept: Vec<PathBuf>,
}

impl Added {
    /// Unless the problem has this input already.
    pub(super) fn add_case(
        &mut self,
        additions: &mut Additions,
        problem: &mut Problem,
        stem: &str,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<()> {
        let saved = save_case(additions, problem, stem, input, answer)?;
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
    founds_root: bool,
}

impl<'a> Destination<'a> {
    pub fn new(root: &'a Root, name: &str) -> Result<Self> {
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
        let founds_root = root.problems == root.folder && !root.has_problems();
        let folder = if founds_root { root.folder.join("problems") } else { root.problems.clone() }
            .join(name);
        if let Some(outer) = root.problem_around(&folder) {
            bail!("{} would lie inside the problem {outer}", shown(&folder));
        }
        Ok(Self { root, name: name.to_owned(), folder, founds_root })
    }

    pub fn exists(&self) -> bool {
        self.folder.symlink_metadata().is_ok()
    }

    /// With an empty first case.
    pub fn create(&self, language: Option<&str>) -> Result<Added> {
        ensure!(!self.exists(), "{} already exists", shown(&self.folder));
        if let Some(binary) = self.root.binary_for(&self.name) {
            bail!("{} already exists", shown(&binary.source));
        }
        let mut files = vec![self.solution(language)?, self.readme(&Description::default())];
        files.extend(["in/1.txt", "out/1.txt"].map(|file| (self.folder.join(file), String::new())));
        Additions::all_or_none(|additions| self.write(additions, files))
    }

    /// Adds what the problem does not have yet.
    pub(super) fn add(
        &self,
        additions: &mut Additions,
        description: &Description,
        language: Option<&str>,
    ) -> Result<Added> {
        let mut files = Vec::new();
        if !self.exists() && self.root.binary_for(&self.name).is_none() {
            files.push(self.solution(language)?);
        }
        files.push((self.folder.join("problem.toml"), starters::problem_file(description)));
        files.push(self.readme(description));
        let mut added = self.write(additions, files)?;

        let mut problem = self.problem()?;
        for (input, answer) in &description.cases {
            self.root.cancel.check()?;
            let answer = answer.as_ref().map(|answer| decoded(answer.as_bytes())).transpose()?;
            let input = decoded(input.as_bytes())?;
            added.add_case(additions, &mut problem, "sample", &input, answer.as_deref())?;
        }
        Ok(added)
    }

    /// Those of the files that are not there yet, and the root's own if this founds one.
    pub(super) fn write(
        &self,
        additions: &mut Additions,
        files: Vec<(PathBuf, String)>,
    ) -> Result<Added> {
        let mut added = Added { problem: self.name.clone(), ..Added::default() };
        for (path, text) in files.into_iter().filter(|(path, _)| path.symlink_metadata().is_err()) {
            additions.write(&path, text.as_bytes())?;
            added.files.push(path);
        }
        let [marker, manifest] =
            ["harness.toml", "Cargo.toml"].map(|file| self.root.folder.join(file));
        if self.founds_root && !marker.exists() && !manifest.exists() {
            additions.write(&marker, ROOT_FILE.as_bytes())?;
        }
        Ok(added)
    }

    pub(super) fn solution(&self, language: Option<&str>) -> Result<(PathBuf, String)> {
        starters::solution(self.root, &self.name, &self.folder, language)
    }

    fn readme(&self, description: &Description) -> (PathBuf, String) {
        (self.folder.join("README.md"), starters::readme(&self.name, description))
    }

    /// As it is on disk now.
    pub fn problem(&self) -> Result<Problem> {
        self.problem_in(&self.folder)
    }

    pub fn problem_in(&self, folder: &Path) -> Result<Problem> {
        let entry = self.root.read_problem(&self.name, folder);
        if let Some(Fault::Invalid(cause)) = entry.fault { bail!(cause) } else { Ok(entry.problem) }
    }
}
