//! A folder with no package file: sources beside cases, in any of the usual arrangements.

use anyhow::Result;

use super::{ProblemDraft, roles};
use crate::disk::is_empty_file;
use crate::load::cases;
use crate::model::Role;
use crate::text::display_path;

pub fn read(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let mut files = cases::find_files(draft.listing, &|item| draft.root.is_source(item))?;
    let examples = cases::read_examples(draft.listing)?;
    // The first case that `new` made is left out while it is still empty, if there is another.
    let [input, answer] = ["in/1.txt", "out/1.txt"].map(|file| draft.problem.folder.join(file));
    let is_alone = files.len() <= 2 && examples.is_empty();
    match is_empty_file(&answer).then(|| is_empty_file(&input)) {
        Some(true) if !is_alone => {
            files.retain(|found| found.file.path != input && found.file.path != answer);
            draft.warnings.push(format!(
                "{} and its answer are empty, and were left out",
                display_path(&input)
            ));
        }
        Some(false) if is_alone => draft
            .warnings
            .push(format!("{} is empty, so only an empty output passes", display_path(&answer))),
        _ => {}
    }
    // Polygon's tests may be copied without `problem.xml`, and their checker is still named
    // `check`.
    let is_from_polygon = files.iter().any(|found| found.file.name.ends_with(".a"));
    draft.assign_sources(|item| {
        Some(if is_from_polygon && item.stem() == "check" {
            Role::Checker
        } else {
            roles::named_by(item.stem())
        })
    })?;
    let stored = draft.pair(files)?;
    draft.problem.cases.splice(..0, examples.into_iter().chain(stored));
    Ok(())
}
