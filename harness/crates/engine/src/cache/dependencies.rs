//! What a compiler or a script turned out to depend on, and the state that all of it was in.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use harness_base::{NotHashed, disk};
use serde::{Deserialize, Serialize};

use super::Fingerprint;
use super::search::{Search, stamp};

#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// The files that were read, by their absolute paths.
    pub files: BTreeSet<PathBuf>,
    pub searches: BTreeSet<Search>,
    /// The environment variables that were read.
    pub variables: BTreeSet<String>,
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
    /// In the order of their paths.
    files: Vec<(PathBuf, FileState)>,
    searches: BTreeSet<Search>,
    /// The stamps of the folders that were searched.
    searched: NotHashed<Vec<Fingerprint>>,
    variables: BTreeMap<String, Fingerprint>,
    /// Whether a file that was read is no longer there.
    has_lost_a_file: bool,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct FileState {
    /// `None` for a folder, or anything else that cannot be read as a file.
    content: Option<Fingerprint>,
    stamp: NotHashed<Option<Fingerprint>>,
}

impl FileState {
    fn of(path: &Path, metadata: &Metadata, earlier: Option<&Self>) -> Self {
        let stamp = stamp(path, metadata).filter(|_| metadata.is_file());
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
    /// `base` is the source's folder.
    pub fn take(Dependencies { files, searches, variables }: Dependencies, base: &Path) -> Self {
        let files = files.into_iter().map(|path| (path, None));
        Self::of(files, searches, variables.iter(), &[], base)
    }

    /// The state that the same dependencies are in now.
    pub fn retake(&self, base: &Path) -> Self {
        let files = self.files.iter().map(|(path, state)| (path.clone(), Some(state)));
        Self::of(files, self.searches.clone(), self.variables.keys(), &self.searched, base)
    }

    /// `read` is in order. Its earlier states, and `searched`, only save looking at what has not
    /// changed.
    fn of<'a>(
        read: impl Iterator<Item = (PathBuf, Option<&'a FileState>)>,
        searches: BTreeSet<Search>,
        variables: impl Iterator<Item = &'a String>,
        searched: &[Fingerprint],
        base: &Path,
    ) -> Self {
        let (mut files, mut has_lost_a_file) = (Vec::new(), false);
        for (path, earlier) in read {
            match path.metadata() {
                Ok(metadata) => {
                    files.push((path.clone(), FileState::of(&path, &metadata, earlier)))
                }
                Err(_) => has_lost_a_file = true,
            }
        }
        let mut add = |path: PathBuf| {
            if let Err(place) = files.binary_search_by(|(other, _)| other.cmp(&path))
                && let Ok(metadata) = path.metadata()
            {
                files.insert(place, (path.clone(), FileState::of(&path, &metadata, None)));
            }
        };
        let searched = searches.iter().flat_map(|search| search.find(base, searched, &mut add));
        let searched = NotHashed(searched.collect());
        let with_value = |name: &String| (name.clone(), Fingerprint::of(&env::var_os(name)));
        Self {
            files,
            searches,
            searched,
            variables: variables.map(with_value).collect(),
            has_lost_a_file,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    pub fn dependencies(&self) -> Dependencies {
        Dependencies {
            files: self.files().map(Path::to_owned).collect(),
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
        !self.files().chain(folders.map(PathBuf::as_path)).any(|path| path.starts_with(base))
    }

    /// The files whose content is not the same in a later snapshot.
    pub fn changed_in<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = &'a Path> {
        let content = |Self { files, .. }: &Self, path: &Path| {
            let place = files.binary_search_by(|(other, _)| other.as_path().cmp(path));
            place.ok().map(|place| files[place].1.content)
        };
        let paths = self.files().chain(later.files());
        paths.filter(move |path| content(self, path) != content(later, path))
    }

    /// Every path at which a change would matter, whether or not there is a file now.
    pub fn paths<'a>(&'a self, base: &'a Path) -> impl Iterator<Item = PathBuf> {
        let searched = self.searches.iter().flat_map(move |Search { folders, names }| {
            folders
                .iter()
                .flat_map(move |folder| names.iter().map(move |name| base.join(folder).join(name)))
        });
        self.files().map(Path::to_owned).chain(searched)
    }
}
