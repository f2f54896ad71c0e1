//! A folder with no package file: sources beside cases, in any of the usual arrangements.

use anyhow::Result;
use harness_base::disk::is_empty_file;
use harness_base::text::{display_path, read_small_file};
use harness_model::{CasePart, Role};
use harness_source::reads_input;

use super::flat::{self, Split};
use super::{ProblemDraft, cms, cph, roles};
use crate::cases::{self, FoundFile, SavedStatement};
use crate::files::Item;

pub fn read(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let (root, listing) = (draft.root, draft.listing);
    let mut files = cases::find_files(listing, &|item| root.is_source(item))?;
    if draft.has_subtasks {
        files.retain(|found| !found.file.is_named(&["input.spec"]));
    }
    warn_if_nearly_flat(draft, &files);
    let (examples, answer_rules) = cases::read_examples(listing)?;
    draft.answer_rules = answer_rules;
    if examples.is_empty() && files.iter().all(FoundFile::is_scratch_file) {
        files.extend(cases::find_in_subfolders(listing, &|item| root.is_code(item)));
    }
    if !examples.is_empty()
        || files.iter().any(|found| !found.is_doubtful() && found.part == CasePart::Answer)
    {
        let is_orphan = |found: &mut FoundFile| {
            found.source_stem().is_some_and(|stem| {
                !listing.files().any(|item| item.stem() == stem && root.is_source(item))
            })
        };
        draft.warnings.extend(files.extract_if(.., is_orphan).map(|found| found.as_stray()));
    }
    leave_out_empty_first_case(draft, &mut files, !examples.is_empty());
    // Polygon's tests may be copied without `problem.xml`, and their checker is still named
    // `check`.
    let is_from_polygon = files.iter().any(|found| found.file.name.ends_with(".a"));
    // oj-prepare's generator is `generate.py`, which could also be a solution's name.
    let is_generator = |item: &Item| {
        let reads_nothing =
            |language| read_small_file(&item.path).is_ok_and(|text| !reads_input(language, &text));
        item.name == "generate.py"
            && listing.files().any(|other| root.is_source(other) && other.name != item.name)
            && root.config.languages.of(&item.path).is_some_and(|language| reads_nothing(language))
    };
    draft.assign_sources(|item| {
        Some(match item.stem() {
            "check" if is_from_polygon => Role::Checker,
            _ if is_generator(item) => Role::Generator,
            stem => roles::named_by(stem),
        })
    })?;
    let stored = draft.pair(files)?;
    draft.problem.cases.splice(..0, examples.into_iter().chain(stored));
    draft.add_statement_cases();
    cms::note_task(draft);
    Ok(())
}

fn warn_if_nearly_flat(draft: &mut ProblemDraft<'_>, files: &[FoundFile]) {
    let (root, listing) = (draft.root, draft.listing);
    if listing.file("problem.toml").is_none()
        && flat::may_be_flat(root, listing)
        && let Split::Whole(Some(warning)) =
            flat::split(root, &draft.problem.folder, listing, files)
    {
        draft.warnings.push(warning);
    }
    let is_for_a_source =
        |folder: &&_| cph::files_in(folder).keys().any(|source| listing.file(source).is_some());
    if let Some(folder) = listing.hidden_folder(cph::FOLDER).filter(is_for_a_source) {
        draft.warnings.push(format!(
            "{} is not read, as its folder has other cases or a problem file",
            display_path(folder)
        ));
    }
}

/// The first case that `new` made is left out while it is still empty, if there is another.
fn leave_out_empty_first_case(
    draft: &mut ProblemDraft<'_>,
    files: &mut Vec<FoundFile>,
    has_examples: bool,
) {
    let [input, answer] = ["in/1.txt", "out/1.txt"].map(|file| draft.problem.folder.join(file));
    let is_alone = files.len() <= 2 && !has_examples;
    let has_statement = || {
        SavedStatement::find(draft.listing, &|_| false)
            .is_some_and(|statement| statement.cases.is_ok())
    };
    match is_empty_file(&answer).then(|| is_empty_file(&input)) {
        Some(true) if !is_alone || has_statement() => {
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
}
