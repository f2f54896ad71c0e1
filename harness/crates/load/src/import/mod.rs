//! Adds problems and cases to the user's folders, from templates, from `stress` and `gen`, and from
//! other tools' files. It never changes or removes a file that is there.

mod archive;
mod folder;
mod formats;
mod identity;
mod listen;
mod name;
mod save;
mod templates;
mod unpack;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, name_of, read_file_up_to};
use harness_base::units::Bytes;

use crate::Root;
pub use folder::{Destination, ImportResult};
use identity::Occupant;
pub use listen::Listener;
pub use save::{CaseSaver, SavedCase};

const LARGEST_TEXT: Bytes = Bytes::from_mb(64);

/// A problem as another tool describes it.
#[derive(Debug, Default)]
pub struct ImportedProblem {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    /// Further lines of `problem.toml`: each key, and its value as TOML.
    pub settings: Vec<(&'static str, String)>,
    pub cases: Vec<(String, Option<String>)>,
    /// The samples of an interactive problem, which are only for reading.
    pub dialogues: Vec<(String, Option<String>)>,
    /// The name and the text of each source that came with it.
    pub solution: Option<(String, String)>,
    pub checker: Option<(String, String)>,
    /// What could not be imported.
    pub warnings: Vec<String>,
}

/// How imported problems are to be made.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The problem's name, in place of the one that its link or its file would give.
    pub name: Option<String>,
    pub language: Option<String>,
}

pub fn import_file(root: &Root, path: &Path, choices: &ImportOptions) -> Result<Vec<ImportResult>> {
    let stem = name_of(path.file_stem().unwrap_or_default());
    let text = || read_file_up_to(path, LARGEST_TEXT);
    let import = || match name_of(path.extension().unwrap_or_default()).to_lowercase().as_str() {
        "zip" => {
            let name = choices.name.clone().unwrap_or_else(|| name::slug(&stem));
            let destination = Destination::new(root, &name)?;
            Ok(vec![archive::import(&destination, path, choices.language.as_deref())?])
        }
        "prob" => add_all(root, vec![formats::from_cph(path)?], &stem, choices),
        "json" => add_all(root, formats::from_json(text()?.as_bytes())?, &stem, choices),
        "yml" | "yaml" => add_all(
            root,
            vec![formats::from_cargo_compete(path)?],
            &name::of_cargo_compete(path, &stem),
            choices,
        ),
        _ => bail!(
            "expected a .json from Competitive Companion, a .zip, a CPH .prob or a cargo-compete .yml"
        ),
    };
    import().with_context(|| format!("cannot import {}", display_path(path)))
}

/// What Competitive Companion sends.
pub fn import_json(root: &Root, body: &[u8], choices: &ImportOptions) -> Result<Vec<ImportResult>> {
    add_all(root, formats::from_json(body)?, "problem", choices)
}

fn add_all(
    root: &Root,
    problems: Vec<ImportedProblem>,
    fallback: &str,
    choices: &ImportOptions,
) -> Result<Vec<ImportResult>> {
    ensure!(
        choices.name.is_none() || problems.len() == 1,
        "--name is for one problem, and there are {}",
        problems.len()
    );
    // All are chosen first, as the first problem of an empty folder changes what the folder is.
    let mut destinations = Vec::new();
    for problem in &problems {
        let earlier: Vec<_> = destinations.iter().zip(&problems).collect();
        destinations.push(destination_for(root, problem, fallback, choices, &earlier)?);
    }
    NewFiles::all_or_none(|new_files| {
        let language = choices.language.as_deref();
        let pairs = destinations.iter().zip(&problems);
        pairs.map(|(destination, problem)| destination.add(new_files, problem, language)).collect()
    })
}

/// The first of the problem's possible names that is free, or that this very problem has already.
fn destination_for<'a>(
    root: &'a Root,
    problem: &ImportedProblem,
    fallback: &str,
    choices: &ImportOptions,
    earlier: &[(&Destination<'_>, &ImportedProblem)],
) -> Result<Destination<'a>> {
    if let Some(name) = &choices.name {
        let destination = Destination::new(root, name)?;
        if destination.exists()
            && let Some(title) = Occupant::OnDisk(&*destination.problem()?).other_title(problem)
        {
            bail!("{name} is another problem, `{title}`; choose another --name");
        }
        return Ok(destination);
    }
    // The user may have renamed its folder.
    let (url, title) = (problem.url.as_deref(), problem.title.as_deref());
    let known = url.and_then(|url| crate::name_by_link(root, url, title));
    let names = known.into_iter().chain(name::candidates(url, title.unwrap_or(fallback)));
    for name in names.filter(|name| harness_base::disk::check_names(name.as_ref()).is_ok()) {
        let destination = Destination::new(root, &name)?;
        let is_usable = match earlier.iter().find(|(other, _)| other.name == name) {
            Some((_, other)) => Occupant::Imported(other).is_same_as(problem),
            None => {
                !destination.exists()
                    || Occupant::OnDisk(&*destination.problem()?).is_same_as(problem)
            }
        };
        if is_usable {
            return Ok(destination);
        }
    }
    bail!("no name is free")
}
