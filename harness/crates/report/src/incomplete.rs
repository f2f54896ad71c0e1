//! Keeps a run short in a repository where thousands of folders are incomplete.

use std::collections::BTreeMap;

use harness_model::{MissingKind, ProblemResult, Report};

/// How many problems get a row of their own, for each cause.
const SHOWN: usize = 5;

/// Counts, by cause, the incomplete problems in which nothing was run.
#[derive(Default)]
pub struct IncompleteCounts(BTreeMap<MissingKind, usize>);

impl IncompleteCounts {
    /// Counts a problem, and tells whether it gets its rows.
    pub fn add(&mut self, problem: &ProblemResult) -> bool {
        problem.missing.filter(|_| problem.solutions.is_empty()).is_none_or(|kind| {
            let count = self.0.entry(kind).or_default();
            *count += 1;
            *count <= SHOWN
        })
    }

    /// A line with the counts, if some problem got no row.
    pub fn line(report: &Report) -> Option<String> {
        let mut counts = Self::default();
        let hidden = report.problems.iter().filter(|problem| !counts.add(problem)).count();
        let parts = Vec::from_iter(
            counts.0.iter().map(|(&kind, count)| format!("{count} {}", cause(kind))),
        );
        (hidden > 0).then(|| {
            format!(
                "incomplete: {}; `list` names the {hidden} that are not shown",
                parts.join(", ")
            )
        })
    }
}

fn cause(kind: MissingKind) -> &'static str {
    match kind {
        MissingKind::Cases => "with no cases",
        MissingKind::Answers => "with no answers",
        MissingKind::Solution => "with no solution",
        MissingKind::Language => "in a language with no row",
        MissingKind::Driver => "in a language with no driver",
        MissingKind::Tool => "whose compiler is not installed",
        MissingKind::Helper => "with no checker or interactor",
        MissingKind::Other => "for other causes",
    }
}
