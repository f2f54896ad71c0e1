//! A quick first try of an input, in warm servers: programs that stay started between inputs.
//!
//! It can only confirm a pass. After anything else, the input is left to ordinary runs.

use harness_model::Verdict;

use super::lone_checker::has_lone_checker;
use crate::prepare::{GeneratedInput, PreparedCase, PreparedProblem, Timeouts};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// An input of more bytes than this gets only ordinary runs, since starting the program is then no
/// longer most of the cost.
const LONGEST_WARM_INPUT: usize = 16 << 10;

/// Whether an input is tried in warm servers before any ordinary run.
#[derive(Clone, Copy, PartialEq)]
pub enum WarmRuns {
    TriedFirst,
    Never,
}

/// Tries the solutions on `input`, which has been prepared as `case` but not yet answered. A program
/// that has no warm server runs in the ordinary way.
///
/// If all pass, it returns the case with any answer that they were held to. It returns `None` if one
/// does not, or if warm runs cannot be used here.
pub fn pass_warm(
    worker: &mut Worker,
    prepared: &PreparedProblem,
    solutions: &[Runnable],
    input: &GeneratedInput,
    case: &PreparedCase,
) -> Option<PreparedCase> {
    if !has_a_warm_server(worker, prepared, solutions)
        || !suits_a_warm_run(prepared, input)
        || has_lone_checker(prepared)
    {
        return None;
    }
    let mut case = case.clone();
    if !prepared.references().add_warm_answer(worker, &mut case) {
        return None;
    }
    for solution in solutions {
        if !passes(worker, prepared, solution, &case) {
            return None;
        }
    }
    Some(case)
}

/// Whether any of these solutions, or the first reference, can run warm.
fn has_a_warm_server(
    worker: &mut Worker,
    prepared: &PreparedProblem,
    solutions: &[Runnable],
) -> bool {
    solutions.iter().any(|solution| worker.can_run_warm(solution))
        || prepared.references().first().is_some_and(|reference| worker.can_run_warm(reference))
}

/// Whether the input is short and needs only what a warm program has: stdin, which gets the text as it
/// is, and stdout.
fn suits_a_warm_run(prepared: &PreparedProblem, input: &GeneratedInput) -> bool {
    let selected = prepared.selected();
    let text = &input.text;
    let is_from_spec = input.structure.is_some();
    let needs_no_decoding = is_from_spec
        || (!selected.is_function_style() && text.ends_with(b"\n") && !text.contains(&b'\r'));
    prepared.has_only_standard_streams() && text.len() <= LONGEST_WARM_INPUT && needs_no_decoding
}

/// Whether a solution passes: in its warm server if it can be tried there, or else in an ordinary run.
fn passes(
    worker: &mut Worker,
    prepared: &PreparedProblem,
    solution: &Runnable,
    case: &PreparedCase,
) -> bool {
    if let Some(passes) = prepared.judge.passes_warm(worker, solution, case) {
        return passes;
    }
    prepared.judge.run_one_off(worker, solution, case, Timeouts::Trusted).verdict == Verdict::Ac
}
