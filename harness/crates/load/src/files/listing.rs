//! Lists a folder's contents, without hidden files and what editors and archivers leave behind.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use harness_base::disk::{RealPath, is_ignored_name};
use harness_base::text::{display_path, name_of, natural_order};
use walkdir::{FileType, WalkDir};

/// What a name in a folder leads to, after following links.
#[derive(Clone, Debug, PartialEq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device. Like a broken link, it is an error only if the harness has to read it.
    Special,
    /// A link that cannot be followed, with the system's error message.
    BrokenLink(String),
}

impl FileKind {
    /// The kind of a folder's entry that is not a link.
    fn from_type(file_type: FileType) -> Self {
        if file_type.is_file() {
            Self::File
        } else if file_type.is_dir() {
            Self::Folder
        } else {
            Self::Special
        }
    }

    fn of_link_target(link: &Path) -> Self {
        match link.metadata() {
            Ok(target) if target.is_file() => Self::File,
            Ok(target) if target.is_dir() => Self::Folder,
            Ok(_) => Self::Special,
            Err(error) => Self::BrokenLink(error.to_string()),
        }
    }
}

/// One file or subfolder of a folder.
#[derive(Clone, Debug)]
pub struct Item {
    /// The last part of `path`, unless [`read_as`](Self::read_as) has replaced it.
    pub name: String,
    pub path: PathBuf,
    /// A link has the kind of its target.
    pub kind: FileKind,
    pub is_link: bool,
}

impl Item {
    /// The item for a file that was found without listing its folder. Anything but a regular file
    /// counts as [`FileKind::Special`].
    pub fn file_at(path: PathBuf) -> Self {
        let name = name_of(path.file_name().unwrap_or_default());
        let kind = if path.is_file() { FileKind::File } else { FileKind::Special };
        Self { name, path, kind, is_link: false }
    }

    /// The same file under another name. For example, `A.toml` is read as `problem.toml`.
    pub fn read_as(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == FileKind::Folder
    }

    /// Whether the item has one of these names, in any letter case.
    pub fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }

    /// The name without its last extension.
    pub fn stem(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((stem, _)) => stem,
            None => &self.name,
        }
    }

    /// What follows the last dot of the name.
    fn extension(&self) -> Option<&str> {
        let (_, extension) = self.name.rsplit_once('.')?;
        Some(extension)
    }

    /// Whether the last extension is this one, in any letter case. `extension` has no dot.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The path, if the item is a regular file. Anything else is an error, since reading a pipe or
    /// a device could hang.
    pub fn regular_file_path(&self) -> Result<&Path> {
        match &self.kind {
            FileKind::File => Ok(&self.path),
            FileKind::Folder => bail!("{} is a folder, not a file", display_path(&self.path)),
            FileKind::Special => bail!("{} is not a regular file", display_path(&self.path)),
            FileKind::BrokenLink(why) => {
                bail!("{} is a broken link: {why}", display_path(&self.path))
            }
        }
    }

    /// Whether the item is a broken link whose name could be a folder's: `tests` and `round.1`
    /// could, and `notes.txt` could not.
    pub fn may_be_broken_folder_link(&self) -> bool {
        matches!(self.kind, FileKind::BrokenLink(_))
            && !self.extension().is_some_and(looks_like_file_extension)
    }

    /// Whether the item is a link to a folder that contains it, so that following it would never
    /// end.
    fn is_link_loop(&self) -> bool {
        if !self.is_link || !self.is_folder() {
            return false;
        }
        let Ok(target) = self.path.real() else {
            return false;
        };
        let mut folders_above = self.path.ancestors().skip(1);
        folders_above.any(|folder| folder.real().is_ok_and(|real| real.starts_with(&target)))
    }
}

/// Whether this is a letter followed by letters and digits, as `txt` and `py3` are.
fn looks_like_file_extension(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric())
}

/// What lies directly in one folder.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The files and subfolders, except those with an [ignored name](is_ignored_name) and links
    /// that form a loop.
    pub items: Vec<Item>,
    /// The subfolders whose names start with a dot. Some tools keep cases in one, such as `.cph`.
    pub hidden_folders: Vec<PathBuf>,
}

impl Listing {
    /// Lists a folder in natural order, in which `2.in` comes before `10.in`.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut listing = Self::read_unsorted(folder)?;
        listing.items.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(listing)
    }

    /// Lists a folder in whatever order the system gives.
    pub fn read_unsorted(folder: &Path) -> Result<Self> {
        let mut listing = Self::default();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1) {
            let entry = entry.map_err(|error| cannot_list(folder, &error))?;
            let name = name_of(entry.file_name());
            if is_ignored_name(&name) {
                if name.starts_with('.') && entry.path().is_dir() {
                    listing.hidden_folders.push(entry.into_path());
                }
                continue;
            }
            let is_link = entry.file_type().is_symlink();
            let kind = if is_link {
                FileKind::of_link_target(entry.path())
            } else {
                FileKind::from_type(entry.file_type())
            };
            let item = Item { name, path: entry.into_path(), kind, is_link };
            if !item.is_link_loop() {
                listing.items.push(item);
            }
        }
        Ok(listing)
    }

    /// Like [`read`](Self::read), but fails at a broken link that may have led to a subfolder.
    pub fn read_failing_on_broken_folder_link(folder: &Path) -> Result<Self> {
        let listing = Self::read(folder)?;
        listing.fail_on_broken_folder_link(|_| true)?;
        Ok(listing)
    }

    /// Fails at a broken link that may have led to a subfolder for which `matters` is true.
    /// Passing over it would silently leave out that subfolder's cases.
    pub fn fail_on_broken_folder_link(&self, matters: impl Fn(&Item) -> bool) -> Result<()> {
        for item in &self.items {
            if item.may_be_broken_folder_link() && matters(item) {
                // This always fails for a broken link, and says why the link is broken.
                item.regular_file_path()?;
            }
        }
        Ok(())
    }

    /// A listing of only these items.
    pub fn of(items: impl IntoIterator<Item = Item>) -> Self {
        Self { items: items.into_iter().collect(), hidden_folders: Vec::new() }
    }

    /// Finds a hidden folder by its exact name, such as `.cph`.
    pub fn hidden_folder(&self, name: &str) -> Option<&Path> {
        self.hidden_folders.iter().map(PathBuf::as_path).find(|folder| folder.ends_with(name))
    }

    pub fn folders(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.is_folder())
    }

    /// Everything that is not a folder, including pipes, devices and broken links.
    pub fn files(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_folder())
    }

    /// Finds a folder by its name, in any letter case.
    pub fn folder(&self, name: &str) -> Option<&Item> {
        self.folders().find(|item| item.is_named(&[name]))
    }

    /// Finds a file by its name, in any letter case.
    pub fn file(&self, name: &str) -> Option<&Item> {
        self.files().find(|item| item.is_named(&[name]))
    }
}

fn cannot_list(folder: &Path, error: &walkdir::Error) -> Error {
    // The message of `walkdir` repeats the path, so the system's own is preferred.
    let cause = match error.io_error() {
        Some(io_error) => io_error.to_string(),
        None => error.to_string(),
    };
    anyhow!("cannot read {}: {cause}", display_path(folder))
}
