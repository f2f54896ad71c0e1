//! What is in a source file, the driver that calls it, and its bundle. This crate reads sources and
//! writes texts, and never runs a compiler.
//!
//! - All that is known of a source comes from its *outline*, in `src/outline`, which tree-sitter gives.
//! - [`has_entry_point`], [`reads_input`] and [`Mentions`] tell a program from a library, and which
//!   files use which. A [`Manifest`] tells which binaries a Cargo package has.
//! - A *function-style* source is a class or a function with no entry point, as on LeetCode.
//!   [`recognise()`] finds those of a problem, and [`driver_files`] makes one a whole program. An
//!   [`Exchange`] then turns a case into that program's input, and its output into a result.
//! - [`bundle::make`] puts a solution and its local files together as one source.
//!
//! What is particular to a language lies in its own folder of `src/languages`.
//!
//! ```
//! use harness_model::Language;
//! use harness_source::{has_entry_point, is_blank, reads_input};
//!
//! let python = Language { extensions: vec!["py".to_owned()], ..Language::default() };
//!
//! let program = "print(int(input()) * 2)\n";
//! assert!(has_entry_point(&python, program));
//! assert!(reads_input(&python, program));
//!
//! let template = "class Solution:\n    def twice(self, n: int) -> int:\n        pass\n";
//! assert!(!has_entry_point(&python, template));
//! assert!(is_blank(&python, template));
//! ```

#![warn(missing_docs)]

pub mod bundle;
mod encoding;
mod function;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod languages;
mod mentions;
mod outline;
mod queries;
pub mod runtime;
mod site_libraries;
mod statement_comment;

pub use encoding::{first_misread_line, recoded};
pub use function::{
    BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, Exchange, UNSUPPORTED_EXIT_CODE, Unfit,
    answer_as_json, comparison_for, driver_files, in_users_terms, reason_if_unsupported, recognise,
    recognise_selected,
};
pub use languages::java::classes::{JavaClasses, java_classes};
pub use languages::python::standard::hides_python_module;
pub use languages::rust::cargo::Manifest;
pub use languages::{BUILT_IN, BuiltInLanguage};
pub use mentions::{Link, Mentions};
pub use outline::{OpenedFile, may_read_unknown_file, opened_files};
pub use queries::{
    constant_tokens, has_entry_point, has_only_classes, is_blank, is_cpp, is_unit_test,
    may_be_pasted_class, reads_input, solution_parameters, uses_windows_format,
    with_standard_formats,
};
pub use site_libraries::{LackedLibrary, lacked_library};
pub use statement_comment::StatementComment;
