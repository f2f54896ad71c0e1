//! What a comparison reports about a wrong output.

use serde::{Deserialize, Serialize};

/// How a wrong output differs from its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// One line that describes the difference, with control characters escaped.
    pub message: String,
    /// A few lines of both texts around the difference. It may be empty.
    pub diff: Vec<DiffLine>,
    /// Advice on the flags under which the output might be right.
    pub hint: Option<String>,
    /// The line of the answer, from 1, that has the difference, if lines are compared in order.
    pub answer_line: Option<usize>,
}

/// One line of a diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    /// Which of the two texts has the line.
    pub side: Side,
    /// The line, shortened and safe to print.
    pub text: String,
}

/// Which text a line of a diff comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The line is not a change, and is shown as context.
    Both,
    /// Only the answer has the line.
    Answer,
    /// Only the output has the line.
    Output,
}
