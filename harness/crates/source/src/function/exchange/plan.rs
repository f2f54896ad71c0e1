//! What must be remembered of a case's calls in order to read the driver's output.

use harness_model::{CallTarget, ValueType};
use harness_statement::AnswerForm;

use super::heap::Heap;

/// The calls that a driver was given.
pub struct Plan<'a> {
    pub target: &'a CallTarget,
    /// The form of this case's answer.
    pub answer_form: AnswerForm,
    /// The nodes of the arguments, as they were before the first call.
    pub heap: Heap,
    /// One step for each call. The driver writes a line for each.
    pub steps: Vec<Step<'a>>,
    /// Whether the answer is a list of the calls' results, and not only the last one.
    pub is_series: bool,
    /// The place of the first call of a method that the source does not declare, such as
    /// ``call 2 (`push`)``. That is no error yet, because the class may inherit the method.
    pub undeclared_call: Option<String>,
}

/// How to read the line that the driver writes after one call.
pub struct Step<'a> {
    pub reading: Reading,
    /// `None` for a constructor, and for a method that the source does not declare.
    pub result_type: Option<&'a ValueType>,
}

/// What one call adds to the answer, and what is checked on the way. A node is given by its number
/// in the heap.
pub enum Reading {
    /// The call's result.
    Result,
    /// `null`, for a call that returns nothing.
    Null,
    /// Nothing, for a constructor that the answer does not show.
    Constructed,
    /// Nothing. The result only feeds the next call, or tells whether to go on.
    Unused,
    /// Nothing. The result is that of `serialize`, so it is checked to hold no object.
    Serialised,
    /// The first argument, as the call has changed it.
    FirstArgument,
    /// As many elements of the first argument as the result says.
    Prefix,
    /// The whole list or tree that begins at this node, or an empty one for `None`. It is for a call such
    /// as `deleteNode(node)`, which is given one node in the middle and returns nothing.
    Structure(Option<usize>),
    /// The result, which must share no node with the argument and must leave it as it was.
    Copy,
    /// The result of a call that is given a tree and a copy of it, and must return a node of the
    /// copy. The original's nodes come first in the heap, and the copy's follow them.
    NodeOfCopy { tree_size: usize },
    /// The sentence that says at which node a list's cycle begins.
    CycleStart,
    /// The sentence that says where two lists meet. The result must be this node.
    Intersection(Option<usize>),
    /// The result of `read(buffer, count)`, which is the number of characters read. The buffer must
    /// then begin with this text.
    Buffer(String),
}

impl Reading {
    /// Whether it is read in the same way whatever other nodes the heap has.
    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Self::Result
                | Self::Null
                | Self::Constructed
                | Self::Unused
                | Self::Serialised
                | Self::FirstArgument
                | Self::Prefix
        )
    }

    /// What the driver must write after the call: `r` is the result, and `e` the first argument.
    /// With either, it also writes the nodes that they lead to. So `e` is asked for even where the answer
    /// does not show the argument, to learn how the call has changed those nodes.
    pub fn flags(&self) -> &'static str {
        match self {
            Self::Null | Self::Constructed => "",
            Self::FirstArgument | Self::Structure(_) => "e",
            Self::Prefix | Self::Copy | Self::Buffer(_) => "re",
            Self::Result
            | Self::Unused
            | Self::Serialised
            | Self::NodeOfCopy { .. }
            | Self::CycleStart
            | Self::Intersection(_) => "r",
        }
    }
}
