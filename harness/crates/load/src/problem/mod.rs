//! Reads one problem's folder into a [`LoadedProblem`].
//!
//! [`reading`] has the steps in their order, and most of the other files are one step each.

mod answer_rules;
mod case_text;
mod examples;
mod expectations;
mod graders;
mod libraries;
mod missing;
mod non_solutions;
mod opened_files;
mod own_outputs;
mod reading;
mod site;
mod spec_file;
mod stated_limits;
mod subtasks;
mod unread;
mod untouched;

use std::path::Path;

use harness_model::LoadedProblem;

use crate::config::Settings;
use crate::discover::FoundProblem;
use crate::root::Root;
pub use graders::attach_same_grader;
pub use libraries::{libraries_among, must_be_built_with};
pub use missing::first_missing;
use reading::IfSkipped;
pub(crate) use site::link_to_problem;
pub use untouched::{Untouched, is_untouched};

/// Reads a problem to judge it. `flags` overrides every file, and a skipped problem is read no
/// further than its `problem.toml`.
pub fn read_to_judge(root: &Root, found: FoundProblem, flags: Settings) -> LoadedProblem {
    reading::read(root, found, flags, IfSkipped::StopAfterProblemFile)
}

/// Reads a problem to run or to bundle one of its sources, which `skip` does not forbid.
pub fn read_to_run(root: &Root, found: FoundProblem, flags: Settings) -> LoadedProblem {
    reading::read(root, found, flags, IfSkipped::ReadAll)
}

/// Reads the problem in `folder` to add to it, with its cases even if it is skipped.
pub fn read_to_add_cases(root: &Root, name: &str, folder: &Path) -> LoadedProblem {
    let found = FoundProblem::in_folder(name, folder);
    reading::read(root, found, Settings::default(), IfSkipped::StopAfterCases)
}
