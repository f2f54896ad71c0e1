//! What is in a source file, the driver that calls it, and its bundle.

pub mod bundle;
mod function;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod languages;
mod mentions;
pub mod runtime;

pub use function::{
    BAD_CASE_EXIT_CODE, DRIVER_MARK, DriverFiles, Exchange, UNSUPPORTED_EXIT_CODE, Unfit,
    answer_as_json, has_entry_point, in_users_terms, is_stub, reads_input, recognise,
    recognise_selected, syntax_of, unsupported_in,
};
pub use languages::driver_files;
pub use languages::java::classes::{Classes as JavaClasses, classes as java_classes};
pub use languages::rust::cargo::Manifest;
pub use mentions::{Link, Mentions};
