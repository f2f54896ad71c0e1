//! Collects changes and keys as other threads notice them, and cancels the run that they have made
//! out of date.

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_base::Cancel;

use super::keys::Key;

/// One save is often several events, such as a write to a new file and a rename. A save counts as
/// finished once there has been no event for this long.
const QUIET_PERIOD: Duration = Duration::from_millis(60);

/// What has happened since the inbox was last emptied.
#[derive(Default)]
pub struct News {
    pub changed: BTreeSet<PathBuf>,
    /// In the order in which they were pressed.
    pub keys: Vec<Key>,
}

/// Holds the news until the main thread is ready for it.
#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    state_changed: Condvar,
}

#[derive(Default)]
struct State {
    news: News,
    /// How many times changes have been added. It also rises when a path changes a second time.
    event_count: u64,
    /// The switch that cancels the latest run.
    run: Option<Cancel>,
    has_quit: bool,
}

impl State {
    fn has_news(&self) -> bool {
        !self.news.changed.is_empty() || !self.news.keys.is_empty()
    }

    fn cancel_run(&self) {
        if let Some(run) = &self.run {
            run.set();
        }
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that a run has begun. Any news that makes it out of date will set this switch.
    pub fn begin_run(&self, cancel: &Cancel) {
        self.lock().run = Some(cancel.clone());
    }

    /// Notes that these paths have changed, and cancels the run in progress.
    pub fn add_changes(&self, changed: Vec<PathBuf>) {
        let mut state = self.lock();
        state.news.changed.extend(changed);
        state.event_count += 1;
        state.cancel_run();
        self.state_changed.notify_all();
    }

    /// Notes a key. It cancels the run in progress only if it asks for another run.
    pub fn add_key(&self, key: Key) {
        let mut state = self.lock();
        state.news.keys.push(key);
        if !matches!(key, Key::Stress | Key::CopyBundle) {
            state.cancel_run();
        }
        self.state_changed.notify_all();
    }

    /// Cancels the run in progress, and wakes [`wait_for_news`](Self::wait_for_news).
    pub fn interrupt(&self) {
        self.add_changes(Vec::new());
    }

    /// Notes that the coming interrupt is the user's key to quit, and not a signal.
    pub fn note_quit(&self) {
        self.lock().has_quit = true;
    }

    pub fn has_quit(&self) -> bool {
        self.lock().has_quit
    }

    /// Waits until there is news and files have stopped changing, and then takes the news. After an
    /// interrupt it returns at once.
    pub fn wait_for_news(&self, interrupt: &Cancel) -> News {
        let mut state = self
            .state_changed
            .wait_while(self.lock(), |state| !state.has_news() && !interrupt.is_set())
            .unwrap_or_else(PoisonError::into_inner);

        // Wait until a whole quiet period passes with no new event.
        let mut events_seen = 0;
        while events_seen != state.event_count && !interrupt.is_set() {
            events_seen = state.event_count;
            let (relocked, _) = self
                .state_changed
                .wait_timeout_while(state, QUIET_PERIOD, |state| state.event_count == events_seen)
                .unwrap_or_else(PoisonError::into_inner);
            state = relocked;
        }
        mem::take(&mut state.news)
    }
}
