//! Builds, runs and judges solutions, and searches for counterexamples.

pub mod build;
pub mod cache;
pub mod judge;
pub mod prepare;
pub mod run;
pub mod stress;
pub mod workers;
