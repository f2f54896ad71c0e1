//! `harness run --watch`

mod changes;
mod dependents;
mod scope;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result};
use notify::{RecursiveMode, Watcher};

use super::run::{RunOptions, WatchedRun, judge};
use super::{Context, Exit};
use crate::cache::UsedSnapshots;
use crate::exec::Cancel;
use crate::model::LoadedProblem;
use crate::report::Console;
use crate::text::display_path;
use changes::Changes;
use scope::Scope;

pub fn watch(context: &mut Context, options: &RunOptions) -> Result<Exit> {
    options.outputs.check()?;
    let scope = Arc::new(Scope::new(context.root()?, options));
    let (changes, interrupt) = (Arc::new(Changes::default()), context.cancel.clone());
    let mut watcher = notify::recommended_watcher({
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
            interrupt.wait();
            changes.stop_the_run([]);
        }
    });

    // What has changed since the last run that finished.
    let mut pending = BTreeSet::from([scope.everything()]);
    let mut watched: BTreeSet<PathBuf> = BTreeSet::new();
    while !interrupt.is_set() {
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
        if interrupt.is_set() {
            break;
        }
        let narrow = |entries: &mut Vec<LoadedProblem>, console: &mut Console| {
            scope.keep_affected(entries, &pending);
            if !entries.is_empty() {
                console.clear_screen();
            }
        };
        let pool = context.pool(&cancel);
        let mut run = WatchedRun { narrow: &narrow, snapshots: UsedSnapshots::new() };
        let mut report = judge(context, options, pool.as_ref(), Some(&mut run));
        let snapshots = run.snapshots;
        scope.add_dependencies(&snapshots);
        for folder in scope.dependency_folders() {
            // A system's folder may not allow it, and the user does not edit there.
            if watched.insert(folder.clone()) {
                _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
            }
        }
        // A file may have been saved after it was read, and before it was known to matter.
        for ((owner, _), snapshot) in &snapshots {
            let missed: Vec<PathBuf> =
                snapshot.changed_in(&snapshot.retake(owner)).map(Path::to_owned).collect();
            if !missed.is_empty() {
                changes.stop_the_run(missed);
            }
        }
        if !cancel.is_set() {
            // After a save that touches none of the selected problems, the last result stays.
            if !report.problems.is_empty() || !report.errors.is_empty() {
                report.require_results();
                options.outputs.publish(context, &report, Some(started.elapsed()));
                context.console.inform("watching for changes; Ctrl-C to stop");
            }
            pending.clear();
        }
        drop(pool);
        pending.extend(changes.settled(&interrupt));
    }
    Ok(Exit::Interrupted)
}
