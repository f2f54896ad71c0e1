//! Ends the programs that are still running when a command's time is up.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::deadline::Deadline;
use crate::workers::Pool;

/// However short a search is meant to be, its programs get this long to start.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// Does `work`, and cancels the pool if that outlasts the deadline. Also returns whether it did.
pub fn with_alarm<T>(pool: &Pool, deadline: Deadline, work: impl FnOnce() -> T) -> (T, bool) {
    let Some(time_left) = deadline.time_left() else { return (work(), false) };
    // Nothing is ever sent. The channel closes when the work has ended.
    let (in_progress, ended) = mpsc::channel::<()>();
    let wait = move || {
        let waited = ended.recv_timeout(time_left.max(LEAST_TIME));
        let is_late = waited == Err(RecvTimeoutError::Timeout) && !pool.is_cancelled();
        if is_late {
            pool.cancel();
        }
        is_late
    };
    thread::scope(|scope| {
        let alarm = thread::Builder::new().spawn_scoped(scope, wait);
        let result = work();
        drop(in_progress);
        let has_rung = alarm.is_ok_and(|alarm| alarm.join().unwrap_or(false));
        (result, has_rung)
    })
}
