//! Looks for a counterexample and shrinks it, and measures how a solution grows. Every run goes
//! through the same `judge` as a stored case.

mod fit;
mod growth;
mod lab;
mod reduce;
mod search;
mod shrink;

pub use growth::measure;
pub use lab::Lab;
pub use search::{Budget, search};
