//! Reads a case's files as programs are to see them, and writes the files that programs are given.

mod case_file;
mod opening;
mod writing;

pub use case_file::CaseFile;
pub use writing::{copy, create_file, open_written, overwrite, write, write_file};
