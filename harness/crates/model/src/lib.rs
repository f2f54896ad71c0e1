//! The values that flow through the harness: problems in, results out. The loader makes the problems,
//! the engine turns them into results, and the reports print those. Nothing here runs a program.
//!
//! | Start from | For |
//! |---|---|
//! | [`Problem`] | what a problem's folder says: its [`Case`]s, [`Solution`]s, [`Helpers`] and [`Limits`] |
//! | [`SelectedProblem`] | the solutions and cases that a command works on |
//! | [`GroupTree`] | the groups of cases, with the [`Rules`] and the scoring of each |
//! | [`Expectation`] | what a solution is meant to get |
//! | [`Report`] | the results of a run, down to each [`CaseResult`]. It is also the JSON format |
//!
//! A *helper* is a program of a problem that is not judged, such as a checker. A *reference* is a
//! solution that is trusted to supply answers. A *package* is a problem in a format such as Kattis's
//! or Polygon's. The *root* is the folder that the harness works in.
//!
//! This makes a problem with one sample and one secret case, and selects only the sample:
//!
//! ```
//! use harness_model::{Case, Data, GroupId, Problem, Rules, SelectedProblem};
//!
//! let mut problem = Problem::default();
//! let samples = problem.groups.add(GroupId::TOP, "sample", Rules::default());
//! let secret = problem.groups.add(GroupId::TOP, "secret", Rules::default());
//! for (name, group) in [("sample/1", samples), ("secret/1", secret)] {
//!     let input = Data::File(format!("{name}.in").into());
//!     let answer = Data::File(format!("{name}.ans").into());
//!     problem.cases.push(Case { group, ..Case::new(name.to_owned(), input, Some(answer)) });
//! }
//!
//! let mut selected = SelectedProblem::whole(problem);
//! selected.keep_cases(|groups, case| groups.holds(samples, case));
//!
//! assert_eq!(selected.cases.len(), 1);
//! assert!(selected.is_group_partial(secret));
//! assert!(!selected.is_group_partial(samples));
//! // The problem itself never changes.
//! assert_eq!(selected.problem.cases.len(), 2);
//! ```

#![warn(missing_docs)]

mod call;
mod case;
mod event;
mod expectation;
mod findings;
mod grades;
mod group;
mod group_id;
mod helpers;
mod inputs;
mod language;
mod layout;
mod limits;
mod loaded;
mod missing;
mod points;
mod problem;
mod results;
mod role;
mod rules;
mod scoring;
mod selected;
mod selected_cases;
mod shard;
mod sites;
mod source;
mod timing;
mod try_out;
mod verbosity;
mod verdict;

pub use call::{
    Call, CallPattern, CallTarget, DeclaredParameter, ElementType, HiddenFunction, LazyCall,
    ObjectKind, Signature, ValueType,
};
pub use case::{Case, CasePart, Data, GeneratorCall, HelperTest};
pub use event::{Event, Stage};
pub use expectation::{CaseSet, Condition, Expectation};
pub use findings::{
    Counterexample, Curve, FoundBy, GrowthReport, Point, SlowestInput, StressReport,
};
pub use grades::{EntrantResult, Grade, GradeReport, GradedProblem, Remark, RemarkKind};
pub use group::{GroupTree, NamedGroup, SpecFile, TestGroup};
pub use group_id::GroupId;
pub use helpers::{Helpers, Protocol, SharedHelper};
pub use inputs::InputSources;
pub use language::{Language, RaisedLimits, WordPart};
pub use layout::{CasePlace, FilePattern, Layout, Numbering};
pub use limits::Limits;
pub use loaded::LoadedProblem;
pub use missing::{Missing, MissingKind};
pub use points::Points;
pub use problem::{Problem, TaskKind};
pub use results::{
    CaseResult, Details, FailedTestCase, GroupResult, HelperInUse, ProblemResult, ProblemStatus,
    Report, Skip, SolutionResult, Summary, Unanswered, Unfinished,
};
pub use role::Role;
pub use rules::{Rules, ValidatorArguments, is_program_named};
pub use scoring::{CaseScoring, CheckerScale, Combine, GroupScoring, GroupVerdict, Score};
pub use selected::{SelectedProblem, TimeLimit};
pub use selected_cases::SelectedCases;
pub use shard::Shard;
pub use sites::{BOJ, Link, SITES, Site, SiteRules, TESTCASE_AC};
pub use source::{
    Assembly, GivenFile, Grader, Helper, IncludedFiles, Solution, Source, SourceFile, TextFile,
    TidyCopy, WorkspaceBinary,
};
pub use timing::{Headroom, LimitRange, Margins, SolutionToTime, TimeInference, TimedCase};
pub use try_out::TryOutResult;
pub use verbosity::Verbosity;
pub use verdict::{RunFailure, Verdict};
