//! What a compiler or a script turned out to depend on, and the state that all of it was in.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Fingerprint, NotHashed};
use crate::disk;

/// A file's times come from a clock that ticks. Within this long of a change, a second change
/// might get the same times.
const CLOCK_TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// The files that were read, by their absolute paths.
    pub files: BTreeSet<PathBuf>,
    pub searches: BTreeSet<Search>,
    /// The environment variables that were read.
    pub variables: BTreeSet<String>,
}

/// Names that were looked for in some folders. A file that appears under one of them may be found
/// before the one that was used, so whatever is there counts as read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Search {
    /// The empty path stands for the source's own folder.
    pub folders: BTreeSet<PathBuf>,
    pub names: BTreeSet<PathBuf>,
}

impl Search {
    /// A search for one file that may not be there.
    pub fn for_file(path: &Path) -> Self {
        let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        Self { folders: [folder.to_owned()].into(), names: [name.into()].into() }
    }

    fn find(&self, base: &Path, mut found: impl FnMut(PathBuf)) {
        for folder in self.folders.iter().map(|folder| base.join(folder)) {
            // The names are sorted, so one look settles all those below a subfolder that is missing.
            let mut subfolder = (None, false);
            for name in &self.names {
                let first = name.iter().next();
                if subfolder.0 != first {
                    subfolder = (first, first.is_some_and(|first| folder.join(first).exists()));
                }
                if subfolder.1 {
                    found(folder.join(name));
                }
            }
        }
    }
}

impl Dependencies {
    pub fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
        self.searches.extend(other.searches);
        self.variables.extend(other.variables);
    }

    /// Leaves out whatever lies in a folder.
    pub fn outside(mut self, folder: &Path) -> Self {
        self.files.retain(|file| !file.starts_with(folder));
        self.map_folders(|searched| Some(searched).filter(|searched| !searched.starts_with(folder)))
    }

    /// Leaves out a source and its companions, and marks the searches in the source's folder as such.
    pub fn besides<'a>(
        mut self,
        sources: impl IntoIterator<Item = &'a PathBuf>,
        base: &Path,
    ) -> Self {
        sources.into_iter().for_each(|source| _ = self.files.remove(source));
        self.map_folders(|folder| Some(if folder == base { PathBuf::new() } else { folder }))
    }

    fn map_folders(self, change: impl Fn(PathBuf) -> Option<PathBuf>) -> Self {
        let changed = |Search { folders, names }| Search {
            folders: folders.into_iter().filter_map(&change).collect(),
            names,
        };
        let searches =
            self.searches.into_iter().map(changed).filter(|search| !search.folders.is_empty());
        Self { searches: searches.collect(), ..self }
    }
}

/// Dependencies with their content at one moment. Its fingerprint covers content and never times.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Snapshot {
    files: BTreeMap<PathBuf, FileState>,
    searches: BTreeSet<Search>,
    variables: BTreeMap<String, Fingerprint>,
    /// Whether a file that was read is no longer there.
    has_lost_a_file: bool,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct FileState {
    /// `None` for a folder, or anything else that cannot be read as a file.
    content: Option<Fingerprint>,
    /// While a file keeps this identity, size and time of change, it is not read again. No program
    /// can set that time back. A file that has only just changed has no stamp.
    stamp: NotHashed<Option<Fingerprint>>,
}

impl FileState {
    fn of(path: &Path, metadata: &Metadata, earlier: Option<&Self>) -> Self {
        let changed = disk::change_time(metadata);
        let stamp = Some(Fingerprint::of(&(disk::file_id(metadata), metadata.len(), changed)))
            .filter(|_| metadata.is_file() && changed + CLOCK_TICK < SystemTime::now());
        match earlier {
            Some(earlier) if stamp.is_some() && *earlier.stamp == stamp => earlier.clone(),
            _ => Self {
                content: metadata.is_file().then(|| Fingerprint::of_file(path).ok()).flatten(),
                stamp: NotHashed(stamp),
            },
        }
    }
}

impl Snapshot {
    /// `base` is the source's folder. `earlier` only saves reading the files that have not changed.
    pub fn take(dependencies: Dependencies, base: &Path, earlier: &Self) -> Self {
        let Dependencies { files: read, searches, variables } = dependencies;
        let mut files = BTreeMap::new();
        let mut add = |path: PathBuf| {
            files.contains_key(&path)
                || path.metadata().is_ok_and(|metadata| {
                    let state = FileState::of(&path, &metadata, earlier.files.get(&path));
                    files.insert(path, state).is_none()
                })
        };
        let lost = read.into_iter().map(&mut add).filter(|is_there| !is_there).count();
        searches.iter().for_each(|search| search.find(base, |path| _ = add(path)));
        let with_value = |name: String| {
            let value = Fingerprint::of(&env::var_os(&name));
            (name, value)
        };
        let variables = variables.into_iter().map(with_value).collect();
        Self { files, searches, variables, has_lost_a_file: lost > 0 }
    }

    /// The state that the same dependencies are in now.
    pub fn retake(&self, base: &Path) -> Self {
        Self::take(self.dependencies(), base, self)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn dependencies(&self) -> Dependencies {
        Dependencies {
            files: self.files.keys().cloned().collect(),
            searches: self.searches.clone(),
            variables: self.variables.keys().cloned().collect(),
        }
    }

    /// Whether nothing here has changed since some work began. Only then does the snapshot show
    /// what that work saw.
    pub fn is_settled_since(&self, start: SystemTime) -> bool {
        let files = self.files.iter().filter(|(_, state)| state.content.is_some());
        !self.has_lost_a_file
            && disk::are_unchanged_since(files.map(|(path, _)| path.as_path()), start)
    }

    /// The fingerprint of the files alone, whichever folders were searched to find them.
    pub fn content(&self) -> Fingerprint {
        Fingerprint::of(&self.files)
    }

    /// Whether a copy of the source in another folder would depend on the very same things.
    pub fn holds_in_any_folder(&self, base: &Path) -> bool {
        let folders = self.searches.iter().flat_map(|search| &search.folders);
        !self.files.keys().chain(folders).any(|path| path.starts_with(base))
    }

    /// The files whose content is not the same in a later snapshot.
    pub fn changed_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = &'a Path> {
        let content =
            |snapshot: &Self, path: &Path| snapshot.files.get(path).map(|state| state.content);
        let paths = self.files.keys().chain(later.files.keys()).map(PathBuf::as_path);
        paths.filter(move |path| content(self, path) != content(later, path))
    }

    /// Every path at which a change would matter, whether or not there is a file now.
    pub fn paths<'a>(&'a self, base: &'a Path) -> impl Iterator<Item = PathBuf> {
        let searched = self.searches.iter().flat_map(move |Search { folders, names }| {
            folders
                .iter()
                .flat_map(move |folder| names.iter().map(move |name| base.join(folder).join(name)))
        });
        self.files.keys().cloned().chain(searched)
    }
}
