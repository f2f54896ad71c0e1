//! Builds, runs and judges solutions, and searches for counterexamples.

pub mod build;
pub mod cache;
mod files;
pub mod judge;
mod millis;
pub mod prepare;
pub mod run;
pub mod runnable;
pub mod score;
pub mod stress;
pub mod workers;
