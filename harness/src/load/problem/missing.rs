//! Tells what an unfinished problem lacks.

use crate::load::root::Root;
use crate::model::{Missing, Problem, WorkspaceBinary};

/// The first thing that the problem lacks. Cases are checked first, then answers, then a solution.
pub fn first_missing(root: &Root, problem: &Problem) -> Option<Missing> {
    let has_reference = problem.helpers.references().next().is_some();
    let mut unanswered =
        problem.cases.iter().filter(|case| !has_reference && problem.needs_reference(case));
    let folder = || problem.folder.clone();
    if problem.cases.is_empty() {
        let can_generate = !problem.helpers.generators.is_empty() || problem.spec.is_some();
        Some(Missing::Cases { folder: folder(), can_generate })
    } else if let Some(first) = unanswered.next() {
        Some(Missing::Answers { first: first.input.origin(), others: unanswered.count() })
    } else if problem.solutions.is_empty() {
        let binary = root.workspace.exists.then(|| WorkspaceBinary::name_for(&problem.name));
        Some(Missing::Solution { folder: folder(), binary })
    } else {
        None
    }
}
