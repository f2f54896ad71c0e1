//! Explains failures in the terminal, and stays short however many there are.

use std::fmt::Write;

use harness_base::text::{clip, counted, visible, visible_name};
use harness_model::{CaseResult, ProblemResult, Report, SolutionResult, Verdict};

use crate::evidence::{cause, evidence, field, has_own_cause};
use crate::style::{BAD, STRONG, paint};
use crate::summary::label;
use crate::{ReproCommand, RunNotes};

/// How many failures are explained in full. They are shared among the failing solutions.
const EXPLAINED: usize = 6;
/// How many of a solution's other failing cases are named.
const NAMED: usize = 8;
const COMPILER_LINES: usize = 25;

pub fn explain_all(report: &Report, &RunNotes { repro, is_verbose, .. }: &RunNotes<'_>) -> String {
    let most = if is_verbose { usize::MAX } else { EXPLAINED };
    let failed: Vec<(&ProblemResult, &SolutionResult)> = report.failed().collect();
    let share = (most / failed.len().max(1)).max(1);
    let mut text: String = failed
        .iter()
        .take(most)
        .map(|(problem, solution)| explain(problem, solution, share, repro))
        .collect();
    if failed.len() > most {
        _ = writeln!(
            text,
            "\n… and {}; name a problem to see its failures",
            counted(failed.len() - EXPLAINED, "more failing solution")
        );
    }
    text
}

fn explain(
    problem: &ProblemResult,
    solution: &SolutionResult,
    most: usize,
    repro: &ReproCommand,
) -> String {
    let label = label(&problem.name, &solution.name);
    let command = |case| {
        repro.command(&problem.name, (problem.solutions.len() > 1).then_some(&solution.name), case)
    };
    let heading = |verdict: Verdict, title: &str, message: &str| {
        format!(
            "\n{}  {}: {}\n",
            paint(BAD, verdict),
            paint(STRONG, title),
            message.replace('\n', "\n  ")
        )
    };

    // A judge error is what must be mended first, and then a failure that was not expected.
    let mut failures: Vec<&CaseResult> = solution.failures().collect();
    failures.sort_by_key(|case| {
        (case.verdict != Verdict::Je, solution.expected.is_met_by(case.verdict))
    });
    let mut text = String::new();
    if has_own_cause(solution) {
        text += &heading(solution.verdict, &label, &cause(solution));
        let lines: Vec<&str> =
            solution.message.iter().flat_map(|message| message.lines()).collect();
        for line in lines.iter().take(COMPILER_LINES) {
            _ = writeln!(text, "{}", format!("  {}", clip(line, 200)).trim_end());
        }
        if lines.len() > COMPILER_LINES {
            _ = writeln!(text, "  … and {}", counted(lines.len() - COMPILER_LINES, "more line"));
        }
        text += &field("again", &[command(None)]);
    }
    let (explained, others) = failures.split_at(most.min(failures.len()));
    for (index, case) in explained.iter().enumerate() {
        text += &heading(
            case.verdict,
            &format!("{label}, case {}", visible_name(&case.name)),
            case.message.as_deref().unwrap_or_default(),
        );
        text += &case.details.as_deref().map(evidence).unwrap_or_default();
        text += &field(
            "note",
            case.answer_from
                .as_ref()
                .map(|reference| format!("the answer is from {}", visible(reference)))
                .as_slice(),
        );
        text += &field("compiler", if index == 0 { &solution.warnings } else { &[] });
        text += &field("again", &[command(Some(&case.name))]);
    }
    if !others.is_empty() {
        let mut names: Vec<String> = others
            .iter()
            .take(NAMED)
            .map(|case| format!("{} ({})", visible(&case.name), case.verdict))
            .collect();
        names.extend((others.len() > NAMED).then(|| format!("and {} more", others.len() - NAMED)));
        text += &field("also", &[names.join(", ")]);
    }
    text
}
