//! Adds a case to a problem, in the layout that it already has. Nothing is overwritten.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{Decoded, decoded};
use harness_model::{Case, Data, Problem};

use crate::is_ignored_name;

pub struct SavedCase {
    pub case: String,
    pub input: PathBuf,
    /// False when the problem had this very input already.
    pub is_new: bool,
    /// The problem's own answer to that input, if it differs from the one that was to be saved.
    pub other_answer: Option<PathBuf>,
}

/// The case is named `STEM-N`, with the first free N, where the layout lets it have a name.
pub fn save_case(
    new_files: &mut NewFiles,
    problem: &mut Problem,
    stem: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<SavedCase> {
    let stored = || {
        problem.cases.iter().filter_map(|case| {
            Some((case, case.input.file()?, case.answer.as_ref().and_then(Data::file)))
        })
    };
    if let Some((case, path, own)) = stored().find(|(_, path, _)| holds(path, input)) {
        return Ok(SavedCase {
            case: case.name.clone(),
            input: path.to_owned(),
            is_new: false,
            other_answer: own
                .zip(answer)
                .filter(|(own, answer)| !holds(own, answer))
                .map(|(own, _)| own.to_owned()),
        });
    }
    let place = first_free_place(problem, stem)?;
    save_case_at(new_files, problem, place, input, answer)
}

/// A case's name, and the paths of its input and its answer.
type CasePlace = (String, [PathBuf; 2]);

fn is_free(problem: &Problem, (name, paths): &CasePlace) -> bool {
    problem.cases.iter().all(|case| case.name != *name)
        && paths.iter().all(|path| path.symlink_metadata().is_err())
}

fn first_free_place(problem: &Problem, stem: &str) -> Result<CasePlace> {
    (1..)
        .map(|number| problem.layout.place(stem, number))
        .find(|place| is_free(problem, place))
        .context("no name is free")
}

/// Where a case with the user's own name goes. In a layout that has only numbers, it gets the next.
pub fn place_for_case(problem: &Problem, name: &str) -> Result<CasePlace> {
    let is_plain = !name.is_empty()
        && !is_ignored_name(name)
        && !name.contains(|c: char| c.is_control() || "/\\".contains(c));
    ensure!(is_plain, "`{name}` cannot be a case's name; use one like `mine` or `n-is-1`");
    harness_base::disk::check_names(name.as_ref())?;
    // Under any other name, the case would take the place of the statement's examples.
    let name = &if problem.has_statement_cases { format!("try-{name}") } else { name.to_owned() };
    let Some(place) = problem.layout.place_named(name) else {
        return first_free_place(problem, name);
    };
    ensure!(is_free(problem, &place), "{} already has a case named `{name}`", problem.name);
    Ok(place)
}

pub fn save_case_at(
    new_files: &mut NewFiles,
    problem: &mut Problem,
    (case, [input_path, answer_path]): CasePlace,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<SavedCase> {
    new_files.write(&input_path, input)?;
    if let Some(answer) = answer {
        new_files.write(&answer_path, answer)?;
    }
    problem.cases.push(Case::new(case.clone(), Data::File(input_path.clone()), None));
    Ok(SavedCase { case, input: input_path, is_new: true, other_answer: None })
}

/// Whether a file has this text, however each was saved.
pub(super) fn holds(path: &Path, content: &[u8]) -> bool {
    let (Ok(file), Ok(given)) = (File::open(path).and_then(Decoded::new), decoded(content)) else {
        return false;
    };
    let mut stored = Vec::new();
    let read = file.take(given.len() as u64 + 1).read_to_end(&mut stored);
    read.is_ok() && stored == given
}
