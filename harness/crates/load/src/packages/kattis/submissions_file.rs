//! `submissions.yaml`, which says more of a Kattis package's submissions than their folders do.
//!
//! ```yaml
//! accepted/*.py:            # An entry. Its key is a pattern for submissions.
//!   language: python3
//!   secret/large:           # A scope. Its key is a pattern for groups or cases.
//!     permitted: [AC, TLE]
//! ```

use anyhow::Result;
use harness_base::text::suggest;

use super::patterns::matches_path_or_folder;
use super::programs::ProgramChoices;
use super::requirements::{REQUIREMENT_KEYS, Requirement};
use crate::files::{Listing, Yaml, YamlFile};

/// The keys of an entry that describe a submission, and require nothing of it.
const PROGRAM_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// A package's `submissions.yaml`. If the package has none, it has no entries.
pub struct SubmissionsFile(Option<YamlFile>);

impl SubmissionsFile {
    /// Reads the file from the listing of the folder `submissions`.
    pub fn read(submissions_folder: &Listing) -> Result<Self> {
        let Some(file) = submissions_folder.file("submissions.yaml") else {
            return Ok(Self(None));
        };
        Ok(Self(Some(YamlFile::read(file.regular_file_path()?)?)))
    }

    fn entries(&self) -> Vec<Yaml<'_>> {
        match &self.0 {
            Some(file) => file.whole().entries(),
            None => Vec::new(),
        }
    }

    /// The entries that are about a submission, which is named like `accepted/a.py`.
    pub fn entries_for(&self, submission: &str) -> MatchingEntries<'_> {
        let mut entries = self.entries();
        entries.retain(|entry| matches_path_or_folder(entry.key(), submission));
        MatchingEntries(entries)
    }

    /// Warns of each entry that matches none of these submissions, and of each unknown key.
    pub fn warn_of_unused_parts(&self, submissions: &[String], warnings: &mut Vec<String>) {
        for entry in self.entries() {
            let pattern = entry.key();
            if !submissions.iter().any(|name| matches_path_or_folder(pattern, name)) {
                let suggestion = suggest(pattern, submissions.iter().map(String::as_str));
                warnings
                    .push(entry.located_message(format!("it matches no submission{suggestion}")));
            }

            let scopes = scopes_in(entry);
            let mut known_keys = [REQUIREMENT_KEYS.as_slice(), &PROGRAM_KEYS].concat();
            known_keys.extend(scopes.iter().map(|scope| scope.key()));
            warnings.extend(entry.unknown_key_warnings(&known_keys));
            for scope in scopes {
                warnings.extend(scope.unknown_key_warnings(&REQUIREMENT_KEYS));
            }
        }
    }
}

/// The entries that are about one submission, in the file's order.
pub struct MatchingEntries<'a>(Vec<Yaml<'a>>);

impl MatchingEntries<'_> {
    /// The submission's language and entry point, each from the last entry that gives it.
    pub fn program_choices(&self) -> ProgramChoices {
        ProgramChoices {
            language: self.last_text("language"),
            entry_point: self.last_text("entrypoint"),
        }
    }

    fn last_text(&self, key: &'static str) -> Option<String> {
        self.0.iter().rev().find_map(|entry| entry.get(key).text())
    }

    pub fn is_model_solution(&self) -> bool {
        self.0.iter().any(|entry| entry.get("model_solution").is_true())
    }

    /// All that is required of the submission, which lies in `folder`. An entry whose key is just
    /// that folder's name changes `of_folder`, which is what is required there so far. Any other
    /// entry, and each scope, adds a requirement.
    pub fn requirements(
        &self,
        folder: &str,
        mut of_folder: Requirement,
    ) -> Result<Vec<Requirement>> {
        let mut requirements = Vec::new();
        for &entry in &self.0 {
            if entry.key() == folder {
                of_folder.update(entry)?;
            } else {
                let mut requirement = Requirement::default();
                requirement.update(entry)?;
                requirements.push(requirement);
            }
            for scope in scopes_in(entry) {
                let mut requirement = Requirement::with_scope(scope.key());
                requirement.update(scope)?;
                requirements.push(requirement);
            }
        }
        requirements.insert(0, of_folder);
        requirements.retain(|requirement| !requirement.requires_nothing());
        Ok(requirements)
    }
}

/// An entry's scopes, which are all of its values that are mappings, apart from `authors`.
fn scopes_in(entry: Yaml<'_>) -> Vec<Yaml<'_>> {
    let mut values = entry.entries();
    values.retain(|value| value.is_mapping() && value.key() != "authors");
    values
}
