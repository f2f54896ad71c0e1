//! Tells what an unfinished problem lacks.

use harness_model::{InputSources, Missing, SelectedProblem, WorkspaceBinary};

use crate::root::Root;

/// The first thing that the selection lacks. Cases are checked first, then a solution, then answers.
pub fn first_missing(
    root: &Root,
    selected: &SelectedProblem,
    inputs: &InputSources,
) -> Option<Missing> {
    let problem = &selected.problem;
    if selected.cases.is_empty() {
        return Some(Missing::Cases {
            to_add: inputs.layout.first_place(),
            can_generate: inputs.can_generate(),
            unused: problem.unused_files.clone(),
        });
    }
    if selected.solutions.is_empty() {
        if let Some(source) = &problem.source_with_no_row {
            return Some(Missing::LanguageRow { source: source.clone() });
        }
        // In a Cargo workspace, a binary of this name would be a solution too.
        let binary = root.workspace.exists.then(|| WorkspaceBinary::name_for(&problem.name));
        return Some(Missing::Solution { folder: problem.folder.clone(), binary });
    }
    let mut unanswered = selected.cases.iter().filter(|case| selected.lacks_answer(case));
    let Some(first) = unanswered.next() else {
        // Every case has its answer, so nothing is missing.
        return None;
    };
    Some(Missing::Answers {
        first: first.input.origin(),
        others: unanswered.count(),
        has_checker: !problem.helpers.checkers.is_empty(),
    })
}
