//! Imports a zip of tests or a package. All of it is unpacked aside and read as a problem before
//! any of it is moved into place.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::Fingerprint;
use harness_base::disk::{self, NewFiles, TempFolder};
use harness_base::text::display_path;
use harness_model::{Case, Data};

use super::unpack::unpack;
use super::{CaseSaver, Destination, ImportResult, ImportedProblem};

/// Imports a zip. If a language is given, the problem also gets a starting solution in it.
pub fn import(
    destination: &Destination<'_>,
    zip: &Path,
    language: Option<&str>,
) -> Result<ImportResult> {
    let solution = language
        .map(|_| destination.solution(language, &ImportedProblem::default()))
        .transpose()?;
    let parent = place_to_unpack(destination).context("there is no folder to unpack in")?;
    TempFolder::sweep(parent);
    let temporary = TempFolder::new_in(parent)
        .with_context(|| format!("cannot write in {}", display_path(parent)))?;
    let unpacked_folder = temporary.path().join("problem");
    let names = unpack(zip, &unpacked_folder, &destination.root.cancel)?;
    let unpacked = destination.problem_in(&unpacked_folder)?;
    ensure!(
        !unpacked.cases.is_empty()
            || !unpacked.solutions.is_empty()
            || !unpacked.helpers.generators.is_empty(),
        "it holds no cases and no sources"
    );

    NewFiles::all_or_none(|new_files| {
        let mut added =
            ImportResult { problem: destination.name.clone(), ..ImportResult::default() };
        if destination.exists() {
            merge(new_files, destination, &unpacked_folder, &names, &unpacked.cases, &mut added)?;
        } else {
            new_files.move_in(&unpacked_folder, &destination.folder)?;
            added.files = names.iter().map(|name| destination.folder.join(name)).collect();
        }
        added.files.extend(destination.write(new_files, Vec::from_iter(solution))?.files);
        Ok(added)
    })
}

/// A folder from which files can be renamed into the problem's. The problems folder is preferred,
/// because every later run clears what a killed import left there.
fn place_to_unpack<'a>(destination: &'a Destination<'_>) -> Option<&'a Path> {
    let nearest = destination.folder.ancestors().find(|folder| folder.is_dir())?;
    let top = &destination.root.problems;
    Some(if disk::is_same_device(top, nearest) { top } else { nearest })
}

fn merge(
    new_files: &mut NewFiles,
    destination: &Destination<'_>,
    unpacked_folder: &Path,
    names: &[PathBuf],
    cases: &[Case],
    added: &mut ImportResult,
) -> Result<()> {
    // A case whose name or files are taken is added whole under another name. If its files were
    // moved one by one, its answer could end up paired with another case's input.
    let taken: HashSet<String> =
        destination.problem()?.cases.iter().map(|case| case.name.clone()).collect();
    let clashes = |case: &&Case| {
        case.input.file().is_some()
            && (taken.contains(&case.name)
                || files_of(case, unpacked_folder)
                    .any(|name| destination.folder.join(name).exists()))
    };
    let clashing: Vec<&Case> = cases.iter().filter(clashes).collect();
    let held_back: HashSet<&Path> =
        clashing.iter().flat_map(|case| files_of(case, unpacked_folder)).collect();

    for name in names.iter().filter(|name| !held_back.contains(name.as_path())) {
        destination.root.cancel.check()?;
        let (file, target) = (unpacked_folder.join(name), destination.folder.join(name));
        if target.symlink_metadata().is_ok() {
            let is_same = target.is_file()
                && Fingerprint::of_file(&target).ok() == Some(Fingerprint::of_file(&file)?);
            added.kept.extend((!is_same).then_some(target));
            continue;
        }
        let mut inner = target.ancestors().take_while(|folder| *folder != destination.folder);
        ensure!(!inner.any(Path::is_symlink), "{} lies behind a link", display_path(&target));
        new_files.move_in(&file, &target)?;
        added.files.push(target);
    }
    let problem = destination.problem()?;
    let mut saver = CaseSaver::new(&problem, &problem.layout, &problem.cases);
    for case in clashing {
        destination.root.cancel.check()?;
        let read = |data: Option<&Data>| data.and_then(Data::file).map(fs::read).transpose();
        let (input, answer) = (read(Some(&case.input))?, read(case.answer.as_ref())?);
        let input = input.unwrap_or_default();
        added.add_case(new_files, &mut saver, "imported", &input, answer.as_deref())?;
    }
    Ok(())
}

/// The case's files, from the problem's folder.
fn files_of<'a>(case: &'a Case, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
    let halves = [&case.input].into_iter().chain(&case.answer);
    halves.filter_map(move |data| data.file()?.strip_prefix(folder).ok())
}
