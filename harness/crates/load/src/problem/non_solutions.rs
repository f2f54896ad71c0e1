//! Leaves out the sources that no judge could run, such as a unit test. They would only fail.

use harness_base::text::{name_of, read_small_file};
use harness_model::{Missing, Problem, Solution, Source, SourceFile};
use harness_source::{has_only_classes, is_blank, is_unit_test};

/// A source with one of these stems is meant as a solution, whatever is wrong with it.
const SOLUTION_STEMS: [&str; 2] = ["main", "solution"];

/// Removes each such source from the problem's solutions if `may_change_role` is true of it, and says
/// so. The problem is incomplete if no solution is left.
pub fn leave_out_non_solutions(
    problem: &mut Problem,
    missing: &mut Vec<Missing>,
    may_change_role: impl Fn(&Solution) -> bool,
) {
    let is_alone = problem.solutions.len() == 1;
    let mut left_out = Vec::new();
    problem.solutions.retain(|solution| {
        if let Source::File(file) = &solution.source
            && may_change_role(solution)
            // A lone function may be kept in the file of its tests, as is common in Go.
            && !(is_alone && file.call.is_some())
            && let Some(why) = why_no_solution(file)
        {
            left_out.push((solution.name.clone(), file.path.clone(), why));
            return false;
        }
        true
    });
    for (name, file, why) in left_out {
        if problem.solutions.is_empty() {
            let advice =
                format!("{why}; if it is a solution, say so under `[roles]` in problem.toml");
            missing.push(Missing::UnjudgedSolution { file, advice });
        } else {
            problem.notes.push(format!("{name} not judged, as {why}"));
        }
    }
}

fn why_no_solution(file: &SourceFile) -> Option<&'static str> {
    let stem = file.path.file_stem()?;
    let is_named_as_solution = SOLUTION_STEMS.iter().any(|name| stem.eq_ignore_ascii_case(name));
    if is_named_as_solution || file.grader.is_some() {
        return None;
    }
    let text = read_small_file(&file.path).ok()?;
    if is_unit_test(&file.language, &name_of(stem), &text) {
        return Some("it is a unit test");
    }
    // A class that nobody has begun to write is reported as that.
    if file.call.is_none()
        && has_only_classes(&file.language, &text)
        && !is_blank(&file.language, &text)
    {
        return Some("it has no entry point, and no solution uses it");
    }
    None
}
