//! Reads a case's files as programs are to see them, and writes the files that programs are given.

mod case_file;
mod opening;
mod writing;

pub(crate) use case_file::CaseFile;
pub(crate) use opening::{OpenedFile, is_regular_file};
pub(crate) use writing::{copy, create_file, overwrite, write, write_and_open, write_file};
