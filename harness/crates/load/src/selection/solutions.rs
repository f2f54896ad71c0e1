//! `--solution` and `--command`

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness_base::disk::RealPath;
use harness_base::text::{name_of, split_words, suggest, typed_name};
use harness_model::{Expectation, LoadedProblem, Problem, Solution, Source};

use crate::problem::attach_same_grader;
use crate::root::Root;

/// What one `--solution` names.
enum Choice {
    /// The solution with this [typed name](typed_name), in each problem that has one.
    Named(String),
    /// A file, in every problem. `real` is its path without links.
    File { source: Box<Source>, real: PathBuf, typed: String },
}

/// Keeps only the solutions that are named, and adds the files that are.
pub fn choose_solutions(
    root: &Root,
    entries: &mut Vec<LoadedProblem>,
    wanted: &[OsString],
) -> Result<()> {
    let candidates = entries.iter().flat_map(|entry| candidates(entry.problem()));
    let names: BTreeSet<String> = candidates.map(|(name, _)| typed_name(name)).collect();
    // The reason why no problem could be read matters more than a name that is not found.
    let can_tell = entries.iter().any(|entry| {
        entry.was_read() || (entry.error.is_none() && !entry.selected.solutions.is_empty())
    });
    let choice = |wanted: &OsString| match typed_name(&name_of(wanted)) {
        name if names.contains(name.as_str()) || !can_tell => Ok(Choice::Named(name)),
        _ => file_choice(root, wanted, &names),
    };
    let choices = wanted.iter().map(choice).collect::<Result<Vec<_>>>()?;
    for entry in entries.iter_mut() {
        let mut chosen: Vec<Solution> = Vec::new();
        for choice in &choices {
            let Some(mut solution) = choice.solution_in(entry.problem()) else { continue };
            if let Choice::File { typed, .. } = choice
                && chosen.iter().any(|other| other.name == solution.name)
            {
                solution.name.clone_from(typed);
            }
            if chosen.iter().all(|other| other.source.path() != solution.source.path()) {
                chosen.push(solution);
            }
        }
        entry.selected.solutions = chosen;
        if entry.error.is_none() {
            harness_source::recognise_selected(&mut entry.selected);
        }
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.selected.solutions.is_empty());
    Ok(())
}

/// What can be chosen by its name. A brute force is judged only when it is asked for.
fn candidates(problem: &Problem) -> impl Iterator<Item = (&String, &Source)> {
    let brutes = problem.helpers.brutes.iter().map(|brute| (&brute.name, &brute.source));
    let solutions = problem.solutions.iter();
    solutions.map(|solution| (&solution.name, &solution.source)).chain(brutes)
}

fn file_choice(root: &Root, wanted: &OsStr, names: &BTreeSet<String>) -> Result<Choice> {
    let typed = name_of(wanted);
    let Ok(real) = Path::new(wanted).real() else {
        bail!(
            "`{typed}` is neither a solution nor a file{}",
            suggest(&typed, names.iter().map(String::as_str))
        );
    };
    ensure!(real.is_file(), "the solution {typed} is not a file");
    let file = root.source(&std::path::absolute(wanted)?).with_context(|| {
        format!(
            "no language has the extension of {typed}; add one in harness.toml, or use --command"
        )
    })?;
    let source = match root.workspace.binaries().find(|binary| binary.source == real) {
        Some(binary) => Source::Workspace(binary.clone(), file.language),
        None => Source::File(file),
    };
    Ok(Choice::File { source: source.into(), real, typed })
}

impl Choice {
    fn solution_in(&self, problem: &Problem) -> Option<Solution> {
        let is_it = |solution: &&Solution| match self {
            Self::Named(name) => typed_name(&solution.name) == *name,
            // A workspace binary is built by Cargo, even where it lies in a problem's folder.
            Self::File { source, .. } if source.workspace_binary().is_some() => {
                solution.source == **source
            }
            Self::File { real, .. } => {
                solution.source.path().and_then(|path| path.real().ok()).as_ref() == Some(real)
            }
        };
        if let Some(own) = problem.solutions.iter().find(is_it) {
            return Some(own.clone());
        }
        let (name, source) = match self {
            Self::Named(wanted) => candidates(problem)
                .find(|(name, _)| typed_name(name) == *wanted)
                .map(|(name, source)| (name.clone(), source.clone()))?,
            Self::File { source, .. } => {
                (name_of(source.path()?.file_name()?), as_its_own(Source::clone(source), problem))
            }
        };
        Some(Solution { name, source, expected: Expectation::default() })
    }
}

/// A file from elsewhere is built as the problem's own solutions are, and may use their headers.
pub(super) fn as_its_own(mut source: Source, problem: &Problem) -> Source {
    problem.include_files_in(&mut source);
    if let Source::File(file) = &mut source {
        file.language = problem.site_rules.apply(&file.language);
        attach_same_grader(file, problem);
        if let Some(Source::File(own)) =
            problem.helpers.corrects.first().map(|correct| &correct.source)
        {
            file.includes.clone_from(&own.includes);
        }
    }
    source
}

/// Programs run in a scratch folder, so words that name a file here become absolute paths.
pub fn split_command(line: &str) -> Result<Vec<OsString>> {
    let words = split_words(line)
        .with_context(|| format!("--command has a quote that is not closed: {line}"))?;
    ensure!(!words.is_empty(), "--command is empty");
    let anchor = |(index, word): (usize, String)| {
        let is_path = if index == 0 {
            word.contains(std::path::is_separator)
        } else {
            Path::new(&word).is_file()
                || (word.contains(['/', std::path::MAIN_SEPARATOR, '.'])
                    && Path::new(&word).is_dir())
        };
        Ok(if is_path { std::path::absolute(word)?.into() } else { word.into() })
    };
    words.into_iter().enumerate().map(anchor).collect()
}
