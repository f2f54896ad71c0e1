//! The files in which a case is stored.

use std::path::Path;

use harness_model::{Case, Data};

/// The case's input file and then its answer file. A half that has no file of its own, such as a
/// generated input, is left out.
pub fn files_of_case(case: &Case) -> impl Iterator<Item = &Path> {
    let input = case.input.file();
    let answer = case.answer.as_ref().and_then(Data::file);
    [input, answer].into_iter().flatten()
}
