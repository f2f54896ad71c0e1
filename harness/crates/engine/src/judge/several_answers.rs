//! Judges an output that differs from the answer, where several answers are right and there is no
//! checker. Such an output may be right too, so it is not blamed.

use std::io::Read;

use anyhow::Result;
use harness_compare::{Mismatch, Uniqueness};
use harness_model::{Missing, Verdict};

use super::batch::wrong_answer;
use super::case_files::CaseFiles;
use super::conventions::Conventions;
use super::decision::Decision;
use super::evidence;
use crate::files::CaseFile;

/// A text of this many bytes or more is not a mere word for "there is none".
const LONGEST_WORD_BYTES: usize = 1024;

/// Whether other outputs than the case's answer may be right.
pub(super) fn are_allowed(case: CaseFiles<'_>) -> bool {
    case.rules.comparison.uniqueness == Uniqueness::Several
}

/// JE, with both texts as the evidence. But if one of them says that there is no answer, they cannot
/// both be right, and the output is WA.
pub(super) fn decide(
    conventions: &Conventions,
    mismatch: Mismatch,
    output_start: &[u8],
    answer: CaseFile<'_>,
) -> Result<Decision> {
    let mut answer_start = Vec::new();
    answer.reader()?.take(LONGEST_WORD_BYTES as u64).read_to_end(&mut answer_start)?;
    let words = &conventions.words_for_none;
    if is_one_of(words, output_start) || is_one_of(words, &answer_start) {
        return Ok(wrong_answer(mismatch));
    }

    let message =
        format!("{} (several answers are right, so a checker is needed)", mismatch.message);
    let mut decision = Decision::new(Verdict::Je, message);
    decision.needs_checker = true;
    decision.details.output = evidence::first_lines(output_start, "…");
    decision.details.answer = evidence::beginning(answer);
    decision.details.hint = Some(Missing::HOW_TO_ADD_CHECKER.to_owned());
    Ok(decision)
}

fn is_one_of(words: &[String], text: &[u8]) -> bool {
    text.len() < LONGEST_WORD_BYTES
        && words.iter().any(|word| text.trim_ascii().eq_ignore_ascii_case(word.as_bytes()))
}
