//! The values that flow through the harness: problems in, results out.

mod case;
mod comparison;
mod event;
mod findings;
mod language;
mod limits;
mod problem;
mod results;
mod shard;
mod source;
mod verdict;

pub use case::{Case, Data, Group};
pub use comparison::{Comparison, Mode, Order, Tolerance};
pub use event::Event;
pub use findings::{Counterexample, Curve, GrowthReport, Point, StressReport};
pub use language::Language;
pub use limits::Limits;
pub use problem::{Fault, LoadedProblem, Problem};
pub use results::{
    CaseResult, Details, DiffLine, ProblemResult, ProblemStatus, Report, Side, SolutionResult,
    Summary,
};
pub use shard::Shard;
pub use source::{
    Call, Callee, Dialect, Helper, Helpers, Protocol, Solution, Source, SourceFile, WorkspaceBinary,
};
pub use verdict::{Expectation, Verdict};
