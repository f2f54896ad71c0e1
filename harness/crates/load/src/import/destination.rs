//! The folder that a new or imported problem goes to, and the writing of its files there.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use harness_base::disk::{NewFiles, check_names};
use harness_base::text::{decoded, display_path, name_of};
use harness_model::Problem;

use super::description::{ImportedProblem, ImportedSource, Sample};
use super::result::ImportResult;
use super::save::{CaseSaver, file_has_text};
use super::templates;
use crate::config::ProblemFile;
use crate::discover::{has_problems, problem_around};
use crate::problem::read_to_add_cases;
use crate::root::Root;

/// The text of the `harness.toml` that a new root gets.
const ROOT_FILE_TEXT: &str =
    "# This file marks the harness's root. Limits and languages for all problems go here.\n";

/// A file that is yet to be written.
pub(super) struct PlannedFile {
    path: PathBuf,
    text: String,
}

/// The folder for a problem of some name. It may exist already.
pub struct Destination<'a> {
    pub(super) root: &'a Root,
    pub(super) name: String,
    pub(super) folder: PathBuf,
    /// Whether this is the first problem of a plain folder, which then becomes a root.
    creates_root: bool,
}

impl<'a> Destination<'a> {
    /// The folder for the problem `name`, such as `boj/1000`. Nothing is written yet. It is an error
    /// if no problem can have that name, or if the folder would lie inside another problem.
    pub fn new(root: &'a Root, name: &str) -> Result<Self> {
        let name = name_of(name);
        let name = name.trim_end_matches('/');
        ensure!(
            name.split('/').all(is_plain_folder_name),
            "`{name}` cannot be a problem's name; use one like `a-plus-b` or `boj/1000`"
        );
        check_names(name.as_ref())?;

        let creates_root = root.problems == root.folder && !has_problems(root);
        let folder = if creates_root {
            root.folder.join("problems").join(name)
        } else {
            root.problems.join(name)
        };
        if let Some(outer) = problem_around(root, &folder) {
            bail!("{} would lie inside the problem {outer}", display_path(&folder));
        }
        Ok(Self { root, name: name.to_owned(), folder, creates_root })
    }

    /// Makes a new problem with a README, an empty first case, and a starting solution in `language`
    /// or the default one. It is an error if the folder or the problem's workspace binary exists.
    pub fn create(&self, language: Option<&str>) -> Result<ImportResult> {
        ensure!(!self.exists(), "{} already exists", display_path(&self.folder));
        if let Some(binary) = self.root.binary_for(&self.name)? {
            bail!("{} already exists", display_path(&binary.source));
        }
        let no_description = ImportedProblem::default();
        let files = vec![
            self.starting_solution(language, &no_description)?,
            self.readme(&no_description),
            self.file("in/1.txt", String::new()),
            self.file("out/1.txt", String::new()),
        ];
        let mut result = ImportResult::new(&self.name);
        result.files = NewFiles::all_or_none(|new_files| self.write_absent(new_files, files))?;
        Ok(result)
    }

    /// Whether anything is at the folder's path, even a broken link.
    pub(super) fn exists(&self) -> bool {
        self.folder.symlink_metadata().is_ok()
    }

    /// Writes those files and cases of an imported problem that are not there yet. Only a new
    /// problem gets any sources.
    pub(super) fn add(
        &self,
        new_files: &mut NewFiles,
        imported: &ImportedProblem,
        language: Option<&str>,
    ) -> Result<ImportResult> {
        let mut files = Vec::new();
        if !self.exists() {
            files = self.first_sources(imported, language)?;
        }
        files.push(self.file("problem.toml", templates::problem_file(imported)));
        files.push(self.readme(imported));

        let mut result = ImportResult::new(&self.name);
        if let Some(statement) = &imported.statement {
            let file = self.copy_of(statement);
            if file.path.exists() && !file_has_text(&file.path, file.text.as_bytes()) {
                result.kept.push(file.path.clone());
            }
            files.push(file);
        }
        result.files = self.write_absent(new_files, files)?;
        result.warnings = imported.warnings.clone();
        self.save_samples(new_files, &imported.cases, &mut result)?;
        result.warnings.extend(self.other_limit_warnings(imported)?);
        Ok(result)
    }

    /// A warning for each imported limit that `problem.toml` does not have. That file is the user's,
    /// who may have changed it on purpose, so it is not rewritten.
    fn other_limit_warnings(&self, imported: &ImportedProblem) -> Result<Vec<String>> {
        let own = ProblemFile::read(&self.folder.join("problem.toml"))?.settings;
        let mut lines = Vec::new();
        if let Some(time) = imported.time_limit
            && own.time_limit.is_none_or(|own| own.as_millis() != time.as_millis())
        {
            lines.push(format!("time-limit = \"{}ms\"", time.as_millis()));
        }
        if let Some(memory) = imported.memory_limit
            && own.memory_limit.is_none_or(|own| own.mb() != memory.mb())
        {
            lines.push(format!("memory-limit = \"{}MB\"", memory.mb()));
        }
        let to_warning = |line| {
            format!("its problem.toml was kept; for the imported limit, write `{line}` there")
        };
        Ok(lines.iter().map(to_warning).collect())
    }

    /// The sources that an imported problem starts with: its own solution or else a template, and
    /// its checker if it has one. It gets no solution if a workspace binary has its name already.
    fn first_sources(
        &self,
        imported: &ImportedProblem,
        language: Option<&str>,
    ) -> Result<Vec<PlannedFile>> {
        let mut sources = Vec::new();
        if self.root.binary_for(&self.name)?.is_none() {
            let solution = match &imported.solution {
                Some(source) => self.copy_of(source),
                None => self.starting_solution(language, imported)?,
            };
            sources.push(solution);
        }
        if let Some(checker) = &imported.checker {
            sources.push(self.copy_of(checker));
        }
        Ok(sources)
    }

    /// Saves each sample whose input the problem does not have yet, with its line ends made LF.
    fn save_samples(
        &self,
        new_files: &mut NewFiles,
        samples: &[Sample],
        result: &mut ImportResult,
    ) -> Result<()> {
        let problem = self.read_problem()?;
        let mut saver = CaseSaver::new(&problem, &problem.layout, &problem.cases);
        for sample in samples {
            self.root.cancel.check()?;
            let answer = match &sample.answer {
                Some(answer) => Some(decoded(answer.as_bytes())?),
                None => None,
            };
            let input = decoded(sample.input.as_bytes())?;
            let saved = saver.save_imported(new_files, "sample", &input, answer.as_deref())?;
            result.record_case(saved);
        }
        Ok(())
    }

    /// Writes those of the files that are not there yet, and returns their paths. It also marks the
    /// root, if this problem creates one.
    pub(super) fn write_absent(
        &self,
        new_files: &mut NewFiles,
        files: Vec<PlannedFile>,
    ) -> Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        for file in files {
            if file.path.symlink_metadata().is_err() {
                new_files.write(&file.path, file.text.as_bytes())?;
                written.push(file.path);
            }
        }
        if self.creates_root {
            self.mark_root(new_files)?;
        }
        Ok(written)
    }

    /// Writes `harness.toml`, unless it is there. A `Cargo.toml` beside `problems/` will do as well.
    fn mark_root(&self, new_files: &mut NewFiles) -> Result<()> {
        let root_file = self.root.folder.join("harness.toml");
        let manifest = self.root.folder.join("Cargo.toml");
        if !root_file.exists() && !manifest.exists() {
            new_files.write(&root_file, ROOT_FILE_TEXT.as_bytes())?;
        }
        Ok(())
    }

    /// A solution from the template of `language`, or of the default language. In a Cargo workspace,
    /// one in Rust is a binary of the workspace, and so lies outside the problem's folder.
    pub(super) fn starting_solution(
        &self,
        language: Option<&str>,
        imported: &ImportedProblem,
    ) -> Result<PlannedFile> {
        let language = templates::find_language(self.root, language)?;
        let solution = templates::solution(self.root, language, &self.name, imported)?;
        if language.name == "rust"
            && let Some(path) = self.root.place_for_binary(&self.name)
        {
            return Ok(PlannedFile { path, text: solution.text });
        }
        Ok(self.file(&solution.file_name, solution.text))
    }

    fn readme(&self, imported: &ImportedProblem) -> PlannedFile {
        self.file("README.md", templates::readme(&self.name, imported))
    }

    fn copy_of(&self, source: &ImportedSource) -> PlannedFile {
        self.file(&source.file_name, source.text.clone())
    }

    /// A file at this path within the problem's folder.
    fn file(&self, name: &str, text: String) -> PlannedFile {
        PlannedFile { path: self.folder.join(name), text }
    }

    /// Reads the problem as it is on disk at this moment.
    pub(super) fn read_problem(&self) -> Result<Arc<Problem>> {
        self.read_problem_in(&self.folder)
    }

    /// Reads another folder as if it were this problem's.
    pub(super) fn read_problem_in(&self, folder: &Path) -> Result<Arc<Problem>> {
        let loaded = read_to_add_cases(self.root, &self.name, folder);
        if let Some(error) = loaded.error {
            bail!(error);
        }
        Ok(loaded.selected.problem)
    }
}

/// Whether one part of a problem's name is safe as a folder's name. It must not lead elsewhere as
/// `..` does, be ignored as a hidden file or a backup is, or look like a flag.
fn is_plain_folder_name(part: &str) -> bool {
    !part.is_empty()
        && !part.starts_with(['.', '-'])
        && !part.ends_with('~')
        && !part.contains(|c: char| c.is_control() || c == '\\')
}
