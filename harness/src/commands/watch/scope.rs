//! Which folders are watched, and which changes in them matter.

use std::iter;
use std::path::{self, Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use harness_base::disk::{RealPath, is_ignored_name};
use harness_base::text::name_of;
use harness_engine::cache::UsedSnapshots;
use harness_load::{CPH_FOLDER, Root};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

use super::dependents::Dependents;
use crate::commands::building::open_cache;
use crate::commands::run::RunOptions;

/// The extensions of configuration files and headers. It is not always known what a compiler reads,
/// so a change to any such file may matter, as may a change to any source.
const CODE_EXTENSIONS: [&str; 9] = ["toml", "h", "hh", "hpp", "hxx", "h++", "inc", "ipp", "tpp"];

/// Vim tests whether it can write to a folder by making a file with this name, and removing it.
const VIM_TEST_FILE: &str = "4913";

/// The files whose changes lead to a new run. The watcher's thread and the main thread share it.
pub struct Scope {
    pub root: Root,
    /// The files that the command line names, which may lie outside the root.
    named_files: Vec<PathBuf>,
    /// The folders of `include` that are neither inside the root nor above it.
    outside_includes: Vec<PathBuf>,
    /// The reports and the folders that the harness or a build tool writes to.
    ignored_paths: Vec<PathBuf>,
    dependents: RwLock<Dependents>,
}

/// A folder to watch. Folders are watched, and not files, since an editor may save by renaming.
pub struct WatchedFolder {
    pub path: PathBuf,
    /// Whether the folders below it are watched too.
    pub mode: RecursiveMode,
}

impl WatchedFolder {
    fn alone(path: &Path) -> Self {
        Self { path: path.to_owned(), mode: RecursiveMode::NonRecursive }
    }

    fn with_all_below(path: &Path) -> Self {
        Self { path: path.to_owned(), mode: RecursiveMode::Recursive }
    }

    /// Whether watching this folder also shows the changes in `folder`.
    fn covers(&self, folder: &Path) -> bool {
        match self.mode {
            RecursiveMode::Recursive => folder.starts_with(&self.path),
            RecursiveMode::NonRecursive => folder == self.path,
        }
    }
}

impl Scope {
    /// The scope of a run with these options. No dependencies are known yet.
    pub fn new(root: Root, options: &RunOptions) -> Self {
        Self {
            ignored_paths: ignored_paths(&root, options),
            outside_includes: outside_includes(&root),
            named_files: options.selection.files(),
            dependents: RwLock::default(),
            root,
        }
    }

    /// What the programs of all runs so far have depended on.
    pub fn dependents(&self) -> RwLockReadGuard<'_, Dependents> {
        self.dependents.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the files that a run's programs turned out to read.
    pub fn add_dependencies(&self, snapshots: &UsedSnapshots) {
        let mut dependents = self.dependents.write().unwrap_or_else(PoisonError::into_inner);
        dependents.add(snapshots, &self.root.folder);
    }

    /// A path whose change affects every problem. Pretending that it has changed asks for a whole run.
    pub fn path_affecting_everything(&self) -> PathBuf {
        self.root.folder.join("harness.toml")
    }

    /// The folders to watch whatever the programs read: those of the root, of `include`, and of the
    /// files that the command line names.
    pub fn own_folders(&self) -> Vec<WatchedFolder> {
        let root_folder = &self.root.folder;
        let mut folders = Vec::new();
        for file in &self.named_files {
            if !file.starts_with(root_folder)
                && let Some(folder) = file.parent()
            {
                folders.push(WatchedFolder::alone(folder));
            }
        }
        // The root's folders are watched one by one, to leave out those such as `target` and `.git`.
        folders.push(WatchedFolder::alone(root_folder));
        if let Ok(entries) = root_folder.read_dir() {
            for entry in entries.flatten() {
                let path = entry.path();
                if path.is_dir() && self.matters_by_its_path(&path) {
                    folders.push(WatchedFolder::with_all_below(&path));
                }
            }
        }
        for include in &self.outside_includes {
            folders.push(WatchedFolder::with_all_below(include));
        }
        folders
    }

    /// The folders that hold a dependency, and that [`own_folders`](Self::own_folders) does not cover.
    pub fn dependency_folders(&self) -> Vec<PathBuf> {
        let mut covering = Vec::new();
        for folder in self.own_folders() {
            // A folder that is watched through a link must not be watched again under its real path,
            // or its changes would be reported under that path instead.
            if let Ok(real_path) = folder.path.real() {
                covering.push(WatchedFolder { path: real_path, mode: folder.mode });
            }
            covering.push(folder);
        }
        self.dependents()
            .dependency_folders()
            .into_iter()
            .filter(|folder| !covering.iter().any(|watched| watched.covers(folder)))
            .map(Path::to_owned)
            .collect()
    }

    /// Those paths in one of the watcher's events whose change matters.
    pub fn changes_in(&self, event: notify::Result<Event>) -> Vec<PathBuf> {
        // After an error, or after events were lost, anything may have changed.
        let Ok(event) = event else {
            return vec![self.path_affecting_everything()];
        };
        if matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))) {
            return Vec::new();
        }
        if event.need_rescan() {
            return vec![self.path_affecting_everything()];
        }
        let mut paths = event.paths;
        paths
            .retain(|path| self.matters_by_its_path(path) || self.dependents().is_dependency(path));
        paths
    }

    /// Whether a path matters by its place and its name, even if nothing is known to depend on it.
    fn matters_by_its_path(&self, path: &Path) -> bool {
        if self.named_files.iter().any(|file| file == path) {
            return true;
        }
        let Some(relative_path) = self.below_root_or_include(path) else {
            return false;
        };
        let is_log = path.extension().is_some_and(|extension| extension == "log");
        let is_problem_file = path.starts_with(&self.root.problems) && !is_log;
        let may_be_read = self.is_code(path) || is_problem_file || path.is_dir();

        may_be_read
            && !is_editors_file(path)
            && !has_ignored_name(relative_path)
            && !self.ignored_paths.iter().any(|ignored| path.starts_with(ignored))
    }

    /// The rest of a path below the root or a folder of `include`, if it lies in one of them.
    fn below_root_or_include<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let mut top_folders = iter::once(&self.root.folder).chain(&self.outside_includes);
        top_folders.find_map(|folder| path.strip_prefix(folder).ok())
    }

    /// Whether the path is named like a source, a header or a configuration file.
    fn is_code(&self, path: &Path) -> bool {
        if let Some(extension) = path.extension()
            && CODE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        {
            return true;
        }
        self.root.config.languages.of(path).is_some()
    }
}

/// The paths that the harness or a build tool writes to, so that a change there is not a save.
fn ignored_paths(root: &Root, options: &RunOptions) -> Vec<PathBuf> {
    let report_files = &options.outputs.files;
    let mut ignored: Vec<PathBuf> =
        report_files.iter().filter_map(|file| path::absolute(file).ok()).collect();
    ignored.push(root.folder.join("target"));
    ignored.push(root.folder.join("node_modules"));
    if let Ok(cache_folder) = open_cache(root).folder() {
        ignored.push(cache_folder.to_owned());
    }
    ignored
}

/// The real paths of the folders of `include` that are neither inside the root nor above it.
fn outside_includes(root: &Root) -> Vec<PathBuf> {
    root.config
        .includes
        .iter()
        .filter_map(|folder| folder.real().ok())
        .filter(|folder| !folder.starts_with(&root.folder) && !root.folder.starts_with(folder))
        .collect()
}

/// Whether the loader would skip some part of this path, such as a hidden folder. The CPH extension
/// keeps its cases in hidden files in a hidden folder, and those do count.
fn has_ignored_name(relative_path: &Path) -> bool {
    relative_path
        .iter()
        .take_while(|name| *name != CPH_FOLDER)
        .any(|name| is_ignored_name(&name_of(name)))
}

/// Whether this is a file that an editor makes for itself, such as the `#name#` of Emacs.
fn is_editors_file(path: &Path) -> bool {
    let name = name_of(path.file_name().unwrap_or_default());
    // A problem or a case may have this name too, but then the path is still there.
    if name == VIM_TEST_FILE {
        return !path.exists();
    }
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    (is_autosave || name.ends_with(".tmp")) && !path.is_dir()
}
