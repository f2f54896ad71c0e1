//! Writes the files that programs are given, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_base::disk;
use harness_base::text::display_path;
use harness_base::units::Bytes;

use super::opening::open_regular;

pub fn create_file(path: &Path) -> Result<File> {
    disk::create_anew(path, false).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(content: &mut dyn Read, path: &Path) -> Result<()> {
    let mut file = create_file(path)?;
    io::copy(content, &mut file).with_context(|| format!("while writing {}", path.display()))?;
    Ok(())
}

pub fn write_file(mut content: &[u8], path: &Path) -> Result<()> {
    write(&mut content, path)
}

/// Like [`write_file`], for a file that is written thousands of times a second. Writing over the old
/// content costs far less than making a new file.
pub fn overwrite(content: &[u8], path: &Path) -> Result<()> {
    let write =
        |mut file: File| file.write_all(content).and_then(|()| file.set_len(content.len() as u64));
    File::options().write(true).open(path).and_then(write).or_else(|_| write_file(content, path))
}

/// Writes a file, and opens it for a program to read.
pub fn open_written(content: &[u8], path: PathBuf) -> Result<(File, PathBuf)> {
    write_file(content, &path)?;
    Ok((open_regular(&path)?.0, path))
}

/// Returns the size. Unlike `fs::copy`, this does not pass on a read-only mode.
pub fn copy(from: &Path, to: &Path) -> Result<Bytes> {
    let (mut file, size) = open_regular(from)?;
    let mut write = || {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut copy = disk::create_anew(to, disk::is_executable(&file.metadata()?))?;
        io::copy(&mut file, &mut copy)
    };
    write().with_context(|| format!("cannot copy {} to {}", display_path(from), to.display()))?;
    Ok(size)
}
