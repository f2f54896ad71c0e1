//! Looks for a counterexample and shrinks it, and measures how a solution grows. Every run goes
//! through the same `judge` as a stored case.

mod curve;
mod growth;
mod lab;
mod reduce;
mod samples;
mod search;
mod shrink;
mod warm;

pub use growth::measure;
pub use lab::{Failure, Lab};
pub use samples::LARGEST_FOR_A_GENERATOR;
pub use search::{SearchLimits, search};
