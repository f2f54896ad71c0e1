//! Settles which examples stay among a problem's cases. An example is a case from a statement, from
//! `examples.txt` or from `testcases.txt`. One that the problem has already is judged once.

use std::mem;

use harness_compare::{Comparison, Uniqueness, compare};
use harness_model::{Case, GroupId, Missing, Problem};
use harness_statement::{is_call, to_json_lines};

use super::case_text::TextReader;
use crate::config::Subtask;

/// Leaves out each example that repeats another case. The problem must know by now whether it is
/// function-style.
///
/// The problem's cases begin with the examples. `counts` has the number from each file, and begins
/// with the file whose examples are next to the stored cases.
///
/// Returns a lack for each example that contradicts the case that it repeats.
pub fn settle_examples(
    problem: &mut Problem,
    counts: &[usize],
    subtasks: &[Subtask],
    warnings: &mut Vec<String>,
) -> Vec<Missing> {
    let total = counts.iter().sum();
    let mut contradictions = Vec::new();
    if total == 0 {
        return contradictions;
    }
    let comparison = problem.groups.rules(GroupId::TOP).comparison;
    let has_one_answer = problem.only_compares() && comparison.uniqueness != Uniqueness::Several;
    let are_calls = problem.is_function_style();
    let has_programs = !are_calls && !problem.solutions.is_empty();
    let mut examples = mem::take(&mut problem.cases);
    let mut cases = examples.split_off(total);
    let reader = TextReader::for_copies_of(&examples, are_calls);

    for &count in counts {
        let mut of_one_file = examples.split_off(examples.len() - count);
        if has_programs && are_for_a_function(&of_one_file, &cases) {
            warnings.push(format!(
                "the examples from {} on are a function's arguments, and are not judged, as the \
                 solutions are whole programs; to say so, set `examples = false`",
                of_one_file[0].input.origin()
            ));
            continue;
        }
        let indices_by_input = reader.indices_by_input(&cases);
        of_one_file.retain(|example| {
            let input = reader.text_of(&example.input).unwrap_or_default();
            let indices = indices_by_input.get(&input).map(Vec::as_slice).unwrap_or_default();
            if indices.iter().any(|&index| merge(example, &mut cases[index], &reader, subtasks)) {
                return false;
            }
            if has_one_answer
                && let Some(&index) = indices.first()
                && let Some(lack) = contradiction(example, &cases[index], &reader, &comparison)
            {
                // One of the two is wrong, and to judge by either would be a guess.
                cases[index].answer = None;
                contradictions.push(lack);
                return false;
            }
            true
        });
        cases.splice(..0, of_one_file);
    }
    problem.cases = cases;
    contradictions
}

/// What is lacking if an example and a case with the same input have answers that do not match.
fn contradiction(
    example: &Case,
    case: &Case,
    reader: &TextReader,
    comparison: &Comparison,
) -> Option<Missing> {
    // A file that a program may have written does not cast doubt on the statement.
    if case.answer_may_be_output {
        return None;
    }
    let stated = example.answer.as_ref()?;
    let stored = case.answer.as_ref()?;
    let stated_text = reader.text_of(stated)?;
    let stored_text = reader.text_of(stored)?;
    let Ok(Some(_)) = compare(&mut stored_text.as_bytes(), &mut stated_text.as_bytes(), comparison)
    else {
        return None;
    };
    Some(Missing::AgreedAnswer { example: stated.origin(), other: stored.origin() })
}

/// Whether the examples are a function's arguments, such as `nums = [2,7]`, while the problem's stored
/// inputs are in a format of their own. A program that reads `x = 1` has stored inputs like that too.
fn are_for_a_function(examples: &[Case], others: &[Case]) -> bool {
    let mut inputs = examples.iter().filter_map(|example| example.input.text());
    if !inputs.all(|input| is_call(input) && to_json_lines(input.as_bytes()).is_ok()) {
        return false;
    }
    let reader = TextReader::for_copies_of(examples, false);
    let stored = others.iter().filter(|case| case.input.file().is_some());
    let stored_inputs: Vec<String> =
        stored.filter_map(|case| reader.text_of(&case.input)).collect();
    !stored_inputs.is_empty() && !stored_inputs.iter().any(|input| input.contains(['=', '[']))
}

/// Lets a case with the example's input stand for the example too, if nothing is lost by that. Returns
/// whether it does.
fn merge(example: &Case, case: &mut Case, reader: &TextReader, subtasks: &[Subtask]) -> bool {
    let mut patterns = subtasks.iter().flat_map(|subtask| &subtask.cases);
    if patterns.any(|pattern| pattern.matches(&example.name) && !pattern.matches(&case.name)) {
        return false;
    }
    let Some(example_answer) = &example.answer else { return true };
    let Some(answer) = &case.answer else {
        case.answer = Some(example_answer.clone());
        return true;
    };
    if reader.text_of(answer) != reader.text_of(example_answer) {
        return false;
    }
    // The example bears the answer out, whatever wrote it.
    case.answer_may_be_output = false;
    true
}
