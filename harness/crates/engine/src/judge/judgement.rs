//! The result of judging one case.

use std::fmt;

use harness_base::text::visible_lines;
use harness_exec::Usage;
use harness_model::{CasePart, Details, Score, Verdict};

use crate::score::Award;

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Only a case of a scored problem has one.
    pub score: Option<Score>,
    /// What a Kattis validator wrote for the judges.
    pub feedback: String,
    pub usage: Usage,
    /// Whether the program was stopped for its time, so that the time it needs is not known.
    pub was_stopped: bool,
    /// Set when a JE is the fault of one of the case's files.
    pub faulty_part: Option<CasePart>,
    pub message: Option<String>,
    pub details: Option<Box<Details>>,
    pub output: Vec<u8>,
}

impl Judgement {
    pub fn accepted(usage: Usage) -> Self {
        Self {
            verdict: Verdict::Ac,
            score: None,
            feedback: String::new(),
            usage,
            was_stopped: false,
            faulty_part: None,
            message: None,
            details: None,
            output: Vec::new(),
        }
    }

    /// A JE: the judging itself failed.
    pub fn error(error: &anyhow::Error) -> Self {
        let (message, faulty_part) = (
            Some(visible_lines(format!("{error:#}"))),
            error.downcast_ref::<BadCase>().map(|bad| bad.0),
        );
        Self { verdict: Verdict::Je, message, faulty_part, ..Self::accepted(Usage::default()) }
    }
}

/// An error in a case's file. Only the caller knows where the file came from.
#[derive(Debug)]
pub struct BadCase(pub CasePart, pub String);

impl fmt::Display for BadCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for BadCase {}

/// A verdict with its cause, before the evidence that every failure has is added.
pub(super) struct Decision {
    /// With an award, AC stands only once the decision has been [settled](Self::settle).
    pub verdict: Verdict,
    pub award: Option<Award>,
    pub score: Option<Score>,
    pub feedback: String,
    pub message: Option<String>,
    pub details: Details,
    pub output: Vec<u8>,
}

impl Decision {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Ac,
            award: None,
            score: None,
            feedback: String::new(),
            message: None,
            details: Details::default(),
            output: Vec::new(),
        }
    }

    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: Some(message.into()), ..Self::accepted() }
    }

    /// The decision of a second judge of an output that the first has accepted. An award stands
    /// unless the second rejects, or gives its own.
    pub fn then(self, second: Self) -> Self {
        let is_kept = second.verdict == Verdict::Ac && second.award.is_none();
        let feedback = [&*self.feedback, &second.feedback].concat();
        Self { feedback, ..if is_kept { self } else { second } }
    }
}
