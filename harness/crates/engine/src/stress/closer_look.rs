//! Looks for what is wrong with a run that has passed, in the ways that need no answer: by the checked
//! build, and by running test cases apart and together.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use harness_compare::{Comparison, Mismatch, Uniqueness, compare};
use harness_model::{Details, FoundBy, Verdict};
use harness_source::comparison_for;

use super::checked_build::CheckedBuild;
use super::one_process;
use super::test_cases::Independence;
use super::tester::Tested;
use crate::judge::{Judgement, KEPT_OUTPUT, first_lines};
use crate::prepare::{PreparedCase, PreparedProblem};
use crate::runnable::Runnable;
use crate::workers::Worker;

/// A program that tosses a coin seldom gets the same result this many times.
const REPEATS_IN_SEARCH: u32 = 16;

/// An ordinary run that did not fail.
pub struct Pass<'a> {
    pub prepared: &'a PreparedProblem,
    pub solution: &'a Runnable,
    pub case: &'a PreparedCase,
    /// The case's input.
    pub text: &'a [u8],
    pub judgement: &'a Judgement,
    /// Whether an answer or a checker has shown the output to be right.
    pub is_confirmed: bool,
    /// Whether the input is one of the problem's own cases.
    pub is_stored: bool,
    /// It is false while a failure is being shrunk, and nothing is then learnt from the input.
    pub is_part_of_search: bool,
    /// Whether the solution has printed different things for one input.
    pub has_varied: &'a AtomicBool,
}

impl Pass<'_> {
    /// The output, unless only its beginning was kept.
    pub fn whole_output(&self) -> Option<&[u8]> {
        let output = &self.judgement.output;
        if (output.len() as u64) < KEPT_OUTPUT.0 { Some(output) } else { None }
    }

    /// Whether two outputs that differ cannot both be right, as far as is known.
    pub fn has_one_right_output(&self) -> bool {
        self.prepared.problem().only_compares()
            && self.comparison().uniqueness != Uniqueness::Several
    }

    pub fn comparison(&self) -> Comparison {
        comparison_for(&self.solution.source, self.case.files().rules.comparison)
    }

    /// Where an output first differs from another, by the problem's rules.
    pub fn mismatch(&self, mut output: &[u8], mut other: &[u8]) -> Option<Mismatch> {
        compare(&mut output, &mut other, &self.comparison()).ok()?
    }

    /// Whether further runs print the same. If they have ever not, no difference from a run shows anything.
    pub fn is_repeatable(&self, worker: &mut Worker) -> bool {
        // The failure that is being shrunk has been repeated already.
        if !self.is_part_of_search {
            return true;
        }
        for _ in 0..REPEATS_IN_SEARCH {
            let again =
                self.prepared.judge.observe(worker, self.solution, self.case.files()).output;
            if again.is_none_or(|again| self.mismatch(&again, &self.judgement.output).is_some()) {
                self.has_varied.store(true, Relaxed);
            }
            if self.has_varied.load(Relaxed) {
                return false;
            }
        }
        true
    }
}

/// What a closer look has found.
pub struct Fault {
    pub found_by: FoundBy,
    verdict: Verdict,
    message: String,
    details: Details,
    /// Why it may be no fault, besides the doubts of the input.
    pub doubt: Option<String>,
    /// The input that the same process had been given before.
    pub earlier_input: Option<Vec<u8>>,
}

impl Fault {
    pub fn new(found_by: FoundBy, verdict: Verdict, message: String, details: Details) -> Self {
        Self { found_by, verdict, message, details, doubt: None, earlier_input: None }
    }

    /// The judgement that takes the place of the pass.
    pub fn judgement(&self, pass: &Pass<'_>) -> Judgement {
        let details = Details { input: first_lines(pass.text, "…"), ..self.details.clone() };
        Judgement {
            verdict: self.verdict,
            message: Some(self.message.clone()),
            details: Some(Box::new(details)),
            needs_checker: false,
            ..pass.judgement.clone()
        }
    }
}

/// What a closer look at one solution needs, and has learnt.
#[derive(Default)]
pub struct CloserLook {
    /// It is set once the checked build has been compiled.
    pub checked_build: OnceLock<CheckedBuild>,
    pub independence: Independence,
    pub has_varied: AtomicBool,
    /// The stored inputs that a pasted class is given first. They are read when first needed.
    earlier_inputs: OnceLock<Vec<Vec<u8>>>,
}

impl CloserLook {
    /// The first fault of the kinds that are being tested for.
    pub fn fault(&self, worker: &mut Worker, pass: &Pass<'_>, tested: Tested) -> Option<Fault> {
        let is_wanted = |way: FoundBy| match tested {
            Tested::All => false,
            Tested::AllClosely | Tested::AllOnStoredCase => true,
            Tested::OnlyFailed(_, found_by) => found_by == way,
        };
        if is_wanted(FoundBy::CheckedBuild)
            && let Some(checked_build) = self.checked_build.get()
            && let Some(fault) = checked_build.fault(worker, pass)
        {
            return Some(fault);
        }
        if !is_wanted(FoundBy::Isolation) || !pass.has_one_right_output() {
            return None;
        }
        if pass.solution.source.is_function_style() {
            let read = || one_process::stored_earlier_inputs(&pass.prepared.selected().cases);
            return one_process::fault(worker, pass, self.earlier_inputs.get_or_init(read));
        }
        self.independence.fault(worker, pass)
    }
}
