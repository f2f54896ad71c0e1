//! A *suite*, which is the YAML file in which cargo-compete keeps one problem's cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use harness_base::text::display_path;
use harness_base::units::parse_time_limit;
use harness_model::{Case, Data};

use super::case_files;
use super::matching::Matching;
use crate::cases::{self, FoundFile};
use crate::files::{Yaml, YamlFile};

/// What cargo-compete's YAML file says of one problem.
#[derive(Default)]
pub struct Suite {
    /// Whether a solution talks to an interactor.
    pub is_interactive: bool,
    /// The problem's `timelimit`.
    pub time_limit: Option<Duration>,
    /// How an output is judged, unless its case says otherwise.
    pub matching: Matching,
    /// The cases in the YAML file, and then those in files of their own.
    pub cases: Vec<SuiteCase>,
}

/// One case of a suite.
pub struct SuiteCase {
    pub case: Case,
    /// The `match` of its own entry, which overrides the suite's.
    pub own_matching: Option<Matching>,
}

impl Suite {
    /// Reads the suite at `path`. `url` is the problem's link, by which downloaded cases are found.
    /// A file that does not exist is read as an empty one.
    pub fn read(path: &Path, url: Option<&str>, warnings: &mut Vec<String>) -> Result<Self> {
        // A broken link counts as existing, so that it is reported.
        let exists = path.symlink_metadata().is_ok();
        if !exists {
            return Self::from_yaml(Yaml::absent(), path, url, warnings);
        }
        let file = YamlFile::read(path)?;
        Self::from_yaml(file.whole(), path, url, warnings)
    }

    fn from_yaml(
        yaml: Yaml<'_>,
        path: &Path,
        url: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let is_interactive = yaml.get("type").text().as_deref() == Some("Interactive");
        let time_limit = yaml.get("timelimit").parsed(parse_time_in_parts)?;
        let matching = Matching::read(yaml.get("match"))?.unwrap_or_default();

        let case_entries = yaml.get("cases").elements();
        let extend_entries = yaml.get("extend").elements();
        let mut entries = case_entries.iter().chain(&extend_entries);
        if entries.any(|entry| entry.get("timelimit").is_present()) {
            warnings.push(format!(
                "{}: a case's own `timelimit` is not used; the problem's holds for all",
                display_path(path)
            ));
        }

        let in_files = cases_in_files(&extend_entries, path, url, warnings)?;
        let taken_names = in_files.iter().map(|found| found.case.name.clone()).collect();
        let mut cases = inline_cases(&case_entries, path, taken_names)?;
        cases.extend(in_files);
        Ok(Self { is_interactive, time_limit, matching, cases })
    }
}

/// Parses a time such as `2s 500ms`, which is the sum of its parts.
fn parse_time_in_parts(text: &str) -> Result<Duration, String> {
    text.split_whitespace().map(parse_time_limit).sum()
}

/// The cases of the entries under `extend`, and those in the suite's usual folder, which are read
/// even if no entry names it. Each comes with the `match` of its entry.
fn cases_in_files(
    extend_entries: &[Yaml<'_>],
    suite: &Path,
    url: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<Vec<SuiteCase>> {
    let mut files: Vec<FoundFile> = Vec::new();
    let mut matching_by_case: HashMap<String, Matching> = HashMap::new();
    for &entry in extend_entries {
        let entry_files = case_files::of_extend_entry(entry, suite, url, warnings)?;
        if let Some(matching) = Matching::read(entry.get("match"))? {
            for found in &entry_files {
                matching_by_case.insert(found.case.clone(), matching.clone());
            }
        }
        files.extend(entry_files);
    }

    let known_paths: HashSet<PathBuf> = files.iter().map(|found| found.file.path.clone()).collect();
    for found in case_files::in_usual_folder(suite) {
        if !known_paths.contains(&found.file.path) {
            files.push(found);
        }
    }

    let mut suite_cases = Vec::new();
    for case in cases::pair(files, suite, warnings)?.cases {
        let own_matching = matching_by_case.remove(&case.name);
        suite_cases.push(SuiteCase { case, own_matching });
    }
    Ok(suite_cases)
}

/// The cases that are written out under `cases`, each with its own `match`. One that has no name,
/// or a name that is taken, is named after its position, as in `case-3`.
fn inline_cases(
    entries: &[Yaml<'_>],
    suite: &Path,
    mut taken_names: HashSet<String>,
) -> Result<Vec<SuiteCase>> {
    let place = display_path(suite);
    let mut cases = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let number = index + 1;
        let Some(input) = entry.get("in").text() else {
            return Err(entry.error(format!("case {number} has no `in`")));
        };
        let answer = entry.get("out").text();
        let name = match entry.get("name").text() {
            Some(name) if !taken_names.contains(&name) => name,
            _ => format!("case-{number}"),
        };
        taken_names.insert(name.clone());

        let to_data = |text| Data::Text { text, origin: format!("{place}, case {number}") };
        let case = Case::new(name, to_data(input), answer.map(to_data));
        let own_matching = Matching::read(entry.get("match"))?;
        cases.push(SuiteCase { case, own_matching });
    }
    Ok(cases)
}
