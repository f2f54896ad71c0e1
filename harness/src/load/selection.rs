//! Loads what the user asked for: these problems, this solution, these cases.

use std::collections::{BTreeSet, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::incomplete::lacking;
use super::{Root, Settings, filter, function, problem};
use crate::model::{Expectation, Fault, LoadedProblem, Problem, Solution, Source, WorkspaceBinary};
use crate::text::{display_path, name_of, suggest};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub filters: Vec<OsString>,
    pub solution: SolutionChoice,
    /// Empty for all.
    pub cases: Vec<String>,
    pub flags: Settings,
}

impl Selection {
    /// The files that `--solution` or `--command` names.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = match &self.solution {
            SolutionChoice::All => Vec::new(),
            SolutionChoice::Only(file) => vec![file.clone()],
            SolutionChoice::Command(line) => split_command(line).unwrap_or_default(),
        };
        words.iter().filter_map(|word| Path::new(word).canonicalize().ok()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub enum SolutionChoice {
    #[default]
    All,
    /// A solution's name, or else a file anywhere.
    Only(OsString),
    /// A ready program: the command as it was typed.
    Command(String),
}

pub struct Loaded {
    pub entries: Vec<LoadedProblem>,
    /// Those that belong to no problem.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// A problem that is not sound stays in every selection, so that the reason is reported.
pub fn load(root: &Root, selection: &Selection) -> Result<Loaded> {
    let (found, mut errors) = filter::matching(root, &selection.filters);
    errors.extend(root.workspace.error.clone());
    let mut entries: Vec<LoadedProblem> = found
        .into_iter()
        .take_while(|_| !root.cancel.is_set())
        .map(|found| problem::read(root, found, selection.flags, false))
        .collect();
    root.cancel.check()?;
    // A ready command or an outside file is compared as the problem's own solutions are.
    if !matches!(selection.solution, SolutionChoice::All) {
        entries.iter_mut().for_each(|entry| function::recognise(&mut entry.problem));
    }
    let sees_everything = selection.filters.is_empty() && root.scope.is_none();
    let warnings = if sees_everything { unused_binaries(root, &entries) } else { Vec::new() };

    match &selection.solution {
        SolutionChoice::All => {}
        SolutionChoice::Only(wanted) => choose_solution(root, &mut entries, wanted)?,
        SolutionChoice::Command(line) => {
            let solution = Solution {
                name: line.clone(),
                source: Source::Command(split_command(line)?),
                expected: Expectation::default(),
            };
            entries.iter_mut().for_each(|entry| entry.problem.solutions = vec![solution.clone()]);
        }
    }
    entries
        .iter_mut()
        .filter(|entry| entry.can_be_judged())
        .for_each(|entry| function::recognise(&mut entry.problem));
    errors.extend(choose_cases(&mut entries, &selection.cases));
    for entry in entries.iter_mut().filter(|entry| entry.can_be_judged()) {
        entry.fault = lacking(root, &entry.problem).map(Fault::Incomplete);
    }
    Ok(Loaded { entries, errors, warnings })
}

fn unused_binaries(root: &Root, entries: &[LoadedProblem]) -> Vec<String> {
    let used: HashSet<String> =
        entries.iter().map(|entry| WorkspaceBinary::name_for(&entry.problem.name)).collect();
    // A package's main binary is as likely to be a tool, like the harness itself.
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

fn choose_solution(root: &Root, entries: &mut Vec<LoadedProblem>, wanted: &OsStr) -> Result<()> {
    let name = name_of(wanted);
    // A brute force is judged only when it is asked for.
    for Problem { solutions, helpers, .. } in entries.iter_mut().map(|entry| &mut entry.problem) {
        solutions.extend(helpers.brutes.iter().filter(|brute| brute.name == name).map(|brute| {
            Solution {
                name: name.clone(),
                source: brute.source.clone(),
                expected: Expectation::default(),
            }
        }));
    }
    let names: BTreeSet<&str> = entries
        .iter()
        .flat_map(|entry| &entry.problem.solutions)
        .map(|solution| solution.name.as_str())
        .collect();
    if names.contains(name.as_str()) {
        for entry in entries.iter_mut() {
            entry.problem.solutions.retain(|solution| solution.name == name);
        }
        entries.retain(|entry| !entry.can_be_judged() || !entry.problem.solutions.is_empty());
        return Ok(());
    }
    if !entries.iter().any(LoadedProblem::can_be_judged) {
        return Ok(());
    }
    let Ok(real) = Path::new(wanted).canonicalize() else {
        bail!("`{name}` is neither a solution nor a file{}", suggest(&name, names));
    };
    ensure!(real.is_file(), "the solution {name} is not a file");
    let path = std::path::absolute(wanted)?;
    let file = root.source(&path).with_context(|| {
        format!(
            "no language has the extension of {name}; add one in harness.toml, or use --command"
        )
    })?;
    let source = match root.workspace.binaries().find(|binary| binary.source == real) {
        Some(binary) => Source::Workspace(binary.clone(), file.language),
        None => Source::File(file),
    };
    let outsider = Solution {
        name: name_of(path.file_name().unwrap_or(wanted)),
        source,
        expected: Expectation::default(),
    };
    for Problem { solutions, helpers, .. } in entries.iter_mut().map(|entry| &mut entry.problem) {
        let mut outsider = outsider.clone();
        // It may use the headers that the problem's own solutions do.
        if let (Source::File(file), Some(Source::File(own))) =
            (&mut outsider.source, helpers.corrects.first().map(|correct| &correct.source))
        {
            file.includes.clone_from(&own.includes);
        }
        solutions.retain(|solution| {
            solution.source.path().and_then(|path| path.canonicalize().ok()).as_ref() == Some(&real)
        });
        if solutions.is_empty() {
            solutions.push(outsider);
        }
    }
    Ok(())
}

/// Programs run in a scratch folder, so words that name a file here become absolute paths.
fn split_command(line: &str) -> Result<Vec<OsString>> {
    let words = shlex::split(line)
        .with_context(|| format!("--command has a quote that is not closed: {line}"))?;
    ensure!(!words.is_empty(), "--command is empty");
    let anchor = |(index, word): (usize, String)| {
        let is_path = if index == 0 {
            word.contains('/')
        } else {
            Path::new(&word).is_file() || (word.contains(['/', '.']) && Path::new(&word).is_dir())
        };
        Ok(if is_path { std::path::absolute(word)?.into() } else { word.into() })
    };
    words.into_iter().enumerate().map(anchor).collect()
}

/// Gives an error for each name that no problem has.
fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let names: BTreeSet<&str> = entries
        .iter()
        .flat_map(|entry| &entry.problem.cases)
        .map(|case| case.name.as_str())
        .collect();
    let unknown = wanted.iter().filter(|name| !names.contains(name.as_str()));
    let errors = unknown
        .map(|name| format!("no case is named `{name}`{}", suggest(name, names.iter().copied())))
        .collect();
    for problem in entries.iter_mut().map(|entry| &mut entry.problem) {
        let all = problem.cases.len();
        problem.cases.retain(|case| wanted.contains(&case.name));
        problem.is_partial = problem.cases.len() < all;
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.problem.cases.is_empty());
    errors
}
