//! Reads one problem's folder.

mod graders;
mod libraries;
mod missing;
mod subtasks;
mod unread;
mod untouched;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use harness_base::text::{display_path, read_small_file, suggest};
use harness_compare::{Mode, Order};
use harness_model::{
    Condition, GroupId, InputSources, Layout, LoadedProblem, Missing, Problem, Role,
    SelectedProblem, Solution,
};
use harness_spec::Spec;
use harness_statement::AnswerRules;

use super::cases::add_generated_cases;
use super::config::{Expected, ProblemFile, Settings};
use super::discover::{self, FoundProblem};
use super::files::{Item, Listing};
use super::packages::{self, Extent, ProblemDraft};
use super::root::Root;
pub use graders::attach_same_grader;
pub use missing::first_missing;
pub use untouched::is_untouched;

/// The files that may state a problem's constraints, the likeliest first.
const STATEMENT_FILES: [&str; 5] =
    [InputSources::CONSTRAINTS_FILE, "examples.txt", "question.md", "README.md", "README.html"];

/// A problem while its folder is being read, with what has turned up so far.
struct Reading {
    problem: Problem,
    missing: Vec<Missing>,
    warnings: Vec<String>,
}

/// Reads a problem to judge it. `flags` beats every file, and a skipped problem is read no further
/// than its `problem.toml`.
pub fn read_to_judge(root: &Root, found: FoundProblem, flags: Settings) -> LoadedProblem {
    read_found(root, found, flags, IfSkipped::Stop)
}

/// Reads a problem to run or to bundle one of its sources, which `skip` does not forbid.
pub fn read_to_run(root: &Root, found: FoundProblem, flags: Settings) -> LoadedProblem {
    read_found(root, found, flags, IfSkipped::ReadAll)
}

/// How much is read of a problem that is skipped.
#[derive(Clone, Copy, PartialEq)]
enum IfSkipped {
    Stop,
    ReadCases,
    ReadAll,
}

/// Reads a problem to add to it, with its cases even if it is skipped.
pub fn read_to_extend(root: &Root, name: &str, folder: &Path) -> LoadedProblem {
    read_found(
        root,
        FoundProblem::in_folder(name, folder),
        Settings::default(),
        IfSkipped::ReadCases,
    )
}

/// The name of the problem whose `problem.toml` has this very link and title.
pub fn name_by_link(root: &Root, url: &str, title: Option<&str>) -> Option<String> {
    let name = |found: FoundProblem| {
        (!found.shares_its_folder()).then_some(())?;
        let file = ProblemFile::read(found.listing.ok()?.file("problem.toml")?.usable_path().ok()?)
            .ok()?;
        let is_it = file.url.as_deref() == Some(url) && file.title.as_deref() == title;
        (is_it && found.folder != root.problems).then_some(found.name)
    };
    discover::problems_at(root, &root.problems).into_iter().find_map(name)
}

fn read_found(
    root: &Root,
    found: FoundProblem,
    flags: Settings,
    if_skipped: IfSkipped,
) -> LoadedProblem {
    let shares_its_folder = found.shares_its_folder();
    let FoundProblem { name, folder, listing, extent, warnings, .. } = found;
    let problem = Problem { name, folder, shares_its_folder, ..Problem::default() };
    let mut reading = Reading { problem, missing: Vec::new(), warnings };
    apply(&mut reading.problem, flags.or(root.config.settings));
    let filled =
        listing.and_then(|listing| fill(&mut reading, root, &listing, &extent, flags, if_skipped));
    LoadedProblem {
        inputs: InputSources::of(&reading.problem),
        selected: SelectedProblem::whole(reading.problem),
        error: filled.err().map(|error| format!("{error:#}")),
        missing: reading.missing,
        warnings: reading.warnings,
    }
}

fn statement_files(listing: &Listing) -> Vec<PathBuf> {
    let found = STATEMENT_FILES.iter().filter_map(|name| listing.file(name));
    found.map(|item| item.path.clone()).collect()
}

fn apply(problem: &mut Problem, settings: Settings) {
    problem.limits = settings.limits();
    problem.time_factor = settings.time_factor.unwrap_or(1.0);
    problem.groups.rules_mut(GroupId::TOP).comparison = settings.comparison();
    problem.function_comparison =
        settings.or(Settings { mode: Some(Mode::Json), ..Settings::default() }).comparison();
    problem.helpers.protocol = settings.protocol.unwrap_or_default();
    problem.helpers.time_limit = settings.helper_time_limit;
    problem.helpers.checks_without_answers = settings.needs_answers == Some(false);
}

fn fill(
    Reading { problem, missing, warnings }: &mut Reading,
    root: &Root,
    listing: &Listing,
    extent: &Extent,
    flags: Settings,
    if_skipped: IfSkipped,
) -> Result<()> {
    let file = match listing.file("problem.toml") {
        Some(item) => ProblemFile::read(item.usable_path()?)?,
        None => ProblemFile::default(),
    };
    problem.skip = file.skip;
    warnings.extend(file.warnings);
    // This layout is the default. The package's reader replaces it if a stored case shows another.
    problem.layout = match listing.file("in") {
        Some(_) => Layout::one_folder(&problem.folder, ".out"),
        None => Layout::two_folders(&problem.folder),
    };
    let mut draft = ProblemDraft {
        root,
        listing,
        problem,
        warnings,
        given_roles: &file.given_roles,
        overrides: flags.or(file.settings),
        settings: Settings::default(),
        answer_rules: AnswerRules::default(),
        has_subtasks: !file.subtasks.is_empty(),
        has_unrun_validator: false,
        missing,
    };
    if draft.problem.skip.is_none() || if_skipped != IfSkipped::Stop {
        packages::read(&mut draft, extent)?;
    }
    let (settings, answer_rules) = (draft.resolve(draft.settings), draft.answer_rules);
    apply(problem, settings);
    problem.function_comparison.uniqueness = answer_rules.uniqueness;
    problem.has_statement_order =
        settings.order.is_none() && problem.function_comparison.mode == Mode::Json;
    if problem.has_statement_order {
        problem.function_comparison.order = answer_rules.order;
    }
    for (value, own) in [
        (&mut problem.title, file.title),
        (&mut problem.url, file.url),
        (&mut problem.input_file, file.input_file),
        (&mut problem.output_file, file.output_file),
    ] {
        *value = own.or(value.take());
    }
    if problem.skip.is_some() && if_skipped != IfSkipped::ReadAll {
        return Ok(());
    }
    warnings.extend(unread::unread_files(root, problem, listing));
    let is_compared = problem.helpers.checkers.is_empty()
        && problem.kind.interactor().is_none()
        && settings.mode != Some(Mode::Exact);
    if !is_compared && (flags.ignore_case.is_some() || flags.tolerance.is_some()) {
        warnings.push(format!("{}: --ignore-case and --tolerance do not apply to a checker, an interactor or an exact comparison", problem.name));
    }
    problem.function = file.function;
    problem.statement_files = statement_files(listing);
    problem.spec =
        listing.file("input.spec").map(|item| read_spec(item.usable_path()?)).transpose()?;
    let named: Vec<String> = file
        .expectations
        .iter()
        .map(|expected| expected.solution.clone())
        .chain(file.given_roles.into_iter().map(|given| given.file))
        .collect();
    let has_scores = problem.groups.is_scored() || !file.subtasks.is_empty();
    expect(&mut problem.solutions, file.expectations, has_scores)?;
    let is_free = |solution: &Solution| {
        !named.contains(&solution.name)
            && packages::role_named_by(&solution.name[..solution.name.rfind('.').unwrap_or(0)])
                == Role::Solution
    };
    // A package says for itself what its programs are made of.
    let is_plain = !packages::is_package(listing);
    graders::attach_graders(problem, |solution| is_plain && is_free(solution));
    harness_source::recognise(problem);
    if problem.is_function_style() && problem.has_statement_order {
        let freedom = match problem.function_comparison.order {
            Order::Fixed => None,
            Order::Any => Some("any order"),
            Order::AnyInner => Some("any order within each list"),
            Order::AnyNested => Some("any order at every depth"),
        };
        problem.notes.extend(freedom.map(|it| format!("{it}, as the statement allows")));
    }
    if is_plain {
        let folders: Vec<Item> = listing.folders().cloned().collect();
        let neighbours =
            if let Extent::Flat(flat) = extent { &flat.common.neighbours } else { &folders };
        libraries::link_libraries(root, problem, neighbours, is_free);
    }
    add_generated_cases(problem, settings.generated_cases.unwrap_or(0))?;
    subtasks::add_subtasks(problem, &file.subtasks, missing, read_spec)?;
    if !file.subtasks.is_empty() {
        warnings.extend(unread::unread_specs(problem));
    }
    Ok(())
}

fn read_spec(path: &Path) -> Result<Arc<Spec>> {
    let text =
        read_small_file(path).with_context(|| format!("cannot read {}", display_path(path)))?;
    let spec = Spec::parse(&text).and_then(|spec| spec.check_possible().map(|()| spec));
    spec.map(Arc::new).map_err(|error| anyhow!("{}:{error}", display_path(path)))
}

fn expect(solutions: &mut [Solution], expected: Vec<Expected>, has_scores: bool) -> Result<()> {
    for Expected { solution: name, expectation, place } in expected {
        ensure!(
            has_scores || !matches!(expectation.conditions[..], [Condition::Score(..)]),
            "{place}: `[expect]` gives `{name}` a score, and the problem has no `[[subtask]]`"
        );
        let index =
            solutions.iter().position(|solution| solution.name == name).ok_or_else(|| {
                anyhow!(
                    "{place}: `[expect]` names `{name}`, which is not a solution here{}",
                    suggest(&name, solutions.iter().map(|solution| solution.name.as_str()))
                )
            })?;
        solutions[index].expected = expectation;
    }
    Ok(())
}
