//! The folder that `grade` is given: a folder for each entrant, with a source for each problem.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use harness_base::disk::RealPath;
use harness_base::text::{display_path, relative_name};
use harness_exec::Isolation;
use harness_model::{
    Data, EntrantResult, Expectation, Grade, LoadedProblem, Missing, MissingKind, Points, Solution,
    Source,
};

use super::handed_in::{FileNames, HandedIn};
use super::solutions::as_its_own;
use crate::files::{Item, Listing};
use crate::problem::first_missing;
use crate::root::Root;

/// A teacher keeps lists and reports beside the entrants' folders.
const TEACHERS_EXTENSIONS: [&str; 6] = ["csv", "html", "json", "md", "txt", "xlsx"];

pub struct Entrants {
    /// The problems, as they are before any entrant's source is added.
    pub problems: Vec<LoadedProblem>,
    /// The problems to judge, in which each solution is named after its entrant. Function-style
    /// sources are judged by other rules than whole programs, so a problem may be here twice.
    pub to_judge: Vec<LoadedProblem>,
    /// Each has a grade for every problem. One whose source is yet to be judged has no score.
    pub results: Vec<EntrantResult>,
    pub warnings: Vec<String>,
}

/// `hidden` is what the entrants' programs may not read besides the problems and each other's
/// files. With `None`, they may read everything.
pub fn load_entrants(
    root: &Root,
    mut problems: Vec<LoadedProblem>,
    folder: &Path,
    is_filtered: bool,
    hidden: Option<Vec<PathBuf>>,
) -> Result<Entrants> {
    let folder = folder.real().with_context(|| format!("cannot open {}", display_path(folder)))?;
    ensure!(folder.is_dir(), "{} is not a folder", display_path(&folder));
    ensure!(
        !root.problems.starts_with(&folder),
        "{} holds the problems too; give the folder that holds only the entrants' folders",
        display_path(&folder)
    );
    problems.retain(|loaded| !loaded.problem().folder.starts_with(&folder));
    let listing = Listing::read(&folder)?;
    let entrants =
        Vec::from_iter(listing.items.iter().filter(|item| item.is_folder() || item.is_link));
    ensure!(
        !entrants.is_empty(),
        "no entrants in {}: each is a folder, with a source such as PROBLEM.cpp for each problem",
        display_path(&folder)
    );
    let hidden = hidden.map(|hidden| all_hidden(root, &problems, &folder, hidden));
    let names = FileNames::of(&problems);
    let handed_in =
        Vec::from_iter(entrants.iter().map(|it| HandedIn::read(root, it, &names, is_filtered)));
    problems.retain(|loaded| {
        let problem = loaded.problem();
        // Discovery takes any folder of sources for a problem, and so another class's entrants too.
        let is_only_sources = loaded.error.is_none()
            && loaded.selected.cases.is_empty()
            && !problem.groups.is_scored()
            && !handed_in.iter().any(|files| files.has_file_for(&problem.name));
        problem.skip.is_none() && (is_filtered || !is_only_sources)
    });
    let mut solutions: Vec<Vec<Solution>> = vec![Vec::new(); problems.len()];
    let mut results = Vec::new();
    for (entrant, files) in entrants.into_iter().zip(handed_in) {
        let mut grades = Vec::new();
        for (index, problem) in problems.iter().map(LoadedProblem::problem).enumerate() {
            let mut grade = Grade {
                problem: problem.name.clone(),
                score: Some(Points(0.0)),
                ..Grade::default()
            };
            match files.source_for(root, &problem.name) {
                Ok(None) => {}
                Ok(Some(mut source)) => {
                    (grade.file, grade.score) =
                        (source.path().map(|path| relative_name(path, &entrant.path)), None);
                    source = as_its_own(source, problem);
                    isolate(&mut source, root, hidden.as_ref(), entrant, &problems);
                    solutions[index].push(Solution {
                        name: entrant.name.clone(),
                        source,
                        expected: Expectation::anything(),
                    });
                }
                Err(why) => grade.message = Some(why),
            }
            grades.push(grade);
        }
        results.push(EntrantResult {
            name: entrant.name.clone(),
            total: Points(0.0),
            results: grades,
            notes: files.notes,
        });
    }
    let to_judge = problems
        .iter_mut()
        .zip(solutions)
        .flat_map(|(loaded, solutions)| with_solutions(root, loaded, solutions))
        .collect();
    let is_loose = |item: &&Item| {
        !item.is_link && !TEACHERS_EXTENSIONS.iter().any(|&it| item.has_extension(it))
    };
    let warnings = Vec::from_iter(listing.files().filter(is_loose).map(|item| {
        format!("{} is in no entrant's folder, and was not judged", display_path(&item.path))
    }));
    Ok(Entrants { problems, to_judge, results, warnings })
}

/// Everything that is kept from the entrants, with no link in any path and no path within another.
fn all_hidden(
    root: &Root,
    problems: &[LoadedProblem],
    entrants: &Path,
    others: Vec<PathBuf>,
) -> Arc<[PathBuf]> {
    let mut paths = BTreeSet::from_iter(others);
    // The home folder may hold the compilers.
    let holds_home = std::env::home_dir().is_some_and(|home| home.starts_with(&root.folder));
    paths.extend(
        [entrants.to_owned()].into_iter().chain((!holds_home).then(|| root.folder.clone())),
    );
    paths.extend(
        root.folder.ancestors().chain(entrants.ancestors()).map(|folder| folder.join(".git")),
    );
    for problem in problems.iter().map(LoadedProblem::problem) {
        paths
            .extend((problem.folder != root.folder || !holds_home).then(|| problem.folder.clone()));
        // A case may be a link to a file that lies elsewhere.
        let data = problem
            .cases
            .iter()
            .flat_map(|case| [Some(&case.input), case.answer.as_ref()])
            .flatten();
        paths.extend(data.filter_map(Data::file).map(Path::to_owned));
    }
    let real = BTreeSet::from_iter(paths.iter().filter_map(|path| path.real().ok()));
    real.iter()
        .filter(|path| !path.ancestors().skip(1).any(|above| real.contains(above)))
        .cloned()
        .collect()
}

fn isolate(
    source: &mut Source,
    root: &Root,
    hidden: Option<&Arc<[PathBuf]>>,
    entrant: &Item,
    problems: &[LoadedProblem],
) {
    let Source::File(file) = source else { return };
    // The folders of a package's own headers may hold anything else too.
    file.includes.clone_from(&root.config.includes);
    let holds_secrets = |folder: &Path| {
        let folders = problems.iter().map(|loaded| &loaded.problem().folder).chain([&entrant.path]);
        folders.into_iter().any(|secret| secret.starts_with(folder))
    };
    let includes = root.config.includes.iter().filter_map(|folder| folder.real().ok());
    let mut readable = Vec::from_iter(includes.filter(|folder| !holds_secrets(folder)));
    readable.push(entrant.path.clone());
    // A grader needs the headers beside it.
    if let Some(Ok(beside)) =
        file.grader.as_ref().and_then(|grader| grader.path.parent()).map(Listing::read)
    {
        let headers =
            beside.files().filter(|item| item.has_extension("h") || item.has_extension("hpp"));
        readable.extend(headers.map(|item| item.path.clone()));
    }
    file.isolation = hidden.map(|hidden| Isolation { hidden: hidden.clone(), readable });
}

/// The problem with these solutions in place of its own: once for the whole programs among them, and
/// once for the function-style ones. It also corrects what `loaded` is said to lack.
fn with_solutions(
    root: &Root,
    loaded: &mut LoadedProblem,
    solutions: Vec<Solution>,
) -> Vec<LoadedProblem> {
    // The entrants bring the solutions, so the problem needs none of its own.
    let is_own_solution =
        |missing: &Missing| matches!(missing.kind(), MissingKind::Solution | MissingKind::Language);
    loaded.missing.retain(|missing| !is_own_solution(missing));
    loaded.selected.tests_helpers = false;
    let mut programs = loaded.selected.with_solutions(solutions);
    if loaded.was_read()
        && loaded.missing.is_empty()
        && let Some(missing) = first_missing(root, &programs, &loaded.inputs)
        && !is_own_solution(&missing)
    {
        loaded.missing.push(missing);
    }
    if loaded.fault().is_some() {
        return Vec::new();
    }

    let has_examples = loaded.selected.cases.iter().any(|case| case.input.text().is_some());
    let mut functions = loaded.selected.with_solutions(Vec::new());
    if loaded.selected.is_function_style() || has_examples {
        for solution in std::mem::take(&mut programs.solutions) {
            // Each is looked at alone, since a program beside a source changes what that is taken for.
            let mut alone = loaded.selected.with_solutions(vec![solution]);
            harness_source::recognise_selected(&mut alone);
            let solution = alone.solutions.remove(0);
            if solution.source.is_function_style() {
                functions.groups = alone.groups;
                functions.function_comparison = alone.function_comparison;
                functions.solutions.push(solution);
            } else {
                programs.solutions.push(solution);
            }
        }
    }
    let parts = [programs, functions].into_iter().filter(|part| !part.solutions.is_empty());
    parts.map(|part| LoadedProblem::ready(part, loaded.inputs.clone())).collect()
}
