//! Gives each solution that has no entry point the grader of its language.

use harness_base::text::name_of;
use harness_model::{Grader, Helper, Problem, Solution, Source, SourceFile};
use harness_source::{Link, Mentions};

/// `is_free` tells whether a solution may be given another role.
pub fn attach_graders(problem: &mut Problem, is_free: impl Fn(&Solution) -> bool) {
    let is_named = |solution: &Solution| {
        solution.name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("grader"))
    };
    if problem.helpers.graders.is_empty() && !problem.solutions.iter().any(is_named) {
        return;
    }
    let solutions: Vec<Mentions> =
        problem.solutions.iter().filter_map(|solution| mentions_of(&solution.source)).collect();
    // A whole program that merely has this name is a solution like any other.
    let is_grader = |solution: &mut Solution| {
        let has_work = |grader: Mentions| {
            grader.has_entry_point && solutions.iter().any(|other| is_for(&grader, other))
        };
        is_named(solution)
            && is_free(solution)
            && mentions_of(&solution.source).is_some_and(has_work)
    };
    let found = problem
        .solutions
        .extract_if(.., is_grader)
        .map(|Solution { name, source, .. }| Helper { name, source });
    problem.helpers.graders.extend(found);

    for grader in problem.helpers.graders.iter().filter_map(|grader| mentions_of(&grader.source)) {
        let imported =
            solutions.iter().find(|solution| grader.uses(solution) == Some(Link::Imported));
        let imported_name = imported.and_then(|solution| solution.path.file_name()).map(name_of);
        let references = problem
            .helpers
            .brutes
            .iter_mut()
            .chain(&mut problem.helpers.corrects)
            .map(|helper| &mut helper.source);
        for source in
            problem.solutions.iter_mut().map(|solution| &mut solution.source).chain(references)
        {
            if let Source::File(file) = source
                && is_for(&grader, &Mentions::of(file))
                && !solutions.iter().any(|other| {
                    other.path == file.path
                        && grader.uses(other).is_none()
                        && is_used_by_any(other, &solutions)
                })
            {
                file.grader = Some(Grader {
                    path: grader.path.clone(),
                    imported_name: imported_name.clone(),
                });
            }
        }
    }
}

/// Gives a source from elsewhere the grader that the problem's own solutions in its language have.
pub fn attach_same_grader(file: &mut SourceFile, problem: &Problem) {
    let grader = problem.solutions.iter().find_map(|own| match &own.source {
        Source::File(own) if own.language.name == file.language.name => own.grader.clone(),
        _ => None,
    });
    file.grader = grader.filter(|_| !Mentions::of(file).has_entry_point);
}

fn is_for(grader: &Mentions, solution: &Mentions) -> bool {
    grader.language.name == solution.language.name && !solution.has_entry_point
}

/// Such a source is a library, and not a further solution.
fn is_used_by_any(source: &Mentions, others: &[Mentions]) -> bool {
    others.iter().any(|other| !other.has_entry_point && other.uses(source).is_some())
}

fn mentions_of(source: &Source) -> Option<Mentions> {
    if let Source::File(file) = source { Some(Mentions::of(file)) } else { None }
}
