//! `harness infer`: works out a spec from a problem's stored inputs and its statement.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, visible};
use harness_load::Selection;
use harness_model::SelectedProblem;

use super::single::{SingleProblem, warn_of_constraints};
use super::{Context, Exit};

/// Which problem to infer a spec for, and what to do with the spec.
pub struct InferOptions {
    pub selection: Selection,
    /// Whether the spec is written to the problem's folder, instead of being printed.
    pub saves: bool,
}

/// Prints the inferred spec, or saves it.
pub fn infer(context: &mut Context, options: &InferOptions) -> Result<Exit> {
    let single = SingleProblem::load(context, &options.selection)?;
    let (_, inferred) = single.infer()?;
    if options.saves {
        let path = save_spec(&single, &options.selection, &inferred.text)?;
        warn_of_constraints(context, &inferred);
        context.console.print(&format!("saved {}\n", visible(display_path(&path))));
    } else {
        context.console.print_data(inferred.text.as_bytes());
    }
    Ok(Exit::Success)
}

/// Writes the problem's spec, and returns its path. If the loader would not find the file, it is
/// removed again.
fn save_spec(single: &SingleProblem, selection: &Selection, text: &str) -> Result<PathBuf> {
    let name = &single.problem().name;
    ensure!(
        single.inputs.written_spec.is_none(),
        "{name} has a spec already, which is never overwritten; without --save, the inferred one is printed"
    );
    let path = spec_path(&single.selected);
    NewFiles::all_or_none(|new_files| {
        new_files.write(&path, text.as_bytes())?;
        let reloaded = single.reload(selection);
        let is_read = reloaded.is_some_and(|loaded| loaded.inputs.written_spec.is_some());
        ensure!(is_read, "{} would not be read as the spec of {name}", display_path(&path));
        Ok(())
    })?;
    Ok(path)
}

/// Where a problem's spec belongs. In a folder of many problems it is named after the problem's
/// source, so `A.cpp` has `A.spec`.
fn spec_path(selected: &SelectedProblem) -> PathBuf {
    if selected.problem.shares_its_folder
        && let Some(solution) = selected.solutions.first()
        && let Some(source) = solution.source.path()
    {
        return source.with_extension("spec");
    }
    selected.problem.folder.join("input.spec")
}
