//! Loads the folder that `grade` is given: a folder for each entrant, with a source for each problem.
//!
//! An *entrant* is one student or contestant. A *function-style* source is a method as on LeetCode,
//! and not a whole program.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, relative_name};
use harness_exec::Isolation;
use harness_model::{
    EntrantResult, Expectation, Grade, LoadedProblem, Missing, MissingKind, Points, Problem,
    SelectedProblem, Solution, Source,
};

use super::Selection;
use super::handed_in::{FileNames, HandedIn};
use super::isolation::{hidden_paths, readable_paths};
use super::solutions::built_like_own_solutions;
use crate::files::{Item, Listing};
use crate::problem::first_missing;
use crate::root::Root;

/// A teacher keeps lists and reports beside the entrants' folders, so these files get no warning.
const TEACHERS_EXTENSIONS: [&str; 6] = ["csv", "html", "json", "md", "txt", "xlsx"];

/// The result of [`load_entrants`]: what to judge, and the table to put the scores in.
pub struct Entrants {
    /// The problems, as they are before any entrant's source is added.
    pub problems: Vec<LoadedProblem>,
    /// The problems to judge, in which each solution is named after its entrant. Function-style
    /// sources are judged by other rules than whole programs, so a problem may be here twice.
    pub to_judge: Vec<LoadedProblem>,
    /// A row for each entrant, with a grade for every problem. A grade whose source is yet to be
    /// judged has no score.
    pub results: Vec<EntrantResult>,
    /// A warning for each file that is in no entrant's folder.
    pub warnings: Vec<String>,
}

/// One entrant's folder, and what it holds.
struct Entrant<'a> {
    folder: &'a Item,
    handed_in: HandedIn,
}

/// Reads the entrants in `folder`, and makes their sources the solutions of `problems`.
///
/// `selection` is what the problems were loaded by. `hidden` is what the entrants' programs may not
/// read besides the problems and each other's files. With `None`, they may read everything.
pub fn load_entrants(
    root: &Root,
    mut problems: Vec<LoadedProblem>,
    selection: &Selection,
    folder: &Path,
    hidden: Option<Vec<PathBuf>>,
) -> Result<Entrants> {
    let folder = checked_folder(root, folder)?;
    // If the entrants' folders lie among the problems, they were found as problems too.
    problems.retain(|loaded| !loaded.problem().folder.starts_with(&folder));
    let listing = Listing::read(&folder)?;
    let is_filtered = !selection.filters.is_empty();
    let entrants = read_entrants(root, &listing, &problems, is_filtered);
    ensure!(
        !entrants.is_empty(),
        "no entrants in {}: each is a folder, with a source such as PROBLEM.cpp for each problem",
        display_path(&folder)
    );
    // The hidden paths are listed before any problem is dropped, because the problems that are not
    // graded must be hidden too.
    let hidden = hidden.map(|also_hidden| hidden_paths(root, &problems, &folder, also_hidden));
    problems.retain(|loaded| loaded.problem().skip.is_none());
    if !is_filtered {
        problems.retain(|loaded| !is_only_a_folder_of_sources(loaded, &entrants));
    }

    let mut submissions = Submissions::new(root, &problems, hidden);
    let mut results = Vec::new();
    for entrant in entrants {
        results.push(submissions.add_entrant(entrant));
    }
    let solutions_by_problem = submissions.solutions_by_problem;

    let mut to_judge = Vec::new();
    for (loaded, solutions) in problems.iter_mut().zip(solutions_by_problem) {
        to_judge.extend(selections_to_judge(root, loaded, solutions));
    }
    Ok(Entrants { problems, to_judge, results, warnings: loose_file_warnings(&listing) })
}

/// The folder of entrants with its links resolved. It is an error if it holds the problems too.
fn checked_folder(root: &Root, folder: &Path) -> Result<PathBuf> {
    let folder = folder.real().with_context(|| format!("cannot open {}", display_path(folder)))?;
    ensure!(folder.is_dir(), "{} is not a folder", display_path(&folder));
    ensure!(
        !root.problems.starts_with(&folder),
        "{} holds the problems too; give the folder that holds only the entrants' folders",
        display_path(&folder)
    );
    Ok(folder)
}

/// Reads each subfolder as an entrant's. A link is an entrant too, who gets only a note.
fn read_entrants<'a>(
    root: &Root,
    listing: &'a Listing,
    problems: &[LoadedProblem],
    is_filtered: bool,
) -> Vec<Entrant<'a>> {
    let names = FileNames::of(problems);
    let mut entrants = Vec::new();
    for folder in listing.items.iter().filter(|item| item.is_folder() || item.is_link) {
        let handed_in = HandedIn::read(root, folder, &names, is_filtered);
        entrants.push(Entrant { folder, handed_in });
    }
    entrants
}

/// Whether a problem has no cases and no scores, and no entrant has a file for it. Any folder of
/// sources is found as a problem, so such a one may really be the folder of an entrant in another
/// class.
fn is_only_a_folder_of_sources(loaded: &LoadedProblem, entrants: &[Entrant<'_>]) -> bool {
    let problem = loaded.problem();
    loaded.error.is_none()
        && loaded.selected.cases.is_empty()
        && !problem.groups.is_scored()
        && !entrants.iter().any(|entrant| entrant.handed_in.has_file_for(&problem.name))
}

/// A warning for each file beside the entrants' folders that is unlikely to be the teacher's.
fn loose_file_warnings(listing: &Listing) -> Vec<String> {
    let mut warnings = Vec::new();
    for item in listing.files() {
        let is_teachers = TEACHERS_EXTENSIONS.iter().any(|extension| item.has_extension(extension));
        if !item.is_link && !is_teachers {
            let path = display_path(&item.path);
            warnings.push(format!("{path} is in no entrant's folder, and was not judged"));
        }
    }
    warnings
}

/// Collects the entrants' sources as solutions of the problems that are graded.
struct Submissions<'a> {
    root: &'a Root,
    problems: &'a [LoadedProblem],
    /// What the entrants' programs may not read. With `None`, they are not isolated.
    hidden: Option<Arc<[PathBuf]>>,
    /// For each of `problems`, the solutions so far.
    solutions_by_problem: Vec<Vec<Solution>>,
}

impl<'a> Submissions<'a> {
    fn new(root: &'a Root, problems: &'a [LoadedProblem], hidden: Option<Arc<[PathBuf]>>) -> Self {
        Self { root, problems, hidden, solutions_by_problem: vec![Vec::new(); problems.len()] }
    }

    /// Adds an entrant's sources, and returns the entrant's row of the table. A problem for which
    /// there is no usable source scores 0 at once.
    fn add_entrant(&mut self, entrant: Entrant<'_>) -> EntrantResult {
        let mut grades = Vec::new();
        for (index, loaded) in self.problems.iter().enumerate() {
            let problem = loaded.problem();
            let mut grade = Grade { problem: problem.name.clone(), ..Grade::default() };
            match entrant.handed_in.source_for(self.root, &problem.name) {
                Ok(Some(source)) => {
                    grade.file =
                        source.path().map(|path| relative_name(path, &entrant.folder.path));
                    let solution = self.isolated_solution(source, problem, entrant.folder);
                    self.solutions_by_problem[index].push(solution);
                }
                Ok(None) => grade.score = Some(Points(0.0)),
                Err(why) => {
                    grade.score = Some(Points(0.0));
                    grade.message = Some(why);
                }
            }
            grades.push(grade);
        }
        EntrantResult {
            name: entrant.folder.name.clone(),
            total: Points(0.0),
            results: grades,
            notes: entrant.handed_in.notes,
        }
    }

    /// A solution that is named after its entrant, is built as the problem's own are, and cannot
    /// read what is hidden.
    fn isolated_solution(&self, source: Source, problem: &Problem, entrant: &Item) -> Solution {
        let mut source = built_like_own_solutions(source, problem);
        if let Source::File(file) = &mut source {
            // An entrant gets only the header folders of `harness.toml`. A package's own may hold
            // more than headers, such as its checker.
            file.includes.clone_from(&self.root.config.includes);
            if let Some(hidden) = &self.hidden {
                let readable = readable_paths(self.root, self.problems, &entrant.path, file);
                file.isolation = Some(Isolation { hidden: Arc::clone(hidden), readable });
            }
        }
        Solution { name: entrant.name.clone(), source, expected: Expectation::anything() }
    }
}

/// The problem with the entrants' solutions in place of its own: once for the whole programs among
/// them, and once for the function-style ones. A problem that cannot be judged gives neither.
///
/// It also corrects what `loaded` is said to lack, since the entrants bring the solutions.
fn selections_to_judge(
    root: &Root,
    loaded: &mut LoadedProblem,
    solutions: Vec<Solution>,
) -> Vec<LoadedProblem> {
    loaded.missing.retain(|missing| !is_lack_of_solution(missing));
    loaded.selected.tests_helpers = false;
    let mut programs = loaded.selected.with_solutions(solutions);
    // Loading notes only the first thing that is missing, so answers may be missing as well.
    if loaded.was_read()
        && loaded.missing.is_empty()
        && let Some(missing) = first_missing(root, &programs, &loaded.inputs)
        && !is_lack_of_solution(&missing)
    {
        loaded.missing.push(missing);
    }
    if loaded.fault().is_some() {
        return Vec::new();
    }

    let functions = split_off_functions(&loaded.selected, &mut programs.solutions);
    let mut selections = Vec::new();
    for selected in [programs, functions] {
        if !selected.solutions.is_empty() {
            selections.push(LoadedProblem::ready(selected, loaded.inputs.clone()));
        }
    }
    selections
}

/// Whether what is missing is a solution, or a language for the source that would be one.
fn is_lack_of_solution(missing: &Missing) -> bool {
    matches!(missing.kind(), MissingKind::Solution | MissingKind::Language)
}

/// Takes the function-style solutions out of `solutions`, and returns the problem with only those,
/// and with the comparison that they need.
fn split_off_functions(
    selected: &SelectedProblem,
    solutions: &mut Vec<Solution>,
) -> SelectedProblem {
    let mut functions = selected.with_solutions(Vec::new());
    let has_examples = selected.cases.iter().any(|case| case.input.text().is_some());
    if !selected.is_function_style() && !has_examples {
        return functions;
    }
    for solution in mem::take(solutions) {
        // Each source is examined alone, because another entrant's whole program beside it would
        // change whether it is taken for function-style.
        let mut alone = selected.with_solutions(vec![solution]);
        harness_source::recognise_selected(&mut alone);
        let solution = alone.solutions.remove(0);
        if solution.source.is_function_style() {
            functions.groups = alone.groups;
            functions.function_comparison = alone.function_comparison;
            functions.solutions.push(solution);
        } else {
            solutions.push(solution);
        }
    }
    functions
}
