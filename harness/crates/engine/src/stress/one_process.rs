//! Gives a pasted class an input in a process that has served other inputs before, as LeetCode does. The
//! result must be the same as in a fresh process, which finds state in a static or a global variable.

use harness_base::units::Bytes;
use harness_model::{Case, Details, FoundBy, Verdict};

use super::closer_look::{Fault, Pass};
use crate::judge::CaseFiles;
use crate::prepare::stored_inputs;
use crate::workers::Worker;

/// The earlier inputs are the smallest stored ones, up to this many and this much in all, and the input itself.
const MOST_STORED_INPUTS: usize = 3;
const LONGEST_INPUTS: Bytes = Bytes::from_kib(16);

const DEPENDS: &str = "the result depends on the cases that the same process has served before";
const WHICH_IS_WHICH: &str = "`-` is the result in a fresh process; LeetCode serves all \
    cases in one, so reset any static, global or class variable at the start of each call";

pub fn stored_earlier_inputs(cases: &[Case]) -> Vec<Vec<u8>> {
    let stored = stored_inputs(cases, LONGEST_INPUTS);
    stored.into_iter().take(MOST_STORED_INPUTS).map(String::into_bytes).collect()
}

/// The first earlier input after which the solution gives another result, if there is one.
pub fn fault(worker: &mut Worker, pass: &Pass<'_>, stored: &[Vec<u8>]) -> Option<Fault> {
    if pass.text.len() as u64 > LONGEST_INPUTS.0 {
        return None;
    }
    let alone = pass.whole_output()?;
    let mut earlier = stored.to_vec();
    earlier.push(pass.text.to_vec());

    let judge = &pass.prepared.judge;
    let after_all = CaseFiles { earlier_inputs: &earlier, ..pass.case.files() };
    let result = match judge.warm_output(worker, pass.solution, after_all) {
        Some(result) => Some(result),
        None => judge.observe(worker, pass.solution, after_all).output,
    };
    if result.is_some_and(|result| pass.mismatch(&result, alone).is_none()) {
        return None;
    }
    earlier.into_iter().find_map(|input| fault_after(worker, pass, input))
}

fn fault_after(worker: &mut Worker, pass: &Pass<'_>, earlier_input: Vec<u8>) -> Option<Fault> {
    let earlier_inputs = std::slice::from_ref(&earlier_input);
    let case = CaseFiles { earlier_inputs, ..pass.case.files() };
    let seen = pass.prepared.judge.observe(worker, pass.solution, case);
    let hint = Some(WHICH_IS_WHICH.to_owned());
    let mut fault = match (&seen.output, seen.crash) {
        (Some(result), _) => {
            let mismatch = pass.mismatch(result, pass.whole_output()?)?;
            let message = format!("{DEPENDS}: {}", mismatch.message);
            let details = Details { diff: mismatch.diff, hint, ..Details::default() };
            Fault::new(FoundBy::Isolation, Verdict::Wa, message, details)
        }
        (None, Some(cause)) => {
            // The crash is of no account here if the earlier input has it by itself.
            let earlier_alone = pass.case.with_input(worker, &earlier_input).ok()?;
            pass.prepared.judge.observe(worker, pass.solution, earlier_alone.files()).output?;
            let details = Details { stderr: seen.stderr, hint, ..Details::default() };
            Fault::new(FoundBy::Isolation, Verdict::Re, format!("{DEPENDS}: {cause}"), details)
        }
        (None, None) => return None,
    };
    if !pass.is_repeatable(worker) {
        return None;
    }
    fault.earlier_input = Some(earlier_input);
    Some(fault)
}
