//! Lets programs run side by side, or one of them run with the machine to itself.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

/// The cores that the workers share.
#[derive(Default)]
pub(crate) struct Machine {
    /// Ordinary runs hold this to read, and a run that must be alone holds it to write.
    lock: RwLock<()>,
    /// How many ordinary runs are in progress.
    running: AtomicUsize,
    /// How many ordinary runs have ever started.
    started: AtomicUsize,
}

impl Machine {
    /// Runs something beside the other workers, but never beside a run that must be alone.
    pub fn share<T>(&self, run: impl FnOnce() -> T) -> T {
        let (result, _) = self.share_and_note_overlap(run);
        result
    }

    /// Like [`share`](Self::share), and also tells whether any other run overlapped this one.
    pub fn share_and_note_overlap<T>(&self, run: impl FnOnce() -> T) -> (T, bool) {
        let _shared = self.lock.read().unwrap_or_else(PoisonError::into_inner);
        let started_before = self.started.fetch_add(1, SeqCst);
        let running_before = self.running.fetch_add(1, SeqCst);
        let result = run();
        self.running.fetch_sub(1, SeqCst);
        let has_another_started = self.started.load(SeqCst) > started_before + 1;
        (result, running_before > 0 || has_another_started)
    }

    /// Waits for the runs in progress to end, and lets no other begin until the guard is dropped.
    pub fn take_alone(&self) -> RwLockWriteGuard<'_, ()> {
        self.lock.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// A machine on which every run seems to overlap another.
    #[cfg(test)]
    pub fn with_a_run_in_progress() -> Self {
        Self { running: AtomicUsize::new(1), ..Self::default() }
    }
}
