//! Notices that a file has changed or gone since the harness first looked at it.

use std::collections::HashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use super::sys;
use crate::text::display_path;

/// A file's identity, its size, and when it was last written.
type Stamp = ((u64, u64), u64, SystemTime);

#[derive(Clone, Debug, Default)]
pub struct FileStamps(Vec<(PathBuf, Option<Stamp>)>);

impl FileStamps {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut stamps = Self::default();
        files.into_iter().for_each(|file| stamps.add(file));
        stamps
    }

    pub fn add(&mut self, file: PathBuf) {
        let stamp = stamp(&file);
        self.0.push((file, stamp));
    }

    /// Fails unless every file is still there, as it was.
    pub fn check(&self) -> Result<()> {
        for (file, before) in &self.0 {
            match stamp(file) {
                None => bail!("{} vanished during the run", display_path(file)),
                now if now != *before => bail!("{} changed during the run", display_path(file)),
                _ => {}
            }
        }
        Ok(())
    }
}

fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    let identity = sys::identity(file, &metadata)?;
    Some(((identity.device, identity.number), metadata.len(), metadata.modified().ok()?))
}

/// Whether each of these files is there, and neither it nor a link on the way to it has changed
/// since that time.
pub fn are_unchanged_since<'a>(
    files: impl IntoIterator<Item = &'a Path>,
    time: SystemTime,
) -> bool {
    let mut seen = HashSet::new();
    let is_older = |path: &Path, metadata: &Metadata| {
        sys::identity(path, metadata).is_some_and(|identity| identity.changed < time)
    };
    files.into_iter().all(|file| {
        let steps = file.ancestors().take_while(|step| seen.insert(*step));
        let mut links = steps.filter_map(|step| {
            Some((step, step.symlink_metadata().ok().filter(Metadata::is_symlink)?))
        });
        file.metadata().is_ok_and(|metadata| is_older(file, &metadata))
            && links.all(|(link, metadata)| is_older(link, &metadata))
    })
}
