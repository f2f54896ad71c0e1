//! The result of judging one case.

use harness_base::text::visible_lines;
use harness_exec::Usage;
use harness_model::{CasePart, Details, Score, Verdict};

use super::bad_case::BadCase;

/// The verdict of one solution on one case, with its evidence.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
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
    /// Whether this is a JE only because no checker can say if the output is another right answer.
    pub needs_checker: bool,
    /// The cause of a failure.
    pub message: Option<String>,
    /// The evidence for a failure, or what a pass printed if the user asked to see that.
    pub details: Option<Box<Details>>,
    /// The beginning of the solution's output. It is empty unless something is to show it.
    pub output: Vec<u8>,
}

impl Judgement {
    /// An AC, with no score and no evidence.
    pub fn accepted(usage: Usage) -> Self {
        Self {
            verdict: Verdict::Ac,
            score: None,
            feedback: String::new(),
            usage,
            was_stopped: false,
            faulty_part: None,
            needs_checker: false,
            message: None,
            details: None,
            output: Vec::new(),
        }
    }

    /// A JE: the judging itself failed.
    pub fn error(error: &anyhow::Error) -> Self {
        Self {
            verdict: Verdict::Je,
            message: Some(visible_lines(format!("{error:#}"))),
            faulty_part: error.downcast_ref::<BadCase>().map(|bad_case| bad_case.part),
            ..Self::accepted(Usage::default())
        }
    }
}
