//! Leaves out the sources that no judge could run, such as a unit test. They would only fail.

use harness_base::text::read_small_file;
use harness_model::{Missing, Problem, Solution, Source, SourceFile};
use harness_source::{NoSolution, is_blank};

/// A source with one of these stems is meant as a solution, whatever is wrong with it.
const SOLUTION_STEMS: [&str; 2] = ["main", "solution"];

/// Removes each such source from the problem's solutions if `may_change_role` is true of it, and says
/// so. The problem is incomplete if no solution is left.
pub fn leave_out_non_solutions(
    problem: &mut Problem,
    missing: &mut Vec<Missing>,
    may_change_role: impl Fn(&Solution) -> bool,
) {
    let mut left_out = Vec::new();
    problem.solutions.retain(|solution| {
        if let Source::File(file) = &solution.source
            && may_change_role(solution)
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
    if is_named_as_solution || file.call.is_some() || file.grader.is_some() {
        return None;
    }
    let text = read_small_file(&file.path).ok()?;
    match NoSolution::of(&file.language, &text)? {
        NoSolution::UnitTest => Some("it is a unit test"),
        // A class that nobody has begun to write is reported as that.
        NoSolution::OnlyClasses if is_blank(&file.language, &text) => None,
        NoSolution::OnlyClasses => Some("it has no entry point, and no solution uses it"),
    }
}
