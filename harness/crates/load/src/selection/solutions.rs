//! Selects solutions: those that `--solution` names, or those whose paths are given as filters.
//!
//! Names are compared as [typed names](typed_name), in which those that look the same are equal.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, name_of, read_small_file, suggest, typed_name};
use harness_model::{Expectation, LoadedProblem, Problem, Role, Solution, Source};
use harness_source::has_entry_point;

use crate::packages::role_from_stem;
use crate::problem::attach_same_grader;
use crate::root::Root;

/// What one `--solution` names.
enum Choice {
    /// The solution with this typed name, in each problem that has one.
    Named(String),
    /// A file, which is a solution of every problem.
    File(Box<ChosenFile>),
}

/// A source file that `--solution` names.
struct ChosenFile {
    source: Source,
    /// Its path with links resolved.
    real_path: PathBuf,
    /// Its path as the user wrote it.
    written_path: String,
}

/// Gives each problem only the wanted solutions, and drops each problem that could be judged but
/// has none of them. Each of `wanted` is a solution's name, or else the path of a source anywhere.
pub fn choose_solutions(
    root: &Root,
    entries: &mut Vec<LoadedProblem>,
    wanted: &[OsString],
) -> Result<()> {
    let choices = parse_choices(root, entries, wanted)?;
    for entry in entries.iter_mut() {
        entry.selected.solutions = chosen_solutions(entry.problem(), &choices);
        // A source from elsewhere may be a LeetCode-style function, which needs a driver to run.
        if entry.error.is_none() {
            harness_source::recognise_selected(&mut entry.selected);
        }
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.selected.solutions.is_empty());
    Ok(())
}

/// Decides for each of `wanted` whether it is a name or a file. A name comes first.
fn parse_choices(
    root: &Root,
    entries: &[LoadedProblem],
    wanted: &[OsString],
) -> Result<Vec<Choice>> {
    let known_names = choosable_names(entries);
    // If no problem's solutions could be read, every word passes as a name. The user then sees why
    // the problems could not be read, and not an error about an unknown solution.
    let are_names_known = entries.iter().any(|entry| {
        entry.was_read() || (entry.error.is_none() && !entry.selected.solutions.is_empty())
    });
    let mut choices = Vec::new();
    for word in wanted {
        let name = typed_name(&name_of(word));
        if known_names.contains(&name) || !are_names_known {
            choices.push(Choice::Named(name));
        } else {
            let file = ChosenFile::open(root, word, &known_names)?;
            choices.push(Choice::File(Box::new(file)));
        }
    }
    Ok(choices)
}

/// The typed names of all solutions and brute forces. A brute force is judged only when it is
/// chosen by its name.
fn choosable_names(entries: &[LoadedProblem]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for problem in entries.iter().map(LoadedProblem::problem) {
        names.extend(problem.solutions.iter().map(|solution| typed_name(&solution.name)));
        names.extend(problem.helpers.brutes.iter().map(|brute| typed_name(&brute.name)));
    }
    names
}

/// The solutions that the choices mean in one problem, in their order and with no file twice.
fn chosen_solutions(problem: &Problem, choices: &[Choice]) -> Vec<Solution> {
    let mut chosen: Vec<Solution> = Vec::new();
    for choice in choices {
        let solution = match choice {
            Choice::Named(name) => solution_named(problem, name),
            Choice::File(file) => file.solution_of(problem),
        };
        let Some(mut solution) = solution else { continue };
        // Two files with one name, such as `old/a.py` and `new/a.py`, must be told apart.
        if let Choice::File(file) = choice
            && chosen.iter().any(|earlier| earlier.name == solution.name)
        {
            solution.name.clone_from(&file.written_path);
        }
        let is_repeated =
            chosen.iter().any(|earlier| earlier.source.path() == solution.source.path());
        if !is_repeated {
            chosen.push(solution);
        }
    }
    chosen
}

/// The problem's solution with this typed name, or else its brute force of that name.
fn solution_named(problem: &Problem, name: &str) -> Option<Solution> {
    if let Some(own) = problem.solutions.iter().find(|own| typed_name(&own.name) == name) {
        return Some(own.clone());
    }
    let brute = problem.helpers.brutes.iter().find(|brute| typed_name(&brute.name) == name)?;
    Some(Solution {
        name: brute.name.clone(),
        source: brute.source.clone(),
        expected: Expectation::default(),
    })
}

impl ChosenFile {
    /// Checks that `path` is a source. If nothing is there, the error suggests one of `known_names`.
    fn open(root: &Root, path: &OsStr, known_names: &BTreeSet<String>) -> Result<Self> {
        let written_path = name_of(path);
        let Ok(real_path) = Path::new(path).real() else {
            let advice = suggest(&written_path, known_names.iter().map(String::as_str));
            bail!("`{written_path}` is neither a solution nor a file{advice}");
        };
        ensure!(real_path.is_file(), "the solution {written_path} is not a file");
        let file = root.source_if_supported(&std::path::absolute(path)?).with_context(|| {
            format!(
                "no language has the extension of {written_path}; add one in harness.toml, or use \
                 --command"
            )
        })?;
        let source = match root.workspace.binaries().find(|binary| binary.source == real_path) {
            Some(binary) => Source::Workspace(binary.clone(), file.language),
            None => Source::File(file),
        };
        Ok(Self { source, real_path, written_path })
    }

    /// The problem's own solution that this file is, or else a new one with the file's name.
    fn solution_of(&self, problem: &Problem) -> Option<Solution> {
        if let Some(own) = problem.solutions.iter().find(|own| self.is_source_of(own)) {
            return Some(own.clone());
        }
        let file_name = self.source.path()?.file_name()?;
        Some(Solution {
            name: name_of(file_name),
            source: built_like_own_solutions(self.source.clone(), problem),
            expected: Expectation::default(),
        })
    }

    fn is_source_of(&self, solution: &Solution) -> bool {
        // A workspace binary is built by Cargo, even where it lies in a problem's folder. So it is
        // not the same as a plain source with its path.
        if self.source.workspace_binary().is_some() {
            return solution.source == self.source;
        }
        real_path_of(solution).is_some_and(|path| path == self.real_path)
    }
}

/// Has a source from elsewhere built as the problem's own solutions are: with the files that its
/// package adds, its site's rules for the language, its grader, and its reference's header folders.
pub fn built_like_own_solutions(mut source: Source, problem: &Problem) -> Source {
    problem.include_files_in(&mut source);
    problem.site_rules.apply(&mut source);
    if let Source::File(file) = &mut source {
        attach_same_grader(file, problem);
        if let Some(reference) = problem.helpers.corrects.first()
            && let Source::File(reference_file) = &reference.source
        {
            file.includes.clone_from(&reference_file.includes);
        }
    }
    source
}

/// If a filter is the path of a source in a folder that several problems share, such as
/// `round1/A.cpp`, drops that problem's other solutions, such as `round1/A.py`.
pub fn keep_named_sources(entries: &mut [LoadedProblem], filters: &[OsString]) {
    let paths: Vec<PathBuf> =
        filters.iter().filter_map(|filter| Path::new(filter).real().ok()).collect();
    if paths.is_empty() {
        return;
    }
    let is_named =
        |solution: &Solution| real_path_of(solution).is_some_and(|path| paths.contains(&path));
    for entry in entries {
        let selected = &mut entry.selected;
        if selected.problem.shares_its_folder && selected.solutions.iter().any(is_named) {
            selected.solutions.retain(is_named);
        }
    }
}

/// An error for each filter that is the path of a program which none of the problems judges or uses. The
/// verdicts of the others would be taken for its own.
pub fn unjudged_program_errors(
    root: &Root,
    entries: &[LoadedProblem],
    filters: &[OsString],
) -> Vec<String> {
    let mut errors = Vec::new();
    for path in filters.iter().map(Path::new) {
        if let Some(language) = root.config.languages.of(path)
            && role_from_stem(&name_of(path.file_stem().unwrap_or_default())) == Role::Solution
            && let Ok(real) = path.real()
            && read_small_file(path).is_ok_and(|text| has_entry_point(language, &text))
            && entries.iter().all(|entry| entry.was_read() && !has_source(entry.problem(), &real))
            && let Some(first) = entries.first()
        {
            let file = display_path(path);
            errors.push(format!(
                "{file} is no problem's solution, and was not judged; to judge it on `{}`, name that \
                 problem and add `--solution {file}`",
                first.problem().name
            ));
        }
    }
    errors
}

/// Whether any program of the problem has its source at this path, whose links are resolved.
fn has_source(problem: &Problem, real_path: &Path) -> bool {
    let solutions = problem.solutions.iter().map(|solution| &solution.source);
    let helpers = problem.helpers_by_role().into_iter().map(|(_, helper)| &helper.source);
    let mut paths = solutions.chain(helpers).filter_map(Source::path);
    paths.any(|path| path.real().is_ok_and(|real| real == real_path))
}

/// The path of a solution's source with links resolved, if it has a source and that exists.
fn real_path_of(solution: &Solution) -> Option<PathBuf> {
    solution.source.path()?.real().ok()
}
