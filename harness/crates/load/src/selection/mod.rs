//! Loads what the user asked for: these problems, this solution, these cases.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

mod cases;
mod command;
mod entrant_files;
mod entrant_program;
mod entrants;
mod file_names;
mod groups;
mod handed_in;
mod isolation;
mod problems;
mod solutions;
mod unused_binaries;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::disk::RealPath;
use harness_model::{Language, LoadedProblem, Missing, Role, SharedHelper};

use crate::config::Settings;
use crate::discover::Stakes;
use crate::problem::first_missing;
use crate::root::Root;
use cases::choose_cases;
use command::{split_command, use_command};
pub use entrants::{Entrants, load_entrants};
use groups::choose_groups;
use problems::{find_problems, named_source, read_problems};
use solutions::{choose_solutions, keep_named_sources, unjudged_program_errors};
use unused_binaries::unused_binary_warnings;

/// What the command line selects. The default is every solution of every problem, on all cases.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Each is a problem's name, a path or a part of a name. With none, all problems are taken.
    pub filters: Vec<OsString>,
    /// Which solutions are taken from each problem.
    pub solution: SolutionChoice,
    /// The names or patterns of `--case`. With none, all cases are taken.
    pub cases: Vec<String>,
    /// The names of `--group`. With none, all groups are taken. A command that makes inputs takes
    /// at most one.
    pub groups: Vec<String>,
    /// The settings from the command line, which override every file.
    pub flags: Settings,
    /// Whether solutions are built and run with `LOCAL` defined.
    pub is_local: bool,
    /// How much the command works on.
    pub quantity: Quantity,
    /// Whether the source is meant for an online judge, so that nothing may be guessed.
    pub stakes: Stakes,
}

impl Selection {
    /// The existing files that `--solution` or `--command` names, with links resolved.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = match &self.solution {
            SolutionChoice::All => Vec::new(),
            SolutionChoice::Only(files) => files.clone(),
            SolutionChoice::Command(line) => split_command(line).unwrap_or_default(),
        };
        words.iter().filter_map(|word| Path::new(word).real().ok()).collect()
    }
}

/// How much a command works on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Quantity {
    /// Every problem that the filters match, as for `run`.
    #[default]
    AnyProblems,
    /// One problem, to make inputs for it, as for `stress`.
    OneProblem,
    /// One source, as for `bundle`. The filter may be the source itself, which then needs no
    /// problem. `skip` does not hide the source.
    OneSource,
}

/// Which solutions are taken from each problem.
#[derive(Clone, Debug, Default)]
pub enum SolutionChoice {
    /// All the problem's own.
    #[default]
    All,
    /// Those of `--solution`. Each is a solution's name, or else a file anywhere.
    Only(Vec<OsString>),
    /// The ready program of `--command`, as it was typed.
    Command(String),
}

/// The result of [`load`].
pub struct Loaded {
    /// The selected problems, including those that are skipped, incomplete or unreadable.
    pub entries: Vec<LoadedProblem>,
    /// The errors that belong to no problem, such as a filter that matches nothing.
    pub errors: Vec<String>,
    /// The warnings that belong to no problem.
    pub warnings: Vec<String>,
}

/// Finds and reads the problems that the filters match, and selects their solutions and cases. A
/// problem that cannot be judged stays in the selection, so that the reason is reported.
///
/// It fails only if it is cancelled, or if `--solution`, `--command` or a named source cannot be used.
pub fn load(root: &Root, selection: &Selection) -> Result<Loaded> {
    let source = named_source(root, selection)?;
    let found = find_problems(root, selection, source.as_deref());
    let mut errors = found.errors;
    if let Some(error) = &root.workspace.error {
        errors.push(error.clone());
    }
    let mut entries = read_problems(root, selection, found.problems)?;
    let warnings = general_warnings(root, selection, &entries);

    let names_solutions = source.is_some() || !matches!(selection.solution, SolutionChoice::All);
    // `--solution` drops the problems that lack its solution, which must not decide what is sent.
    if selection.stakes == Stakes::Submission && entries.len() != 1 {
        return Ok(Loaded { entries, errors, warnings });
    }
    if !names_solutions {
        errors.extend(unjudged_program_errors(root, &entries, &selection.filters));
    }
    select_solutions(root, selection, source, &mut entries)?;
    let makes_inputs = selection.quantity == Quantity::OneProblem;
    errors.extend(choose_groups(&mut entries, &selection.groups, makes_inputs));
    errors.extend(choose_cases(&mut entries, &selection.cases));

    let has_all_solutions = matches!(selection.solution, SolutionChoice::All);
    for entry in &mut entries {
        // A package's helpers are tested only along with the whole package.
        entry.selected.tests_helpers = has_all_solutions && !entry.selected.is_partial();
        forget_what_is_not_asked_for(entry, names_solutions, !selection.cases.is_empty());
        if entry.can_be_judged()
            && let Some(missing) = first_missing(root, &entry.selected, &entry.inputs)
        {
            entry.missing.push(missing);
        }
        if makes_inputs && entry.was_read() {
            use_shared_helpers(entry);
        }
    }
    Ok(Loaded { entries, errors, warnings })
}

/// A solution or a case that cannot be judged does not matter if the user has named others.
fn forget_what_is_not_asked_for(
    entry: &mut LoadedProblem,
    names_solutions: bool,
    names_cases: bool,
) {
    let mut solutions = entry.selected.solutions.iter();
    let expects_a_pass = solutions.any(|solution| solution.expected.allows_passing());
    entry.missing.retain(|missing| match missing {
        Missing::UnjudgedSolution { .. } => !names_solutions,
        Missing::UnjudgedCase { .. } => !names_cases,
        Missing::OnlyRejected { .. } => !expects_a_pass,
        _ => true,
    });
}

/// The warnings about the root and the flags, which belong to no problem.
fn general_warnings(root: &Root, selection: &Selection, entries: &[LoadedProblem]) -> Vec<String> {
    let mut warnings = root.warnings();
    let has_every_problem = selection.filters.is_empty() && root.current_subfolder.is_none();
    if has_every_problem {
        warnings.extend(unused_binary_warnings(root, entries));
    }
    if let Some(doubt) = selection.flags.large_tolerance_warning("--tolerance") {
        warnings.push(doubt);
    }
    warnings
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
        SolutionChoice::Command(line) => use_command(entries, line)?,
    }
    if selection.is_local {
        for solution in entries.iter_mut().flat_map(|entry| &mut entry.selected.solutions) {
            solution.source.change_language(Language::local);
        }
    }
    Ok(())
}

/// Lets a problem of a flat folder use that folder's generators and references, if it has none of
/// its own. A *reference* is a `brute` or `correct` program, which supplies answers.
fn use_shared_helpers(entry: &mut LoadedProblem) {
    let selected = &mut entry.selected;
    let needs_generator = !entry.inputs.can_generate();
    let needs_reference = !selected.has_reference();
    for SharedHelper { role, helper } in &selected.problem.helpers.shared {
        if *role == Role::Generator {
            if needs_generator {
                entry.inputs.generators.push(Arc::new(helper.clone()));
            }
        } else if needs_reference {
            // A shared `correct` is added as a brute force, which supplies answers and is not
            // judged, because it may solve another problem of the folder.
            selected.brutes.push(helper.clone());
        }
    }
    // A shared reference may be a LeetCode-style function, which needs a driver to run.
    harness_source::recognise_selected(selected);
}
