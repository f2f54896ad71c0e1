//! Collects changes as they are noticed, and ends the run that they have made out of date.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use harness_base::Cancel;

use super::keys::Key;

/// One save is often several events: a write to a new file, and a rename.
const QUIET: Duration = Duration::from_millis(60);

#[derive(Default)]
struct State {
    changed: BTreeSet<PathBuf>,
    keys: Vec<Key>,
    events: u64,
    /// Of the run in progress.
    run: Option<Cancel>,
}

#[derive(Default)]
pub struct Changes {
    state: Mutex<State>,
    news: Condvar,
}

impl Changes {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next change will set this switch.
    pub fn begin_run(&self, cancel: &Cancel) {
        self.lock().run = Some(cancel.clone());
    }

    pub fn stop_the_run(&self, changed: impl IntoIterator<Item = PathBuf>) {
        let mut state = self.lock();
        state.changed.extend(changed);
        state.events += 1;
        state.run.iter().for_each(Cancel::set);
        self.news.notify_all();
    }

    /// A key ends the run in progress only if it asks for another.
    pub fn press(&self, key: Key) {
        let mut state = self.lock();
        state.keys.push(key);
        state.run.iter().filter(|_| !matches!(key, Key::Stress | Key::Copy)).for_each(Cancel::set);
        self.news.notify_all();
    }

    /// Waits until a key has been pressed, or something has changed and all is quiet again.
    pub fn settled(&self, interrupt: &Cancel) -> (BTreeSet<PathBuf>, Vec<Key>) {
        let mut state = self
            .news
            .wait_while(self.lock(), |state| {
                state.changed.is_empty() && state.keys.is_empty() && !interrupt.is_set()
            })
            .unwrap_or_else(PoisonError::into_inner);
        let mut seen = 0;
        while seen != state.events && !interrupt.is_set() {
            seen = state.events;
            (state, _) = self
                .news
                .wait_timeout_while(state, QUIET, |state| state.events == seen)
                .unwrap_or_else(PoisonError::into_inner);
        }
        (std::mem::take(&mut state.changed), std::mem::take(&mut state.keys))
    }
}
