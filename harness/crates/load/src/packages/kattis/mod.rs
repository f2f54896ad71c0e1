//! Reads a Kattis or ICPC package: <https://www.kattis.com/problem-package-format/>.
//!
//! The format has a *legacy* version and newer ones. Where it has renamed a key or a folder, both
//! names are accepted in every version. What it calls an *output validator* is a checker or an
//! interactor to the harness, and what it calls a *grader* is a scorer.

mod aggregation;
mod arguments;
mod default_validator;
mod entry_point;
mod generators;
mod grading;
mod group_file;
mod groups;
mod included;
mod languages;
mod layout;
mod limits;
mod metadata;
mod package;
mod patterns;
mod programs;
mod requirements;
mod result_tag;
mod scoring;
mod submissions;
mod submissions_file;
mod validator_tests;
mod validators;

use anyhow::Result;
use harness_base::text::{display_path, nearest_spelling};

use super::{ProblemDraft, left_out, roles, statement_files};
use crate::cases::part_named_by;
use crate::files::{Item, Listing};
use submissions::Submissions;

/// The folders of a package that are read.
const USED_FOLDERS: [&str; 9] = [
    "data",
    "submissions",
    "include",
    "generators",
    "graders",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
];
/// The folders that have no bearing on a verdict, and so are passed over without a warning.
const IGNORED_FOLDERS: [&str; 6] = [
    "statement",
    "problem_statement",
    "attachments",
    "solution",
    "input_visualizer",
    "output_visualizer",
];

/// Reads the package whose `problem.yaml` is `file`.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let package = metadata::read(draft, file.regular_file_path()?)?;
    // Any broken link here may have led to one of the package's folders.
    draft.listing.fail_on_broken_folder_link(|_| true)?;
    included::read(draft, &package)?;
    validators::read(draft, &package)?;
    let submissions = Submissions::read(draft, &package)?;
    // A source that the user has put beside `problem.yaml` has the role that its name says.
    draft.add_sources_beside_package(|item| Some(roles::from_stem(item.stem())))?;
    groups::read(draft, &package)?;
    generators::note_ungenerated_tests(draft)?;
    note_cases_outside_data(draft)?;
    warn_of_unread_folders(draft);
    draft.problem.statement_files = statement_files::of_kattis(draft.listing);
    draft.problem.statement_constants = constants_in_statement(&package.constants);
    // The expectations are set last, because they may name cases and groups.
    submissions.set_expectations(draft, &package)
}

/// The constants in both spellings that a statement has: `{{max_n}}`, and LaTeX's `\constant{max_n}`.
fn constants_in_statement(constants: &[(String, String)]) -> Vec<(String, String)> {
    let mut spellings = constants.to_vec();
    for (written, value) in constants {
        let name = written.trim_matches(['{', '}']);
        spellings.push((format!("\\constant{{{name}}}"), value.clone()));
    }
    spellings
}

fn note_cases_outside_data(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let outside = draft.listing.items.iter().filter(|item| !item.is_named(&["data"]));
    left_out::note_cases_in(draft, &Listing::of(outside.cloned()), groups::WHERE_CASES_BELONG)
}

fn warn_of_unread_folders(draft: &mut ProblemDraft<'_>) {
    let known_folders = [USED_FOLDERS.as_slice(), &IGNORED_FOLDERS].concat();
    for folder in draft.listing.folders() {
        if !folder.is_named(&known_folders) {
            draft.warnings.push(unread_folder_warning(folder, &known_folders));
        }
    }
}

fn unread_folder_warning(folder: &Item, known_folders: &[&str]) -> String {
    let path = display_path(&folder.path);
    if folder.is_named(&["static_validator"]) {
        return format!("{path} is not run, so it rejects no submission and gives no points");
    }
    if folder.is_named(&["answer_validators"]) {
        return format!("{path} is not run, so the answers are not checked");
    }
    // The folder is named `in`, `input`, `out` or `output`.
    if part_named_by(folder).is_some() {
        return format!("{path} is not read, as this format's cases are in `data`");
    }
    let warning = format!("{path} is not read, as the format has no such folder");
    match nearest_spelling(&folder.name, known_folders) {
        Some(meant) => format!("{warning}; did you mean `{meant}`?"),
        None => warning,
    }
}
