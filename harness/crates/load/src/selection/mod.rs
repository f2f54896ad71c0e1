//! Loads what the user asked for: these problems, this solution, these cases.

mod cases;
mod entrants;
mod handed_in;
mod solutions;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of};
use harness_model::{
    Expectation, Language, LoadedProblem, Problem, Role, Solution, Source, WorkspaceBinary,
};

use super::config::Settings;
use super::discover::{self, FoundProblem};
use super::problem;
use super::root::Root;
use cases::{choose_cases, choose_groups};
pub use entrants::{Entrants, load_entrants};
use solutions::{choose_solutions, split_command};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub filters: Vec<OsString>,
    pub solution: SolutionChoice,
    /// Names or patterns. Empty for all.
    pub cases: Vec<String>,
    /// Empty for all. A command that makes inputs takes at most one.
    pub groups: Vec<String>,
    pub flags: Settings,
    /// Whether solutions are built and run with `LOCAL` defined.
    pub is_local: bool,
    pub quantity: Quantity,
}

/// How much a command works on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Quantity {
    #[default]
    AnyProblems,
    OneProblem,
    /// The filter may also be a source, which needs no problem. `skip` does not hide the source.
    OneSource,
}

impl Selection {
    /// The files that `--solution` or `--command` names.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = match &self.solution {
            SolutionChoice::All => Vec::new(),
            SolutionChoice::Only(files) => files.clone(),
            SolutionChoice::Command(line) => split_command(line).unwrap_or_default(),
        };
        words.iter().filter_map(|word| Path::new(word).real().ok()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub enum SolutionChoice {
    #[default]
    All,
    /// Each is a solution's name, or else a file anywhere.
    Only(Vec<OsString>),
    /// A ready program: the command as it was typed.
    Command(String),
}

pub struct Loaded {
    pub entries: Vec<LoadedProblem>,
    /// The errors that belong to no problem.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// Finds and reads the problems that the filters match, and selects their solutions and cases. A
/// problem that cannot be judged stays in every selection, so that the reason is reported.
pub fn load(root: &Root, selection: &Selection) -> Result<Loaded> {
    let source = named_source(root, selection);
    let (found, mut errors) = find(root, selection, source.as_deref());
    if let Some(error) = &root.workspace.error {
        errors.push(error.clone());
    }
    let mut entries = read_all(root, selection, found)?;
    drop_libraries(&mut entries);

    let mut warnings = root.warnings();
    let sees_everything = selection.filters.is_empty() && root.scope.is_none();
    if sees_everything {
        warnings.extend(unused_binaries(root, &entries));
    }
    if let Some(doubt) = selection.flags.doubt_at("--tolerance") {
        warnings.push(doubt);
    }

    select_solutions(root, selection, source, &mut entries)?;
    let makes_inputs = selection.quantity == Quantity::OneProblem;
    errors.extend(choose_groups(&mut entries, &selection.groups, makes_inputs));
    errors.extend(choose_cases(&mut entries, &selection.cases));

    let has_all_solutions = matches!(selection.solution, SolutionChoice::All);
    for entry in &mut entries {
        // A package's helpers are tested only along with the whole package.
        entry.selected.tests_helpers = has_all_solutions && !entry.selected.is_partial();
        if entry.can_be_judged()
            && let Some(missing) = problem::first_missing(root, &entry.selected, &entry.inputs)
        {
            entry.missing.push(missing);
        }
        if makes_inputs && entry.was_read() {
            use_shared_helpers(entry);
        }
    }
    Ok(Loaded { entries, errors, warnings })
}

fn read_all(
    root: &Root,
    selection: &Selection,
    found: Vec<FoundProblem>,
) -> Result<Vec<LoadedProblem>> {
    let mut entries = Vec::new();
    for found in found {
        root.cancel.check()?;
        entries.push(match selection.quantity {
            Quantity::OneSource => problem::read_to_run(root, found, selection.flags),
            _ => problem::read_to_judge(root, found, selection.flags),
        });
    }
    root.cancel.check()?;
    Ok(entries)
}

/// Applies `--solution`, `--command` and `--local`. `source` is the file that the filter names, if it
/// names one.
fn select_solutions(
    root: &Root,
    selection: &Selection,
    source: Option<PathBuf>,
    entries: &mut Vec<LoadedProblem>,
) -> Result<()> {
    match &selection.solution {
        SolutionChoice::All => match source {
            Some(source) => choose_solutions(root, entries, &[source.into()])?,
            None => keep_named_sources(entries, &selection.filters),
        },
        SolutionChoice::Only(wanted) => choose_solutions(root, entries, wanted)?,
        SolutionChoice::Command(line) => {
            let solution = Solution {
                name: line.clone(),
                source: Source::Command(split_command(line)?),
                expected: Expectation::default(),
            };
            for entry in entries.iter_mut() {
                entry.selected.solutions = vec![solution.clone()];
            }
        }
    }
    if selection.is_local {
        for solution in entries.iter_mut().flat_map(|entry| &mut entry.selected.solutions) {
            solution.source.change_language(Language::local);
        }
    }
    Ok(())
}

/// Lets a problem of a flat folder use that folder's generators and references, if it has none of
/// its own.
fn use_shared_helpers(entry: &mut LoadedProblem) {
    let selected = &mut entry.selected;
    let needs_generator = !entry.inputs.can_generate();
    let needs_reference = !selected.has_reference();
    for (role, helper) in &selected.problem.helpers.shared {
        if *role == Role::Generator {
            if needs_generator {
                entry.inputs.generators.push(Arc::new(helper.clone()));
            }
        } else if needs_reference {
            // It may solve another problem, so even a `correct` only answers, and is not judged.
            selected.brutes.push(helper.clone());
        }
    }
    harness_source::recognise_selected(selected);
}

/// The source that the filter is, for a command that takes one.
fn named_source(root: &Root, selection: &Selection) -> Option<PathBuf> {
    let path =
        Path::new(selection.filters.first().filter(|_| selection.quantity == Quantity::OneSource)?);
    (path.is_file() && root.config.languages.of(path).is_some()).then_some(())?;
    // The file itself may be a link, and belongs to the folder that it lies in.
    Some(std::path::absolute(path).ok()?.parent()?.real().ok()?.join(path.file_name()?))
}

fn find(
    root: &Root,
    selection: &Selection,
    source: Option<&Path>,
) -> (Vec<FoundProblem>, Vec<String>) {
    let (mut found, errors) = match source {
        Some(source) if !root.is_binary_source(source) => Default::default(),
        _ => discover::matching(root, &selection.filters),
    };
    match (source, &selection.filters[..]) {
        (Some(source), _) if found.len() != 1 => {
            return (vec![discover::problem_of_source(root, source)], Vec::new());
        }
        (_, [filter]) if selection.quantity != Quantity::AnyProblems => {
            discover::narrow(root, &name_of(filter), &mut found)
        }
        _ => {}
    }
    (found, errors)
}

/// In a flat folder, the path of a source stands for that source alone.
fn keep_named_sources(entries: &mut [LoadedProblem], filters: &[OsString]) {
    let paths = Vec::from_iter(filters.iter().filter_map(|filter| Path::new(filter).real().ok()));
    let is_named = |solution: &Solution| {
        solution
            .source
            .path()
            .and_then(|path| path.real().ok())
            .is_some_and(|path| paths.contains(&path))
    };
    if paths.is_empty() {
        return;
    }
    for entry in entries {
        let selected = &mut entry.selected;
        if selected.problem.shares_its_folder && selected.solutions.iter().any(is_named) {
            selected.solutions.retain(is_named);
        }
    }
}

/// A source with no cases, beside a problem or below it, may be a part of that.
fn drop_libraries(entries: &mut Vec<LoadedProblem>) {
    let parts: HashSet<PathBuf> = entries
        .iter()
        .map(LoadedProblem::problem)
        .filter(|problem| problem.shares_its_folder || !problem.helpers.libraries.is_empty())
        .flat_map(Problem::helpers_by_role)
        .filter_map(|(_, helper)| helper.source.path())
        .map(Path::to_owned)
        .collect();
    entries.retain(|entry| {
        let problem = entry.problem();
        let is_part =
            |solution: &Solution| solution.source.path().is_some_and(|path| parts.contains(path));
        entry.error.is_some() || !problem.cases.is_empty() || !problem.solutions.iter().any(is_part)
    });
}

fn unused_binaries(root: &Root, entries: &[LoadedProblem]) -> Vec<String> {
    let solutions = entries.iter().flat_map(|entry| &entry.problem().solutions);
    let judged = solutions
        .filter_map(|solution| solution.source.workspace_binary())
        .map(|binary| binary.name.clone());
    let used: HashSet<String> = entries
        .iter()
        .map(|entry| WorkspaceBinary::name_for(&entry.problem().name))
        .chain(judged)
        .collect();
    // A package's main binary gets no warning, because it may well be a tool such as the harness
    // itself.
    let unused = root
        .workspace
        .binaries()
        .filter(|binary| !used.contains(&binary.name) && !binary.source.ends_with("src/main.rs"));
    unused
        .map(|binary| {
            format!(
                "{} has no problem: add {}",
                display_path(&binary.source),
                display_path(&root.problems.join(&binary.name))
            )
        })
        .collect()
}
