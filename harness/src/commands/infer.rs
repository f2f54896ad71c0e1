//! `harness infer`

use anyhow::{Result, ensure};
use harness_base::disk::NewFiles;
use harness_base::text::{display_path, visible};
use harness_load::Selection;

use super::single::{SingleProblem, warn_of_constraints};
use super::{Context, Exit};

pub fn infer(context: &mut Context, wanted: &Selection, saves: bool) -> Result<Exit> {
    let single = SingleProblem::load(context, wanted)?;
    let (problem, (_, inferred)) = (single.problem(), single.infer()?);
    if !saves {
        context.console.print_data(inferred.text.as_bytes());
        return Ok(Exit::Success);
    }
    // In a folder of many problems, each file is named after its problem's source.
    let source = single
        .selected
        .solutions
        .first()
        .and_then(|solution| solution.source.path())
        .filter(|_| problem.shares_its_folder);
    let path = source
        .map_or_else(|| problem.folder.join("input.spec"), |source| source.with_extension("spec"));
    ensure!(
        single.inputs.written_spec.is_none(),
        "{} has a spec already, which is never overwritten; without --save, the inferred one is printed",
        problem.name
    );
    NewFiles::all_or_none(|new_files| {
        new_files.write(&path, inferred.text.as_bytes())?;
        let is_read =
            single.reload(wanted).is_some_and(|loaded| loaded.inputs.written_spec.is_some());
        ensure!(
            is_read,
            "{} would not be read as the spec of {}",
            display_path(&path),
            problem.name
        );
        Ok(())
    })?;
    warn_of_constraints(context, &inferred);
    context.console.print(&format!("saved {}\n", visible(display_path(&path))));
    Ok(Exit::Success)
}
