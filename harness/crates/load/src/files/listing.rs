//! A folder's contents, without what editors and archivers leave behind.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use harness_base::disk::{RealPath, is_ignored_name};
use harness_base::text::{display_path, name_of, natural_order};
use walkdir::WalkDir;

#[derive(Clone, Debug, PartialEq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device. Like a broken link, it is an error only where it was going to be read.
    Special,
    /// The text is the system's reason why the link cannot be followed.
    BrokenLink(String),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub path: PathBuf,
    /// A link has the kind of its target.
    pub kind: FileKind,
    pub is_link: bool,
}

impl Item {
    /// A file that is known to be there.
    pub fn file_at(path: PathBuf) -> Self {
        let name = name_of(path.file_name().unwrap_or_default());
        Self { name, kind: kind_of(path.is_file(), false), path, is_link: false }
    }
    /// The same file, to be read as if it had this name.
    pub fn read_as(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == FileKind::Folder
    }

    pub fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }

    /// The name without its last extension.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// The path of a file that can be read without hanging.
    pub fn usable_path(&self) -> Result<&Path> {
        match &self.kind {
            FileKind::File => Ok(&self.path),
            FileKind::Folder => bail!("{} is a folder, not a file", display_path(&self.path)),
            FileKind::Special => bail!("{} is not a regular file", display_path(&self.path)),
            FileKind::BrokenLink(why) => {
                bail!("{} is a broken link: {why}", display_path(&self.path))
            }
        }
    }

    /// Whether it is a broken link that, having no extension, may have led to a folder.
    pub fn may_be_broken_folder_link(&self) -> bool {
        let is_extension = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_alphabetic())
                && text.chars().all(|c| c.is_ascii_alphanumeric())
        };
        matches!(self.kind, FileKind::BrokenLink(_))
            && !self.name.rsplit_once('.').is_some_and(|(_, last)| is_extension(last))
    }

    /// Whether this is a link back to a folder on the way here.
    fn is_loop(&self) -> bool {
        let real = |path: &Path| path.real().ok();
        let target = self.is_link.then(|| real(&self.path)).flatten();
        target.is_some_and(|target| {
            self.path.ancestors().skip(1).filter_map(real).any(|above| above.starts_with(&target))
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    /// Some tools keep cases in these.
    pub hidden_folders: Vec<PathBuf>,
}

impl Listing {
    /// Lists a folder in natural order.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut listing = Self::read_unsorted(folder)?;
        listing.items.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(listing)
    }

    pub fn read_unsorted(folder: &Path) -> Result<Self> {
        let (mut items, mut hidden_folders) = (Vec::new(), Vec::new());
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => bail!(
                    "cannot read {}: {}",
                    display_path(folder),
                    error.io_error().map_or(error.to_string(), ToString::to_string)
                ),
            };
            let name = name_of(entry.file_name());
            if is_ignored_name(&name) {
                hidden_folders.extend(
                    (name.starts_with('.') && entry.path().is_dir()).then(|| entry.into_path()),
                );
                continue;
            }
            let file_type = entry.file_type();
            let kind = if file_type.is_symlink() {
                match entry.path().metadata() {
                    Ok(target) => kind_of(target.is_file(), target.is_dir()),
                    Err(error) => FileKind::BrokenLink(error.to_string()),
                }
            } else {
                kind_of(file_type.is_file(), file_type.is_dir())
            };
            let item =
                Item { name, path: entry.into_path(), kind, is_link: file_type.is_symlink() };
            if !(item.is_folder() && item.is_loop()) {
                items.push(item);
            }
        }
        Ok(Self { items, hidden_folders })
    }

    /// Like [`read`](Self::read), but fails at a broken link that may have led to a subfolder.
    pub fn read_intact(folder: &Path) -> Result<Self> {
        let listing = Self::read(folder)?;
        listing.check_folders(|_| true).map(|()| listing)
    }

    /// Fails if a broken link stands where a folder that matters may have been. Passing over it
    /// would silently leave out that folder's cases.
    pub fn check_folders(&self, matters: impl Fn(&Item) -> bool) -> Result<()> {
        let mut lost =
            self.items.iter().filter(|item| item.may_be_broken_folder_link() && matters(item));
        lost.try_for_each(|item| item.usable_path().map(drop))
    }

    /// A listing of only these items.
    pub fn of(items: impl IntoIterator<Item = Item>) -> Self {
        Self { items: Vec::from_iter(items), hidden_folders: Vec::new() }
    }

    pub fn hidden_folder(&self, name: &str) -> Option<&Path> {
        self.hidden_folders.iter().map(PathBuf::as_path).find(|folder| folder.ends_with(name))
    }

    pub fn folders(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.is_folder())
    }

    /// Everything that is not a folder.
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

fn kind_of(is_file: bool, is_folder: bool) -> FileKind {
    match (is_file, is_folder) {
        (true, _) => FileKind::File,
        (_, true) => FileKind::Folder,
        _ => FileKind::Special,
    }
}
