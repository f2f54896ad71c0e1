//! Waits until something happens to a running program: it writes, it ends, or it is cancelled.

use std::io;

use crate::folder::FILE_CHECK_INTERVAL;
use crate::sys::{self, Interest};

/// How many streams an [`Interests`] has.
const STREAM_COUNT: usize = 5;

/// The streams of one run that are worth waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Interests<'a> {
    pub stdout: Interest<'a>,
    pub stderr: Interest<'a>,
    /// The stream on which the supervisor replies once the program has ended.
    pub reply: Interest<'a>,
    /// The stream that becomes readable when every run is cancelled, as by Ctrl-C.
    pub cancel: Interest<'a>,
    /// A stream that the caller needs in order to feed a program: the keyboard, or a pipe to a
    /// stdin.
    pub feed: Interest<'a>,
}

impl<'a> Interests<'a> {
    pub const NONE: Self = Self {
        stdout: Interest::Nothing,
        stderr: Interest::Nothing,
        reply: Interest::Nothing,
        cancel: Interest::Nothing,
        feed: Interest::Nothing,
    };

    fn to_array(self) -> [Interest<'a>; STREAM_COUNT] {
        [self.stdout, self.stderr, self.reply, self.cancel, self.feed]
    }
}

/// Which of a run's [`Interests`] were ready. After a timeout, none was.
#[derive(Clone, Copy)]
pub(crate) struct Events {
    pub has_stdout: bool,
    pub has_stderr: bool,
    pub has_reply: bool,
    pub is_cancelled: bool,
    pub can_feed: bool,
}

impl Events {
    /// `ready` is in the order of [`Interests::to_array`].
    fn from_flags(ready: &[bool]) -> Self {
        Self {
            has_stdout: ready[0],
            has_stderr: ready[1],
            has_reply: ready[2],
            is_cancelled: ready[3],
            can_feed: ready[4],
        }
    }
}

/// Waits until a stream of one run is ready, or until it is time to check the program's files.
pub(crate) fn wait_for_one_run(interests: Interests<'_>) -> io::Result<Events> {
    let ready = sys::wait_for(interests.to_array(), Some(FILE_CHECK_INTERVAL))?;
    Ok(Events::from_flags(&ready))
}

/// Waits until a stream of either run is ready, or until it is time to check the programs' files.
/// Returns the events of the first run, and those of the second.
pub(crate) fn wait_for_two_runs(
    first: Interests<'_>,
    second: Interests<'_>,
) -> io::Result<(Events, Events)> {
    let mut interests = [Interest::Nothing; 2 * STREAM_COUNT];
    interests[..STREAM_COUNT].copy_from_slice(&first.to_array());
    interests[STREAM_COUNT..].copy_from_slice(&second.to_array());

    let ready = sys::wait_for(interests, Some(FILE_CHECK_INTERVAL))?;
    let (of_first, of_second) = ready.split_at(STREAM_COUNT);
    Ok((Events::from_flags(of_first), Events::from_flags(of_second)))
}
