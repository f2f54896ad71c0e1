//! Tries the references on a case whose answer is known, before their other answers are believed.

use std::fs;
use std::time::Duration;

use harness_base::Fingerprint;
use harness_base::text::visible;
use harness_model::{Case, Data, SelectedProblem, TaskKind, Verdict};
use serde::{Deserialize, Serialize};

use super::case_judge::CaseJudge;
use super::preparer::Preparer;
use super::{CaseSource, PreparedCase};
use crate::cache::Dependencies;
use crate::runnable::Runnable;
use crate::workers::Worker;

/// Only an input of at most this many bytes is tried, since a brute force is not meant for large ones.
const LONGEST_TRIED_INPUT: u64 = 1024;
/// Even a short input may hold a number that is far too large for a brute force, so it gets little time.
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);

/// What is wrong with a reference's answer to the smallest stored case, if anything is. A reference
/// that gives no answer there is not at fault: it may be too slow for that case and right on others.
pub(super) fn reference_fault(
    selected: &SelectedProblem,
    preparer: &Preparer,
    judge: &CaseJudge,
    worker: &mut Worker,
) -> Option<String> {
    // An interactor may well reject a brute force, for asking too many questions.
    if preparer.references.is_empty() || !matches!(selected.problem.kind, TaskKind::Batch) {
        return None;
    }
    let listed = smallest_answered_case(selected)?;
    let case = preparer.prepare_input(worker, CaseSource::Listed(listed)).ok()?;
    for reference in preparer.references.all() {
        let hurried = reference.with_time_limit(TIME_TO_ANSWER);
        let result = try_reference(&hurried, &case, judge, worker).unwrap_or_default();
        if let Some(time) = result.time_of_right_answer {
            preparer.references.note_time_of_answer(reference, time);
        }
        if let Some(why) = result.why_wrong {
            return Some(format!(
                "the reference {} fails case {}, so its answers are not used: {why}; if it is not \
                 meant for such an input, have it exit with an error there",
                reference.name,
                visible(&listed.name)
            ));
        }
    }
    None
}

/// What came of running a reference on the case.
#[derive(Default, Serialize, Deserialize)]
struct TestResult {
    /// The cause, if it got WA.
    why_wrong: Option<String>,
    /// How long it took, if it got AC. That tells a search how long to wait for it.
    time_of_right_answer: Option<Duration>,
}

/// Runs the reference on the case, unless the cache knows what comes of that.
fn try_reference(
    reference: &Runnable,
    case: &PreparedCase,
    judge: &CaseJudge,
    worker: &mut Worker,
) -> Option<TestResult> {
    let input = case.cache_key().ok()?;
    let answer = Fingerprint::of_file(case.answer.as_ref()?).ok()?;
    let key = judge.verdict_key(&("timed reference test", input, answer), reference);
    if let Some(earlier) = key.of_earlier_run()
        && let Some(result) = judge.cache().recall(earlier.key)
    {
        return Some(result);
    }
    let judgement = judge.run_once(worker, reference, case);
    let mut result = TestResult::default();
    match judgement.verdict {
        Verdict::Wa => result.why_wrong = judgement.message,
        Verdict::Ac => result.time_of_right_answer = Some(judgement.usage.wall),
        _ => {}
    }
    if judgement.verdict != Verdict::Je
        && case.stamps.check().is_ok()
        && let Some(new_key) = key.of_this_run(Dependencies::default())
    {
        judge.cache().remember(new_key, &result);
    }
    Some(result)
}

/// The stored case with the shortest input, among those that have a stored answer. An answer that
/// may be a program's own output says nothing against a reference.
fn smallest_answered_case(selected: &SelectedProblem) -> Option<&Case> {
    // A brute force may be written for one subtask, so with subtasks only the chosen cases count.
    let cases: &[Case] =
        if selected.groups.is_scored() { &selected.cases } else { &selected.problem.cases };
    let mut smallest = None;
    let mut length_to_beat = LONGEST_TRIED_INPUT + 1;
    for case in cases.iter().filter(|case| case.answer.is_some() && !case.answer_may_be_output) {
        if let Some(length) = stored_length(&case.input)
            && length < length_to_beat
        {
            smallest = Some(case);
            length_to_beat = length;
        }
    }
    smallest
}

fn stored_length(data: &Data) -> Option<u64> {
    match data {
        Data::File(path) => Some(fs::metadata(path).ok()?.len()),
        Data::Text { text, .. } => Some(text.len() as u64),
        Data::FromSpec { .. } | Data::FromGenerator { .. } => None,
    }
}
