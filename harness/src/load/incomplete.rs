//! Tells what an unfinished problem lacks.

use super::Root;
use crate::model::{Problem, WorkspaceBinary};
use crate::text::{counted, display_path};

/// What must be added before the problem can be judged.
pub fn lacking(root: &Root, problem: &Problem) -> Option<String> {
    let folder = display_path(&problem.folder);
    let unanswered: Vec<_> = problem
        .cases
        .iter()
        .filter(|case| {
            problem.needs_reference(case) && problem.helpers.references().next().is_none()
        })
        .collect();
    if problem.cases.is_empty() {
        let generated = if problem.helpers.generators.is_empty() && problem.spec.is_none() {
            ""
        } else {
            ", or set `generated-cases`"
        };
        Some(format!("no cases: add {folder}/in/1.txt and {folder}/out/1.txt{generated}"))
    } else if let [first, rest @ ..] = &unanswered[..] {
        let others = if rest.is_empty() {
            String::new()
        } else {
            format!(", nor for {}", counted(rest.len(), "other input"))
        };
        Some(format!(
            "no answer for {}{others}, and no `brute` or `correct` source to supply it",
            first.input.origin()
        ))
    } else if problem.solutions.is_empty() {
        let binary = if root.workspace.exists {
            format!(
                ", or a binary named `{}` to the workspace",
                WorkspaceBinary::name_for(&problem.name)
            )
        } else {
            String::new()
        };
        Some(format!("no solution: add a source file to {folder}{binary}"))
    } else {
        None
    }
}
