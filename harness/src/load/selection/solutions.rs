//! `--solution` and `--command`

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::load::root::Root;
use crate::model::{Expectation, LoadedProblem, Problem, Solution, Source};
use crate::text::{name_of, suggest};

/// Keeps only the solution with this name, or else puts the file at this path in every problem.
pub fn choose_solution(
    root: &Root,
    entries: &mut Vec<LoadedProblem>,
    wanted: &OsStr,
) -> Result<()> {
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
    if !entries.iter().any(LoadedProblem::was_read) {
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
    let external = Solution {
        name: name_of(path.file_name().unwrap_or(wanted)),
        source,
        expected: Expectation::default(),
    };
    for Problem { solutions, helpers, .. } in entries.iter_mut().map(|entry| &mut entry.problem) {
        let mut external = external.clone();
        // A file from elsewhere may use the headers that the problem's own solutions do.
        if let (Source::File(file), Some(Source::File(own))) =
            (&mut external.source, helpers.corrects.first().map(|correct| &correct.source))
        {
            file.includes.clone_from(&own.includes);
        }
        solutions.retain(|solution| {
            solution.source.path().and_then(|path| path.canonicalize().ok()).as_ref() == Some(&real)
        });
        if solutions.is_empty() {
            solutions.push(external);
        }
    }
    Ok(())
}

/// Programs run in a scratch folder, so words that name a file here become absolute paths.
pub fn split_command(line: &str) -> Result<Vec<OsString>> {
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
