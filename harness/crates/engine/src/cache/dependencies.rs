//! What a compiler or a script turned out to depend on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Search;

/// The names of what some work depended on. A [`Snapshot`](super::Snapshot) adds their content.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// The files that were read, by their absolute paths.
    pub files: BTreeSet<PathBuf>,
    /// The places where files were looked for.
    pub searches: BTreeSet<Search>,
    /// The environment variables that were read.
    pub variables: BTreeSet<String>,
}

impl Dependencies {
    /// Adds all that `other` has.
    pub fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
        self.searches.extend(other.searches);
        self.variables.extend(other.variables);
    }

    /// Leaves out the files and the searched folders that lie in `folder`.
    pub fn without_paths_in(mut self, folder: &Path) -> Self {
        self.files.retain(|file| !file.starts_with(folder));
        self.edit_searched_folders(|searched_folders| {
            searched_folders.retain(|searched| !searched.starts_with(folder));
        });
        self
    }

    /// Leaves out these files.
    pub(crate) fn without_files<'a>(mut self, files: impl IntoIterator<Item = &'a Path>) -> Self {
        for file in files {
            self.files.remove(file);
        }
        self
    }

    /// Turns each search of the source's folder into a search of the empty path, which stands for
    /// "wherever the source lies". A copy of the source in another folder can then share the result.
    pub(crate) fn with_relative_searches(mut self, source_folder: &Path) -> Self {
        self.edit_searched_folders(|searched_folders| {
            for searched in searched_folders {
                if searched == source_folder {
                    *searched = PathBuf::new();
                }
            }
        });
        self
    }

    /// Applies `edit` to the folders of each search. A search that then has no folder is dropped.
    fn edit_searched_folders(&mut self, edit: impl Fn(&mut Vec<PathBuf>)) {
        for mut search in std::mem::take(&mut self.searches) {
            edit(&mut search.folders);
            if !search.folders.is_empty() {
                self.searches.insert(search);
            }
        }
    }
}
