//! Makes tests of a Kattis package's validators, from the inputs and outputs that the package says
//! are valid or invalid.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_model::{Case, HelperTest, Problem};

use super::package::KattisPackage;
use crate::files::Listing;
use crate::packages::ProblemDraft;

/// What the files beside a case's input and answer say of its output.
pub struct FilesBeside {
    /// The name of the input without `.in`.
    stem: String,
    /// The `.out` file, which is an output to give the output validator.
    output: Option<PathBuf>,
    /// Whether the statement shows an `.ans.statement` or `.interaction` file in place of the
    /// answer.
    replaces_shown_answer: bool,
}

impl FilesBeside {
    /// Looks among `files` for those of the case with this stem.
    pub fn find(files: &Listing, stem: &str) -> Result<Self> {
        let file_ending_in = |ending: &str| files.file(&format!("{stem}.{ending}"));
        let output = match file_ending_in("out") {
            Some(file) => Some(file.regular_file_path()?.to_owned()),
            None => None,
        };
        let replaces_shown_answer =
            file_ending_in("ans.statement").is_some() || file_ending_in("interaction").is_some();
        Ok(Self { stem: stem.to_owned(), output, replaces_shown_answer })
    }
}

/// Whether an output can be checked by itself. In an interactive or multi-pass problem, the output
/// validator needs a running submission.
fn can_check_outputs(problem: &Problem) -> bool {
    problem.kind.interactor().is_none() && problem.most_passes.is_none()
}

/// For a case that submissions are judged on, adds a test that the output which the statement shows
/// is accepted. Only the newer format requires that.
pub fn add_for_shown_output(
    problem: &mut Problem,
    package: &KattisPackage,
    case: &Case,
    beside: &FilesBeside,
) {
    if package.is_legacy || !can_check_outputs(problem) {
        return;
    }
    if let Some(shown) = shown_output_to_check(problem, case, beside) {
        let test =
            HelperTest { case: case.clone(), output: Some(shown.to_owned()), is_valid: true };
        problem.helpers.tests.push(test);
    }
}

/// The case's `.out` file, or else the answer of a sample. There is nothing to check without an
/// answer, and the default validator always accepts the answer itself.
fn shown_output_to_check<'a>(
    problem: &Problem,
    case: &'a Case,
    beside: &'a FilesBeside,
) -> Option<&'a Path> {
    let answer = case.answer.as_ref()?;
    if let Some(output) = &beside.output {
        return Some(output);
    }
    let is_answer_shown = case.name.starts_with("sample/") && !beside.replaces_shown_answer;
    let has_own_validator = !problem.helpers.checkers.is_empty();
    if is_answer_shown && has_own_validator { answer.file() } else { None }
}

/// For a case in `invalid_input`, adds a test that the input validators reject it.
pub fn add_for_invalid_input(draft: &mut ProblemDraft<'_>, case: Case) {
    if draft.problem.helpers.validators.is_empty() {
        let input = case.input.origin();
        draft.warnings.push(format!("{input} is not used, as no input validator is run"));
        return;
    }
    // If some validator cannot be run, the test is left out. That validator may be the only one
    // that rejects this input, and the test would then fail wrongly.
    if draft.has_unrun_validator {
        return;
    }
    draft.problem.helpers.tests.push(HelperTest { case, output: None, is_valid: false });
}

/// For a case in `valid_output` or `invalid_output`, adds two tests: that its input is valid, and
/// that its `.out` file is accepted or rejected, as `is_output_valid` says.
pub fn add_for_output(
    draft: &mut ProblemDraft<'_>,
    case: Case,
    beside: FilesBeside,
    is_output_valid: bool,
) -> Result<()> {
    let input = case.input.origin();
    if !can_check_outputs(draft.problem) {
        draft.warnings.push(format!(
            "{input} is not used, as the problem is interactive or has several passes"
        ));
        return Ok(());
    }
    if case.answer.is_none() || beside.output.is_none() {
        let stem = beside.stem;
        bail!("{input} needs `{stem}.ans` and `{stem}.out` beside it");
    }
    let tests = &mut draft.problem.helpers.tests;
    tests.push(HelperTest { case: case.clone(), output: None, is_valid: true });
    tests.push(HelperTest { case, output: beside.output, is_valid: is_output_valid });
    Ok(())
}
