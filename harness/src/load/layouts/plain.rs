//! A folder with no package file: sources beside cases, in any of the usual arrangements.

use anyhow::Result;

use super::Draft;
use crate::load::roles::Role;
use crate::load::{cases, examples};

pub fn read(draft: &mut Draft<'_>) -> Result<()> {
    let claims = cases::claims(draft.listing, &|item| draft.root.is_source(item))?;
    // Polygon's tests keep their checker's name even without `problem.xml`.
    let is_from_polygon = claims.iter().any(|claim| claim.file.name.ends_with(".a"));
    draft.cast_sources(|item| {
        Some(if is_from_polygon && item.stem() == "check" {
            Role::Checker
        } else {
            Role::of(item.stem())
        })
    })?;
    draft.problem.cases.splice(
        ..0,
        examples::read(draft.listing)?.into_iter().chain(cases::pair(claims, draft.warnings)?),
    );
    Ok(())
}
