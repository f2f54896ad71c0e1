//! Bundles C and C++: each local header takes the place of the line that includes it.

mod flags;
mod inliner;

use anyhow::Result;
use harness_model::SourceFile;

use crate::bundle::files::{companions_of_same_kind, read_source};
use flags::header_folders;
use inliner::Inliner;

/// Puts the solution, whose text is given, together with its headers and then its companions.
pub fn bundle(solution: &SourceFile, text: &str) -> Result<String> {
    let mut inliner = Inliner::new(header_folders(solution), &solution.headers);
    let mut whole = inliner.inline_headers(&solution.path, text)?;
    for companion in companions_of_same_kind(solution) {
        whole += &inliner.inline_headers(companion, &read_source(companion)?)?;
    }
    Ok(whole)
}
