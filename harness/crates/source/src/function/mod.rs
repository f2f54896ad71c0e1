//! Function-style solutions: classes and functions with no entry point, as they are pasted from
//! LeetCode.
//!
//! [`recognise()`] finds them among a problem's sources and decides what to call. Each language
//! then assembles the [`DriverFiles`] that make such a source a whole program. An [`Exchange`]
//! turns a case into that program's input, and its output into a result.
//!
//! What is here holds for every language. The rest, with the drivers' own code, is in
//! [`crate::languages`].

mod answer;
mod choose;
pub mod classes;
mod comparison;
mod compiler_output;
pub mod driver;
mod examples;
mod exchange;
pub mod marked;
mod node_kind;
mod recognise;
mod recogniser;
mod refusal;
pub mod types;
mod untyped;

pub use answer::answer_as_json;
pub use choose::{SOLUTION_CLASS, SOLUTION_FUNCTION};
pub use comparison::comparison_for;
pub use compiler_output::{in_users_terms, reason_if_unsupported, reports_unknown_name};
pub use driver::{
    BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, UNSUPPORTED_EXIT_CODE, driver_files,
};
pub use exchange::{Exchange, Unfit};
pub use recognise::{recognise, recognise_selected};
