//! Applies `--command`, which names a ready program to judge in place of the problems' solutions.

use std::ffi::OsString;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use harness_base::text::split_words;
use harness_model::{Expectation, LoadedProblem, Solution, Source};

/// Makes the command `line` the only solution of every problem.
pub fn use_command(entries: &mut [LoadedProblem], line: &str) -> Result<()> {
    let solution = Solution {
        name: line.to_owned(),
        source: Source::Command(split_command(line)?),
        expected: Expectation::default(),
    };
    for entry in entries {
        entry.selected.solutions = vec![solution.clone()];
    }
    Ok(())
}

/// Splits a command into words. Programs run in a scratch folder, so each word that is a path from
/// the current folder is made absolute.
pub fn split_command(line: &str) -> Result<Vec<OsString>> {
    let words = split_words(line)
        .with_context(|| format!("--command has a quote that is not closed: {line}"))?;
    ensure!(!words.is_empty(), "--command is empty");

    let mut command = Vec::new();
    for (index, word) in words.into_iter().enumerate() {
        let is_path = if index == 0 { is_program_path(&word) } else { is_argument_path(&word) };
        if is_path {
            command.push(path::absolute(word)?.into());
        } else {
            command.push(word.into());
        }
    }
    Ok(command)
}

/// Whether a program is given by a path, such as `./a.out`, and not by a name to look up in `PATH`.
fn is_program_path(word: &str) -> bool {
    word.contains(path::is_separator)
}

/// Whether an argument names a file, or names a folder and looks like a path. So `./lib` and `.` are
/// paths, but a bare `run` is not one just because a folder has that name.
fn is_argument_path(word: &str) -> bool {
    if Path::new(word).is_file() {
        return true;
    }
    word.contains(['/', path::MAIN_SEPARATOR, '.']) && Path::new(word).is_dir()
}
