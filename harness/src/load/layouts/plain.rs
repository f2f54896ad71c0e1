//! A folder with no package file: sources beside cases, in any of the usual arrangements.

use anyhow::Result;

use super::Draft;
use crate::disk::is_empty_file;
use crate::load::pairing::pair;
use crate::load::roles::Role;
use crate::load::{cases, examples};
use crate::text::display_path;

pub fn read(draft: &mut Draft<'_>) -> Result<()> {
    let mut claims = cases::claims(draft.listing, &|item| draft.root.is_source(item))?;
    let examples = examples::read(draft.listing)?;
    // The first case that `new` made, while it is still empty, gives way to any other.
    let [input, answer] = ["in/1.txt", "out/1.txt"].map(|file| draft.problem.folder.join(file));
    let is_alone = claims.len() <= 2 && examples.is_empty();
    match is_empty_file(&answer).then(|| is_empty_file(&input)) {
        Some(true) if !is_alone => {
            claims.retain(|claim| claim.file.path != input && claim.file.path != answer);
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
    // Polygon's tests keep their checker's name even without `problem.xml`.
    let is_from_polygon = claims.iter().any(|claim| claim.file.name.ends_with(".a"));
    draft.cast_sources(|item| {
        Some(if is_from_polygon && item.stem() == "check" {
            Role::Checker
        } else {
            Role::of(item.stem())
        })
    })?;
    draft.problem.cases.splice(..0, examples.into_iter().chain(pair(claims, draft.warnings)?));
    Ok(())
}
