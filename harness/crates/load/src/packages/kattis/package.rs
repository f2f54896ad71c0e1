//! The facts from `problem.yaml` that decide how the rest of a Kattis package is read.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use harness_base::text::display_path;

use crate::files::{Item, Listing};

/// A word of the key `type`, or of the legacy format's key `validation`. A problem may have
/// several.
#[derive(Clone, Copy, PartialEq)]
pub enum ProblemType {
    PassFail,
    Scoring,
    /// A submission is run several times on each case.
    MultiPass,
    Interactive,
    /// A submission is the outputs themselves, and no program.
    SubmitAnswer,
    /// `validation: default`: outputs are compared by the format's default output validator.
    DefaultValidator,
    /// `validation: custom`: the package has an output validator of its own.
    CustomValidator,
    /// `validation: custom score`: that validator also gives each case a score.
    ValidatorGivesScores,
}

pub struct KattisPackage {
    /// The path of `problem.yaml`.
    pub file: PathBuf,
    pub is_legacy: bool,
    pub types: Vec<ProblemType>,
    /// The arguments that the output validator gets for every case.
    pub validator_flags: Vec<String>,
    /// Each constant as it is written, such as `{{max_n}}`, with its value.
    pub constants: Vec<(String, String)>,
    /// A time limit that is inferred is rounded up to a multiple of this.
    pub time_resolution: Duration,
}

impl KattisPackage {
    pub fn has_type(&self, problem_type: ProblemType) -> bool {
        self.types.contains(&problem_type)
    }

    pub fn is_scored(&self) -> bool {
        self.has_type(ProblemType::Scoring) || self.has_type(ProblemType::ValidatorGivesScores)
    }

    /// Lists a folder of the package. The newer format says to treat a file whose name it does not
    /// allow as removed, so such a file is left out, with a warning.
    pub fn list_allowed_names(&self, folder: &Item, warnings: &mut Vec<String>) -> Result<Listing> {
        let mut listing = Listing::read_failing_on_broken_folder_link(&folder.path)?;
        if self.is_legacy {
            return Ok(listing);
        }
        for removed in listing.items.extract_if(.., |item| !is_allowed_name(&item.name)) {
            let path = display_path(&removed.path);
            warnings.push(format!("{path} is not read, as the format does not allow its name"));
        }
        Ok(listing)
    }
}

/// Whether the newer format allows a file's name. `.c++` is one of its extensions for C++, so a
/// name that ends so is allowed despite its plus signs.
fn is_allowed_name(name: &str) -> bool {
    if name.starts_with('-') {
        return false;
    }
    name.ends_with(".c++") || name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}
