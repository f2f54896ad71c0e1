//! Gives a problem the examples of its saved statement as cases, if it has no others.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use harness_model::{Case, Problem};

use super::ProblemDraft;
use crate::cases::{self, SavedStatement};

/// How the names of the cases that `stress`, `gen` and `try` save begin.
const SAVED_CASE_PREFIXES: [&str; 3] = ["stress-", "gen-", "try-"];

/// Adds the statement's examples if the problem needs them. If it then still has no cases, this
/// notes which files looked like some.
pub fn add_if_no_other_cases(draft: &mut ProblemDraft<'_>) {
    let root = draft.root;
    let listing = draft.listing;
    let needs_examples = needs_examples(draft);
    // leetgo copies the examples to `testcases.txt`, but only its `question.md` says whether an
    // answer may be in any order.
    let is_from_leetgo = listing.file("question.md").is_some();

    if (needs_examples || is_from_leetgo)
        && let Some(statement) =
            SavedStatement::find(listing, &|item| root.is_source_in_any_language(item))
    {
        draft.answer_rules = statement.rules;
        match statement.cases {
            Ok(examples) if needs_examples => {
                draft.prepend_cases(examples);
                draft.problem.has_statement_cases = true;
            }
            Ok(_) => {}
            Err(why_none) => draft.problem.unused_files.push(why_none),
        }
    }
    if draft.problem.cases.is_empty() {
        let notes = cases::unused_file_notes(listing, &|item| root.is_source_in_any_language(item));
        draft.problem.unused_files.extend(notes);
    }
}

/// Whether the problem has no case, stored or generated, that takes the place of the examples.
fn needs_examples(draft: &ProblemDraft<'_>) -> bool {
    let problem = &*draft.problem;
    let has_other_cases = problem.cases.iter().any(|case| replaces_examples(problem, case));
    !has_other_cases && !will_generate_cases(draft)
}

/// Whether having this case means that the statement's examples are not used. A stored case with no
/// answer does not count. Nor does one that `stress`, `gen` or `try` saved, or else saving the
/// first such case would hide the examples.
fn replaces_examples(problem: &Problem, case: &Case) -> bool {
    if case.input.file().is_none() {
        return true;
    }
    // In a flat folder, saved cases have no such prefix, so any case may be a saved one.
    let may_have_been_saved = problem.shares_its_folder
        || SAVED_CASE_PREFIXES.iter().any(|prefix| case.name.starts_with(prefix));
    !may_have_been_saved && !problem.lacks_answer(case)
}

/// Whether `generated-cases` asks for cases, and the problem has a generator or a spec to make
/// them.
fn will_generate_cases(draft: &ProblemDraft<'_>) -> bool {
    let count = draft.effective_settings().generated_cases.unwrap_or(0);
    let has_generator = !draft.problem.helpers.generators.is_empty();
    count > 0 && (has_generator || draft.listing.file("input.spec").is_some())
}
