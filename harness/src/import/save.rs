//! Adds a case to a problem, in the layout that it already has. Nothing is overwritten.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::disk::NewFiles;
use crate::model::{Case, Data, Problem};
use crate::text::{Decoded, decoded, name_of};

pub struct SavedCase {
    pub case: String,
    pub input: PathBuf,
    /// False when the problem had this very input already.
    pub is_new: bool,
    /// The answer that it has for that input, if it is another one.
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
    // A Polygon package lists its tests, so one more file among them would not be seen.
    let model = stored()
        .filter_map(|(case, input, answer)| Some((case.name.as_str(), input, answer?)))
        .next_back()
        .filter(|_| !problem.folder.join("problem.xml").exists());
    let mut places =
        (1..).map(|number| place(&problem.folder, model, &format!("{stem}-{number}"), number));
    let is_free = |(name, paths): &(String, [PathBuf; 2])| {
        problem.cases.iter().all(|case| case.name != *name)
            && paths.iter().all(|path| path.symlink_metadata().is_err())
    };
    let (case, [input_path, answer_path]) = places.find(is_free).context("no name is free")?;

    new_files.write(&input_path, input)?;
    if let Some(answer) = answer {
        new_files.write(&answer_path, answer)?;
    }
    // With no answer, it is not taken as the model for the next one.
    problem.cases.push(Case::new(case.clone(), Data::File(input_path.clone()), None));
    Ok(SavedCase { case, input: input_path, is_new: true, other_answer: None })
}

fn holds(path: &Path, content: &[u8]) -> bool {
    let (Ok(file), Ok(given)) = (File::open(path).and_then(Decoded::new), decoded(content)) else {
        return false;
    };
    let mut stored = Vec::new();
    let read = file.take(given.len() as u64 + 1).read_to_end(&mut stored);
    read.is_ok() && stored == given
}

/// A new case's name and its two paths, made like those of an existing case.
fn place(
    folder: &Path,
    model: Option<(&str, &Path, &Path)>,
    name: &str,
    number: usize,
) -> (String, [PathBuf; 2]) {
    let flat = || {
        (name.to_owned(), ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}"))))
    };
    let Some((case, input, answer)) = model else {
        let is_flat = folder.join("metadata.yaml").exists() || folder.join("in").is_file();
        return if is_flat {
            flat()
        } else {
            (
                name.to_owned(),
                ["in", "out"].map(|half| folder.join(half).join(format!("{name}.txt"))),
            )
        };
    };
    let paths = [input, answer];
    let group = case.rfind('/').map_or("", |slash| &case[..=slash]);
    let like = |stem: &str| {
        paths.map(|path| {
            path.with_file_name(
                path.extension()
                    .map_or(stem.to_owned(), |extension| format!("{stem}.{}", name_of(extension))),
            )
        })
    };
    let file_name = name_of(input.file_name().unwrap_or_default()).to_lowercase();
    match input.parent() {
        parent if parent != answer.parent() || file_name.ends_with(".in") => {
            (format!("{group}{name}"), like(name))
        }
        Some(parent) if file_name == "input.txt" && parent != folder => (
            format!("{group}{name}"),
            paths
                .map(|path| parent.with_file_name(name).join(path.file_name().unwrap_or_default())),
        ),
        _ if file_name.starts_with("input") => (
            format!("{group}input{number}"),
            ["input", "output"].map(|half| input.with_file_name(format!("{half}{number}.txt"))),
        ),
        _ if answer.extension().is_some_and(|extension| extension == "a") => {
            (format!("{group}{number:02}"), like(&format!("{number:02}")))
        }
        _ => flat(),
    }
}
