//! `include/`: the files that are added to every submission in a language.

use std::sync::Arc;

use anyhow::Result;
use harness_base::text::display_path;
use harness_model::{Assembly, GivenFile, IncludedFiles};

use super::metadata::KattisPackage;
use super::programs::is_named_main;
use crate::files::{Item, Listing};
use crate::packages::ProblemDraft;

pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let Some(include) = draft.listing.folder("include") else { return Ok(()) };
    let (listing, languages) = (Listing::read_intact(&include.path)?, &draft.root.config.languages);
    let mut used: Vec<&Item> = Vec::new();
    for language in languages.all() {
        let own =
            listing.folder(if language.name == "python" { "python3" } else { &language.name });
        let Some(folder) = own.or(listing.folder("default")) else { continue };
        let added = GivenFile::all_in(&folder.path);
        let is_entry = |file: &&GivenFile| {
            is_named_main(&file.name) && languages.of(&file.name) == Some(language)
        };
        let entry = added.iter().find(is_entry).map(|file| file.name.clone());
        let assembly = Arc::new(Assembly {
            added,
            entry,
            imported_name: None,
            constants: package.constants.clone(),
        });
        draft.problem.included.push(IncludedFiles { language: language.name.clone(), assembly });
        used.push(folder);
    }
    for item in listing.items.iter().filter(|item| used.iter().all(|used| used.path != item.path)) {
        draft.warnings.push(format!(
            "{} is not read, as it is the folder of no language that the harness has",
            display_path(&item.path)
        ));
    }
    Ok(())
}
