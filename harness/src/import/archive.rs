//! Unpacks a zip of tests or a package. All of it is checked and unpacked aside before any of it
//! is moved into place.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::{Added, Destination};
use crate::cache::Key;
use crate::load::is_case_folder_name;
use crate::model::Data;
use crate::temporary::Temporary;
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
    Temporary::sweep(parent);
    let aside =
        Temporary::new_in(parent).with_context(|| format!("cannot write in {}", shown(parent)))?;
    for (index, name) in &entries {
        unpack(&mut archive, *index, &aside.path().join(name))
            .with_context(|| format!("cannot unpack `{}`", name.display()))?;
    }
    let mut added = Added { problem: destination.name.clone(), ..Added::default() };
    let placed = place(
        destination,
        aside.path(),
        entries.into_iter().map(|(_, name)| name).collect(),
        &mut added,
    );
    placed.inspect_err(|_| added.files.iter().for_each(|file| _ = fs::remove_file(file)))?;
    Ok(added)
}

fn unpack(archive: &mut ZipArchive<BufReader<File>>, index: usize, path: &Path) -> Result<()> {
    let entry = archive.by_index(index)?;
    let (size, mode) = (
        entry.size(),
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) { 0o777 } else { 0o666 },
    );
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::options().write(true).create_new(true).mode(mode).open(path)?;
    ensure!(
        io::copy(&mut entry.take(size + 1), &mut file)? == size,
        "it is not of the size that it claims"
    );
    Ok(())
}

fn place(
    destination: &Destination<'_>,
    aside: &Path,
    mut names: Vec<PathBuf>,
    added: &mut Added,
) -> Result<()> {
    let unpacked = destination.problem_in(aside)?;
    ensure!(
        !unpacked.cases.is_empty()
            || !unpacked.solutions.is_empty()
            || !unpacked.helpers.generators.is_empty(),
        "it holds no cases and no sources"
    );
    // A case whose name or files are taken is added whole under another name. Taken file by file,
    // it could give its answer to someone else's input.
    let mut clashes = Vec::new();
    if destination.exists() {
        let taken: HashSet<String> =
            destination.problem()?.cases.into_iter().map(|case| case.name).collect();
        for case in &unpacked.cases {
            let own: Vec<&Path> = [&case.input]
                .into_iter()
                .chain(&case.answer)
                .filter_map(|data| data.file()?.strip_prefix(aside).ok())
                .collect();
            if case.input.file().is_some()
                && (taken.contains(&case.name)
                    || own.iter().any(|name| destination.folder.join(name).exists()))
            {
                names.retain(|name| !own.contains(&name.as_path()));
                clashes.push(case);
            }
        }
    }
    for name in names {
        let (file, target) = (aside.join(&name), destination.folder.join(&name));
        if target.symlink_metadata().is_ok() {
            let is_same =
                target.is_file() && Key::of_file(&target).ok() == Some(Key::of_file(&file)?);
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
            .and_then(|()| fs::rename(file, &target))
            .with_context(|| format!("cannot write {}", shown(&target)))?;
        added.files.push(target);
    }
    let mut problem = destination.problem()?;
    for case in clashes {
        let read = |data: Option<&Data>| data.and_then(Data::file).map(fs::read).transpose();
        added.add_case(
            &mut problem,
            "imported",
            &read(Some(&case.input))?.unwrap_or_default(),
            read(case.answer.as_ref())?.as_deref(),
        )?;
    }
    destination.found_root()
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
