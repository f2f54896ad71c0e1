//! Opens a case's files, decoded as programs are to see them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::text::{Decoded, LARGEST_HELD, display_path, is_plain};
use harness_base::units::Bytes;

use super::opening::open_regular;
use super::writing::write;

#[derive(Clone, Copy)]
pub struct CaseFile<'a> {
    pub path: &'a Path,
    /// Whether to decode the file. If not, its bytes pass as they are.
    pub is_text: bool,
}

impl<'a> CaseFile<'a> {
    /// Opens the file without decoding it, and returns its size too.
    pub fn open(self) -> Result<(File, Bytes)> {
        open_regular(self.path)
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
