//! Unpacks a zip of tests or a package. All of it is checked and unpacked aside before any of it
//! is moved into place.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::{Added, Destination};
use crate::cache::Key;
use crate::load::is_case_folder_name;
use crate::text::shown;
use crate::units::Bytes;

const MOST_ENTRIES: usize = 100_000;
const LARGEST_UNPACKED: Bytes = Bytes::from_mb(2048);

pub fn import(destination: &Destination<'_>, path: &Path) -> Result<Added> {
    ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let entries = list(&mut archive)?;
    let parent = destination
        .folder
        .ancestors()
        .skip(1)
        .find(|folder| folder.is_dir())
        .context("there is no folder to unpack in")?;
    let aside = tempfile::tempdir_in(parent)
        .with_context(|| format!("cannot write in {}", shown(parent)))?;
    for (index, _) in &entries {
        let entry = archive.by_index(*index)?;
        let (size, mode) = (
            entry.size(),
            if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) { 0o777 } else { 0o666 },
        );
        let mut file = File::options()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(aside.path().join(index.to_string()))?;
        ensure!(
            io::copy(&mut entry.take(size + 1), &mut file)? == size,
            "an entry is not of the size that it claims"
        );
    }

    let mut added = Added { problem: destination.name.clone(), ..Added::default() };
    let mut place_all = || -> Result<()> {
        for (index, name) in &entries {
            let (unpacked, target) =
                (aside.path().join(index.to_string()), destination.folder.join(name));
            if target.symlink_metadata().is_ok() {
                let is_same = target.is_file()
                    && Key::of_file(&target).ok() == Some(Key::of_file(&unpacked)?);
                added.kept.extend((!is_same).then_some(target));
                continue;
            }
            let is_link = |folder: &Path| {
                folder != destination.folder
                    && folder.starts_with(&destination.folder)
                    && folder.is_symlink()
            };
            ensure!(!target.ancestors().any(is_link), "{} lies behind a link", shown(&target));
            target
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::rename(unpacked, &target))
                .with_context(|| format!("cannot write {}", shown(&target)))?;
            added.files.push(target);
        }
        destination.found_root()
    };
    let placed = place_all();
    placed.inspect_err(|_| added.files.iter().for_each(|file| _ = fs::remove_file(file)))?;
    Ok(added)
}

/// Each file's index, and its path in the problem's folder.
fn list(archive: &mut ZipArchive<BufReader<File>>) -> Result<Vec<(usize, PathBuf)>> {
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
            entries.push((index, path));
        }
    }
    // A package is often zipped with its own folder around it.
    let top = entries
        .first()
        .context("it holds no file")?
        .1
        .iter()
        .next()
        .map(PathBuf::from)
        .unwrap_or_default();
    if entries.iter().all(|(_, path)| *path != top && path.starts_with(&top))
        && !is_case_folder_name(&top.to_string_lossy())
    {
        entries.iter_mut().for_each(|(_, path)| *path = path.iter().skip(1).collect());
    }
    Ok(entries)
}
