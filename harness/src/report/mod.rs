//! Turns events and finished reports into text, one file per format.

mod console;
pub mod doctor;
mod failure;
mod rerun;

pub mod github;
pub mod growth;
pub mod html;
pub mod human;
pub mod json;
pub mod junit;
pub mod list;
pub mod markdown;
mod markup;
pub mod stress;
mod style;
#[cfg(test)]
mod tests;

pub use console::Console;
pub use rerun::RerunCommand;
