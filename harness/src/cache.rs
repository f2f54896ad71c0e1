//! Things that were made once and can be made again, stored by what they were made from.
//!
//! An entry appears whole or not at all, by a rename, and is checked when it is found. So the
//! cache may be shared by several harnesses, cut short or deleted between runs.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::disk::{self, TempFolder};

/// In each entry: its files, with their sizes.
const MANIFEST: &str = ".manifest";

/// A fingerprint of everything that an entry depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    /// Keys of different kinds or harness versions never meet.
    pub fn new(kind: &str) -> Self {
        Self(0).with(env!("CARGO_PKG_VERSION")).with(kind)
    }

    #[must_use]
    pub fn with(self, part: impl AsRef<[u8]>) -> Self {
        self.and(Self(xxh3_128(part.as_ref())))
    }

    #[must_use]
    pub fn with_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        self.and(parts.into_iter().fold(Self(0), Self::with))
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(xxh3_128([self.0.to_le_bytes(), other.0.to_le_bytes()].as_flattened()))
    }

    /// Of a file's content, wherever it lies.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher, mut buffer) =
            (File::open(path)?, Xxh3Default::new(), [0; 16 << 10]);
        loop {
            match file.read(&mut buffer)? {
                0 => return Ok(Self(hasher.digest128())),
                count => hasher.update(&buffer[..count]),
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

pub struct Cache {
    /// The first that can be written to is used.
    candidates: Vec<PathBuf>,
    chosen: OnceLock<Result<PathBuf, String>>,
    swept: Once,
}

impl Cache {
    /// Nothing is made on disk until it is needed.
    pub fn new(cargo_root: Option<&Path>) -> Self {
        let variable =
            |name| std::env::var_os(name).and_then(|value| std::path::absolute(value).ok());
        let target = cargo_root
            .map(|root| variable("CARGO_TARGET_DIR").unwrap_or_else(|| root.join("target")));
        let user =
            variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let candidates = match variable("HARNESS_CACHE_DIR") {
            Some(folder) => vec![folder],
            None => target.into_iter().chain(user).map(|parent| parent.join("harness")).collect(),
        };
        Self { candidates, chosen: OnceLock::new(), swept: Once::new() }
    }

    pub fn folder(&self) -> Result<&Path> {
        let choose = || {
            let mut failure = "there is no home folder for a cache".to_owned();
            for folder in &self.candidates {
                match prepare(folder) {
                    Ok(()) => return Ok(folder.clone()),
                    Err(error) => {
                        failure = format!("cannot use {} as the cache: {error}", folder.display())
                    }
                }
            }
            Err(failure)
        };
        self.chosen
            .get_or_init(choose)
            .as_deref()
            .map_err(|failure| anyhow!("{failure}; set HARNESS_CACHE_DIR to another folder"))
    }

    /// The folder of an entry, if all its files are there.
    pub fn find(&self, key: Key) -> Option<PathBuf> {
        let entry = self.folder().ok()?.join(key.to_string());
        let files: Vec<(PathBuf, u64)> =
            serde_json::from_slice(&fs::read(entry.join(MANIFEST)).ok()?).ok()?;
        files
            .iter()
            .all(|(file, size)| {
                fs::metadata(entry.join(file)).is_ok_and(|found| found.len() == *size)
            })
            .then_some(entry)
    }

    /// A folder to fill and then [`publish`](Self::publish). Dropping it removes it.
    pub fn draft(&self) -> Result<TempFolder> {
        let drafts = self.folder()?.join("drafts");
        self.swept.call_once(|| TempFolder::sweep(&drafts));
        fs::create_dir_all(&drafts)
            .and_then(|()| TempFolder::new_in(&drafts))
            .with_context(|| format!("cannot write in {}", drafts.display()))
    }

    pub fn publish(&self, draft: TempFolder, key: Key) -> Result<PathBuf> {
        let entry = self.folder()?.join(key.to_string());
        let store = || -> Result<()> {
            let mut files = Vec::new();
            for found in WalkDir::new(draft.path()) {
                let found = found?;
                if found.file_type().is_file() {
                    files.push((found.relative_path().to_owned(), found.metadata()?.len()));
                }
            }
            fs::write(draft.path().join(MANIFEST), serde_json::to_vec(&files)?)?;
            // In the way is either a twin that another worker made first, or a damaged entry.
            if fs::rename(draft.path(), &entry).is_err() && self.find(key).is_none() {
                _ = fs::remove_dir_all(&entry);
                fs::rename(draft.path(), &entry)
                    .or_else(|error| self.find(key).map(drop).ok_or(error))?;
            }
            Ok(())
        };
        store().with_context(|| format!("cannot store {}", entry.display()))?;
        Ok(entry)
    }

    /// The entry's folder, after `make` has filled it if it was not there.
    pub fn find_or_make<E: From<anyhow::Error>>(
        &self,
        key: Key,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        if let Some(entry) = self.find(key) {
            return Ok(entry);
        }
        let draft = self.draft()?;
        make(draft.path())?;
        Ok(self.publish(draft, key)?)
    }

    /// A small value that [`remember`](Self::remember) stored.
    pub fn recall<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        serde_json::from_slice(&fs::read(self.note(key).ok()?).ok()?).ok()
    }

    /// Failing to store a value only costs finding it out again.
    pub fn remember(&self, key: Key, value: &impl Serialize) {
        let write = || -> Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(self.folder()?)?;
            file.write_all(&serde_json::to_vec(value)?)?;
            Ok(file.persist(self.note(key)?).map(drop)?)
        };
        _ = write();
    }

    fn note(&self, key: Key) -> Result<PathBuf> {
        Ok(self.folder()?.join(format!("{key}.json")))
    }
}

fn prepare(folder: &Path) -> io::Result<()> {
    // Compilers are given paths in it. rustc splits one at a comma, and Java at a colon.
    if folder.to_str().is_none_or(|path| path.contains([',', ':', '\\'])) {
        return Err(io::Error::other("compilers need its path in UTF-8, with no `,`, `:` or `\\`"));
    }
    fs::create_dir_all(folder)?;
    disk::check_write_access(folder)
}
