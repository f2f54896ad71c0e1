//! The cause and the evidence of one failure, as every format words them.

use std::fmt::Write;

use harness_base::text::visible;
use harness_compare::{DiffLine, Side};
use harness_model::{CaseResult, Details, FailedTestCase, SolutionResult, Verdict};

use crate::style::{FAINT, GREEN, RED, paint, strip_colours};

/// The width of the column of fields' names, which fits the longest, such as `compiler`.
const NAME_WIDTH: usize = 8;

/// The failure that stands for a solution, in a format that shows only one.
pub(crate) struct MainFailure {
    pub(crate) verdict: Verdict,
    /// Its cause and its evidence, without colours.
    pub(crate) explanation: String,
}

/// Whether a solution failed for a reason that no failing case shows. For example, it does not
/// compile, or it was meant to fail and passed.
pub(crate) fn fails_as_a_whole(solution: &SolutionResult) -> bool {
    solution.unmet.is_some() || solution.message.is_some() || solution.failures().next().is_none()
}

/// Why a solution failed, if it [fails as a whole](fails_as_a_whole).
pub(crate) fn overall_cause(solution: &SolutionResult) -> String {
    if let Some(unmet) = &solution.unmet {
        return unmet.clone();
    }
    match solution.verdict {
        Verdict::Ce => "it does not compile".to_owned(),
        Verdict::Ac => format!("expected {}, but it passed every case", solution.expected),
        Verdict::Je => "it could not be judged".to_owned(),
        _ => "it is rejected as a whole".to_owned(),
    }
}

/// The failure that matters most: a case with a judge error, or else the solution's failure as a
/// whole, or else its first failing case.
pub(crate) fn main_failure(solution: &SolutionResult) -> MainFailure {
    if let Some(case) = solution.failures().find(|case| case.verdict == Verdict::Je) {
        return failure_of_case(solution, case);
    }
    if !fails_as_a_whole(solution)
        && let Some(case) = solution.failures().next()
    {
        return failure_of_case(solution, case);
    }
    let message = solution.message.as_deref().unwrap_or_default();
    let explanation = format!("{}\n{message}", overall_cause(solution));
    MainFailure { verdict: solution.verdict, explanation }
}

fn failure_of_case(solution: &SolutionResult, case: &CaseResult) -> MainFailure {
    let message = case.message.as_deref().unwrap_or_default();
    let mut explanation = format!("case {}: {message}\n", visible(&case.name));
    explanation += &plain_evidence(case);
    explanation += &strip_colours(&field("compiler", &solution.warnings));
    MainFailure { verdict: case.verdict, explanation }
}

/// A case's [`evidence`] without colours. It is empty if the case has no details.
pub(crate) fn plain_evidence(case: &CaseResult) -> String {
    match &case.details {
        Some(details) => strip_colours(&evidence(details)),
        None => String::new(),
    }
}

/// The input, the diff, the stderr and whatever else was kept of a case, each as a [`field`].
pub(crate) fn evidence(details: &Details) -> String {
    field("input", &details.input) + &evidence_after_input(details)
}

/// All of the [`evidence`] but the input.
pub(crate) fn evidence_after_input(details: &Details) -> String {
    let mut text = String::new();
    if let Some(test_case) = &details.test_case {
        text += &test_case_field(test_case);
    }
    if !details.diff.is_empty() {
        text += &diff_field(&details.diff);
    }
    text += &field("output", &details.output);
    text += &field("answer", &details.answer);
    text += &field("dialogue", &details.transcript);
    text += &field("stderr", &details.stderr);
    text += &field("hint", details.hint.as_slice());
    text
}

/// Shows which of the test cases in one input got the wrong answer.
fn test_case_field(test_case: &FailedTestCase) -> String {
    let noun = if test_case.is_certain { "test case" } else { "row" };
    let position = format!("({noun} {} of {})", test_case.number, test_case.count);
    let mut lines = vec![paint(FAINT, position)];
    lines.extend_from_slice(&test_case.input);
    field("wrong on", &lines)
}

fn diff_field(diff: &[DiffLine]) -> String {
    let mut text = field("diff", &[paint(FAINT, "(- answer, + output)")]);
    // The signs stand in the gap after the names, so that the text lines up with other fields.
    let indent = " ".repeat(NAME_WIDTH);
    for line in diff {
        let (style, sign) = match line.side {
            Side::Both => (FAINT, ' '),
            Side::Answer => (GREEN, '-'),
            Side::Output => (RED, '+'),
        };
        let signed = format!("{sign} {}", line.text);
        _ = writeln!(text, "  {indent}{}", paint(style, signed.trim_end()));
    }
    text
}

/// Indented lines with a name beside the first, or nothing if there are no lines:
///
/// ```text
///   input     2
///             1 2
/// ```
pub(crate) fn field(name: &str, lines: &[String]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        let margin = if index == 0 {
            paint(FAINT, format!("{name:<NAME_WIDTH$}"))
        } else {
            " ".repeat(NAME_WIDTH)
        };
        _ = writeln!(text, "  {margin}  {line}");
    }
    text
}
