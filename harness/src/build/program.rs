//! A program that is ready to run.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::environment;
use super::template::Placeholders;
use crate::cache::Key;
use crate::disk::FileStamps;
use crate::exec::Command;
use crate::text::display_path;
use crate::units::Bytes;

/// The JVM accepts no larger stack.
const LARGEST_STACK: Bytes = Bytes::from_mb(1024);

#[derive(Clone, Debug)]
pub struct Program {
    /// With placeholders, as the memory limit is not known until it is run.
    pub(super) run: Vec<String>,
    pub(super) env: Vec<String>,
    pub(super) values: Placeholders,
    /// What it was built from and with.
    pub(super) origin: Key,
    /// Files that it reads as code when it runs.
    pub(super) files: Vec<PathBuf>,
    /// The cache entry that holds what the compiler made.
    pub(super) products: Option<PathBuf>,
}

impl Program {
    /// A command that needs no building.
    pub(super) fn ready(words: Vec<OsString>, env: Vec<String>) -> Self {
        let (files, others): (Vec<PathBuf>, _) =
            words.iter().map(PathBuf::from).partition(|word| word.is_absolute() && word.is_file());
        let origin = Key::new("ready")
            .with_all(others.iter().map(|word| word.as_os_str().as_encoded_bytes()));
        Self {
            run: vec!["{words}".to_owned()],
            env,
            values: Placeholders::default().with_list("words", words),
            origin,
            files,
            products: None,
        }
    }

    /// Runtimes that manage their own heap and stack are told the limit.
    pub fn command(&self, memory: Bytes) -> Command {
        let mb = |size: Bytes| (size.kib() >> 10).max(8);
        let stack = memory.min(LARGEST_STACK);
        let sizes = [
            ("memory-mb", mb(memory)),
            ("heap-mb", mb(Bytes(memory.0 / 8 * 7))),
            ("stack-mb", mb(stack)),
            ("stack-kb", stack.kib()),
        ];
        let values = sizes
            .into_iter()
            .fold(self.values.clone(), |values, (name, size)| values.with(name, size.to_string()));
        let mut command = environment::for_program(values.fill(&self.run));
        command.env.extend(values.fill(&self.env));
        command
    }

    /// Of every file that is its code, as they are now.
    pub fn stamps(&self) -> FileStamps {
        let products = self.products.iter().flat_map(|folder| {
            // A folder that has gone is stamped in place of its files, and so is missed later.
            WalkDir::new(folder).min_depth(1).into_iter().filter_map(|entry| match entry {
                Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
                Err(_) => Some(folder.clone()),
            })
        });
        FileStamps::of(self.files.iter().cloned().chain(products))
    }

    /// Equal for two programs only if they are the same code, wherever each lies.
    pub fn fingerprint(&self) -> Result<Key> {
        let mut files = self.files.clone();
        let mut seen: HashSet<PathBuf> = files.iter().cloned().collect();
        let mut key = self.origin.with_all(&self.run).with_all(&self.env);
        while let Some(file) = files.pop() {
            key = key.and(
                Key::of_file(&file)
                    .with_context(|| format!("cannot read {}", display_path(&file)))?,
            );
            files.extend(
                possible_modules(&file).into_iter().filter(|module| seen.insert(module.clone())),
            );
        }
        Ok(key)
    }
}

/// The scripts of the same kind, beside this one or in a folder beside it, whose names it
/// mentions. That may be more than it imports, which only costs a cache miss.
fn possible_modules(script: &Path) -> Vec<PathBuf> {
    let (Some(extension), Some(folder)) = (script.extension(), script.parent()) else {
        return Vec::new();
    };
    let Ok(text) = fs::read_to_string(script) else { return Vec::new() };
    let is_mentioned = |entry: &walkdir::DirEntry| {
        entry.depth() != 1
            || entry
                .path()
                .file_stem()
                .and_then(|stem| stem.to_str())
                .is_some_and(|stem| text.contains(stem))
    };
    let entries = WalkDir::new(folder)
        .max_depth(4)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_mentioned)
        .flatten();
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.extension() == Some(extension) && path.is_file())
        .collect()
}
