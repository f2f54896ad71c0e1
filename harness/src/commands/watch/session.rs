//! The main loop of `--watch`: judge, wait for news, and act on it.

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result};
use harness_base::Cancel;
use harness_base::text::display_path;
use harness_engine::build::Profile;
use harness_engine::cache::UsedSnapshots;
use harness_model::LoadedProblem;
use harness_report::{Console, ReproCommand, ReproFlag};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::affected::keep_affected;
use super::focus::Focus;
use super::inbox::Inbox;
use super::keys::{self, Key};
use super::scope::Scope;
use crate::commands::Context;
use crate::commands::judging::Judged;
use crate::commands::run::{RunOptions, judge};

/// All that `--watch` remembers from one run to the next.
pub struct Session {
    /// The options of the command line, as the keys have changed them.
    options: RunOptions,
    scope: Arc<Scope>,
    inbox: Arc<Inbox>,
    watcher: RecommendedWatcher,
    /// The folders that the watcher has been given.
    watched_folders: BTreeSet<PathBuf>,
    /// What has changed since the last run that finished.
    pending_changes: BTreeSet<PathBuf>,
    /// The changes that the report on the screen is for.
    shown_changes: BTreeSet<PathBuf>,
    focus: Focus,
    /// Whether there is a terminal at which the user can press keys.
    takes_keys: bool,
}

impl Session {
    /// Makes a session whose first run judges every selected problem.
    pub fn new(
        options: RunOptions,
        scope: Arc<Scope>,
        inbox: Arc<Inbox>,
        watcher: RecommendedWatcher,
        takes_keys: bool,
    ) -> Self {
        let pending_changes = BTreeSet::from([scope.path_affecting_everything()]);
        Self {
            options,
            scope,
            inbox,
            watcher,
            watched_folders: BTreeSet::new(),
            pending_changes,
            shown_changes: BTreeSet::new(),
            focus: Focus::default(),
            takes_keys,
        }
    }

    /// Judges after each change and obeys each key. Quitting counts as an interrupt.
    pub fn run_until_interrupted(&mut self, context: &mut Context) -> Result<()> {
        while !context.cancel.is_set() {
            if !self.pending_changes.is_empty() {
                self.judge_pending_changes(context)?;
            }
            let news = self.inbox.wait_for_news(&context.cancel);
            self.pending_changes.extend(news.changed);
            for key in news.keys {
                self.obey(context, key);
            }
        }
        Ok(())
    }

    /// Judges the problems that the pending changes affect, and shows the report. If the run is
    /// cancelled, nothing is published and the changes stay pending.
    fn judge_pending_changes(&mut self, context: &mut Context) -> Result<()> {
        self.watch_own_folders()?;
        let run_cancel = Cancel::new()?;
        let started = Instant::now();
        self.inbox.begin_run(&run_cancel);
        // An interrupt that came before the line above has not cancelled this run.
        if context.cancel.is_set() {
            return Ok(());
        }

        let keep_affected_problems = |problems: &mut Vec<LoadedProblem>, console: &mut Console| {
            keep_affected(problems, &self.pending_changes, &self.scope);
            if !problems.is_empty() {
                console.clear_screen();
            }
        };
        let pool = context.start_pool(&run_cancel);
        let Judged { mut report, snapshots } =
            judge(context, &self.options, pool.as_ref(), Some(&keep_affected_problems));
        self.watch_dependencies(&snapshots);
        self.add_missed_changes(&snapshots);
        if run_cancel.is_set() {
            return Ok(());
        }

        let changes = mem::take(&mut self.pending_changes);
        // After a save that touches none of the selected problems, the last report stays.
        if report.problems.is_empty() && report.errors.is_empty() {
            return Ok(());
        }
        report.require_results();
        self.options.outputs.publish(context, &report, Some(started.elapsed()));
        self.show_legend(context);
        self.focus.follow(&report, &changes);
        self.shown_changes = changes;
        Ok(())
    }

    /// Starts to watch any folder of the root or the command line that is not watched yet.
    fn watch_own_folders(&mut self) -> Result<()> {
        // A folder that has itself changed may have been removed and made anew, which ends its watch.
        self.watched_folders.retain(|folder| !self.pending_changes.contains(folder));
        for folder in self.scope.own_folders() {
            let is_new = self.watched_folders.insert(folder.path.clone());
            if is_new {
                self.watcher
                    .watch(&folder.path, folder.mode)
                    .with_context(|| format!("cannot watch {}", display_path(&folder.path)))?;
            }
        }
        Ok(())
    }

    /// Starts to watch the files that a run's programs turned out to read.
    fn watch_dependencies(&mut self, snapshots: &UsedSnapshots) {
        self.scope.add_dependencies(snapshots);
        for folder in self.scope.dependency_folders() {
            let is_new = self.watched_folders.insert(folder.clone());
            if is_new {
                // A system's folder may refuse to be watched. That does no harm, as the user does not
                // edit there.
                _ = self.watcher.watch(&folder, RecursiveMode::NonRecursive);
            }
        }
    }

    /// Tells the inbox of each file that has changed since the run read it. The watcher misses a save
    /// that comes before the file is known to be a dependency.
    fn add_missed_changes(&self, snapshots: &UsedSnapshots) {
        for (source_folder, snapshot) in snapshots.iter() {
            let current = snapshot.retake(source_folder);
            let missed: Vec<PathBuf> = snapshot.changed_in(&current).map(Path::to_owned).collect();
            if !missed.is_empty() {
                self.inbox.add_changes(missed);
            }
        }
    }

    fn obey(&mut self, context: &mut Context, key: Key) {
        match key {
            Key::JudgeAgain => self.repeat_shown_run(),
            Key::JudgeAll => {
                self.pending_changes.insert(self.scope.path_affecting_everything());
                self.repeat_shown_run();
            }
            Key::ToggleVerbose => {
                let was_verbose = self.options.outputs.is_verbose;
                self.options.set_verbose(!was_verbose);
                self.repeat_shown_run();
            }
            Key::ToggleDebug => {
                self.toggle_debug(&mut context.repro);
                self.repeat_shown_run();
            }
            Key::Stress => {
                let result = self.focus.stress(context, &self.options.selection);
                self.resume_after_command(context, result);
            }
            Key::CopyBundle => {
                let result = self.focus.copy_bundle(context, &self.options.selection);
                self.resume_after_command(context, result);
            }
            // This key arrives as an interrupt, and never through the inbox.
            Key::Quit => {}
        }
    }

    /// Makes the next run include the problems of the report on the screen.
    fn repeat_shown_run(&mut self) {
        self.pending_changes.extend(self.shown_changes.iter().cloned());
    }

    /// Turns `--debug` on or off, both for the next runs and in the commands that their reports print.
    fn toggle_debug(&mut self, repro: &mut ReproCommand) {
        repro.flags.retain(|flag| flag.name != "--debug");
        if self.options.judging.profile == Profile::Debug {
            self.options.judging.profile = Profile::Optimised;
        } else {
            self.options.judging.profile = Profile::Debug;
            repro.flags.push(ReproFlag { name: "--debug", value: None });
        }
    }

    /// Shows any error of a command that a key started, and then the keys again.
    fn resume_after_command(&self, context: &mut Context, result: Result<()>) {
        context.console.end_stage();
        if context.cancel.is_set() {
            return;
        }
        if let Err(error) = result {
            context.show_error(&error);
        }
        self.show_legend(context);
    }

    /// Says that the harness is waiting, and what the user can press.
    fn show_legend(&self, context: &Context) {
        if self.takes_keys {
            context.console.inform(&keys::legend(&self.options));
        } else {
            context.console.inform("watching for changes; Ctrl-C to stop");
        }
    }
}
