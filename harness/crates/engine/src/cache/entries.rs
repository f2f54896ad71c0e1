//! Entries: the folders in the cache, which hold built programs, generated inputs and references'
//! answers. An entry is filled as a *draft*, and then published by a rename.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use harness_base::units::Bytes;
use harness_base::{Fingerprint, disk};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::folder::CacheFolder;
use super::stamp::stamp;
use super::{Cache, notes};

/// The file in each entry that lists the others. Its time is that of the entry's last use.
pub const MANIFEST: &str = ".manifest";

/// Reading a file of this size takes some milliseconds.
const SLOW_TO_READ: Bytes = Bytes::from_mb(32);

#[derive(Clone, Debug)]
pub struct Entry {
    pub folder: PathBuf,
    /// The fingerprint of all its files.
    pub content: Fingerprint,
}

/// What a manifest says of one file.
#[derive(PartialEq, Hash, Serialize, Deserialize)]
struct EntryFile {
    /// Relative to the entry's folder.
    path: PathBuf,
    length: u64,
    is_executable: bool,
    content: Fingerprint,
}

impl EntryFile {
    fn read(folder: &Path, relative_path: &Path) -> io::Result<Self> {
        let file = folder.join(relative_path);
        let metadata = file.metadata()?;
        let content = disk::patiently(|| Fingerprint::of_file(&file))?;
        Ok(Self {
            path: relative_path.to_owned(),
            length: metadata.len(),
            is_executable: disk::is_executable(&metadata),
            content,
        })
    }

    /// Reads every file below a folder, in a fixed order.
    fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        for found in WalkDir::new(folder).sort_by_file_name() {
            let found = found?;
            if found.file_type().is_file() {
                files.push(Self::read(folder, found.relative_path())?);
            }
        }
        Ok(files)
    }

    /// Whether the file is still as this describes it.
    fn is_intact_in(&self, folder: &Path) -> bool {
        Self::read(folder, &self.path).is_ok_and(|now| now == *self)
    }
}

impl Cache {
    /// Finds an entry, if each of its files still has the content that it was stored with.
    pub(crate) fn find(&self, key: Fingerprint) -> Option<Entry> {
        let folder = self.folder().ok()?.join(key.to_string());
        let files: Vec<EntryFile> = notes::read(&folder.join(MANIFEST))?;
        if !files.iter().all(|file| self.is_intact(file, &folder)) {
            return None;
        }
        Some(Entry { folder, content: Fingerprint::of(&files) })
    }

    /// Whether one of an entry's files is as its manifest says. A large file, such as a precompiled
    /// header, is not read again while it keeps the stamp that it had when it was last found intact.
    fn is_intact(&self, file: &EntryFile, folder: &Path) -> bool {
        if file.length < SLOW_TO_READ.0 {
            return file.is_intact_in(folder);
        }
        let path = folder.join(&file.path);
        let Ok(metadata) = path.metadata() else { return false };
        let Some(stamp) = stamp(&path, &metadata) else { return file.is_intact_in(folder) };
        let key = Fingerprint::of(&("intact", &path, file));
        if self.recall(key) == Some(stamp) {
            return true;
        }
        let is_intact = file.is_intact_in(folder);
        if is_intact {
            self.remember(key, &stamp);
        }
        is_intact
    }

    /// Makes an empty folder to fill and then [`publish`](Self::publish).
    pub(crate) fn draft(&self) -> Result<PathBuf> {
        let cache = self.open()?;
        let cannot_write = || format!("cannot write in {}", cache.path().display());
        let draft = cache.draft_path().with_context(cannot_write)?;
        fs::create_dir(&draft).with_context(cannot_write)?;
        Ok(draft)
    }

    /// Stores a draft under a key. With no key, the draft stays where it is, and serves as an entry
    /// until this harness ends.
    pub(crate) fn publish(&self, draft: PathBuf, key: Option<Fingerprint>) -> Result<Entry> {
        let Some(key) = key else {
            // The draft's path, which no other draft has, stands in for a fingerprint of its files.
            return Ok(Entry { content: Fingerprint::of(&draft), folder: draft });
        };
        let cache = self.open()?;
        let destination = cache.path().join(key.to_string());
        self.store(cache, draft, key, &destination)
            .with_context(|| format!("cannot store {}", destination.display()))
    }

    /// Gives a draft its manifest, and moves it to `destination`, which is the folder for `key`.
    fn store(
        &self,
        cache: &CacheFolder,
        draft: PathBuf,
        key: Fingerprint,
        destination: &Path,
    ) -> Result<Entry> {
        let files = EntryFile::read_all(&draft)?;
        let content = Fingerprint::of(&files);
        let Ok(manifest) = notes::encode(&files) else {
            // A file whose name is not UTF-8 cannot be listed, and so its entry cannot be kept.
            return Ok(Entry { folder: draft, content });
        };
        fs::write(draft.join(MANIFEST), &manifest)?;
        let lengths = files.iter().map(|file| file.length);
        cache.add_usage(lengths.chain([manifest.len() as u64]));
        if disk::rename(&draft, destination).is_ok() {
            return Ok(Entry { folder: destination.to_owned(), content });
        }

        // Something is in the way. It may be the same entry, which another worker made first.
        if let Some(same) = self.find(key) {
            _ = disk::remove(&draft);
            return Ok(same);
        }
        // Otherwise it is a damaged entry, which is moved aside. If it is in use it cannot be moved,
        // and is left whole. The draft then serves this run.
        if let Ok(aside) = cache.draft_path() {
            _ = fs::rename(destination, aside);
        }
        match fs::rename(&draft, destination) {
            Ok(()) => Ok(Entry { folder: destination.to_owned(), content }),
            Err(_) => Ok(Entry { folder: draft, content }),
        }
    }

    /// The path of a file with this name and text, which is written if the cache does not have it.
    pub fn text_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        self.prepared_text_file(name, text, &(), |_| Ok(()))
    }

    /// Like [`text_file`](Self::text_file), but a new file is given to `prepare`, which may make more
    /// files beside it. `tool` must cover all that decides those, other than the name and the text.
    pub(crate) fn prepared_text_file(
        &self,
        name: &str,
        text: &str,
        tool: &impl Hash,
        prepare: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let key = Fingerprint::of(&("text", name, text, tool));
        if let Some(entry) = self.find(key) {
            return Ok(entry.folder.join(name));
        }
        let draft = self.draft()?;
        let file = draft.join(name);
        // The name may lead into a subfolder.
        fs::create_dir_all(file.parent().unwrap_or(&draft)).context("cannot write in the cache")?;
        fs::write(&file, text).context("cannot write in the cache")?;
        prepare(&file)?;
        let entry = self.publish(draft, Some(key))?;
        Ok(entry.folder.join(name))
    }
}
