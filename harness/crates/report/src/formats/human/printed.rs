//! What solutions printed on the cases that did not fail.

use std::fmt::Write;

use harness_base::text::{counted, visible_name};
use harness_model::{ProblemResult, Report, SolutionResult, Verdict};

use crate::evidence::{evidence, field};
use crate::style::{FAINT, GOOD, NOTICE, STRONG, paint};
use crate::summary::label;

/// How many cases of each kind are shown, unless all are asked for.
const SHOWN: usize = 6;

fn solutions(report: &Report) -> impl Iterator<Item = (&ProblemResult, &SolutionResult)> {
    report
        .problems
        .iter()
        .flat_map(|problem| problem.solutions.iter().map(move |solution| (problem, solution)))
}

fn title(problem: &ProblemResult, solution: &SolutionResult, case: &str) -> String {
    paint(STRONG, format!("{}, case {}", label(&problem.name, &solution.name), visible_name(case)))
}

fn some_of(mut blocks: impl Iterator<Item = String>, is_verbose: bool, kind: &str) -> String {
    let mut text: String =
        blocks.by_ref().take(if is_verbose { usize::MAX } else { SHOWN }).collect();
    if let more @ 1.. = blocks.count() {
        _ = writeln!(text, "\n… and {} {kind}; -v shows them all", counted(more, "more case"));
    }
    text
}

/// A pass has details only if they were asked for.
pub fn passes(report: &Report, is_verbose: bool) -> String {
    let blocks = solutions(report).flat_map(|(problem, solution)| {
        let is_shown = move |verdict| {
            verdict == Verdict::Ac || (is_verbose && (solution.ok || solution.unsolved))
        };
        solution.cases.iter().filter(move |case| is_shown(case.verdict)).filter_map(move |case| {
            let details = evidence(case.details.as_deref()?);
            let style = if case.verdict == Verdict::Ac { GOOD } else { NOTICE };
            Some(format!(
                "\n{}  {}\n{details}",
                paint(style, case.verdict),
                title(problem, solution, &case.name)
            ))
        })
    });
    some_of(blocks, is_verbose, "that wrote to stderr")
}

pub fn unanswered(report: &Report, is_verbose: bool) -> String {
    let blocks = solutions(report).flat_map(|(problem, solution)| {
        solution.unanswered.iter().map(move |case| {
            let ending = case
                .message
                .as_ref()
                .map_or_else(String::new, |message| format!("; {}", message.replace('\n', "\n  ")));
            let nothing = [paint(FAINT, "(nothing)")];
            let output =
                field("output", if case.output.is_empty() { &nothing } else { &case.output });
            let (word, title) = (paint(NOTICE, "RAN"), title(problem, solution, &case.name));
            format!(
                "\n{word}  {title}: no answer to compare with{ending}\n{output}{}",
                field("stderr", &case.stderr)
            )
        })
    });
    some_of(blocks, is_verbose, "with no answer")
}
