//! The values that flow through the harness: problems in, results out.

mod findings;
mod language;
mod problem;
mod results;
mod source;
mod verdict;

pub use findings::{Counterexample, Curve, GrowthReport, Point, StressReport};
pub use language::Language;
pub use problem::{
    Case, Comparison, Data, Entry, Fault, Group, Limits, Mode, Order, Problem, Tolerance,
};
pub use results::{
    CaseResult, Details, DiffLine, Event, ProblemResult, Report, Shard, Side, SolutionResult,
    Standing, Summary,
};
pub use source::{
    Call, Callee, Dialect, Helper, Helpers, Protocol, Solution, Source, SourceFile, WorkspaceBinary,
};
pub use verdict::{Expectation, Verdict};
