//! The file that `--report` or `bundle --output` names. It is replaced only if it is empty, or if its
//! [seal](harness_base::seal) shows that the harness wrote it and that nobody has edited it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use harness_base::disk::{self, RealPath};
use harness_base::seal::Seal;
use harness_base::text::display_path;
use harness_base::units::Bytes;

/// A larger file is not read as a report.
pub const LARGEST_REPORT: Bytes = Bytes::from_mb(1024);

/// A file that the user has asked for. It need not exist yet.
pub struct OutputFile<'a> {
    path: &'a Path,
    /// The flag that names it, for messages.
    flag: &'static str,
    /// What is to be written to it, for messages.
    content: &'static str,
}

impl<'a> OutputFile<'a> {
    /// The file of `--report`.
    pub fn report(path: &'a Path) -> Self {
        Self { path, flag: "--report", content: "report" }
    }

    /// The file of `bundle --output`.
    pub fn bundle(path: &'a Path) -> Self {
        Self { path, flag: "--output", content: "bundle" }
    }

    /// Fails unless the file can be written. Call it first, so that a refusal wastes no work.
    pub fn check(&self) -> Result<()> {
        disk::check_writable(&self.destination()?)
    }

    /// Writes a sealed text to the file. That is checked again, since the user may have made it or
    /// edited it in the meantime.
    pub fn write(&self, text: &impl AsRef<[u8]>) -> Result<()> {
        disk::replace(&self.destination()?, text.as_ref())
    }

    /// The path to write to. Fails if something of the user's is there.
    fn destination(&self) -> Result<PathBuf> {
        let flag_and_name = || format!("{} {}", self.flag, display_path(self.path));
        // A link is the user's, so it stays, and the file that it leads to is replaced.
        let mut destination = self.path.to_owned();
        if self.path.is_symlink() {
            let real = self.path.real().context("it is a link that leads to no file");
            destination = real.with_context(flag_and_name)?;
        }
        self.check_that_nothing_is_lost(&destination).with_context(flag_and_name)?;
        Ok(destination)
    }

    fn check_that_nothing_is_lost(&self, file: &Path) -> Result<()> {
        // If the path cannot even be looked up, the write fails too, and tells the cause.
        let Ok(metadata) = fs::metadata(file) else { return Ok(()) };
        ensure!(metadata.is_file(), "it is not a regular file");
        if metadata.len() == 0 {
            return Ok(());
        }
        let mut seal = Seal::Absent;
        if metadata.len() <= LARGEST_REPORT.0 {
            let bytes = fs::read(file).context("cannot read it")?;
            seal = Seal::of(&bytes);
        }
        let content = self.content;
        let reason = match seal {
            Seal::Intact => return Ok(()),
            Seal::Broken => "the file is no longer as the harness wrote it".to_owned(),
            Seal::Absent => format!("the file is not an earlier {content} with the harness's seal"),
        };
        bail!("{reason}, so it is not overwritten; remove it, or choose another name")
    }
}
