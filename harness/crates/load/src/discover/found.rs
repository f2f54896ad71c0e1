//! A problem that has been found, and whose files are yet to be read.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::{name_of, typed_name};

use super::signs::Certainty;
use crate::files::Listing;
use crate::packages::flat::FlatProblem;
use crate::packages::{Extent, FolderPart};
use crate::root::Root;

/// A problem of which only the name and the list of files are known.
pub struct FoundProblem {
    /// Its path below the problems folder, such as `boj/14939`.
    pub name: String,
    pub folder: PathBuf,
    /// What belongs to it in that folder, or why the folder cannot be read.
    pub listing: Result<Listing>,
    pub extent: Extent,
    pub warnings: Vec<String>,
    pub(super) certainty: Certainty,
    /// Whether it was found in another folder's `tests` or the like.
    pub(super) lies_among_cases: bool,
}

impl FoundProblem {
    /// A folder that is taken as one problem, whatever it holds.
    pub fn in_folder(name: &str, folder: &Path) -> Self {
        Self::new(name.to_owned(), folder, Listing::read(folder))
    }

    /// The problem that is a whole folder. If that is the problems folder itself, or lies outside
    /// it, the problem has the folder's own name.
    pub(super) fn of_whole_folder(
        root: &Root,
        folder: &Path,
        listing: Result<Listing>,
        certainty: Certainty,
    ) -> Self {
        let name = match folder.strip_prefix(&root.problems) {
            Ok(below) if !below.as_os_str().is_empty() => name_of(below),
            _ => name_of(folder.file_name().unwrap_or(folder.as_os_str())),
        };
        Self { certainty, ..Self::new(name, folder, listing) }
    }

    /// One of the problems that share a folder. The part `A` of `round1` is named `round1/A`, or
    /// only `A` if the folder lies outside the problems folder.
    pub(super) fn of_folder_part(root: &Root, folder: &Path, part: FolderPart) -> Self {
        let folder_name = folder.strip_prefix(&root.problems).unwrap_or(Path::new(""));
        let name = name_of(folder_name.join(part.name));
        Self { extent: part.extent, ..Self::new(name, folder, Ok(part.listing)) }
    }

    /// A problem that has its folder to itself, and that certainly is a problem.
    fn new(name: String, folder: &Path, listing: Result<Listing>) -> Self {
        Self {
            name,
            folder: folder.to_owned(),
            listing,
            extent: Extent::WholeFolder,
            warnings: Vec::new(),
            certainty: Certainty::Certain,
            lies_among_cases: false,
        }
    }

    pub fn shares_its_folder(&self) -> bool {
        !matches!(self.extent, Extent::WholeFolder)
    }

    /// Whether the path picks this problem out of those that share its folder. `round1/A` does so,
    /// and so does each of the problem's own files, such as `round1/A.cpp`. It is always false for
    /// a problem that has a folder to itself.
    pub(super) fn is_singled_out_by(&self, path: &Path) -> bool {
        let is_own_file = match &self.extent {
            Extent::WholeFolder => return false,
            Extent::Flat(flat) => self.is_own_flat_file(flat, path),
            Extent::CargoCompete(compete) => compete.binary.source == path || compete.suite == path,
        };
        is_own_file || self.is_own_name(path)
    }

    /// Whether the path is that of one of a flat problem's sources, case files or other files.
    fn is_own_flat_file(&self, flat: &FlatProblem, path: &Path) -> bool {
        let items = match &self.listing {
            Ok(listing) => listing.items.as_slice(),
            Err(_) => &[],
        };
        items.iter().any(|item| is_typed_as(&item.path, path))
            || flat.case_files.iter().any(|found| is_typed_as(&found.file.path, path))
            || flat.cph_files.iter().any(|cph_file| is_typed_as(cph_file, path))
    }

    /// Whether the path is the problem's folder followed by the last part of its name.
    fn is_own_name(&self, path: &Path) -> bool {
        let Some(file_name) = path.file_name() else { return false };
        let own_name = self.name.rsplit('/').next().unwrap_or_default();
        path.parent() == Some(&self.folder)
            && typed_name(&name_of(file_name)) == typed_name(own_name)
    }
}

/// Whether `typed` is the path of `file`. Their last parts need only look the same, as a space and
/// a no-break space do.
fn is_typed_as(file: &Path, typed: &Path) -> bool {
    if file == typed {
        return true;
    }
    file.parent() == typed.parent() && typed_name(&name_of(file)) == typed_name(&name_of(typed))
}
