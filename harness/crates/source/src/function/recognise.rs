//! Finds the function-style sources of a problem, and has its outputs compared as their results.

use std::cell::LazyCell;
use std::sync::Arc;

use harness_base::text::read_small_file;
use harness_compare::{Comparison, Numbers};
use harness_model::{
    Case, GroupTree, Helper, Language, Problem, SelectedProblem, Solution, Source,
};

use super::examples::Examples;
use super::recogniser::{SourceContext, call_in};
use crate::queries::reads_input;

/// Finds the function-style sources among the solutions and references of a problem that is being
/// loaded, and sets the `call` of each. If there are any, the problem's outputs are from then on
/// compared as functions' results.
pub fn recognise(problem: &mut Problem) {
    if takes_only_programs(problem) {
        return;
    }
    let helpers = &mut problem.helpers;
    mark_calls(ProblemParts {
        problem_name: &problem.name,
        wanted_method: problem.function.as_deref(),
        cases: &problem.cases,
        sources: sources_of(&mut problem.solutions, &mut helpers.brutes, &mut helpers.corrects),
        function_comparison: &mut problem.function_comparison,
        groups: &mut problem.groups,
    });
}

/// Does what [`recognise`] does for a selection, which may have sources from elsewhere.
pub fn recognise_selected(selected: &mut SelectedProblem) {
    let problem = &selected.problem;
    if takes_only_programs(problem) {
        return;
    }
    mark_calls(ProblemParts {
        problem_name: &problem.name,
        wanted_method: problem.function.as_deref(),
        cases: &selected.cases,
        sources: sources_of(&mut selected.solutions, &mut selected.brutes, &mut selected.corrects),
        function_comparison: &mut selected.function_comparison,
        groups: &mut selected.groups,
    });
}

/// Kattis's judge takes only whole programs, so its packages do too, unless `function` is set.
fn takes_only_programs(problem: &Problem) -> bool {
    problem.is_for_kattis && problem.function.is_none()
}

fn sources_of<'a>(
    solutions: &'a mut [Solution],
    brutes: &'a mut [Helper],
    corrects: &'a mut [Helper],
) -> Vec<&'a mut Source> {
    let solutions = solutions.iter_mut().map(|solution| &mut solution.source);
    let references = brutes.iter_mut().chain(corrects).map(|helper| &mut helper.source);
    solutions.chain(references).collect()
}

/// The sources that may be function-style, what tells whether they are, and what changes if so.
struct ProblemParts<'a> {
    problem_name: &'a str,
    /// The `function` key of `problem.toml`.
    wanted_method: Option<&'a str>,
    cases: &'a [Case],
    sources: Vec<&'a mut Source>,
    function_comparison: &'a mut Comparison,
    groups: &'a mut GroupTree,
}

/// Gives each function-style source its call, and the groups the comparison for a function's
/// result.
fn mark_calls(problem: ProblemParts<'_>) {
    let examples = Examples::new(problem.cases);
    let mut files = Vec::new();
    let mut texts = Vec::new();
    for source in problem.sources {
        if let Source::File(file) = source {
            // A source that cannot be read is reported when it is built.
            let text = read_small_file(&file.path).unwrap_or_default();
            texts.push(SourceText { language: file.language.clone(), text });
            files.push(file);
        }
    }
    let program_languages = LazyCell::new(|| languages_of_programs(&texts));

    for (file, SourceText { language, text }) in files.into_iter().zip(&texts) {
        let is_part_of_program =
            !file.companions.is_empty() || file.grader.is_some() || file.assembly.is_some();
        if file.call.is_some() || is_part_of_program {
            continue;
        }
        let context = SourceContext {
            problem_name: problem.problem_name,
            wanted: problem.wanted_method,
            examples: &examples,
            may_be_a_library: &|| program_languages.contains(&language),
        };
        let Some(call) = call_in(language, text, &context) else { continue };
        let comparison = &mut *problem.function_comparison;
        if comparison.numbers == Numbers::Unknown && examples.facts().has_real_answers {
            comparison.numbers = Numbers::Real;
        }
        file.call = Some(call);
        problem.groups.set_comparison(*problem.function_comparison);
    }
}

struct SourceText {
    language: Arc<Language>,
    text: String,
}

/// The languages of the sources that read their input. Another source in such a language may be
/// only a library of that program.
fn languages_of_programs(sources: &[SourceText]) -> Vec<&Arc<Language>> {
    // A lone source has no program beside it to be a library of.
    if sources.len() < 2 {
        return Vec::new();
    }
    let programs = sources.iter().filter(|source| reads_input(&source.language, &source.text));
    programs.map(|program| &program.language).collect()
}
