//! Warns of the binaries in a Cargo workspace that are no problem's solution.

use std::collections::HashSet;

use harness_base::text::display_path;
use harness_model::{LoadedProblem, WorkspaceBinary};

use crate::root::Root;

/// A warning for each binary that has no problem. `entries` must be all the root's problems.
pub fn unused_binary_warnings(root: &Root, entries: &[LoadedProblem]) -> Vec<String> {
    let used = used_binary_names(entries);
    let mut warnings = Vec::new();
    for binary in root.workspace.binaries() {
        // A package's main binary may well be a tool, such as the harness itself.
        if used.contains(&binary.name) || binary.source.ends_with("src/main.rs") {
            continue;
        }
        warnings.push(format!(
            "{} has no problem: add {}",
            display_path(&binary.source),
            display_path(&root.problems.join(&binary.name))
        ));
    }
    warnings
}

/// The names of the binaries that are named after a problem, or are a solution of one.
fn used_binary_names(entries: &[LoadedProblem]) -> HashSet<String> {
    let mut names = HashSet::new();
    for problem in entries.iter().map(LoadedProblem::problem) {
        names.insert(WorkspaceBinary::name_for(&problem.name));
        for solution in &problem.solutions {
            if let Some(binary) = solution.source.workspace_binary() {
                names.insert(binary.name.clone());
            }
        }
    }
    names
}
