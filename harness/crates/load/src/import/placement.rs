//! Chooses the folder that each imported problem goes to: a new one, or the one that this very
//! problem has already.

use anyhow::{Result, bail};
use harness_base::disk::check_names;

use super::description::ImportedProblem;
use super::destination::Destination;
use super::identity::Occupant;
use super::name;
use crate::config::ProblemFile;
use crate::discover::{self, FoundProblem};
use crate::root::Root;

/// An imported problem, and where it goes.
pub struct Placement<'a> {
    pub problem: &'a ImportedProblem,
    pub destination: Destination<'a>,
}

/// Places the problems in their order, and writes nothing. `given_name` is the user's `--name`.
/// Without one, a problem is named after its link, its title, or else `default_title`.
pub fn place_all<'a>(
    root: &'a Root,
    problems: &'a [ImportedProblem],
    given_name: Option<&str>,
    default_title: &str,
) -> Result<Vec<Placement<'a>>> {
    let mut placements = Vec::new();
    for problem in problems {
        let destination = match given_name {
            Some(name) => given_destination(root, problem, name)?,
            None => choose_destination(root, problem, default_title, &placements)?,
        };
        placements.push(Placement { problem, destination });
    }
    Ok(placements)
}

/// The destination that the user named. It is an error if a problem with another title is there.
fn given_destination<'a>(
    root: &'a Root,
    problem: &ImportedProblem,
    name: &str,
) -> Result<Destination<'a>> {
    let destination = Destination::new(root, name)?;
    if destination.exists() {
        let existing = destination.read_problem()?;
        let occupant = Occupant::OnDisk(&existing);
        // A statement may word the title in its own way.
        let is_its_statement =
            problem.statement.is_some() && occupant.shares_a_sample_with(problem);
        if !is_its_statement && let Some(title) = occupant.conflicting_title(problem) {
            bail!("{name} is another problem, `{title}`; choose another --name");
        }
    }
    Ok(destination)
}

/// The first of the problem's possible names that is free, or that this very problem has already.
/// `earlier` are the problems of the same import that have been placed.
fn choose_destination<'a>(
    root: &'a Root,
    problem: &ImportedProblem,
    default_title: &str,
    earlier: &[Placement<'_>],
) -> Result<Destination<'a>> {
    // The user may have renamed the problem's folder since an earlier import.
    if let Some(name) = existing_name(root, problem)
        && let Some(destination) = usable_destination(root, problem, &name, earlier)?
    {
        return Ok(destination);
    }
    let title = problem.title.as_deref().unwrap_or(default_title);
    for name in name::candidates(problem.url.as_deref(), title) {
        if let Some(destination) = usable_destination(root, problem, &name, earlier)? {
            return Ok(destination);
        }
    }
    bail!("no name is free")
}

/// The destination with this name, unless the system forbids the name or another problem has it.
fn usable_destination<'a>(
    root: &'a Root,
    problem: &ImportedProblem,
    name: &str,
    earlier: &[Placement<'_>],
) -> Result<Option<Destination<'a>>> {
    if check_names(name.as_ref()).is_err() {
        return Ok(None);
    }
    let destination = Destination::new(root, name)?;
    let placed_there = earlier.iter().find(|placement| placement.destination.name == name);
    let is_usable = if let Some(placement) = placed_there {
        Occupant::Imported(placement.problem).is_same_as(problem)
    } else if destination.exists() {
        let existing = destination.read_problem()?;
        Occupant::OnDisk(&existing).is_same_as(problem)
    } else {
        true
    };
    Ok(is_usable.then_some(destination))
}

/// The name of the first problem in the root whose `problem.toml` has this very link and title.
fn existing_name(root: &Root, problem: &ImportedProblem) -> Option<String> {
    let url = problem.url.as_deref()?;
    for found in discover::problems_at(root, &root.problems) {
        // A destination is always a folder of its own, below the problems folder.
        if found.shares_its_folder() || found.folder == root.problems {
            continue;
        }
        if let Some(file) = problem_file_of(&found)
            && file.url.as_deref() == Some(url)
            && file.title == problem.title
        {
            return Some(found.name);
        }
    }
    None
}

/// A problem's `problem.toml`, if it has one that can be read.
fn problem_file_of(found: &FoundProblem) -> Option<ProblemFile> {
    let listing = found.listing.as_ref().ok()?;
    let path = listing.file("problem.toml")?.regular_file_path().ok()?;
    ProblemFile::read(path).ok()
}
