//! Explains failures in the terminal, and stays short however many there are.

use std::fmt::Write;

use harness_base::text::{clip, counted, visible, visible_name};
use harness_model::{CaseResult, ProblemResult, Report, SolutionResult, Verdict};

use crate::evidence::{evidence, fails_as_a_whole, field, overall_cause};
use crate::style::{BAD, STRONG, paint};
use crate::summary::label;
use crate::{ReproCommand, RunNotes};

/// How many failures are explained in full. They are shared among the failing solutions.
const MOST_EXPLAINED: usize = 6;

/// How many of a solution's other failing cases are named.
const MOST_NAMED: usize = 8;

/// How many lines of a compiler's output are shown, and how many characters of each.
const MOST_COMPILER_LINES: usize = 25;
const LONGEST_COMPILER_LINE: usize = 200;

/// Explains the first few failures of a run, or all of them under `--verbose`.
pub(super) fn explain_failures(report: &Report, notes: &RunNotes<'_>) -> String {
    let failed: Vec<(&ProblemResult, &SolutionResult)> = report.failed().collect();
    if failed.is_empty() {
        return String::new();
    }
    let most = if notes.is_verbose { usize::MAX } else { MOST_EXPLAINED };
    let cases_per_solution = (most / failed.len()).max(1);

    let mut text = String::new();
    for &(problem, solution) in failed.iter().take(most) {
        let failing = FailingSolution { problem, solution, repro: notes.repro };
        text += &failing.explain(cases_per_solution);
    }
    if failed.len() > most {
        let others = counted(failed.len() - most, "more failing solution");
        _ = writeln!(text, "\n… and {others}; name a problem to see its failures");
    }
    text
}

struct FailingSolution<'a> {
    problem: &'a ProblemResult,
    solution: &'a SolutionResult,
    repro: &'a ReproCommand,
}

impl FailingSolution<'_> {
    /// Explains up to `most_cases` of the failing cases, and names the others.
    fn explain(&self, most_cases: usize) -> String {
        let mut text = String::new();
        if fails_as_a_whole(self.solution) {
            text += &self.explain_as_a_whole();
        }
        let failures = self.failures_by_importance();
        let (explained, others) = failures.split_at(most_cases.min(failures.len()));
        for (index, case) in explained.iter().enumerate() {
            text += &self.explain_case(case);
            if index == 0 {
                text += &field("compiler", &self.solution.warnings);
            }
            text += &self.again_field(Some(&case.name));
        }
        if !others.is_empty() {
            text += &field("also", &[name_cases(others)]);
        }
        text
    }

    /// Judge errors come first, as they must be mended first. Expected failures come last.
    fn failures_by_importance(&self) -> Vec<&CaseResult> {
        let mut failures: Vec<&CaseResult> = self.solution.failures().collect();
        failures.sort_by_key(|case| {
            let is_judge_error = case.verdict == Verdict::Je;
            let is_expected = self.solution.expected.is_met_by(case.verdict);
            (!is_judge_error, is_expected)
        });
        failures
    }

    /// Explains a failure that belongs to no case, such as a compile error.
    fn explain_as_a_whole(&self) -> String {
        let solution = self.solution;
        let title = label(&self.problem.name, &solution.name);
        let mut text = heading(solution.verdict, &title, &overall_cause(solution));
        if let Some(message) = &solution.message {
            text += &compiler_excerpt(message);
        }
        text + &self.again_field(None)
    }

    fn explain_case(&self, case: &CaseResult) -> String {
        let label = label(&self.problem.name, &self.solution.name);
        let title = format!("{label}, case {}", visible_name(&case.name));
        let mut text = heading(case.verdict, &title, case.message.as_deref().unwrap_or_default());
        if let Some(details) = &case.details {
            text += &evidence(details);
        }
        if let Some(reference) = &case.answer_from {
            text += &field("note", &[format!("the answer is from {}", visible(reference))]);
        }
        text
    }

    /// The field with the command that shows the failure again.
    fn again_field(&self, case: Option<&str>) -> String {
        let is_only_solution = self.problem.solutions.len() == 1;
        let solution = if is_only_solution { None } else { Some(self.solution.name.as_str()) };
        field("again", &[self.repro.command(&self.problem.name, solution, case)])
    }
}

/// An empty line, and then a line such as `RE  sum a.py, case 1: exit code 3`.
fn heading(verdict: Verdict, title: &str, message: &str) -> String {
    let message = message.replace('\n', "\n  ");
    format!("\n{}  {}: {message}\n", paint(BAD, verdict), paint(STRONG, title))
}

/// The first lines of a compiler's output, indented.
fn compiler_excerpt(output: &str) -> String {
    let lines: Vec<&str> = output.lines().collect();
    let mut text = String::new();
    for line in lines.iter().take(MOST_COMPILER_LINES) {
        let indented = format!("  {}", clip(line, LONGEST_COMPILER_LINE));
        _ = writeln!(text, "{}", indented.trim_end());
    }
    if lines.len() > MOST_COMPILER_LINES {
        _ = writeln!(text, "  … and {}", counted(lines.len() - MOST_COMPILER_LINES, "more line"));
    }
    text
}

/// Such as `4 (WA), 7 (TLE), and 12 more`.
fn name_cases(cases: &[&CaseResult]) -> String {
    let mut names: Vec<String> = cases
        .iter()
        .take(MOST_NAMED)
        .map(|case| format!("{} ({})", visible(&case.name), case.verdict))
        .collect();
    if cases.len() > MOST_NAMED {
        names.push(format!("and {} more", cases.len() - MOST_NAMED));
    }
    names.join(", ")
}
