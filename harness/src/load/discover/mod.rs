//! Finds the folders that are problems, and those that the user's filters choose.

mod filter;
mod search;

pub use filter::matching;
pub use search::{ProblemFolder, has_problems, problem_around, problems_at};
