//! The error for a case whose input or answer is malformed.

use std::fmt;

use harness_model::CasePart;

/// An error in one of a case's files. Its message does not name the file, because only the judge's caller
/// knows where the file came from.
#[derive(Debug)]
pub(super) struct BadCase {
    pub part: CasePart,
    why: String,
}

impl BadCase {
    pub fn input(why: String) -> Self {
        Self { part: CasePart::Input, why }
    }

    pub fn answer(why: String) -> Self {
        Self { part: CasePart::Answer, why }
    }
}

impl fmt::Display for BadCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl std::error::Error for BadCase {}
