//! Gives a problem the examples of its saved statements as cases, beside any others.

use std::mem;

use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, Missing, Problem, Role};
use harness_source::solution_parameters;
use harness_statement::AnswerRules;

use super::ProblemDraft;
use crate::cases::{self, SavedStatement};
use crate::files::Item;

/// The statement of leetgo, which says whether the answers in `testcases.txt` may be in any order.
const LEETGO_STATEMENT: &str = "question.md";
const HOW_TO_SILENCE: &str = "to judge without the statement's examples, set `examples = false`";

/// The statements that lie in a problem's folder.
pub struct Statements(Vec<SavedStatement>);

impl Statements {
    /// Reads them, and adopts their rules for the answer. Call this once the problem has its programs,
    /// as an interactor rules out examples.
    pub fn read(draft: &mut ProblemDraft<'_>) -> Self {
        let root = draft.root;
        let is_program = |item: &Item| root.is_source_in_any_language(item);
        let parameters = || parameters_of_first_solution(draft.problem).unwrap_or_default();
        let statements = SavedStatement::read_all(draft.listing, &is_program, &parameters);
        Self::adopt(statements, draft)
    }

    /// Keeps those statements whose examples can be cases, and leaves the others with the draft.
    fn adopt(statements: Vec<SavedStatement>, draft: &mut ProblemDraft<'_>) -> Self {
        adopt_answer_rules(&statements, draft);
        let mut with_cases = Vec::new();
        for saved in statements {
            let Some(why) = why_examples_are_no_cases(&saved, draft) else {
                with_cases.push(saved);
                continue;
            };
            if !saved.cases.is_empty() {
                draft.problem.unused_files.push(gives_none(&saved, why));
            }
            draft.statements.push(saved);
        }
        Self(with_cases)
    }

    pub fn have_examples(&self) -> bool {
        self.0.iter().any(|statement| !statement.cases.is_empty())
    }

    /// Puts their examples before the problem's other cases, and tells of what could not be read. A
    /// problem with no other cases takes those in its solution's opening comment. If it then still has
    /// none, this notes which files looked like some.
    pub fn add_examples(self, draft: &mut ProblemDraft<'_>) {
        self.add_to(draft);
        // Of several solutions, each may be for a problem of its own.
        if draft.problem.cases.is_empty()
            && let [solution] = &draft.problem.solutions[..]
            && let Some(comment) = SavedStatement::read_comment(draft.listing, &solution.source)
        {
            Self::adopt(vec![comment], draft).add_to(draft);
        }
        if draft.problem.cases.is_empty() {
            let root = draft.root;
            let is_program = |item: &Item| root.is_source_in_any_language(item);
            draft.problem.unused_files.extend(cases::unused_file_notes(draft.listing, &is_program));
        }
    }

    fn add_to(mut self, draft: &mut ProblemDraft<'_>) {
        for statement in &mut self.0 {
            add_examples_of(statement, draft);
        }
        if !draft.problem.cases.is_empty() {
            for statement in &self.0 {
                note_unread(statement, draft);
            }
        }
        draft.statements.append(&mut self.0);
    }
}

/// Takes the rules for the answer from the first statement that has examples or describes the output,
/// unless `examples.txt` gave some. Any other README may be only the user's notes.
fn adopt_answer_rules(statements: &[SavedStatement], draft: &mut ProblemDraft<'_>) {
    let is_sure = |saved: &&SavedStatement| {
        !saved.cases.is_empty()
            || saved.statement.rules.output.is_described
            || saved.file.is_named(&[LEETGO_STATEMENT])
    };
    // A sample's answer that is a word can pass for a description of the output.
    draft.answer_rules.output.is_described = false;
    if draft.answer_rules == AnswerRules::default()
        && let Some(saved) = statements.iter().find(is_sure)
    {
        draft.answer_rules = saved.statement.rules.clone();
    }
}

/// Why the statement gives this problem no cases, in words that can follow "as".
fn why_examples_are_no_cases(
    saved: &SavedStatement,
    draft: &ProblemDraft<'_>,
) -> Option<&'static str> {
    let lacks_interactor =
        draft.missing.iter().any(|missing| missing.helper_role() == Some(Role::Interactor));
    let is_interactive = lacks_interactor
        || draft.problem.kind.interactor().is_some()
        || saved.statement.is_interactive;
    if !draft.uses_examples {
        Some("`examples` is false")
    } else if is_interactive {
        Some("the samples of an interactive problem are dialogues")
    } else {
        None
    }
}

/// Adds one statement's examples. If the problem has no other cases, an error in the statement leaves
/// it with none, so that it cannot pass on only a part of its examples.
fn add_examples_of(saved: &mut SavedStatement, draft: &mut ProblemDraft<'_>) {
    let has_other_cases = !draft.problem.cases.is_empty();
    let error = saved.statement.unread.iter().find(|unread| unread.is_error);
    if !has_other_cases && (error.is_some() || saved.cases.is_empty()) {
        let reason = match error.or(saved.statement.unread.first()) {
            Some(unread) => &unread.reason,
            None => "it has no example with an `Input` and an `Output`",
        };
        draft.problem.unused_files.push(gives_none(saved, reason));
        return;
    }

    let mut examples = mem::take(&mut saved.cases);
    if has_other_cases {
        leave_out_unanswered(&mut examples, draft);
    }
    draft.problem.has_statement_cases |= !examples.is_empty();
    draft.prepend_examples(examples);
}

/// Leaves out the examples that nothing can answer, as they would make the problem incomplete.
fn leave_out_unanswered(examples: &mut Vec<Case>, draft: &mut ProblemDraft<'_>) {
    for example in examples.extract_if(.., |example| draft.problem.lacks_answer(example)) {
        let origin = example.input.origin();
        draft.warnings.push(format!("{origin} has no `Output`, and is not judged"));
    }
}

/// A sample that cannot be read makes the problem incomplete. What may be only prose gets a warning.
fn note_unread(saved: &SavedStatement, draft: &mut ProblemDraft<'_>) {
    let file = &saved.file.path;
    for unread in &saved.statement.unread {
        let advice = format!("{}; {HOW_TO_SILENCE}", unread.reason);
        if unread.is_whole_sample {
            draft.missing.push(Missing::UnjudgedCase { file: file.clone(), advice });
        } else {
            let file = display_path(file);
            draft
                .warnings
                .push(format!("{file} may have an example that is not judged, as {advice}"));
        }
    }
}

fn gives_none(saved: &SavedStatement, reason: &str) -> String {
    format!("{} gives none, as {reason}", display_path(&saved.file.path))
}

fn parameters_of_first_solution(problem: &Problem) -> Option<Vec<String>> {
    let source = &problem.solutions.first()?.source;
    let text = read_small_file(source.path()?).ok()?;
    Some(solution_parameters(source.language()?, &text))
}
