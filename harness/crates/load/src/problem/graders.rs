//! Pairs solutions with graders. A *grader* is a source that holds the entry point and calls a
//! solution's functions, as at the IOI. It is built with each solution in its language that has no
//! entry point.
//!
//! A *reference* is a `brute` or `correct` program, which supplies answers. `Mentions` is what a
//! scan of a source finds: the names that it uses, and whether it has an entry point.

use harness_base::text::name_of;
use harness_model::{Grader, Helper, Problem, Solution, Source, SourceFile};
use harness_source::{Link, Mentions};

/// Finds the problem's graders, and gives them to the solutions and references that need one.
/// A solution becomes a grader only if `may_change_role` is true of it.
pub fn attach_graders(problem: &mut Problem, may_change_role: impl Fn(&Solution) -> bool) {
    // Most problems have no grader, and then no source needs to be read.
    if problem.helpers.graders.is_empty() && !problem.solutions.iter().any(is_named_grader) {
        return;
    }
    let solutions: Vec<Mentions> =
        problem.solutions.iter().filter_map(|solution| scan(&solution.source)).collect();

    let is_grader = |solution: &mut Solution| {
        is_named_grader(solution)
            && may_change_role(solution)
            && could_grade_any(&solution.source, &solutions)
    };
    for grader in problem.solutions.extract_if(.., is_grader) {
        problem.helpers.graders.push(Helper { name: grader.name, source: grader.source });
    }

    let graders: Vec<Mentions> =
        problem.helpers.graders.iter().filter_map(|grader| scan(&grader.source)).collect();
    for grader in &graders {
        attach_grader(problem, grader, &solutions);
    }
}

/// Gives a source from elsewhere the grader that the problem's own solutions in its language have,
/// unless the source has an entry point.
pub fn attach_same_grader(file: &mut SourceFile, problem: &Problem) {
    file.grader = match grader_in_language(problem, &file.language.name) {
        Some(grader) if !Mentions::of(file).has_entry_point() => Some(grader.clone()),
        _ => None,
    };
}

/// The first grader that any of the problem's solutions in this language has.
fn grader_in_language<'a>(problem: &'a Problem, language: &str) -> Option<&'a Grader> {
    problem.solutions.iter().find_map(|solution| match &solution.source {
        Source::File(file) if file.language.name == language => file.grader.as_ref(),
        _ => None,
    })
}

/// Whether the file's stem is `grader`, in any letter case.
fn is_named_grader(solution: &Solution) -> bool {
    solution.name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("grader"))
}

/// Whether a source has an entry point that one of the solutions needs. If not, it is only a
/// solution that happens to be named `grader`.
fn could_grade_any(source: &Source, solutions: &[Mentions]) -> bool {
    let Some(grader) = scan(source) else { return false };
    grader.has_entry_point() && solutions.iter().any(|solution| needs_grader(solution, &grader))
}

/// Gives one grader to each solution and reference that needs it.
fn attach_grader(problem: &mut Problem, grader: &Mentions, solutions: &[Mentions]) {
    let imported_name = imported_name(grader, solutions);
    let references = problem.helpers.brutes.iter_mut().chain(&mut problem.helpers.corrects);
    let reference_sources = references.map(|reference| &mut reference.source);
    let solution_sources = problem.solutions.iter_mut().map(|solution| &mut solution.source);
    for source in solution_sources.chain(reference_sources) {
        let Source::File(file) = source else { continue };
        if needs_grader(&Mentions::of(file), grader) && !is_library(file, grader, solutions) {
            file.grader =
                Some(Grader { path: grader.path.clone(), imported_name: imported_name.clone() });
        }
    }
}

/// The file name of the solution that the grader imports, if it imports one. Every other solution
/// is given to the grader under that name.
fn imported_name(grader: &Mentions, solutions: &[Mentions]) -> Option<String> {
    let imported =
        solutions.iter().find(|solution| grader.uses(solution) == Some(Link::Imported))?;
    imported.path.file_name().map(name_of)
}

/// Whether a solution is in the grader's language and has no entry point of its own.
fn needs_grader(solution: &Mentions, grader: &Mentions) -> bool {
    solution.language.name == grader.language.name && !solution.has_entry_point()
}

/// Whether a file is only a part of another solution: the grader does not use it, and a solution
/// with no entry point does.
fn is_library(file: &SourceFile, grader: &Mentions, solutions: &[Mentions]) -> bool {
    let Some(scanned) = solutions.iter().find(|solution| solution.path == file.path) else {
        return false;
    };
    grader.uses(scanned).is_none()
        && solutions.iter().any(|user| !user.has_entry_point() && user.uses(scanned).is_some())
}

/// Reads a source file for its entry point and the names that it uses. A workspace binary or a
/// command gives `None`.
fn scan(source: &Source) -> Option<Mentions> {
    match source {
        Source::File(file) => Some(Mentions::of(file)),
        _ => None,
    }
}
