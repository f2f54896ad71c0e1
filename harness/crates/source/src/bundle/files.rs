//! Reads the files that go into a bundle, and writes those that come out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::text::{display_path, read_small_file_as_bytes};
use harness_model::SourceFile;

use super::stray_bytes;

/// Bundling fails if files include one another more deeply than this, since they most likely form a
/// cycle.
pub const DEEPEST_NESTING: usize = 100;

/// Reads a source. Each byte that is not UTF-8 gets a [stand-in](super::stray_bytes).
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = read_small_file_as_bytes(path)
        .with_context(|| format!("cannot read {}", display_path(path)))?;
    Ok(stray_bytes::to_text(&bytes))
}

pub fn write_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))
}

/// The other files of a program that have the same extension as its main source.
pub fn companions_of_same_kind(source: &SourceFile) -> impl Iterator<Item = &PathBuf> {
    source.companions.iter().filter(|path| path.extension() == source.path.extension())
}
