//! Looks for a counterexample and shrinks it, and measures how a solution grows. Inputs are made,
//! validated and answered by `prepare`, and judged as a stored case is.

mod curve;
mod growth;
mod search;
mod seeds;
mod shrink;
mod stored;
mod tester;
mod text_edits;

pub use growth::measure;
pub use search::{SearchLimits, SearchResult, search};
pub use tester::{Failure, Tester};
