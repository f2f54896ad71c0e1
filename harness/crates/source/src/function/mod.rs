//! Function-style solutions: classes and functions with no entry point, as they are pasted from
//! LeetCode.
//!
//! [`recognise()`] finds them among a problem's sources and decides what to call. [`driver_files`]
//! then gives the files that make such a source a whole program, and an [`Exchange`] turns a case
//! into that program's input, and its output into a result. Each language is one folder in `languages`,
//! with its driver in the crate's `drivers` folder.

mod answer;
pub mod braced;
mod choose;
pub mod classes;
pub mod driver;
pub mod entry;
mod examples;
mod exchange;
pub mod marked;
pub mod outline;
pub mod parameters;
mod recognise;
pub mod refusal;
pub mod types;
mod untyped;

pub use answer::answer_as_json;
pub use driver::{BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, UNSUPPORTED_EXIT_CODE};
pub use entry::{has_entry_point, indent_of, reads_input, syntax_of};
pub use exchange::{Exchange, Unfit};
pub use marked::marked_part;
pub use recognise::{is_stub, recognise, recognise_selected};
pub use refusal::{in_users_terms, unsupported_in};
