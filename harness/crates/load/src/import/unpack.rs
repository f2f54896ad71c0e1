//! Unpacks a zip, within limits and only inside the folder that it is given.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::units::Bytes;
use harness_base::{Cancel, disk};
use zip::ZipArchive;

use crate::is_case_folder_name;

const MOST_ENTRIES: usize = 100_000;
const LARGEST_UNPACKED: Bytes = Bytes::from_mb(2048);
/// How much is unpacked between two looks at whether to stop.
const PIECE: Bytes = Bytes::from_mb(1);

type Archive = ZipArchive<BufReader<File>>;

/// Gives the files' paths in the folder. Every entry is checked before any is unpacked.
pub fn unpack(zip: &Path, folder: &Path, cancel: &Cancel) -> Result<Vec<PathBuf>> {
    ensure!(fs::metadata(zip)?.is_file(), "it is not a regular file");
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let entries = list(&mut archive)?;
    for (index, name) in &entries {
        unpack_one(&mut archive, *index, &folder.join(name), cancel)
            .with_context(|| format!("cannot unpack `{}`", name.display()))?;
    }
    Ok(entries.into_iter().map(|(_, name)| name).collect())
}

fn unpack_one(archive: &mut Archive, index: usize, path: &Path, cancel: &Cancel) -> Result<()> {
    cancel.check()?;
    let entry = archive.by_index(index)?;
    let size = entry.size();
    let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = disk::create_new(path, is_executable)?;
    let mut content = entry.take(size + 1);
    while io::copy(&mut content.by_ref().take(PIECE.0), &mut file)? > 0 {
        cancel.check()?;
    }
    ensure!(content.limit() == 1, "it is not of the size that it claims");
    Ok(())
}

/// Each file's index, and its path in the problem's folder.
fn list(archive: &mut Archive) -> Result<Vec<(usize, PathBuf)>> {
    ensure!(archive.len() <= MOST_ENTRIES, "it has more than the limit of {MOST_ENTRIES} entries");
    let (mut entries, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path: PathBuf =
            Path::new(&name).components().filter(|&part| part != Component::CurDir).collect();
        ensure!(
            path.components().all(|part| matches!(part, Component::Normal(_)))
                && !name.contains('\0'),
            "the entry `{name}` leads outside the problem's folder"
        );
        ensure!(!entry.is_symlink(), "the entry `{name}` is a link");
        total = total.saturating_add(entry.size());
        ensure!(
            total <= LARGEST_UNPACKED.0,
            "it unpacks to more than the limit of {LARGEST_UNPACKED}"
        );
        if !name.ends_with('/')
            && !path.starts_with("__MACOSX")
            && !path.ends_with(".DS_Store")
            && !path.as_os_str().is_empty()
        {
            disk::check_names(&path).with_context(|| format!("cannot unpack `{name}`"))?;
            entries.push((index, path));
        }
    }
    // A package is often zipped with its own folder around it.
    let (_, first) = entries.first().context("it holds no file")?;
    let top: PathBuf = first.iter().take(1).collect();
    if entries.iter().all(|(_, path)| *path != top && path.starts_with(&top))
        && !is_case_folder_name(&top.to_string_lossy())
    {
        entries.iter_mut().for_each(|(_, path)| *path = path.iter().skip(1).collect());
    }
    Ok(entries)
}
