//! Keeps the terminal report short in a repository where thousands of problems are incomplete:
//! only the first few with each cause get a row, and one line counts them all.

use std::collections::BTreeMap;

use harness_model::{MissingKind, ProblemResult, Report};

/// How many incomplete problems get a row of their own, for each cause.
const SHOWN_PER_CAUSE: usize = 5;

/// Counts, by cause, the incomplete problems in which nothing was run.
#[derive(Default)]
pub struct IncompleteCounts {
    by_cause: BTreeMap<MissingKind, usize>,
}

impl IncompleteCounts {
    /// Counts the problem if it is incomplete, and returns whether its rows are to be printed.
    pub fn add(&mut self, problem: &ProblemResult) -> bool {
        let Some(cause) = problem.missing else {
            return true;
        };
        if !problem.solutions.is_empty() {
            return true;
        }
        let count = self.by_cause.entry(cause).or_default();
        *count += 1;
        *count <= SHOWN_PER_CAUSE
    }
}

/// The line that counts the incomplete problems by cause, or `None` if each of them got a row.
pub(crate) fn incomplete_line(report: &Report) -> Option<String> {
    let mut counts = IncompleteCounts::default();
    let mut hidden = 0;
    for problem in &report.problems {
        let is_shown = counts.add(problem);
        if !is_shown {
            hidden += 1;
        }
    }
    if hidden == 0 {
        return None;
    }
    let causes: Vec<String> = counts
        .by_cause
        .iter()
        .map(|(&cause, count)| format!("{count} {}", describe(cause)))
        .collect();
    Some(format!("incomplete: {}; `list` names the {hidden} that are not shown", causes.join(", ")))
}

/// The words that follow a count of problems.
fn describe(cause: MissingKind) -> &'static str {
    match cause {
        MissingKind::Cases => "with no cases",
        MissingKind::Answers => "with no answers",
        MissingKind::Solution => "with no solution",
        MissingKind::Language => "in a language with no row",
        MissingKind::Driver => "in a language with no driver",
        MissingKind::Tool => "whose compiler is not installed",
        MissingKind::Helper => "with no checker or interactor",
        MissingKind::Checker => "with several answers and no checker",
        MissingKind::Other => "for other causes",
    }
}
