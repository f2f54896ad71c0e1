//! Function-style solutions: classes with no entry point, as they are pasted from LeetCode.
//!
//! [`recognise()`] finds them among a problem's sources and decides what to call. [`driver_files`]
//! then gives the files that make such a source a whole program. Each language is one file in
//! `languages`, with its driver in the crate's `drivers` folder.

mod arguments;
mod braced;
mod driver;
mod entry;
pub mod languages;
mod marked;
mod markup;
mod outline;
mod parameters;
pub mod readme;
mod recognise;
pub mod statement;

pub use arguments::one_per_line;
pub use driver::{BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, UNSUPPORTED_EXIT_CODE};
pub use entry::{has_entry_point, indent_of, reads_input, syntax_of};
pub use languages::driver_files;
pub use marked::marked_part;
pub use markup::plain_text;
pub use parameters::parameters;
pub use recognise::{is_stub, recognise};
