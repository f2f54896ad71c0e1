//! Which files are watched, and which problems a change to one affects.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use harness_base::disk::RealPath;
use harness_base::text::name_of;
use harness_engine::cache::UsedSnapshots;
use harness_load::{CPH_FOLDER, Root, is_ignored_name};
use harness_model::{LoadedProblem, SelectedProblem};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

use super::dependents::Dependents;
use crate::commands::open_cache;
use crate::commands::run::RunOptions;

/// Where it is not known what a compiler reads, a change to any such file may matter.
const CODE_EXTENSIONS: [&str; 9] = ["toml", "h", "hh", "hpp", "hxx", "h++", "inc", "ipp", "tpp"];

pub struct Scope {
    root: Root,
    /// Files that the command line names, which may lie outside the root.
    named: Vec<PathBuf>,
    /// The folders of `include` that lie outside the root.
    includes: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
    dependents: RwLock<Dependents>,
}

impl Scope {
    pub fn new(root: Root, options: &RunOptions) -> Self {
        let reports =
            options.outputs.files.iter().filter_map(|file| std::path::absolute(file).ok());
        let ignored = reports
            .chain([root.folder.join("target"), root.folder.join("node_modules")])
            .chain(open_cache(&root).folder().map(Path::to_owned))
            .collect();
        let includes = root.config.includes.iter().filter_map(|folder| folder.real().ok());
        let includes = includes
            .filter(|folder| !folder.starts_with(&root.folder) && !root.folder.starts_with(folder))
            .collect();
        Self {
            root,
            named: options.selection.files(),
            includes,
            ignored,
            dependents: RwLock::default(),
        }
    }

    fn dependents(&self) -> RwLockReadGuard<'_, Dependents> {
        self.dependents.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_dependencies(&self, snapshots: &UsedSnapshots) {
        self.dependents
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .add(snapshots, &self.root.folder);
    }

    /// A change that affects every problem.
    pub fn everything(&self) -> PathBuf {
        self.root.folder.join("harness.toml")
    }

    /// The folders of the root and of the command line. Folders are watched, not files, since an
    /// editor may save by renaming.
    pub fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let top = &self.root.folder;
        let entries = top.read_dir().into_iter().flatten().flatten();
        let below =
            entries.map(|entry| entry.path()).filter(|path| path.is_dir() && self.is_own(path));
        let outside = self.named.iter().filter(|file| !file.starts_with(top));
        let flat = outside.filter_map(|file| file.parent()).chain([top.as_path()]);
        flat.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive))
            .chain(
                below.chain(self.includes.clone()).map(|folder| (folder, RecursiveMode::Recursive)),
            )
            .collect()
    }

    /// The further folders in which something lies that a program depends on.
    pub fn dependency_folders(&self) -> Vec<PathBuf> {
        let own = self.folders();
        let covers = |(watched, mode): &(PathBuf, RecursiveMode), folder: &Path| {
            folder == watched || (*mode == RecursiveMode::Recursive && folder.starts_with(watched))
        };
        // A folder that is reached through a link is watched already, and must keep that name.
        let real: Vec<_> =
            own.iter().filter_map(|(folder, mode)| Some((folder.real().ok()?, *mode))).collect();
        let is_new =
            |folder: &&Path| !own.iter().chain(&real).any(|watched| covers(watched, folder));
        self.dependents().folders().into_iter().filter(is_new).map(Path::to_owned).collect()
    }

    pub fn changes_in(&self, event: notify::Result<Event>) -> Vec<PathBuf> {
        let matters =
            |path: &PathBuf| self.is_own(path) || self.dependents().owners_of(path).is_some();
        match event {
            Ok(Event {
                kind: EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)),
                ..
            }) => Vec::new(),
            Ok(event) if !event.need_rescan() => event.paths.into_iter().filter(matters).collect(),
            // Events were lost, so anything may have changed.
            _ => vec![self.everything()],
        }
    }

    /// Whether a path matters by its place and its name, whatever is known to depend on it.
    fn is_own(&self, path: &Path) -> bool {
        if self.named.iter().any(|file| file == path) {
            return true;
        }
        let tops = [&self.root.folder].into_iter().chain(&self.includes);
        let Some(below) = tops.into_iter().find_map(|top| path.strip_prefix(top).ok()) else {
            return false;
        };
        let is_code = path
            .extension()
            .is_some_and(|own| CODE_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
            || self.root.config.languages.of(path).is_some();
        let is_in_a_problem = path.starts_with(&self.root.problems)
            && path.extension().is_none_or(|extension| extension != "log");
        let mut visible = below.iter().take_while(|name| *name != CPH_FOLDER);
        (is_code || is_in_a_problem || path.is_dir())
            && !is_editors_file(path)
            && !visible.any(|name| is_ignored_name(&name_of(name)))
            && !self.ignored.iter().any(|ignored| path.starts_with(ignored))
    }

    /// A change outside every problem and solution, such as to a shared header, affects them all.
    pub fn keep_affected(&self, entries: &mut Vec<LoadedProblem>, changed: &BTreeSet<PathBuf>) {
        let (root, dependents) = (&self.root, self.dependents());
        let lies_in = |entry: &LoadedProblem, path: &Path| {
            let problem = entry.problem();
            path.starts_with(&problem.folder)
                || problem.folder.starts_with(path)
                || entry
                    .selected
                    .solutions
                    .iter()
                    .filter_map(|solution| solution.source.path())
                    .any(|own| own.starts_with(path))
        };
        let is_local = |path: &PathBuf| {
            let is_gone_or_a_folder = !path.is_file() && dependents.owners_of(path).is_none();
            let is_elsewhere = harness_load::problem_around(root, &path.join("_")).is_some()
                || root.is_binary_source(path);
            !path.ends_with("harness.toml")
                && (is_gone_or_a_folder
                    || is_elsewhere
                    || entries.iter().any(|entry| lies_in(entry, path)))
        };
        let is_statement = |path: &Path| {
            path.extension().is_some_and(|extension| extension == "md")
                && dependents.owners_of(path).is_none()
        };
        if !changed.iter().all(|path| is_statement(path) || is_local(path)) {
            return;
        }
        let mut is_affected = vec![false; entries.len()];
        for path in changed {
            let named: Vec<bool> = entries
                .iter()
                .map(|entry| is_named_after_its_source(path, &entry.selected))
                .collect();
            let is_named = named.contains(&true);
            // A script is among its own dependencies, which are known only by its folder.
            let is_own_script = is_named
                && root
                    .config
                    .languages
                    .of(path)
                    .is_some_and(|language| language.runs_its_source());
            let owners = dependents.owners_of(path).filter(|_| !is_own_script);
            for (index, entry) in entries.iter().enumerate() {
                let selected = &entry.selected;
                let may_read_it = !is_statement(path)
                    || selected.cases.iter().any(|case| case.input.text().is_some())
                    || selected.cases.is_empty();
                is_affected[index] |= (may_read_it
                    && (named[index] || (!is_named && lies_in(entry, path))))
                    || owners.into_iter().flatten().any(|owner| lies_in(entry, owner))
                    || selected
                        .helpers_by_role()
                        .iter()
                        .any(|(_, helper)| helper.source.path() == Some(path));
            }
        }
        let mut is_affected = is_affected.into_iter();
        entries.retain(|_| is_affected.next() == Some(true));
    }
}

/// Whether a problem shares its folder, and the file there is one such as `A.cpp`, `A_1.in` or
/// `.A.cpp_….prob`.
fn is_named_after_its_source(path: &Path, selected: &SelectedProblem) -> bool {
    let problem = &selected.problem;
    let name = name_of(path.file_name().unwrap_or_default()).to_lowercase();
    let is_its = |stem: &OsStr| {
        let rest = name.trim_start_matches('.').strip_prefix(&name_of(stem).to_lowercase());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let mut stems =
        selected.solutions.iter().filter_map(|solution| solution.source.path()?.file_stem());
    problem.shares_its_folder && path.starts_with(&problem.folder) && stems.any(is_its)
}

/// Vim tests a folder by making a file named 4913 and removing it, and Emacs keeps `#name#`.
fn is_editors_file(path: &Path) -> bool {
    let name = name_of(path.file_name().unwrap_or_default());
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    (name == "4913" && !path.exists())
        || ((is_autosave || name.ends_with(".tmp")) && !path.is_dir())
}
