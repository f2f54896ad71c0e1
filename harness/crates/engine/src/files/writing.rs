//! Writes the files that programs are given, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::disk;
use harness_base::text::display_path;
use harness_base::units::Bytes;

use super::opening::{OpenedFile, open_regular};

/// Creates an empty file, in place of any old one.
pub(crate) fn create_file(path: &Path) -> Result<File> {
    let is_executable = false;
    disk::create_anew(path, is_executable)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Makes a new file of all that a stream gives.
pub(crate) fn write(content: &mut dyn Read, path: &Path) -> Result<()> {
    let mut file = create_file(path)?;
    io::copy(content, &mut file).with_context(|| format!("while writing {}", path.display()))?;
    Ok(())
}

/// Makes a new file of these bytes.
pub(crate) fn write_file(mut content: &[u8], path: &Path) -> Result<()> {
    write(&mut content, path)
}

/// Like [`write_file`], for a file that is written thousands of times a second. Writing over the old
/// content costs far less than making a new file.
pub(crate) fn overwrite(content: &[u8], path: &Path) -> Result<()> {
    if write_over_existing(content, path).is_ok() {
        return Ok(());
    }
    write_file(content, path)
}

fn write_over_existing(content: &[u8], path: &Path) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}

/// Makes a new file of these bytes, and opens it for a program to read.
pub(crate) fn write_and_open(content: &[u8], path: PathBuf) -> Result<OpenedFile> {
    write_file(content, &path)?;
    OpenedFile::open(path)
}

/// Copies a file, makes any folders that the copy needs, and returns the size. Unlike `fs::copy`, this
/// does not pass on a read-only mode.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<Bytes> {
    let (mut original, size) = open_regular(from)?;
    copy_open_file(&mut original, to)
        .with_context(|| format!("cannot copy {} to {}", display_path(from), to.display()))?;
    Ok(size)
}

fn copy_open_file(original: &mut File, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    let is_executable = disk::is_executable(&original.metadata()?);
    let mut copy = disk::create_anew(to, is_executable)?;
    io::copy(original, &mut copy)?;
    Ok(())
}
