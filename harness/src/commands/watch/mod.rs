//! `harness run --watch`

mod changes;
mod dependents;
mod keys;
mod scope;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use anyhow::{Context as _, Result};
use harness_base::Cancel;
use harness_base::text::display_path;
use harness_engine::build::Profile;
use harness_exec::KeyMode;
use harness_model::LoadedProblem;
use harness_report::Console;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::judging::Judged;
use super::run::{RunOptions, judge};
use super::{Context, Exit};
use changes::Changes;
use keys::{Focus, Key};
use scope::Scope;

pub fn watch(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check()?;
    let scope = Arc::new(Scope::new(context.root()?, options));
    let (changes, interrupt) = (Arc::new(Changes::default()), context.cancel.clone());
    let watcher = notify::recommended_watcher({
        let (changes, scope) = (Arc::clone(&changes), Arc::clone(&scope));
        move |event| {
            let changed = scope.changes_in(event);
            if !changed.is_empty() {
                changes.stop_the_run(changed);
            }
        }
    })?;
    std::thread::spawn({
        let (changes, interrupt) = (Arc::clone(&changes), interrupt.clone());
        move || {
            harness_exec::wait_until_set(&interrupt);
            changes.stop_the_run([]);
        }
    });
    let (key_mode, has_quit) = (KeyMode::enter(), Arc::new(AtomicBool::new(false)));
    if key_mode.is_some() {
        let (changes, interrupt, has_quit) =
            (Arc::clone(&changes), interrupt.clone(), Arc::clone(&has_quit));
        std::thread::spawn(move || read_keys(&changes, &interrupt, &has_quit));
    }

    let mut session = WatchSession {
        options: options.clone(),
        pending: BTreeSet::from([scope.everything()]),
        judged: BTreeSet::new(),
        watched: BTreeSet::new(),
        focus: Focus::default(),
        takes_keys: key_mode.is_some(),
        scope,
        changes,
        watcher,
    };
    while !interrupt.is_set() {
        if !session.pending.is_empty() {
            session.judge_pending(context)?;
        }
        let (changed, keys) = session.changes.settled(&interrupt);
        session.pending.extend(changed);
        keys.into_iter().for_each(|key| session.obey(context, key));
    }
    Ok(if has_quit.load(SeqCst) { Exit::Success } else { Exit::Interrupted })
}

fn read_keys(changes: &Changes, interrupt: &Cancel, has_quit: &AtomicBool) {
    while !interrupt.is_set() {
        match KeyMode::next_key().and_then(Key::of) {
            // Quitting must also end a search that another key began.
            Some(Key::Quit) => {
                has_quit.store(true, SeqCst);
                interrupt.set();
            }
            Some(key) => changes.press(key),
            None => {}
        }
    }
}

struct WatchSession {
    options: RunOptions,
    scope: Arc<Scope>,
    changes: Arc<Changes>,
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    /// What has changed since the last run that finished.
    pending: BTreeSet<PathBuf>,
    /// The changes that the report on the screen is for.
    judged: BTreeSet<PathBuf>,
    focus: Focus,
    takes_keys: bool,
}

impl WatchSession {
    fn obey(&mut self, context: &mut Context, key: Key) {
        let RunOptions { selection, judging, outputs, .. } = &mut self.options;
        match key {
            Key::Again | Key::Quit => {}
            Key::All => _ = self.pending.insert(self.scope.everything()),
            Key::Verbose => {
                let is_verbose = !outputs.is_verbose;
                self.options.set_verbose(is_verbose);
            }
            Key::Debug => {
                let was_on = judging.profile == Profile::Debug;
                judging.profile = if was_on { Profile::Optimised } else { Profile::Debug };
                context.repro.flags.retain(|(flag, _)| *flag != "--debug");
                context.repro.flags.extend((!was_on).then_some(("--debug", None)));
            }
            Key::Stress | Key::Copy => {
                let done = if key == Key::Stress {
                    self.focus.stress(context, selection)
                } else {
                    self.focus.copy(context, selection)
                };
                context.console.end_stage();
                if !context.cancel.is_set() {
                    done.err().inspect(|error| context.console.error(&format!("{error:#}")));
                    context.console.inform(&keys::legend(&self.options));
                }
                return;
            }
        }
        self.pending.extend(self.judged.iter().cloned());
    }

    fn judge_pending(&mut self, context: &mut Context) -> Result<()> {
        let Self { options, scope, changes, watcher, watched, pending, .. } = self;
        watched.retain(|folder| !pending.contains(folder));
        for (folder, mode) in scope.folders() {
            if watched.insert(folder.clone()) {
                watcher
                    .watch(&folder, mode)
                    .with_context(|| format!("cannot watch {}", display_path(&folder)))?;
            }
        }
        let (cancel, started) = (Cancel::new()?, Instant::now());
        changes.begin_run(&cancel);
        if context.cancel.is_set() {
            return Ok(());
        }
        let narrow = |entries: &mut Vec<LoadedProblem>, console: &mut Console| {
            scope.keep_affected(entries, pending);
            if !entries.is_empty() {
                console.clear_screen();
            }
        };
        let pool = context.pool(&cancel);
        let Judged { mut report, snapshots } =
            judge(context, options, pool.as_ref(), Some(&narrow));
        scope.add_dependencies(&snapshots);
        for folder in scope.dependency_folders() {
            // A system's folder may not allow it, and the user does not edit there.
            if watched.insert(folder.clone()) {
                _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
            }
        }
        // A file may have been saved after it was read, and before it was known to matter.
        for (owner, snapshot) in snapshots.iter() {
            let missed: Vec<PathBuf> =
                snapshot.changed_in(&snapshot.retake(owner)).map(Path::to_owned).collect();
            if !missed.is_empty() {
                changes.stop_the_run(missed);
            }
        }
        if cancel.is_set() {
            return Ok(());
        }
        let changed = std::mem::take(pending);
        // After a save that touches none of the selected problems, the last result stays.
        if !report.problems.is_empty() || !report.errors.is_empty() {
            report.require_results();
            options.outputs.publish(context, &report, Some(started.elapsed()));
            let legend = self.takes_keys.then(|| keys::legend(options));
            context
                .console
                .inform(legend.as_deref().unwrap_or("watching for changes; Ctrl-C to stop"));
            self.focus.follow(&report, &changed);
            self.judged = changed;
        }
        Ok(())
    }
}
