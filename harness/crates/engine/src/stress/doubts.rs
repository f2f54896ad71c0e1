//! The *doubts* of a failure: the reasons why the solution may not be at fault. The input may be illegal,
//! or the reference may be the one that goes wrong on it.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use harness_base::units::Bytes;
use harness_model::Verdict;
use harness_spec::Style;
use harness_statement::InferredSpec;

use super::tester::{Failure, Tester};
use crate::prepare::{CaseSource, GeneratedInput, PreparedCase, as_json_lines, stored_inputs};
use crate::runnable::Runnable;
use crate::workers::Worker;

const APPROXIMATE_SPEC: &str = "input.spec is marked `approximate`";
const GUESSED_FORMAT: &str = "the input was edited by a guess at its format";
/// Only a stored input of at most this size is taken as an example of a legal one.
const LARGEST_EXAMPLE: Bytes = Bytes::from_kib(16);
/// A checked build that takes longer than this shows nothing.
const TIME_FOR_A_CHECKED_RUN: Duration = Duration::from_secs(2);

/// What can cast doubt on a failure.
#[derive(Default)]
pub struct Doubters {
    /// What the inferred specs rest on, if inputs are made or edited by such.
    pub inferred: Option<InferredSpec>,
    /// The reference's *checked build*, which stops at an overflow. It is set only once that has stopped
    /// on a counterexample, and from then on it is run on the input of every failure.
    pub checked_reference: OnceLock<Runnable>,
    has_met_stored_answer: AtomicBool,
    has_met_blank_stored_answer: AtomicBool,
}

impl Tester {
    /// Why an input may be illegal.
    pub(super) fn doubts_of(&self, input: &GeneratedInput) -> Vec<String> {
        if !self.may_be_illegal(input) {
            return Vec::new();
        }
        self.doubts_of_guess(&String::from_utf8_lossy(&input.text))
    }

    /// Whether only a guess says that the input is legal.
    pub(super) fn may_be_illegal(&self, input: &GeneratedInput) -> bool {
        input.is_guess() && !self.prepared.validators().can_validate()
    }

    fn doubts_of_guess(&self, text: &str) -> Vec<String> {
        if self.prepared.inputs().sources().written_spec.is_some() {
            return vec![APPROXIMATE_SPEC.to_owned()];
        }
        match &self.doubters.inferred {
            Some(inferred) => inferred.doubts(text),
            None => vec![GUESSED_FORMAT.to_owned()],
        }
    }

    /// How many doubts every input of the search has, such as a sentence that was not understood. They
    /// are those that even a stored input would have if it were generated.
    pub(super) fn unavoidable_doubts(&self) -> usize {
        let sources = self.prepared.inputs().sources();
        if self.prepared.validators().can_validate() || !sources.generators.is_empty() {
            return 0;
        }
        let stored = stored_inputs(&self.prepared.selected().cases, LARGEST_EXAMPLE);
        let Some(text) = stored.into_iter().next() else {
            return usize::from(sources.written_spec.is_some());
        };
        let as_generated = match self.prepared.selected().style() {
            Style::Plain => text,
            Style::Arguments => as_json_lines(&text).unwrap_or(text),
        };
        self.doubts_of_guess(&as_generated).len()
    }

    /// Gives a failure on this case all its doubts. If the reference goes wrong on an input that may be
    /// illegal, that input is better discarded, and the reason is returned.
    pub(super) fn add_doubts(
        &self,
        worker: &mut Worker,
        failure: &mut Failure,
        case: &PreparedCase,
    ) -> Option<String> {
        let may_be_illegal = self.may_be_illegal(&failure.input);
        failure.doubts = self.doubts_of(&failure.input);
        if !failure.doubts.is_empty() && self.is_strangely_blank(case) {
            return Some(format!("{} printed nothing", failure.reference.as_ref()?));
        }
        if may_be_illegal && !case.has_answer() {
            failure.doubts.extend(self.doubt_of_no_answer());
        }
        let checked = self.doubters.checked_reference.get()?;
        if self.reference_to_check(failure)?.name != checked.name {
            return None;
        }
        let fault = self.fault_on_case(worker, checked, case)?;
        if may_be_illegal {
            return Some(fault);
        }
        failure.doubts.push(fault);
        None
    }

    /// Whether the case's answer is blank, although there are stored answers and none of them is.
    fn is_strangely_blank(&self, case: &PreparedCase) -> bool {
        case.has_blank_answer()
            && self.doubters.has_met_stored_answer.load(Relaxed)
            && !self.doubters.has_met_blank_stored_answer.load(Relaxed)
    }

    /// Notes what a stored answer is like.
    pub(super) fn note_stored_answer(&self, case: &PreparedCase) {
        self.doubters.has_met_stored_answer.store(true, Relaxed);
        self.doubters.has_met_blank_stored_answer.fetch_or(case.has_blank_answer(), Relaxed);
    }

    /// A solution that is trusted to be right is fast enough for any legal input. A brute force is not.
    fn doubt_of_no_answer(&self) -> Option<String> {
        let last = self.prepared.references().all().last()?;
        let mut corrects = self.prepared.selected().corrects.iter();
        let correct = corrects.find(|correct| correct.name == last.name)?;
        Some(format!("{} gave no answer to this input in time", correct.name))
    }

    /// The reference whose overflow would matter: its answer would be wrong, or the input illegal.
    pub(super) fn reference_to_check(&self, failure: &Failure) -> Option<&Runnable> {
        if failure.judgement.verdict != Verdict::Wa && !self.may_be_illegal(&failure.input) {
            return None;
        }
        let name = failure.reference.as_ref()?;
        self.prepared.references().all().find(|reference| reference.name == *name)
    }

    /// The doubt that a reference's checked build raises on an input. There is none if it stops on the
    /// smallest stored input too, where it is known to be right, since it then says nothing of this one.
    pub(super) fn fault_of_reference(
        &self,
        worker: &mut Worker,
        checked: &Runnable,
        input: &GeneratedInput,
    ) -> Option<String> {
        let doubt = self.fault_on_input(worker, checked, input)?;
        let mut answered = self.prepared.selected().cases.to_vec();
        answered.retain(|case| case.answer.is_some());
        let Some(stored) = stored_inputs(&answered, LARGEST_EXAMPLE).into_iter().next() else {
            return Some(doubt);
        };
        let example = GeneratedInput::from_text(stored.into_bytes(), String::new());
        match self.fault_on_input(worker, checked, &example) {
            Some(_) => None,
            None => Some(doubt),
        }
    }

    fn fault_on_input(
        &self,
        worker: &mut Worker,
        checked: &Runnable,
        input: &GeneratedInput,
    ) -> Option<String> {
        let case = self.prepared.inputs().put_on_disk(worker, CaseSource::Generated(input)).ok()?;
        self.fault_on_case(worker, checked, &case)
    }

    fn fault_on_case(
        &self,
        worker: &mut Worker,
        checked: &Runnable,
        case: &PreparedCase,
    ) -> Option<String> {
        let hurried = checked.with_time_limit(TIME_FOR_A_CHECKED_RUN);
        let judge = self.prepared.bare_judge();
        let failure = judge.solve(worker, &hurried, case.files(), &mut io::sink()).ok()??;
        if failure.verdict != Verdict::Re {
            return None;
        }
        // A sanitizer's line is clearest from the file's name on, without the exit code and the folder.
        let line = failure.cause.lines().next()?;
        let cause = &line[line.find(&checked.name).unwrap_or(0)..];
        Some(format!("{} fails on this input under --debug: {cause}", checked.name))
    }
}
