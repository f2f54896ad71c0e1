//! The state that some work's dependencies were in at one moment.
//!
//! A *stamp* is a fingerprint of a file's or a folder's metadata. While it stays the same, the content
//! need not be read again.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use harness_base::{Fingerprint, NotHashed, disk};
use serde::{Deserialize, Serialize};

use super::stamp::stamp;
use super::{Dependencies, Search};

/// Stands for the source's folder in the snapshot of something that belongs to no source, such as a
/// compiler or the system's headers.
pub const NO_SOURCE_FOLDER: &str = "";

/// The files and environment variables that some work depended on, with their content at one moment.
/// Its fingerprint covers content and never times.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Snapshot {
    /// The files that were read and those that the searches find, sorted by path.
    files: Vec<(PathBuf, FileState)>,
    searches: BTreeSet<Search>,
    /// The stamps of the folders that were searched.
    searched: NotHashed<Vec<Fingerprint>>,
    /// The fingerprint of each variable's value, by its name.
    variables: BTreeMap<String, Fingerprint>,
    /// Whether a file that was read is no longer there.
    has_lost_a_file: bool,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct FileState {
    /// `None` for a folder, or anything else that cannot be read as a file.
    content: Option<Fingerprint>,
    /// While the file keeps this stamp, it need not be read again.
    stamp: NotHashed<Option<Fingerprint>>,
}

impl FileState {
    /// Reads the file, unless it still has the stamp that it had in its `earlier` state.
    fn of(path: &Path, metadata: &Metadata, earlier: Option<&Self>) -> Self {
        if !metadata.is_file() {
            return Self { content: None, stamp: NotHashed(None) };
        }
        let stamp = stamp(path, metadata);
        if let Some(earlier) = earlier
            && stamp.is_some()
            && *earlier.stamp == stamp
        {
            return earlier.clone();
        }
        Self { content: content_of(path, stamp), stamp: NotHashed(stamp) }
    }
}

/// The fingerprint of a file's content. A file that keeps its stamp is read only once in a run, since
/// every build takes a snapshot of the same headers and of some 20 MB of the same libraries.
fn content_of(path: &Path, stamp: Option<Fingerprint>) -> Option<Fingerprint> {
    /// The stamp that each file had when it was read, and its content.
    static READ: Mutex<BTreeMap<PathBuf, (Fingerprint, Fingerprint)>> = Mutex::new(BTreeMap::new());
    let lock = || READ.lock().unwrap_or_else(PoisonError::into_inner);

    let earlier = lock().get(path).copied();
    if let Some((earlier_stamp, content)) = earlier
        && stamp == Some(earlier_stamp)
    {
        return Some(content);
    }
    let content = Fingerprint::of_file(path).ok()?;
    if let Some(stamp) = stamp {
        lock().insert(path.to_owned(), (stamp, content));
    }
    Some(content)
}

impl Snapshot {
    /// The state that these dependencies are in now. Relative searches start from `source_folder`.
    pub(crate) fn take(dependencies: Dependencies, source_folder: &Path) -> Self {
        let mut snapshot = Self::default();
        for path in dependencies.files {
            snapshot.push_read_file(path, None);
        }
        snapshot.run_searches(dependencies.searches, source_folder, &[]);
        snapshot.variables = read_variables(&dependencies.variables);
        snapshot
    }

    /// The state that the same dependencies are in now. Relative searches start from `source_folder`.
    /// Files and folders that have kept their stamps are not read again.
    pub fn retake(&self, source_folder: &Path) -> Self {
        let mut snapshot = Self::default();
        for (path, earlier) in &self.files {
            snapshot.push_read_file(path.clone(), Some(earlier));
        }
        snapshot.run_searches(self.searches.clone(), source_folder, &self.searched);
        snapshot.variables = read_variables(self.variables.keys());
        snapshot
    }

    /// Adds a file that the work read. These must be added in the order of their paths.
    fn push_read_file(&mut self, path: PathBuf, earlier: Option<&FileState>) {
        match path.metadata() {
            Ok(metadata) => {
                let state = FileState::of(&path, &metadata, earlier);
                self.files.push((path, state));
            }
            Err(_) => self.has_lost_a_file = true,
        }
    }

    /// Adds the searches, and the files that they find.
    fn run_searches(
        &mut self,
        searches: BTreeSet<Search>,
        source_folder: &Path,
        earlier_stamps: &[Fingerprint],
    ) {
        for search in &searches {
            let stamps =
                search.find(source_folder, earlier_stamps, |path| self.insert_found_file(path));
            self.searched.0.extend(stamps);
        }
        self.searches = searches;
    }

    /// Adds a file that a search found, unless it is listed already.
    fn insert_found_file(&mut self, path: PathBuf) {
        if let Err(index) = self.index_of(&path)
            && let Ok(metadata) = path.metadata()
        {
            let state = FileState::of(&path, &metadata, None);
            self.files.insert(index, (path, state));
        }
    }

    /// Where a path is in `files`, or else where it belongs.
    fn index_of(&self, path: &Path) -> Result<usize, usize> {
        self.files.binary_search_by(|(listed, _)| listed.as_path().cmp(path))
    }

    fn state_of(&self, path: &Path) -> Option<&FileState> {
        let index = self.index_of(path).ok()?;
        let (_, state) = &self.files[index];
        Some(state)
    }

    /// The files that were read, and those that the searches found.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The names of the environment variables that were read.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    /// Every path at which a change would matter, whether or not there is a file now.
    pub fn paths<'a>(&'a self, source_folder: &'a Path) -> impl Iterator<Item = PathBuf> {
        let searched = self.searches.iter().flat_map(|search| search.paths(source_folder));
        self.files().map(Path::to_owned).chain(searched)
    }

    /// The files that have other content in a later snapshot, or are in only one of the two. A file
    /// that is in both is given twice.
    pub fn changed_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = &'a Path> {
        self.files().chain(later.files()).filter(|path| {
            let before = self.state_of(path).map(|state| state.content);
            let after = later.state_of(path).map(|state| state.content);
            before != after
        })
    }

    /// What this is a snapshot of.
    pub(crate) fn dependencies(&self) -> Dependencies {
        Dependencies {
            files: self.files().map(Path::to_owned).collect(),
            searches: self.searches.clone(),
            variables: self.variables.keys().cloned().collect(),
        }
    }

    /// Whether no file here has changed or gone since some work began. Only then does the snapshot
    /// show what that work saw.
    pub(crate) fn is_unchanged_since(&self, start: SystemTime) -> bool {
        if self.has_lost_a_file {
            return false;
        }
        let readable = self.files.iter().filter(|(_, state)| state.content.is_some());
        disk::are_unchanged_since(readable.map(|(path, _)| path.as_path()), start)
    }

    /// The fingerprint of the files alone, whichever folders were searched to find them.
    pub(crate) fn fingerprint_of_files(&self) -> Fingerprint {
        Fingerprint::of(&self.files)
    }

    /// Whether a copy of the source in another folder would depend on the very same things.
    pub(crate) fn is_independent_of_folder(&self, source_folder: &Path) -> bool {
        let has_own_file = self.files().any(|file| file.starts_with(source_folder));
        let mut searched = self.searches.iter().flat_map(|search| &search.folders);
        !has_own_file && !searched.any(|folder| folder.starts_with(source_folder))
    }
}

/// The fingerprint of each of these environment variables, by its name.
fn read_variables<'a>(
    names: impl IntoIterator<Item = &'a String>,
) -> BTreeMap<String, Fingerprint> {
    names.into_iter().map(|name| (name.clone(), Fingerprint::of(&env::var_os(name)))).collect()
}
