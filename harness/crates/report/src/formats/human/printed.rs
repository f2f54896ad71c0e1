//! Shows in the terminal what solutions printed on the cases that are not explained as failures.

use std::fmt::Write;

use harness_base::text::{counted, visible_name};
use harness_model::{CaseResult, ProblemResult, Report, SolutionResult, Unanswered, Verdict};

use crate::evidence::{evidence, field};
use crate::style::{FAINT, GOOD, NOTICE, STRONG, paint};
use crate::summary::label;

/// How many cases of each kind are shown, except under `--verbose`.
const MOST_SHOWN: usize = 6;

/// The passes whose details were kept, which happens only if the user asked for them. With
/// `is_verbose`, also the failures of solutions that were meant to fail or are unsolved.
pub(super) fn passes(report: &Report, is_verbose: bool) -> String {
    let mut blocks = Blocks::new(is_verbose);
    for problem in &report.problems {
        for solution in &problem.solutions {
            let shows_failures = is_verbose && (solution.ok || solution.unsolved);
            for case in &solution.cases {
                if (case.verdict == Verdict::Ac || shows_failures)
                    && let Some(details) = &case.details
                {
                    blocks.add(&(judged_heading(problem, solution, case) + &evidence(details)));
                }
            }
        }
    }
    blocks.finish("that wrote to stderr")
}

/// The output of the cases that have no answer to compare it with.
pub(super) fn unanswered(report: &Report, is_verbose: bool) -> String {
    let mut blocks = Blocks::new(is_verbose);
    for problem in &report.problems {
        for solution in &problem.solutions {
            for case in &solution.unanswered {
                blocks.add(&unanswered_block(problem, solution, case));
            }
        }
    }
    blocks.finish("with no answer")
}

fn judged_heading(problem: &ProblemResult, solution: &SolutionResult, case: &CaseResult) -> String {
    let style = if case.verdict == Verdict::Ac { GOOD } else { NOTICE };
    format!("\n{}  {}\n", paint(style, case.verdict), title(problem, solution, &case.name))
}

fn unanswered_block(
    problem: &ProblemResult,
    solution: &SolutionResult,
    case: &Unanswered,
) -> String {
    let title = title(problem, solution, &case.name);
    let mut text = format!("\n{}  {title}: no answer to compare with", paint(NOTICE, "RAN"));
    if let Some(message) = &case.message {
        _ = write!(text, "; {}", message.replace('\n', "\n  "));
    }
    text.push('\n');
    if case.output.is_empty() {
        text += &field("output", &[paint(FAINT, "(nothing)")]);
    } else {
        text += &field("output", &case.output);
    }
    text + &field("stderr", &case.stderr)
}

/// Such as `sum a.py, case 1`, in bold.
fn title(problem: &ProblemResult, solution: &SolutionResult, case: &str) -> String {
    let label = label(&problem.name, &solution.name);
    paint(STRONG, format!("{label}, case {}", visible_name(case)))
}

/// Joins the blocks of text for the first few cases, and only counts the rest.
struct Blocks {
    text: String,
    count: usize,
    most_shown: usize,
}

impl Blocks {
    fn new(is_verbose: bool) -> Self {
        let most_shown = if is_verbose { usize::MAX } else { MOST_SHOWN };
        Self { text: String::new(), count: 0, most_shown }
    }

    fn add(&mut self, block: &str) {
        if self.count < self.most_shown {
            self.text += block;
        }
        self.count += 1;
    }

    /// `kind` describes the cases that were left out, as in `… and 3 more cases with no answer`.
    fn finish(mut self, kind: &str) -> String {
        if self.count > self.most_shown {
            let left_out = counted(self.count - self.most_shown, "more case");
            _ = writeln!(self.text, "\n… and {left_out} {kind}; -v shows them all");
        }
        self.text
    }
}
