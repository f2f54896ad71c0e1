//! `harness run --watch`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use notify::{EventKind, RecursiveMode, Watcher, event::ModifyKind};

use super::run::{Options, judge};
use super::{Context, Exit};
use crate::exec::Cancel;
use crate::load::{Root, is_litter};
use crate::model::{Entry, Report, Source};
use crate::report::Console;
use crate::text::{name_of, shown};

/// One save is often several events: a write to a new file, and a rename.
const QUIET: Duration = Duration::from_millis(60);

#[derive(Default)]
struct State {
    changed: BTreeSet<PathBuf>,
    events: u64,
    /// Of the run in progress.
    run: Option<Cancel>,
}

#[derive(Default)]
struct Shared(Mutex<State>, Condvar);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stop_the_run(&self, changed: impl IntoIterator<Item = PathBuf>) {
        let mut state = self.lock();
        state.changed.extend(changed);
        state.events += 1;
        state.run.iter().for_each(Cancel::set);
        self.1.notify_all();
    }

    /// Waits until something has changed and all is quiet again.
    fn settled_changes(&self, interrupt: &Cancel) -> BTreeSet<PathBuf> {
        let mut state = self
            .1
            .wait_while(self.lock(), |state| state.changed.is_empty() && !interrupt.is_set())
            .unwrap_or_else(PoisonError::into_inner);
        let mut seen = 0;
        while seen != state.events && !interrupt.is_set() {
            seen = state.events;
            state = self
                .1
                .wait_timeout_while(state, QUIET, |state| state.events == seen)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        std::mem::take(&mut state.changed)
    }
}

pub fn watch(context: &mut Context, options: &Options) -> Result<Exit> {
    options.outputs.check()?;
    let root = context.root()?;
    let (shared, interrupt) = (Arc::new(Shared::default()), context.cancel.clone());
    let outside: Vec<PathBuf> = options
        .selection
        .files()
        .into_iter()
        .filter(|file| !file.starts_with(&root.folder))
        .collect();
    let reports = options.outputs.files.iter().filter_map(|file| std::path::absolute(file).ok());
    let ignored: Vec<PathBuf> = reports
        .chain([root.folder.join("target"), root.folder.join("node_modules")])
        .chain(root.cache().folder().map(Path::to_owned))
        .collect();
    let filter = Arc::new(Filter { root, outside, ignored, named: options.selection.files() });

    let (on_event, on_interrupt, sieve, signal) =
        (Arc::clone(&shared), Arc::clone(&shared), Arc::clone(&filter), interrupt.clone());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let changed: Vec<PathBuf> = match event {
            Ok(event)
                if matches!(
                    event.kind,
                    EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))
                ) =>
            {
                Vec::new()
            }
            Ok(event) if !event.need_rescan() => {
                event.paths.into_iter().filter(|path| sieve.matters(path)).collect()
            }
            // Events were lost, so anything may have changed.
            _ => vec![sieve.root.folder.join("harness.toml")],
        };
        if !changed.is_empty() {
            on_event.stop_the_run(changed);
        }
    })?;
    std::thread::spawn(move || {
        signal.wait();
        on_interrupt.stop_the_run([]);
    });

    // What has changed since the last run that finished; at first, everything.
    let (mut pending, mut watched) =
        (BTreeSet::from([filter.root.folder.join("harness.toml")]), BTreeSet::new());
    while !interrupt.is_set() {
        watched.retain(|folder: &PathBuf| !pending.contains(folder));
        for (folder, mode) in
            filter.folders().into_iter().filter(|(folder, _)| watched.insert(folder.clone()))
        {
            watcher
                .watch(&folder, mode)
                .with_context(|| format!("cannot watch {}", shown(&folder)))?;
        }
        let (cancel, started) = (Cancel::new()?, Instant::now());
        shared.lock().run = Some(cancel.clone());
        if interrupt.is_set() {
            break;
        }
        let narrow = |entries: &mut Vec<Entry>, console: &mut Console| {
            keep_affected(entries, &pending, &filter.root);
            if !entries.is_empty() {
                console.clear_screen();
            }
        };
        let report = judge(context, options, &cancel, &narrow);
        if !report.interrupted {
            // After a save that touches none of the selected problems, the last result stays.
            if !report.problems.is_empty() || report.errors != [Report::NOTHING_JUDGED] {
                options.outputs.publish(context, &report, Some(started.elapsed()));
                context.console.inform("watching for changes; Ctrl-C to stop");
            }
            pending.clear();
        }
        pending.extend(shared.settled_changes(&interrupt));
    }
    Ok(Exit::Interrupted)
}

struct Filter {
    root: Root,
    /// Files that the command line names, and those of them that lie outside the root.
    named: Vec<PathBuf>,
    outside: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
}

impl Filter {
    /// Folders are watched, not files, since an editor may save by renaming.
    fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let below = self
            .root
            .folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() && self.matters(path));
        let flat = self
            .outside
            .iter()
            .filter_map(|file| file.parent())
            .chain([self.root.folder.as_path()]);
        flat.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive))
            .chain(below.map(|folder| (folder, RecursiveMode::Recursive)))
            .collect()
    }

    fn matters(&self, path: &Path) -> bool {
        let Ok(below) = path.strip_prefix(&self.root.folder) else {
            return self.outside.iter().any(|file| file == path);
        };
        // Vim tests a folder with a file named 4913; Emacs keeps `#name#`.
        let is_scrap = |name: String| {
            is_litter(&name) || name == "4913" || name.starts_with('#') || name.ends_with(".tmp")
        };
        let is_code = path
            .extension()
            .is_some_and(|extension| ["toml", "h", "hpp"].iter().any(|known| extension == *known))
            || self.root.languages.of(path).is_some();
        let is_in_a_problem = path.starts_with(&self.root.problems)
            && path.extension().is_none_or(|extension| extension != "md" && extension != "log");
        let is_relevant = is_code || is_in_a_problem || path.is_dir();
        self.named.iter().any(|file| file == path)
            || (is_relevant
                && !below.iter().map(name_of).any(is_scrap)
                && !self.ignored.iter().any(|ignored| path.starts_with(ignored)))
    }
}

/// A change outside every problem and solution, such as to a shared header, affects them all.
fn keep_affected(entries: &mut Vec<Entry>, changed: &BTreeSet<PathBuf>, root: &Root) {
    let touches = |Entry { problem, .. }: &Entry, path: &Path| {
        let is_own = |source: &Source| source.path() == Some(path);
        path.starts_with(&problem.folder)
            || problem.folder.starts_with(path)
            || problem.solutions.iter().any(|solution| is_own(&solution.source))
    };
    let is_local = |path: &PathBuf| {
        let is_elsewhere = root.problem_around(&path.join("_")).is_some()
            || root.is_binary_source(path)
            || !path.is_file();
        !path.ends_with("harness.toml")
            && (is_elsewhere || entries.iter().any(|entry| touches(entry, path)))
    };
    if changed.iter().all(is_local) {
        entries.retain(|entry| changed.iter().any(|path| touches(entry, path)));
    }
}
