//! What a comparison reports about a wrong output.

use serde::{Deserialize, Serialize};

/// How a wrong output differs from its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// One line that describes the difference, with control characters escaped.
    pub message: String,
    /// A few lines of both texts around the difference. It may be empty.
    pub diff: Vec<DiffLine>,
    /// The flags under which the output would be right, if there are such.
    pub hint: Option<String>,
    /// The line of the answer, from 1, that has the difference, if lines are compared in order.
    pub answer_line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffLine {
    pub side: Side,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Both,
    Answer,
    Output,
}
