//! Runs each test case of an input alone. It must give the same output as it did among the others, which
//! finds an array that is not cleared between them.
//!
//! An input that looks like test cases may be one case with many rows. So the stored cases are tried first:
//! their answers show whether the parts are independent.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use harness_compare::{Comparison, Mismatch, Mode, compare};
use harness_model::{Details, FoundBy, Verdict};
use harness_spec::TestCases;

use super::closer_look::{Fault, Pass};
use crate::workers::Worker;

/// An input is taken apart only if it is at most this long, and has at most this many test cases.
const LONGEST_INPUT: usize = 16 << 10;
const MOST_TEST_CASES: usize = 30;
/// What statements and specs call the number of test cases.
const NAMES_OF_THE_COUNT: [&str; 6] = ["t", "tc", "tt", "tests", "cases", "testcases"];

const DEPENDS: &str = "a test case's output depends on the test cases before it";
const WHICH_IS_WHICH: &str = "`-` is what it prints for each test case alone; \
    look for an array or a counter that is not reset, or for input that is left unread";
const NOT_STATED: &str = "the parts of the input were taken for independent test cases";

/// What is known of whether the parts of a problem's inputs are independent.
#[derive(Default)]
pub struct Independence {
    /// A stored case of several parts has the same answer as its parts have.
    is_confirmed: AtomicBool,
    /// A stored case has another.
    is_refuted: AtomicBool,
    inputs: AtomicU64,
}

/// How the parts of an input are run.
#[derive(Clone, Copy)]
enum Runs {
    /// It is quick, but can only confirm a pass.
    WarmIfPossible,
    Ordinary,
}

impl Independence {
    /// How many inputs gave the same output in parts as they did whole.
    pub fn inputs(&self) -> u64 {
        if self.is_refuted.load(Relaxed) { 0 } else { self.inputs.load(Relaxed) }
    }

    /// The difference between a run and the runs of its test cases, if there is one.
    pub fn fault(&self, worker: &mut Worker, pass: &Pass<'_>) -> Option<Fault> {
        // A reference finds such a mistake by itself.
        let has_reference = !pass.prepared.references().is_empty();
        if has_reference || self.is_refuted.load(Relaxed) || pass.text.len() > LONGEST_INPUT {
            return None;
        }
        let spec = pass.prepared.inputs().sources().main_spec()?;
        let split =
            spec.test_cases(str::from_utf8(pass.text).ok()?, pass.prepared.selected().style())?;
        let is_named = NAMES_OF_THE_COUNT.contains(&split.count_name.to_lowercase().as_str());
        let is_confirmed = self.is_confirmed.load(Relaxed);
        let is_worth_trying = is_named || is_confirmed || pass.is_confirmed;
        if !is_worth_trying || !(2..=MOST_TEST_CASES).contains(&split.cases.len()) {
            return None;
        }

        let mut mismatch = mismatch_with_parts(worker, pass, &split, Runs::WarmIfPossible)?;
        if mismatch.is_some() {
            mismatch = mismatch_with_parts(worker, pass, &split, Runs::Ordinary)?;
        }
        if pass.is_confirmed {
            let known = if mismatch.is_some() { &self.is_refuted } else { &self.is_confirmed };
            known.store(true, Relaxed);
        }
        let Some(mismatch) = mismatch else {
            self.inputs.fetch_add(1, Relaxed);
            return None;
        };
        if pass.is_confirmed || !pass.is_repeatable(worker) {
            return None;
        }
        let message = format!("{DEPENDS}: {}", mismatch.message);
        let hint = Some(WHICH_IS_WHICH.to_owned());
        let details = Details { diff: mismatch.diff, hint, ..Details::default() };
        let mut fault = Fault::new(FoundBy::Isolation, Verdict::Wa, message, details);
        if !(is_named && is_confirmed) {
            fault.doubt = Some(NOT_STATED.to_owned());
        }
        Some(fault)
    }
}

/// Runs each test case alone, and holds the whole input's output to theirs. The outer `None` is for a test
/// case that is not legal alone, or that the solution fails on.
fn mismatch_with_parts(
    worker: &mut Worker,
    pass: &Pass<'_>,
    split: &TestCases<'_>,
    runs: Runs,
) -> Option<Option<Mismatch>> {
    let mut plain = Vec::new();
    let mut renumbered = Vec::new();
    let mut are_all_numbered = true;
    for index in 0..split.cases.len() {
        let output = output_of(worker, pass, &split.text_with(|kept| kept == index), runs)?;
        let output = [output.trim_ascii_end(), b"\n"].concat();
        match with_number(&output, index + 1) {
            Some(numbered) => renumbered.extend(numbered),
            None => are_all_numbered = false,
        }
        plain.extend(output);
    }

    // Blank lines may stand between the outputs of test cases.
    let comparison = Comparison { mode: Mode::Tokens, ..pass.comparison() };
    let together = pass.whole_output()?;
    let mismatch_with = |mut apart: &[u8]| compare(&mut &*together, &mut apart, &comparison).ok();
    let Some(mismatch) = mismatch_with(&plain)? else { return Some(None) };
    if !are_all_numbered {
        return Some(Some(mismatch));
    }
    let Some(numbered_mismatch) = mismatch_with(&renumbered)? else { return Some(None) };
    let begins_with_number = plain.first().is_some_and(u8::is_ascii_digit);
    Some(Some(if begins_with_number { mismatch } else { numbered_mismatch }))
}

fn output_of(worker: &mut Worker, pass: &Pass<'_>, part: &str, runs: Runs) -> Option<Vec<u8>> {
    let spec = pass.prepared.inputs().sources().main_spec()?;
    spec.validate(part, pass.prepared.selected().style()).ok()?;
    let case = pass.case.with_input(worker, part.as_bytes()).ok()?;
    let judge = &pass.prepared.judge;
    if let Runs::WarmIfPossible = runs
        && pass.prepared.has_only_standard_streams()
        && let Some(output) = judge.warm_output(worker, pass.solution, case.files())
    {
        return Some(output);
    }
    judge.observe(worker, pass.solution, case.files()).output
}

/// The output with `number` in place of its first number, if that is 1, as in `Case #1: 7`.
fn with_number(output: &[u8], number: usize) -> Option<Vec<u8>> {
    let start = output.iter().position(u8::is_ascii_digit)?;
    let length = output[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (before, rest) = output.split_at(start);
    let (digits, after) = rest.split_at(length);
    // A number with nothing after it is the answer itself.
    if str::from_utf8(digits).ok()?.parse() != Ok(1) || after.trim_ascii().is_empty() {
        return None;
    }
    // The width keeps the zeros of `Case 001`.
    Some([before, format!("{number:0length$}").as_bytes(), after].concat())
}
