//! The values that flow through the harness: problems in, results out.

mod language;
mod problem;
mod results;
mod verdict;

pub use language::Language;
pub use problem::{
    Case, Comparison, Entry, Fault, Limits, Mode, Problem, Solution, Source, Tolerance,
    WorkspaceBinary,
};
pub use results::{
    CaseResult, Details, DiffLine, Event, ProblemResult, Report, Side, SolutionResult, Summary,
};
pub use verdict::{Expectation, Verdict};
