//! Reads a Kattis package's `include` folder. Each folder in it is named after a language, and has
//! files that are added to every submission in that language.

use std::sync::Arc;

use anyhow::Result;
use harness_base::text::display_path;
use harness_model::{Assembly, GivenFile, IncludedFiles, Language};

use super::entry_point::is_named_main;
use super::package::KattisPackage;
use crate::files::{Item, Listing};
use crate::packages::ProblemDraft;

/// Records the files to add for each language, and warns of what serves no language.
pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let Some(include) = draft.listing.folder("include") else {
        return Ok(());
    };
    let listing = Listing::read_failing_on_broken_folder_link(&include.path)?;
    let languages = &draft.root.config.languages;

    let mut used_paths = Vec::new();
    for language in languages.all() {
        let Some(folder) = folder_for(language, &listing) else {
            continue;
        };
        let added = GivenFile::all_in(&folder.path);
        // If an included file is named like `main.cpp`, the submission starts there and not in its
        // own file.
        let main_file = added
            .iter()
            .find(|file| is_named_main(&file.name) && languages.of(&file.name) == Some(language));
        let entry = main_file.map(|file| file.name.clone());
        let assembly =
            Assembly { added, entry, imported_name: None, constants: package.constants.clone() };
        draft
            .problem
            .included
            .push(IncludedFiles { language: language.name.clone(), assembly: Arc::new(assembly) });
        used_paths.push(&folder.path);
    }

    for item in &listing.items {
        if !used_paths.contains(&&item.path) {
            draft.warnings.push(format!(
                "{} is not read, as it is the folder of no language that the harness has",
                display_path(&item.path)
            ));
        }
    }
    Ok(())
}

/// The language's own folder in `include`, or else the folder `default`.
fn folder_for<'a>(language: &Language, include: &'a Listing) -> Option<&'a Item> {
    // The format calls Python `python3`.
    let code = if language.name == "python" { "python3" } else { &language.name };
    include.folder(code).or(include.folder("default"))
}
