//! Reads a package of Polygon, the problem-setting system of Codeforces. Its `problem.xml` has no
//! specification, so this code follows real packages.

mod groups;
mod helpers;
mod numbering;
mod programs;
mod resources;
mod solutions;
mod testset;
mod xml;

use std::path::PathBuf;

use anyhow::{Context, Result};
use harness_base::text::{display_path, read_small_file};
use harness_model::{Problem, Role};
use roxmltree::Node;

use super::{ProblemDraft, left_out, roles, statement_files};
use crate::cases;
use crate::files::{Item, Listing};
use xml::elements_at;

/// The advice for a case that `problem.xml` does not count.
const WHERE_CASES_BELONG: &str = "problem.xml does not list it, so move it into `in` and `out`";

/// Reads the package whose `problem.xml` is `file`, and what the user has put beside that file.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let place = display_path(&file.path);
    let text = read_small_file(file.regular_file_path()?)
        .with_context(|| format!("cannot read {place}"))?;

    // The errors and warnings about the XML do not name the file, so its path is added here.
    let earlier_warnings = draft.warnings.len();
    let listed_files = read_problem_xml(draft, &text).with_context(|| place.clone())?;
    for warning in &mut draft.warnings[earlier_warnings..] {
        *warning = format!("{place}: {warning}");
    }

    draft.problem.statement_files = statement_files::of_polygon(draft.listing);
    add_saved_cases(draft)?;
    left_out::note_cases_in(draft, draft.listing, WHERE_CASES_BELONG)?;
    add_unlisted_solutions(draft, &listed_files)?;
    add_loose_sources(draft)
}

/// Returns the path of every file that the XML names, even of a solution that is not run.
fn read_problem_xml(draft: &mut ProblemDraft<'_>, text: &str) -> Result<Vec<PathBuf>> {
    let document = xml::parse(text)?;
    let problem_xml = document.root_element();
    draft.problem.title = title(problem_xml).map(str::to_owned);
    draft.problem.url = problem_xml.attribute("url").map(str::to_owned);
    testset::read(draft, problem_xml)?;
    helpers::read(draft, problem_xml)?;
    // The resources come first, because each solution is built with them.
    resources::read(draft, problem_xml)?;
    solutions::read(draft, problem_xml)?;
    let paths = problem_xml.descendants().filter_map(|element| element.attribute("path"));
    Ok(paths.map(|path| draft.problem.folder.join(path)).collect())
}

/// The problem's name in English, or else in the first language that is listed.
fn title<'a>(problem_xml: Node<'a, '_>) -> Option<&'a str> {
    let names = elements_at(problem_xml, &["names", "name"]);
    let english = names.iter().find(|name| name.attribute("language") == Some("english"));
    english.or(names.first())?.attribute("value")
}

/// Adds the cases in `in/` and `out/`. New cases are saved there, because `problem.xml` would not
/// list a file that was put among the package's own tests.
fn add_saved_cases(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let case_folders = draft.listing.folders().filter(|item| cases::part_named_by(item).is_some());
    let listing = Listing::of(case_folders.cloned());
    let is_program = |_: &Item| false;
    let files = cases::find_files(&listing, &is_program)?;
    let saved = cases::pair(files, &draft.problem.folder, draft.warnings)?;
    draft.problem.cases.extend(saved.cases);
    Ok(())
}

/// Adds the sources in `solutions` that `problem.xml` does not list, as if they lay beside that file.
fn add_unlisted_solutions(draft: &mut ProblemDraft<'_>, listed_files: &[PathBuf]) -> Result<()> {
    let Some(folder) = draft.listing.folder("solutions") else { return Ok(()) };
    draft.add_sources_to_package(&Listing::read(&folder.path)?, |item| {
        if listed_files.contains(&item.path) { None } else { Some(roles::from_stem(item.stem())) }
    })
}

/// Adds the sources beside `problem.xml` that it does not list, each in the role that its name
/// says.
fn add_loose_sources(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let listed_paths = paths_of_programs(draft.problem);
    draft.add_sources_beside_package(|item| {
        let role = roles::from_stem(item.stem());
        // A package has copies of its checker and its interactor at the top, such as `check.cpp`.
        let is_copy = item.stem() == "check" || matches!(role, Role::Checker | Role::Interactor);
        if is_copy || listed_paths.contains(&item.path) { None } else { Some(role) }
    })
}

/// The source files of the helpers and solutions that the problem has so far.
fn paths_of_programs(problem: &Problem) -> Vec<PathBuf> {
    let helpers = problem.helpers_by_role().into_iter().map(|(_, helper)| &helper.source);
    let solutions = problem.solutions.iter().map(|solution| &solution.source);
    helpers.chain(solutions).filter_map(|source| source.path()).map(PathBuf::from).collect()
}
