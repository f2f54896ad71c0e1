//! The cause and the evidence of one failure, as every format words them.

use std::fmt::Write;

use harness_base::text::visible;
use harness_compare::Side;
use harness_model::{CaseResult, Details, FailedTestCase, SolutionResult, Verdict};

use super::style::{ACTUAL, EXPECTED, FAINT, paint, plain};

/// Whether a solution's failure is not simply that of one of its cases.
pub fn has_own_cause(solution: &SolutionResult) -> bool {
    solution.unmet.is_some() || solution.message.is_some() || solution.failures().next().is_none()
}

/// That cause.
pub fn cause(solution: &SolutionResult) -> String {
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

pub fn plain_evidence(case: &CaseResult) -> String {
    plain(&case.details.as_deref().map(evidence).unwrap_or_default())
}

/// The verdict that matters most, and its explanation without colours.
pub fn first_failure(solution: &SolutionResult) -> (Verdict, String) {
    let failures =
        solution.failures().filter(|case| case.verdict == Verdict::Je || !has_own_cause(solution));
    match failures.min_by_key(|case| case.verdict != Verdict::Je) {
        Some(case) => (
            case.verdict,
            format!(
                "case {}: {}\n{}{}",
                visible(&case.name),
                case.message.as_deref().unwrap_or_default(),
                plain_evidence(case),
                plain(&field("compiler", &solution.warnings))
            ),
        ),
        None => (
            solution.verdict,
            format!("{}\n{}", cause(solution), solution.message.as_deref().unwrap_or_default()),
        ),
    }
}

pub fn evidence(details: &Details) -> String {
    let mut text = field("input", &details.input);
    if let Some(FailedTestCase { number, count, is_certain, input }) = &details.test_case {
        let noun = if *is_certain { "test case" } else { "row" };
        text += &field(
            "wrong on",
            &[&[paint(FAINT, format!("({noun} {number} of {count})"))], &input[..]].concat(),
        );
    }
    if !details.diff.is_empty() {
        text += &field("diff", &[paint(FAINT, "(- answer, + output)")]);
    }
    for line in &details.diff {
        let (style, sign) = match line.side {
            Side::Both => (FAINT, ' '),
            Side::Answer => (EXPECTED, '-'),
            Side::Output => (ACTUAL, '+'),
        };
        _ = writeln!(text, "{:10}{}", "", paint(style, format!("{sign} {}", line.text).trim_end()));
    }
    let others = [
        ("output", &details.output[..]),
        ("answer", &details.answer),
        ("dialogue", &details.transcript),
        ("stderr", &details.stderr),
        ("hint", details.hint.as_slice()),
    ];
    text.extend(others.map(|(name, lines)| field(name, lines)));
    text
}

/// Lines under a name, or nothing if there are none.
pub fn field(name: &str, lines: &[String]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        let name = if index == 0 { paint(FAINT, format!("{name:<8}")) } else { " ".repeat(8) };
        _ = writeln!(text, "  {name}  {line}");
    }
    text
}
