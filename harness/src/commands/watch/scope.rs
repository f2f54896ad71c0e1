//! Which files are watched, and which problems a change to one affects.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

use crate::commands::run::RunOptions;
use crate::load::{self, Root, is_ignored_name};
use crate::model::{LoadedProblem, Source};
use crate::text::name_of;

pub struct Scope {
    pub root: Root,
    /// Files that the command line names, which may lie outside the root.
    named: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
}

impl Scope {
    pub fn new(root: Root, options: &RunOptions) -> Self {
        let reports =
            options.outputs.files.iter().filter_map(|file| std::path::absolute(file).ok());
        let ignored = reports
            .chain([root.folder.join("target"), root.folder.join("node_modules")])
            .chain(root.cache().folder().map(Path::to_owned))
            .collect();
        Self { root, named: options.selection.files(), ignored }
    }

    /// A change that affects every problem.
    pub fn everything(&self) -> PathBuf {
        self.root.folder.join("harness.toml")
    }

    /// Folders are watched, not files, since an editor may save by renaming.
    pub fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let top = &self.root.folder;
        let entries = top.read_dir().into_iter().flatten().flatten();
        let below =
            entries.map(|entry| entry.path()).filter(|path| path.is_dir() && self.matters(path));
        let outside = self.named.iter().filter(|file| !file.starts_with(top));
        let flat = outside.filter_map(|file| file.parent()).chain([top.as_path()]);
        flat.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive))
            .chain(below.map(|folder| (folder, RecursiveMode::Recursive)))
            .collect()
    }

    pub fn changes_in(&self, event: notify::Result<Event>) -> Vec<PathBuf> {
        match event {
            Ok(Event {
                kind: EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)),
                ..
            }) => Vec::new(),
            Ok(event) if !event.need_rescan() => {
                event.paths.into_iter().filter(|path| self.matters(path)).collect()
            }
            // Events were lost, so anything may have changed.
            _ => vec![self.everything()],
        }
    }

    fn matters(&self, path: &Path) -> bool {
        if self.named.iter().any(|file| file == path) {
            return true;
        }
        let Ok(below) = path.strip_prefix(&self.root.folder) else {
            return false;
        };
        // Vim tests a folder with a file named 4913; Emacs keeps `#name#`.
        let is_scrap = |name: String| {
            is_ignored_name(&name)
                || name == "4913"
                || name.starts_with('#')
                || name.ends_with(".tmp")
        };
        let is_code = path
            .extension()
            .is_some_and(|extension| ["toml", "h", "hpp"].iter().any(|known| extension == *known))
            || self.root.config.languages.of(path).is_some();
        let is_in_a_problem = path.starts_with(&self.root.problems)
            && path.extension().is_none_or(|extension| extension != "md" && extension != "log");
        let is_relevant = is_code || is_in_a_problem || path.is_dir();
        is_relevant
            && !below.iter().map(name_of).any(is_scrap)
            && !self.ignored.iter().any(|ignored| path.starts_with(ignored))
    }
}

/// A change outside every problem and solution, such as to a shared header, affects them all.
pub fn keep_affected(entries: &mut Vec<LoadedProblem>, changed: &BTreeSet<PathBuf>, root: &Root) {
    let touches = |LoadedProblem { problem, .. }: &LoadedProblem, path: &Path| {
        let is_own = |source: &Source| source.path() == Some(path);
        path.starts_with(&problem.folder)
            || problem.folder.starts_with(path)
            || problem.solutions.iter().any(|solution| is_own(&solution.source))
    };
    let is_local = |path: &PathBuf| {
        let is_elsewhere = load::problem_around(root, &path.join("_")).is_some()
            || root.is_binary_source(path)
            || !path.is_file();
        !path.ends_with("harness.toml")
            && (is_elsewhere || entries.iter().any(|entry| touches(entry, path)))
    };
    if changed.iter().all(is_local) {
        entries.retain(|entry| changed.iter().any(|path| touches(entry, path)));
    }
}
