//! Finds the problems of a root, and those that the user's filters choose.

mod contents;
mod filter;
mod noise;
mod search;
mod single;

pub use filter::matching;
pub use search::{FoundProblem, has_problems, problem_around, problems_at};
pub use single::{narrow, problem_of_source};
