//! Tells a function-style source from a whole program.

use std::cell::LazyCell;
use std::sync::Arc;

use harness_base::text::{read_small_file, suggest, tokens};
use harness_compare::{Comparison, Order, Uniqueness};
use harness_model::{
    Call, CallPattern, CallTarget, Case, ElementType, GroupTree, Helper, Language, Problem,
    SelectedProblem, Solution, Source, SourceFile, ValueType,
};
use harness_statement::is_call;

use super::choose::{CallChooser, SOLUTION};
use super::entry::{has_entry_point, reads_input, syntax_of};
use super::examples::ExampleFacts;
use super::marked::marked_part;
use super::outline::{Method, Outline};
use crate::languages::FunctionLanguage;

/// Marks a problem's function-style solutions and references, while it is being loaded. If there are
/// any, its comparison becomes theirs.
pub fn recognise(problem: &mut Problem) {
    if takes_only_programs(problem) {
        return;
    }
    let helpers = &mut problem.helpers;
    mark_calls(Candidates {
        problem_name: &problem.name,
        wanted_method: problem.function.as_deref(),
        has_statement_order: problem.has_statement_order,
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
    mark_calls(Candidates {
        problem_name: &problem.name,
        wanted_method: problem.function.as_deref(),
        has_statement_order: problem.has_statement_order,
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
struct Candidates<'a> {
    problem_name: &'a str,
    /// The `function` key of `problem.toml`.
    wanted_method: Option<&'a str>,
    /// Whether the comparison's order is the statement's, and was not set by the user.
    has_statement_order: bool,
    cases: &'a [Case],
    sources: Vec<&'a mut Source>,
    function_comparison: &'a mut Comparison,
    groups: &'a mut GroupTree,
}

/// Gives each function-style source its call, and the groups the comparison for a function's result.
fn mark_calls(candidates: Candidates<'_>) {
    let cases = candidates.cases;
    let examples = LazyCell::new(|| ExampleFacts::of(cases));
    let texts = || cases.iter().filter_map(|case| case.input.text());
    let has_texts = texts().next().is_some();
    let sources = candidates.sources.into_iter();
    // A source that cannot be read is reported when it is built.
    let files = Vec::from_iter(sources.filter_map(|source| match source {
        Source::File(file) if has_texts || FunctionLanguage::of(&file.language).is_some() => {
            Some((read_small_file(&file.path).unwrap_or_default(), file))
        }
        _ => None,
    }));
    let programs =
        files.iter().filter(|(text, file)| files.len() > 1 && reads_input(&file.language, text));
    let programs = Vec::from_iter(programs.map(|(_, file)| file.language.clone()));
    for (text, file) in files {
        let is_part =
            !file.companions.is_empty() || file.grader.is_some() || file.assembly.is_some();
        if file.call.is_some() || is_part {
            continue;
        }
        let recogniser = SourceRecogniser {
            examples: &|| &examples,
            are_cases_calls: has_texts && texts().all(is_call),
            may_be_a_library: programs.contains(&file.language),
            wanted: candidates.wanted_method,
            problem: candidates.problem_name,
        };
        let Some(call) = recogniser.call_in(file, &text) else { continue };
        if let Call::Known(target) = &call {
            keep_needed_order(
                candidates.function_comparison,
                target,
                candidates.has_statement_order,
            );
        }
        file.call = Some(Arc::new(call));
        candidates.groups.set_comparison(*candidates.function_comparison);
    }
}

/// The calls of a design problem have their order, whatever that of each result may be. So have the
/// values of a tree or a linked list, unless the statement frees them.
fn keep_needed_order(comparison: &mut Comparison, target: &CallTarget, has_statement_order: bool) {
    if target.pattern == CallPattern::Design
        && has_statement_order
        && comparison.order != Order::Fixed
    {
        comparison.order = Order::AnyInner;
    }
    let is_structure = |result: &ValueType| {
        result.depth == 0 && matches!(result.element, ElementType::Object(_) | ElementType::Nothing)
    };
    if comparison.uniqueness == Uniqueness::Unknown {
        comparison.uniqueness = match target.pattern {
            CallPattern::Design => Uniqueness::Series,
            CallPattern::Once if !is_structure(&target.methods[0].result) => Uniqueness::Unknown,
            _ => Uniqueness::Ordered,
        };
    }
}

struct SourceRecogniser<'a, 'e> {
    /// Reads the cases, which most sources give no cause to do.
    examples: &'a dyn Fn() -> &'e ExampleFacts,
    /// Whether the problem's examples are written as a statement writes calls.
    are_cases_calls: bool,
    /// Whether a program in the same language lies beside the source.
    may_be_a_library: bool,
    wanted: Option<&'a str>,
    problem: &'a str,
}

impl SourceRecogniser<'_, '_> {
    fn call_in(&self, file: &SourceFile, text: &str) -> Option<Call> {
        let marked = marked_part(text).filter(|part| !reads_input(&file.language, part));
        let reads = LazyCell::new(|| reads_input(&file.language, text));
        // Where a source is surely meant to be called, a `main` is only its author's own test.
        let is_called = marked.is_some() || (self.are_cases_calls && !*reads);
        let Some(language) = FunctionLanguage::of(&file.language) else {
            let is_ruby = file.language.has_extension("rb");
            return (marked.is_some() || (is_called && is_ruby)).then_some(Call::NoDriver);
        };
        let has_class = ["class", "impl", "struct", SOLUTION].iter().any(|it| text.contains(it));
        let may_be_functions = language.has_free_functions && !self.may_be_a_library;
        (is_called || has_class || may_be_functions).then_some(())?;

        let source = marked.as_deref().unwrap_or(text);
        let mut outline = (language.outline)(source);
        (is_called || !outline.has_entry_point).then_some(())?;
        outline.methods.retain(|method| !method.name.eq_ignore_ascii_case("main"));
        let examples = (self.examples)();
        let is_script = (language.is_script)(source);
        let is_idle = !outline.has_entry_point && !is_script && !*reads;
        let is_called = is_called || (is_idle && examples.is_call && !self.may_be_a_library);
        let takes_any_function = if language.has_free_functions {
            is_called || (may_be_functions && is_idle && examples.count.is_some())
        } else {
            is_called && is_idle && language.can_call_functions && examples.calls.is_empty()
        };
        let chooser = CallChooser {
            source,
            tokens: &tokens(source, syntax_of(&file.language)),
            outline: &outline,
            examples,
            wanted: self.wanted,
            problem: self.problem,
            takes_any_function,
            takes_solution: language.can_call_functions && (is_called || !is_script),
        };
        // Run as a program, such a source would fail and be blamed for that.
        let must_be_called =
            (marked.is_some() || (is_called && is_idle)) && !text.trim().is_empty();
        let has_solution = outline.classes.contains(&"Solution");
        let is_other_class = |names: &&Vec<String>| !outline.classes.contains(&&*names[0]);
        match examples.calls.first().filter(is_other_class) {
            Some(names) if must_be_called && !has_solution && !outline.classes.is_empty() => {
                Some(Call::Unclear(format!(
                    "the examples call the class `{}`, which it does not have{}",
                    names[0],
                    suggest(&names[0], outline.classes.iter().copied())
                )))
            }
            _ if !is_called && !has_solution && self.may_be_a_library && examples.calls.is_empty() => {
                chooser.choose().filter(|_| outline.methods.iter().any(|it| it.name == SOLUTION))
            }
            _ => chooser.choose().or_else(|| {
                let is_whole = has_entry_point(&file.language, text) && !language.has_free_functions;
                (must_be_called && (marked.is_some() || !is_whole)).then(|| {
                    let why = "it has no entry point, no `Solution` class, and no function that the examples could call";
                    Call::Unclear(why.to_owned())
                })
            }),
        }
    }
}

/// Whether a source is a judge's starting code, with nothing in its methods yet.
pub fn is_stub(language: &Language, source: &str) -> bool {
    let Some(language) = FunctionLanguage::of(language) else { return false };
    let source = marked_part(source).unwrap_or_else(|| source.to_owned());
    let Outline { methods, has_entry_point, .. } = (language.outline)(&source);
    let is_empty = |method: &Method<'_>| matches!(method.body[..], [] | ["pass"] | ["{", "}"]);
    !has_entry_point && !methods.is_empty() && methods.iter().all(is_empty)
}
