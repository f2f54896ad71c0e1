//! Explains failures in the terminal, and stays short however many there are.

use std::fmt::Write;

use crate::model::{CaseResult, ProblemResult, Report, SolutionResult, Verdict};
use crate::report::ReproCommand;
use crate::report::evidence::{cause, evidence, field};
use crate::report::style::{BAD, FAINT, NOTICE, STRONG, paint};
use crate::report::summary::label;
use crate::text::{clip, counted, visible, visible_name};

/// How many failures are explained in full. They are shared among the failing solutions.
const EXPLAINED: usize = 6;
/// How many of a solution's other failing cases are named.
const NAMED: usize = 8;
const COMPILER_LINES: usize = 25;

pub fn explain_all(report: &Report, repro: &ReproCommand) -> String {
    let failed: Vec<(&ProblemResult, &SolutionResult)> = report.failed().collect();
    let share = (EXPLAINED / failed.len().max(1)).max(1);
    let mut text: String = failed
        .iter()
        .take(EXPLAINED)
        .map(|(problem, solution)| explain(problem, solution, share, repro))
        .collect();
    if failed.len() > EXPLAINED {
        _ = writeln!(
            text,
            "\n… and {}; name a problem to see its failures",
            counted(failed.len() - EXPLAINED, "more failing solution")
        );
    }
    text
}

/// What was printed for the cases that have no answer.
pub fn show_unanswered(report: &Report) -> String {
    let solutions = report
        .problems
        .iter()
        .flat_map(|problem| problem.solutions.iter().map(move |solution| (problem, solution)));
    let mut cases = solutions.flat_map(|(problem, solution)| {
        solution.unanswered.iter().map(move |case| (problem, solution, case))
    });
    let mut text = String::new();
    for (problem, solution, case) in cases.by_ref().take(EXPLAINED) {
        let title =
            format!("{}, case {}", label(&problem.name, &solution.name), visible_name(&case.name));
        let ending = case
            .message
            .as_ref()
            .map_or_else(String::new, |message| format!("; {}", message.replace('\n', "\n  ")));
        _ = writeln!(
            text,
            "\n{}  {}: no answer to compare with{ending}",
            paint(NOTICE, "RAN"),
            paint(STRONG, title)
        );
        let nothing = [paint(FAINT, "(nothing)")];
        text += &field("output", if case.output.is_empty() { &nothing } else { &case.output });
    }
    if let more @ 1.. = cases.count() {
        _ = writeln!(
            text,
            "\n… and {} with no answer; name one with --case to see its output",
            counted(more, "more case")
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

    // A judge error is what must be mended first.
    let mut failures: Vec<&CaseResult> = solution.failures().collect();
    failures.sort_by_key(|case| case.verdict != Verdict::Je);
    if failures.is_empty() {
        let mut text = heading(solution.verdict, &label, &cause(solution));
        let lines: Vec<&str> =
            solution.message.iter().flat_map(|message| message.lines()).collect();
        for line in lines.iter().take(COMPILER_LINES) {
            _ = writeln!(text, "{}", format!("  {}", clip(line, 200)).trim_end());
        }
        if lines.len() > COMPILER_LINES {
            _ = writeln!(text, "  … and {}", counted(lines.len() - COMPILER_LINES, "more line"));
        }
        return text + &field("again", &[command(None)]);
    }

    let mut text = String::new();
    let (explained, others) = failures.split_at(most.min(failures.len()));
    for case in explained {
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
