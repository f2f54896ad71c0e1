//! The values that flow through the harness: problems in, results out.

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
mod shard;
mod site_rules;
mod source;
mod timing;
mod trial;
mod verdict;

pub use call::{
    Call, CallPattern, CallTarget, DeclaredParameter, ElementType, HiddenFunction, ObjectKind,
    Signature, ValueType,
};
pub use case::{Case, CasePart, Data, GeneratorCall, HelperTest};
pub use event::{Event, Stage};
pub use expectation::{CaseSet, Condition, Expectation};
pub use findings::{Counterexample, Curve, GrowthReport, Point, StressReport};
pub use grades::{EntrantResult, Grade, GradeReport, GradedProblem, Remark, RemarkKind};
pub use group::GroupTree;
pub use group_id::GroupId;
pub use helpers::{Helpers, Protocol};
pub use inputs::InputSources;
pub use language::{Language, WordPart};
pub use layout::{FilePattern, Layout, Numbering};
pub use limits::Limits;
pub use loaded::LoadedProblem;
pub use missing::{Missing, MissingKind};
pub use points::Points;
pub use problem::{Problem, TaskKind};
pub use results::{
    CaseResult, Details, FailedTestCase, GroupResult, HelperInUse, ProblemResult, ProblemStatus,
    Report, Skip, SolutionResult, Summary, Unanswered, Unfinished, Verbosity,
};
pub use role::Role;
pub use rules::{Rules, ValidatorArguments, is_program_named};
pub use scoring::{CaseScoring, CheckerScale, Combine, GroupScoring, GroupVerdict, Score};
pub use selected::{SelectedProblem, TimeLimit};
pub use shard::Shard;
pub use site_rules::{Allowance, SiteRules};
pub use source::{
    Assembly, GivenFile, Grader, Helper, IncludedFiles, Solution, Source, SourceFile,
    WorkspaceBinary,
};
pub use timing::{Headroom, LimitRange, Margins, TimeInference, TimedCase};
pub use trial::Trial;
pub use verdict::Verdict;
