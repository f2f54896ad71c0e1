//! Folders in the cache: built programs, generated inputs and references' answers.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use harness_base::disk;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{Cache, Fingerprint, notes};

/// The file in each entry that lists the others. Its time is that of the entry's last use.
pub const MANIFEST: &str = ".manifest";

#[derive(Clone, Debug)]
pub struct Entry {
    pub folder: PathBuf,
    /// The fingerprint of all its files.
    pub content: Fingerprint,
}

#[derive(PartialEq, Hash, Serialize, Deserialize)]
struct EntryFile {
    /// From the entry's folder.
    path: PathBuf,
    length: u64,
    is_executable: bool,
    content: Fingerprint,
}

impl EntryFile {
    fn read(folder: &Path, path: &Path) -> io::Result<Self> {
        let file = folder.join(path);
        let (metadata, content) =
            (file.metadata()?, disk::patiently(|| Fingerprint::of_file(&file))?);
        Ok(Self {
            path: path.to_owned(),
            length: metadata.len(),
            is_executable: disk::is_executable(&metadata),
            content,
        })
    }
}

impl Cache {
    /// Finds an entry, if each of its files still has the content that it was stored with.
    pub fn find(&self, key: Fingerprint) -> Option<Entry> {
        let folder = self.folder().ok()?.join(key.to_string());
        let files: Vec<EntryFile> = notes::read(&folder.join(MANIFEST))?;
        let is_intact =
            |file: &EntryFile| EntryFile::read(&folder, &file.path).is_ok_and(|now| now == *file);
        files.iter().all(is_intact).then(|| Entry { folder, content: Fingerprint::of(&files) })
    }

    /// Makes a folder to fill and then [`publish`](Self::publish).
    pub fn draft(&self) -> Result<PathBuf> {
        let folder = self.open()?;
        let draft = folder.draft_path().and_then(|draft| fs::create_dir(&draft).map(|()| draft));
        draft.with_context(|| format!("cannot write in {}", folder.path().display()))
    }

    /// Stores a draft under a key. With no key, it is an entry only until this harness ends.
    pub fn publish(&self, draft: PathBuf, key: Option<Fingerprint>) -> Result<Entry> {
        let Some(key) = key else {
            return Ok(Entry { content: Fingerprint::of(&draft), folder: draft });
        };
        let cache = self.open()?;
        let folder = cache.path().join(key.to_string());
        let store = || -> Result<Entry> {
            let mut files = Vec::new();
            for found in WalkDir::new(&draft).sort_by_file_name() {
                let found = found?;
                if found.file_type().is_file() {
                    files.push(EntryFile::read(&draft, found.relative_path())?);
                }
            }
            let own = |folder: &Path| Entry {
                folder: folder.to_owned(),
                content: Fingerprint::of(&files),
            };
            // A file whose name is not UTF-8 cannot be listed, and so its entry cannot be kept.
            let Ok(manifest) = notes::encode(&files) else { return Ok(own(&draft)) };
            fs::write(draft.join(MANIFEST), &manifest)?;
            cache.add_usage(files.iter().map(|file| file.length).chain([manifest.len() as u64]));
            if disk::rename(&draft, &folder).is_ok() {
                return Ok(own(&folder));
            }
            // In the way is either the same entry, which another worker made first, or a damaged one.
            if let Some(other) = self.find(key) {
                _ = disk::remove(&draft);
                return Ok(other);
            }
            // One that is in use cannot be moved, and so is left whole. The draft then serves this run.
            if let Ok(aside) = cache.draft_path() {
                _ = fs::rename(&folder, aside);
            }
            Ok(own(if fs::rename(&draft, &folder).is_ok() { &folder } else { &draft }))
        };
        store().with_context(|| format!("cannot store {}", folder.display()))
    }

    /// An entry that holds one text, in a file of this name. Returns the file's path.
    pub fn text_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        self.prepared_text_file(name, text, &(), |_| Ok(()))
    }

    /// The same, with the files that `prepare` makes beside it. `tool` covers all else that decides those.
    pub fn prepared_text_file(
        &self,
        name: &str,
        text: &str,
        tool: &impl Hash,
        prepare: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let key = Fingerprint::of(&("text", name, text, tool));
        let write = || {
            let draft = self.draft()?;
            fs::write(draft.join(name), text).context("cannot write in the cache")?;
            prepare(&draft.join(name))?;
            self.publish(draft, Some(key))
        };
        Ok(self.find(key).map_or_else(write, Ok)?.folder.join(name))
    }
}
