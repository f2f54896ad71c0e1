//! Opens a case's files, decoded as programs are to see them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::disk;
use harness_base::text::{Decoded, LARGEST_HELD, display_path, is_plain};
use harness_base::units::Bytes;

#[derive(Clone, Copy)]
pub struct CaseFile<'a> {
    pub path: &'a Path,
    /// Whether to decode the file. If not, its bytes pass as they are.
    pub is_text: bool,
}

impl<'a> CaseFile<'a> {
    /// Opens the file without decoding it, and returns its size too.
    pub fn open(self) -> Result<(File, Bytes)> {
        let open =
            || disk::open_without_waiting(self.path).and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) =
            open().with_context(|| format!("cannot read {}", display_path(self.path)))?;
        ensure!(metadata.is_file(), "{} is not a regular file", display_path(self.path));
        Ok((file, Bytes(metadata.len())))
    }

    /// Returns a reader of the decoded content, and the file's size on disk.
    pub fn reader(self) -> Result<(impl Read + 'a, Bytes)> {
        let (file, size) = self.open()?;
        let unreadable = || format!("cannot read {}", display_path(self.path));
        let content: Box<dyn Read> = if self.is_text {
            Box::new(Decoded::new(file).with_context(unreadable)?)
        } else {
            Box::new(file)
        };
        Ok((NamedReader { content, path: self.path }, size))
    }

    /// Reads the whole content into memory, for the few purposes that cannot read it as a stream.
    pub fn whole(self, purpose: &str) -> Result<Vec<u8>> {
        let (mut reader, size) = self.reader()?;
        ensure!(
            size <= LARGEST_HELD,
            "{} is larger than the limit of {LARGEST_HELD} for {purpose}",
            display_path(self.path)
        );
        let mut content = Vec::with_capacity(size.0 as usize + 1);
        reader.read_to_end(&mut content)?;
        Ok(content)
    }

    /// Opens the file itself if it needs no decoding, and otherwise a decoded copy at `temp_file`.
    pub fn for_program(self, temp_file: &Path) -> Result<(File, PathBuf)> {
        let (file, _) = self.open()?;
        if !self.is_text
            || is_plain(&file)
                .with_context(|| format!("cannot read {}", display_path(self.path)))?
        {
            return Ok((file, self.path.to_owned()));
        }
        write(&mut self.reader()?.0, temp_file)?;
        Ok((CaseFile { path: temp_file, ..self }.open()?.0, temp_file.to_owned()))
    }
}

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
    Ok((CaseFile { path: &path, is_text: false }.open()?.0, path))
}

/// Returns the size. Unlike `fs::copy`, this does not pass on a read-only mode.
pub fn copy(from: &Path, to: &Path) -> Result<Bytes> {
    let (mut file, size) = CaseFile { path: from, is_text: false }.open()?;
    let mut write = || {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut copy = disk::create_anew(to, disk::is_executable(&file.metadata()?))?;
        io::copy(&mut file, &mut copy)
    };
    write().with_context(|| format!("cannot copy {} to {}", display_path(from), to.display()))?;
    Ok(size)
}

/// A reader whose errors name its file.
struct NamedReader<'a> {
    content: Box<dyn Read>,
    path: &'a Path,
}

impl Read for NamedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.read(buffer).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot read {}: {error}", display_path(self.path)),
            )
        })
    }
}
