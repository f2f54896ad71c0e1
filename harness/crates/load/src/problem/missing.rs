//! Tells what an unfinished problem lacks.

use harness_model::{Missing, Problem, WorkspaceBinary};

use crate::root::Root;

/// The first thing that the problem lacks. Cases are checked first, then a solution, then answers.
pub fn first_missing(root: &Root, problem: &Problem) -> Option<Missing> {
    let mut unanswered = problem.cases.iter().filter(|case| problem.lacks_answer(case));
    if problem.cases.is_empty() {
        let can_generate = !problem.helpers.generators.is_empty() || problem.spec.is_some();
        Some(Missing::Cases {
            to_add: problem.layout.first_files(),
            can_generate,
            unused: problem.unused_files.clone(),
        })
    } else if problem.solutions.is_empty() {
        let binary = root.workspace.exists.then(|| WorkspaceBinary::name_for(&problem.name));
        let solution = Missing::Solution { folder: problem.folder.clone(), binary };
        Some(
            problem
                .source_with_no_row
                .clone()
                .map_or(solution, |source| Missing::LanguageRow { source }),
        )
    } else {
        let first = unanswered.next()?.input.origin();
        Some(Missing::Answers {
            first,
            others: unanswered.count(),
            has_checker: !problem.helpers.checkers.is_empty(),
        })
    }
}
