//! Unpacks a zip, within limits and only inside the folder that it is given.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::units::Bytes;
use harness_base::{Cancel, disk};
use zip::ZipArchive;

use crate::cases::is_case_folder_name;

/// A zip with more files and folders is refused before any is unpacked.
const MOST_ENTRIES: usize = 100_000;
/// The limit on the size of all files together, once they are unpacked.
const LARGEST_UNPACKED: Bytes = Bytes::from_mb(2048);
/// How much is unpacked between two checks for cancellation.
const CHUNK: Bytes = Bytes::from_mb(1);
/// The bit of a Unix mode that lets a file's owner run it.
const OWNER_MAY_EXECUTE: u32 = 0o100;

type Archive = ZipArchive<BufReader<File>>;

/// A file in the zip that is to be unpacked.
struct PackedFile {
    /// Its index among the zip's entries.
    index: usize,
    /// Its path within the folder that it is unpacked to.
    path: PathBuf,
}

/// Unpacks `zip` into `folder`, and returns each file's path within that. Every entry is checked
/// before any is unpacked.
pub fn unpack(zip: &Path, folder: &Path, cancel: &Cancel) -> Result<Vec<PathBuf>> {
    ensure!(fs::metadata(zip)?.is_file(), "it is not a regular file");
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let mut files = checked_files(&mut archive)?;
    ensure!(!files.is_empty(), "it holds no file");
    strip_wrapping_folder(&mut files);
    for file in &files {
        unpack_file(&mut archive, file.index, &folder.join(&file.path), cancel)
            .with_context(|| format!("cannot unpack `{}`", file.path.display()))?;
    }
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// The files to unpack. It is an error if the zip is over a limit, or if any entry is a link or
/// leads outside the folder.
fn checked_files(archive: &mut Archive) -> Result<Vec<PackedFile>> {
    ensure!(archive.len() <= MOST_ENTRIES, "it has more than the limit of {MOST_ENTRIES} entries");
    let mut files = Vec::new();
    let mut total_size: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let path = path_within_folder(&name)?;
        ensure!(!entry.is_symlink(), "the entry `{name}` is a link");
        total_size = total_size.saturating_add(entry.size());
        ensure!(
            total_size <= LARGEST_UNPACKED.0,
            "it unpacks to more than the limit of {LARGEST_UNPACKED}"
        );

        let is_folder = name.ends_with('/') || path.as_os_str().is_empty();
        let is_macos_metadata = path.starts_with("__MACOSX") || path.ends_with(".DS_Store");
        if is_folder || is_macos_metadata {
            continue;
        }
        disk::check_names(&path).with_context(|| format!("cannot unpack `{name}`"))?;
        files.push(PackedFile { index, path });
    }
    Ok(files)
}

/// An entry's name as a relative path with no `.` in it. It is an error if the name is absolute, or
/// has `..` or a NUL in it.
fn path_within_folder(name: &str) -> Result<PathBuf> {
    let path: PathBuf =
        Path::new(name).components().filter(|&part| part != Component::CurDir).collect();
    let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(
        is_plain && !name.contains('\0'),
        "the entry `{name}` leads outside the problem's folder"
    );
    Ok(path)
}

/// A package is often zipped with its own folder around it. If all files lie in one folder, this
/// takes it off their paths, unless it is a folder of cases such as `tests`.
fn strip_wrapping_folder(files: &mut [PackedFile]) {
    let Some(first) = files.first() else { return };
    let top: PathBuf = first.path.iter().take(1).collect();
    let holds_all = files.iter().all(|file| file.path != top && file.path.starts_with(&top));
    if !holds_all || is_case_folder_name(&top.to_string_lossy()) {
        return;
    }
    for file in files {
        file.path = file.path.iter().skip(1).collect();
    }
}

/// Writes the entry with this index to `target`, which must not exist.
fn unpack_file(archive: &mut Archive, index: usize, target: &Path, cancel: &Cancel) -> Result<()> {
    cancel.check()?;
    let entry = archive.by_index(index)?;
    let claimed_size = entry.size();
    let is_executable = entry.unix_mode().is_some_and(|mode| mode & OWNER_MAY_EXECUTE != 0);
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = disk::create_new(target, is_executable)?;

    // An entry may be larger than it claims, and `LARGEST_UNPACKED` was checked only against the
    // claims. So reading stops one byte past the claimed size, which shows a false claim.
    let mut content = entry.take(claimed_size + 1);
    let mut size = 0;
    loop {
        let copied = io::copy(&mut content.by_ref().take(CHUNK.0), &mut file)?;
        if copied == 0 {
            break;
        }
        size += copied;
        cancel.check()?;
    }
    ensure!(size == claimed_size, "it is not of the size that it claims");
    Ok(())
}
