//! All the arithmetic of scores: of a case, of the groups above it, and of an entrant.
//!
//! A *mark* is a verdict with a score. An *award* is the number that a checker gives a case.
//!
//! Nothing here runs a program. Each package format's rules reach this module as a `CaseScoring` for
//! each case and a `GroupScoring` for each group.

mod case;
mod combine;
mod grades;
mod groups;
mod lost;
mod mark;

pub(crate) use case::{Award, needs_points_of_answer, score_case};
pub use grades::{ScoreTable, tabulate};
pub(crate) use groups::Scores;
pub(crate) use lost::{ScoredFailure, groups_settled_by};
pub(crate) use mark::Mark;
