//! `harness run --watch`: judges again on every save.
//!
//! Three threads put news into one [`Inbox`]: the file watcher's, one that reads keys, and one that
//! waits for an interrupt. The main thread's [`Session`] takes the news out, and judges.

mod affected;
mod dependents;
mod focus;
mod inbox;
mod keys;
mod scope;
mod session;

use std::sync::Arc;
use std::thread;

use anyhow::Result;
use harness_base::Cancel;
use harness_exec::KeyMode;
use notify::RecommendedWatcher;

use super::run::RunOptions;
use super::{Context, Exit};
use inbox::Inbox;
use keys::Key;
use scope::Scope;
use session::Session;

/// Judges everything once, and then whatever each save affects, until the user quits or interrupts.
pub fn watch(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check_files()?;
    let scope = Arc::new(Scope::new(context.open_root()?, options));
    let inbox = Arc::new(Inbox::default());

    let watcher = forward_file_changes(Arc::clone(&scope), Arc::clone(&inbox))?;
    forward_interrupt(context.cancel.clone(), Arc::clone(&inbox));
    // At a terminal, keys are read one by one for as long as this lives.
    let key_mode = KeyMode::enter();
    let takes_keys = key_mode.is_some();
    if takes_keys {
        forward_keys(context.cancel.clone(), Arc::clone(&inbox));
    }

    let mut session = Session::new(options.clone(), scope, Arc::clone(&inbox), watcher, takes_keys);
    session.run_until_interrupted(context)?;
    Ok(if inbox.has_quit() { Exit::Success } else { Exit::Interrupted })
}

/// Makes a watcher that puts the changes that matter into the inbox. It watches no folder yet.
fn forward_file_changes(scope: Arc<Scope>, inbox: Arc<Inbox>) -> Result<RecommendedWatcher> {
    let watcher = notify::recommended_watcher(move |event| {
        let changed = scope.changes_in(event);
        if !changed.is_empty() {
            inbox.add_changes(changed);
        }
    })?;
    Ok(watcher)
}

/// Starts a thread that tells the inbox of an interrupt.
fn forward_interrupt(interrupt: Cancel, inbox: Arc<Inbox>) {
    thread::spawn(move || {
        harness_exec::wait_until_set(&interrupt);
        inbox.interrupt();
    });
}

/// Starts a thread that puts the user's keys into the inbox.
fn forward_keys(interrupt: Cancel, inbox: Arc<Inbox>) {
    thread::spawn(move || {
        while !interrupt.is_set() {
            match KeyMode::next_key().and_then(Key::from_byte) {
                // Quitting acts as an interrupt, so that it also ends a search that another key began.
                Some(Key::Quit) => {
                    inbox.note_quit();
                    interrupt.set();
                }
                Some(key) => inbox.add_key(key),
                None => {}
            }
        }
    });
}
