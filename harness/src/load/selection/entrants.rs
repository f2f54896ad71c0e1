//! The folder that `grade` is given: a folder for each entrant, with a source for each problem.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::solutions::as_its_own;
use crate::function;
use crate::load::files::{FileKind, Item, Listing};
use crate::load::problem::first_missing;
use crate::load::root::Root;
use crate::model::{
    Data, EntrantResult, Expectation, Grade, Isolation, LoadedProblem, Missing, MissingKind,
    Points, Problem, Solution, Source, WorkspaceBinary,
};
use crate::text::{decoded, display_path, relative_name, typed_name};
use crate::units::Bytes;

const LARGEST_SOURCE: Bytes = Bytes::from_mb(1);

pub struct Entrants {
    /// The problems, as they are before any entrant's source is added.
    pub problems: Vec<LoadedProblem>,
    /// The problems to judge, in which each solution is named after its entrant. Function-style
    /// sources are judged by other rules than whole programs, so a problem may be here twice.
    pub to_judge: Vec<LoadedProblem>,
    /// Each has a grade for every problem. One whose source is yet to be judged has no score.
    pub results: Vec<EntrantResult>,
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
    let folder =
        folder.canonicalize().with_context(|| format!("cannot open {}", display_path(folder)))?;
    ensure!(folder.is_dir(), "{} is not a folder", display_path(&folder));
    ensure!(
        !root.problems.starts_with(&folder),
        "{} holds the problems too; give the folder that holds only the entrants' folders",
        display_path(&folder)
    );
    problems.retain(|loaded| {
        !loaded.problem.folder.starts_with(&folder) && loaded.problem.skip.is_none()
    });
    let listing = Listing::read(&folder)?;
    let entrants =
        Vec::from_iter(listing.items.iter().filter(|item| item.is_folder() || item.is_link));
    ensure!(
        !entrants.is_empty(),
        "no entrants in {}: each is a folder, with a source such as PROBLEM.cpp for each problem",
        display_path(&folder)
    );
    let hidden = hidden.map(|hidden| all_hidden(root, &problems, &folder, hidden));
    let names = names_of(&problems);
    let mut solutions: Vec<Vec<Solution>> = vec![Vec::new(); problems.len()];
    let mut results = Vec::new();
    for entrant in entrants {
        let (files, notes) = files_by_problem(root, entrant, &names, is_filtered);
        let mut grades = Vec::new();
        for (index, LoadedProblem { problem, .. }) in problems.iter().enumerate() {
            let mut grade = Grade {
                problem: problem.name.clone(),
                score: Some(Points(0.0)),
                ..Grade::default()
            };
            let own = Vec::from_iter(
                files.iter().filter(|(owner, _)| *owner == index).map(|(_, file)| file),
            );
            match the_source(root, &own) {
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
            notes,
        });
    }
    let to_judge = problems
        .iter_mut()
        .zip(solutions)
        .flat_map(|(loaded, solutions)| with_solutions(root, loaded, solutions))
        .collect();
    Ok(Entrants { problems, to_judge, results })
}

/// The names that a file may have for each problem, without its extension and in lower case.
fn names_of(problems: &[LoadedProblem]) -> HashMap<String, usize> {
    let names = Vec::from_iter(
        problems.iter().map(|loaded| typed_name(&loaded.problem.name).to_lowercase()),
    );
    let last_part = |name: &str| name.rsplit('/').next().unwrap_or(name).to_owned();
    let is_unique = |name: &&String| {
        names.iter().filter(|other| last_part(other) == last_part(name)).count() == 1
    };
    let indexed = || names.iter().zip(0..);
    // A later name takes the place of an earlier one.
    let short =
        indexed().filter(|(name, _)| is_unique(name)).map(|(name, index)| (last_part(name), index));
    let joined = indexed().map(|(name, index)| (WorkspaceBinary::name_for(name), index));
    short.chain(joined).chain(indexed().map(|(name, index)| (name.clone(), index))).collect()
}

/// An entrant's files that are named after a problem, each with that problem's index, and what else
/// is worth saying of the folder.
fn files_by_problem(
    root: &Root,
    entrant: &Item,
    names: &HashMap<String, usize>,
    is_filtered: bool,
) -> (Vec<(usize, Item)>, Vec<String>) {
    let (mut files, mut notes) = (Vec::new(), Vec::new());
    if entrant.is_link {
        return (files, vec!["the folder is a link, and was not read".to_owned()]);
    }
    let mut folders = vec![(String::new(), entrant.path.clone())];
    while let Some((prefix, folder)) = folders.pop() {
        let items = Listing::read(&folder)
            .map_err(|error| notes.push(format!("{error:#}")))
            .unwrap_or_default()
            .items;
        for item in items {
            let key = |name: &str| format!("{prefix}{}", typed_name(name).trim().to_lowercase());
            let below = format!("{}/", key(&item.name));
            // As in `a.cpp.txt`.
            let is_misnamed = || root.config.languages.of(item.stem().as_ref()).is_some();
            if item.is_folder()
                && !item.is_link
                && names.keys().any(|name| name.starts_with(&below))
            {
                folders.push((below, item.path));
            } else if let Some(&problem) =
                names.get(&key(item.stem())).filter(|_| root.is_code(&item))
            {
                files.push((problem, item));
            } else if !is_filtered
                && (root.is_code(&item)
                    || is_misnamed()
                    || item.is_folder()
                    || names.contains_key(&key(&item.name)))
            {
                notes.push(format!(
                    "{} is no source for any problem",
                    relative_name(&item.path, &entrant.path)
                ));
            }
        }
    }
    (files, notes)
}

/// The one source among an entrant's files for a problem, or why none is taken.
fn the_source(root: &Root, files: &[&Item]) -> Result<Option<Source>, String> {
    let item = match files {
        [] => return Ok(None),
        [item] => item,
        [first, second, ..] => {
            return Err(format!(
                "{} and {} are both for this problem, so neither was judged",
                first.name, second.name
            ));
        }
    };
    let name = &item.name;
    // The harness reads a source itself, so a link would let it stand for any other file.
    if item.is_link || item.kind != FileKind::File {
        return Err(format!("{name} is a link or a device, and not a file"));
    }
    let unreadable = |error| format!("cannot read {name}: {error}");
    if item.path.metadata().map_err(unreadable)?.len() > LARGEST_SOURCE.0 {
        return Err(format!("{name} is larger than the limit of {LARGEST_SOURCE}"));
    }
    std::fs::read(&item.path).and_then(|content| decoded(&content)).map_err(unreadable)?;
    let file = root
        .source(&item.path)
        .ok_or_else(|| format!("{name} is in a language that the harness has no row for"))?;
    Ok(Some(Source::File(file)))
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
    for LoadedProblem { problem, .. } in problems {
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
    let real = BTreeSet::from_iter(paths.iter().filter_map(|path| path.canonicalize().ok()));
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
        let folders = problems.iter().map(|loaded| &loaded.problem.folder).chain([&entrant.path]);
        folders.into_iter().any(|secret| secret.starts_with(folder))
    };
    let includes = root.config.includes.iter().filter_map(|folder| folder.canonicalize().ok());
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
/// once for the function-style ones.
fn with_solutions(
    root: &Root,
    loaded: &mut LoadedProblem,
    solutions: Vec<Solution>,
) -> Vec<LoadedProblem> {
    let takes_functions = loaded.problem.is_function_style()
        || loaded.problem.cases.iter().any(|case| case.input.text().is_some());
    let is_own_solution =
        |missing: &Missing| matches!(missing.kind(), MissingKind::Solution | MissingKind::Language);
    loaded.missing.retain(|missing| !is_own_solution(missing));
    loaded.problem.helpers.tests.clear();
    let whole = Problem { solutions, ..loaded.problem.clone() };
    if loaded.was_read() && loaded.missing.is_empty() {
        loaded
            .missing
            .extend(first_missing(root, &whole).filter(|missing| !is_own_solution(missing)));
    }
    if loaded.fault().is_some() {
        return Vec::new();
    }
    let mut functions = whole.clone();
    if takes_functions {
        // Each is looked at alone, since a program beside a source changes what that is taken for.
        for solution in &mut functions.solutions {
            let mut alone = Problem { solutions: vec![solution.clone()], ..loaded.problem.clone() };
            function::recognise(&mut alone);
            solution.source = alone.solutions.remove(0).source;
            if solution.source.is_function_style() {
                (functions.groups, functions.function_comparison) =
                    (alone.groups, alone.function_comparison);
            }
        }
    }
    let programs =
        functions.solutions.extract_if(.., |solution| !solution.source.is_function_style());
    let programs = Problem { solutions: programs.collect(), ..whole };
    let parts = [programs, functions].into_iter().filter(|problem| !problem.solutions.is_empty());
    parts
        .map(|problem| LoadedProblem {
            problem,
            error: None,
            missing: Vec::new(),
            warnings: Vec::new(),
        })
        .collect()
}
