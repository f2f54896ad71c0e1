//! Turns an input into a case that is ready to judge: it is put on disk, checked by the validators, and
//! given an answer by a reference solution if it has none. Every command takes these steps:
//!
//! ```text
//! CaseSource -> on disk -> validated -> answered -> PreparedCase -> Judgement
//!          InputMaker  Validators   References                 CaseJudge
//! ```
//!
//! A case that the problem lists has each step cached. An input that was just generated is used
//! once, so it lies in the worker's own files instead. A [`PreparedProblem`] holds the four types
//! that are named below the arrows.

mod builds;
mod case;
mod case_judge;
mod checker_test;
mod error;
mod generated_input;
mod generator;
mod helper_tests;
mod helpers;
mod input_maker;
mod input_reader;
mod pace;
mod preparer;
mod problem;
mod reference_test;
mod references;
mod replacer;
mod spec_evidence;
mod validators;
mod warm;

pub use builds::Builds;
pub(crate) use builds::limits_of;
pub use case::{CaseSource, PreparedCase};
pub(crate) use case_judge::{CaseJudge, Timeouts};
pub(crate) use checker_test::{CheckerFault, CheckerTest, MOST_TRIED_CASES};
pub(crate) use error::PrepareError;
pub use generated_input::{GeneratedInput, StructuredInput};
pub(crate) use helper_tests::run_helper_test;
pub use helpers::{Purpose, helpers_needed};
pub use input_maker::{InputMaker, LARGEST_FOR_A_GENERATOR};
pub(crate) use pace::TimeBudget;
pub use problem::PreparedProblem;
pub(crate) use replacer::Attempt;
pub use replacer::LegalInput;
pub use spec_evidence::evidence_for_spec;
pub(crate) use spec_evidence::{as_json_lines, stored_inputs};
