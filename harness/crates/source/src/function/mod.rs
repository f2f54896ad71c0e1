//! Function-style solutions: classes and functions with no entry point, as they are pasted from
//! LeetCode.
//!
//! [`recognise()`] finds them among a problem's sources and decides what to call. [`driver_files`]
//! then gives the files that make such a source a whole program, and an [`Exchange`] turns a case
//! into that program's input, and its output into a result. Each language is one file in `languages`,
//! with its driver in the crate's `drivers` folder.

mod answer;
mod braced;
mod choose;
mod classes;
mod driver;
mod entry;
mod examples;
mod exchange;
pub mod languages;
mod marked;
mod outline;
mod parameters;
mod recognise;
mod refusal;
mod types;
mod untyped;

pub use answer::answer_as_json;
pub use driver::{BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, UNSUPPORTED_EXIT_CODE};
pub use entry::{has_entry_point, indent_of, reads_input, syntax_of};
pub use exchange::{Exchange, Unfit};
pub use languages::driver_files;
pub use marked::marked_part;
pub use recognise::{is_stub, recognise};
pub use refusal::{in_users_terms, unsupported_in};
