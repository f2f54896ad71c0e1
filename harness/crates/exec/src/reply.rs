//! What a supervisor tells its runner once a program is over.

use std::io;

use crate::{Ending, Stop, Usage};

/// What came of asking a supervisor to run a program.
pub(crate) enum Reply {
    /// The program ran, and has ended.
    Ended(ProcessEnd),
    /// The supervisor could not start the program, or could not watch it.
    Failed(io::Error),
    /// No answer came, because the supervisor itself was killed.
    Lost,
}

/// The part of an [`Outcome`](crate::Outcome) that the supervisor knows. It does not see the
/// program's output.
#[derive(Clone, Copy)]
pub(crate) struct ProcessEnd {
    pub ending: Ending,
    /// Why the supervisor ended the program, or `None` if the program ended by itself.
    pub stopped: Option<Stop>,
    pub usage: Usage,
}
