//! The values that flow through the harness: problems in, results out.

mod call;
mod case;
mod comparison;
mod event;
mod findings;
mod group;
mod language;
mod layout;
mod limits;
mod missing;
mod problem;
mod results;
mod role;
mod shard;
mod site_rules;
mod source;
mod verdict;

pub use call::{
    AnswerForm, Call, CallPattern, CallTarget, DeclaredParameter, ElementType, HiddenFunction,
    ObjectKind, Signature, ValueType,
};
pub use case::{Case, CasePart, Data};
pub use comparison::{AnswerRules, Comparison, Mode, Order, Tolerance, Uniqueness};
pub use event::Event;
pub use findings::{Counterexample, Curve, GrowthReport, Point, StressReport};
pub use group::{GroupId, GroupTree, Rules};
pub use language::{Language, WordPart};
pub use layout::{FilePattern, Layout, Numbering};
pub use limits::Limits;
pub use missing::{Missing, MissingKind};
pub use problem::{LoadedProblem, Problem, TaskKind};
pub use results::{
    CaseResult, Details, DiffLine, FailedTestCase, HelperInUse, ProblemResult, ProblemStatus,
    Report, Side, Skip, SolutionResult, Summary, Unanswered, Unfinished, Verbosity,
};
pub use role::Role;
pub use shard::Shard;
pub use site_rules::{Allowance, SiteRules};
pub use source::{
    Grader, Helper, Helpers, Protocol, Solution, Source, SourceFile, WorkspaceBinary,
};
pub use verdict::{Expectation, Verdict};
