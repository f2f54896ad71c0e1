//! Tells when a search that found nothing has compared too little to count as a pass.
//!
//! A short search is no such thing, and nor is one that has tried every input there is. The numbers
//! below are rules of thumb.

use std::time::Instant;

use harness_base::text::counted;

use super::tally::{GeneratedCounts, Tally};
use super::tester::{DiscardCause, Tester};

/// A search may discard this many inputs for each one that it judges.
const MOST_DISCARDS_PER_INPUT: u64 = 20;
/// This many outputs may need a checker for each input that is compared.
const MOST_UNJUDGED_PER_COMPARED: u64 = 20;
/// The references may leave this many inputs unanswered for each one that they answer, or any number
/// once they have answered `ENOUGH_ANSWERS`.
const MOST_UNANSWERED_PER_ANSWER: u64 = 10;
const ENOUGH_ANSWERS: u64 = 50;
/// Among fewer answers than this, every one may be blank by chance.
const FEWEST_ANSWERS_FOR_A_REAL_ONE: u64 = 5;
/// A generator is stuck if, in this many calls or more, nine in ten repeat the input of the call before.
/// That also catches one that seeds itself with the clock.
const FEWEST_CALLS_TO_BE_STUCK: u64 = 20;
const TENTHS_REPEATED_WHEN_STUCK: u64 = 9;

/// Why the search, which began at `started`, proves next to nothing, if that is so.
pub fn shortfall(tester: &Tester, tally: &Tally, started: Instant) -> Option<String> {
    stalled(tally, started)
        .or_else(|| too_many_discards(tester, tally))
        .or_else(|| stuck_generator(tester, tally))
        .or_else(|| too_few_comparisons(tester, tally))
}

/// The complaint about a search that spent most of its time in one run, which it then had to end.
fn stalled(tally: &Tally, started: Instant) -> Option<String> {
    let waited = tally.latest_result.unwrap_or(started).elapsed();
    let judged = tally.generated.judgements;
    if !tally.report.cut_short || judged >= ENOUGH_ANSWERS || waited < started.elapsed() / 2 {
        return None;
    }
    Some(format!(
        "the time ran out after {}, while a program was still running; it may never end, so give a \
         --duration of a few times its time limit",
        counted(judged as usize, "generated input")
    ))
}

fn too_many_discards(tester: &Tester, tally: &Tally) -> Option<String> {
    let GeneratedCounts { discards, judgements, .. } = tally.generated;
    if discards <= MOST_DISCARDS_PER_INPUT * judgements {
        return None;
    }
    let first = tally.first_discard.as_ref()?;
    let sources = tester.prepared.inputs().sources();
    let advice = if first.cause == DiscardCause::ReferenceFailed {
        "check the reference, and that the inputs are legal"
    } else if sources.written_spec.is_some() {
        "narrow input.spec"
    } else if sources.generators.is_empty() {
        "write the spec with `harness infer --save`, and correct it"
    } else {
        "have the generator keep to the size that it is given"
    };
    Some(format!(
        "nearly every input was discarded, {} in all, so {advice}; for example: {}",
        tally.report.discarded, first.why
    ))
}

/// The complaint about a generator that gives one input again and again, if there is one.
pub fn stuck_generator(tester: &Tester, tally: &Tally) -> Option<String> {
    let inputs = tester.prepared.inputs();
    let has_exact_spec = inputs.sources().main_spec().is_some_and(|spec| !spec.is_approximate);
    let has_only_one_input = has_exact_spec && tally.report.distinct_inputs == 1;
    if has_only_one_input {
        return None;
    }
    for (&source, repetition) in &tally.repetitions {
        if let Some(name) = inputs.generator_name(source)
            && repetition.calls >= FEWEST_CALLS_TO_BE_STUCK
            && repetition.repeats * 10 >= repetition.calls * TENTHS_REPEATED_WHEN_STUCK
        {
            return Some(format!(
                "the generator {name} gave the same input again and again, in {} of {} calls; seed its \
                 random numbers with its first argument or, if it is meant to give one input, name it \
                 `singlegen`",
                repetition.repeats + 1,
                repetition.calls
            ));
        }
    }
    None
}

fn too_few_comparisons(tester: &Tester, tally: &Tally) -> Option<String> {
    let GeneratedCounts { compared, unanswered, .. } = tally.generated;
    if tally.report.need_checker > MOST_UNJUDGED_PER_COMPARED * compared {
        let missing = tester.prepared.problem().missing_checker();
        return Some(format!("next to nothing was compared: {missing}"));
    }
    if compared >= FEWEST_ANSWERS_FOR_A_REAL_ONE && tester.has_compared_only_blanks() {
        return Some(
            "nothing was compared: the reference printed nothing for any input".to_owned(),
        );
    }
    let is_nearly_none =
        unanswered > MOST_UNANSWERED_PER_ANSWER * compared && compared < ENOUGH_ANSWERS;
    if tester.prepared.references().is_empty() || !is_nearly_none {
        return None;
    }
    if compared == 0 {
        return Some(
            "no answer was checked: the reference was too slow for every input".to_owned(),
        );
    }
    Some(format!(
        "next to nothing was compared: the reference answered only {compared} of {} generated inputs, \
         and was too slow for the others or failed on them",
        compared + unanswered
    ))
}
