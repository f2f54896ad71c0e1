//! Reads a folder that is no package: sources beside cases, in any of the usual layouts.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use anyhow::Result;
use harness_base::disk::is_empty_file;
use harness_base::text::{display_path, read_small_file};
use harness_model::{Case, CasePart, Role};
use harness_source::reads_input;

use super::flat::{self, Split};
use super::{ProblemDraft, cms, cph, roles, statement_cases};
use crate::cases::{self, FoundFile};
use crate::files::{Item, Listing};
use crate::root::Root;

/// Reads the folder's sources and cases. The examples of `examples.txt` come before stored cases.
pub fn read(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let root = draft.root;
    let listing = draft.listing;
    let mut files = cases::find_files(listing, &|item| root.is_supported_source(item))?;
    if draft.has_subtasks {
        // A file such as `in/small/input.spec` is then a subtask's spec, and no input.
        files.retain(|found| !found.file.is_named(&["input.spec"]));
    }
    warn_if_nearly_flat(draft, &files);
    warn_of_unread_cph_files(draft);

    let examples = cases::read_examples(listing)?;
    draft.answer_rules = examples.rules;
    // The Neovim plugin competitest may keep cases such as `A_input0.txt` in any subfolder. The
    // subfolders are searched only if the problem has no other cases.
    if examples.cases.is_empty() && files.iter().all(FoundFile::is_scratch_file) {
        files.extend(cases::find_in_subfolders(listing, &|item| {
            root.is_source_in_any_language(item)
        }));
    }
    // Files such as `B_input0.txt` with no `B.cpp` are dropped only if there are other cases to
    // judge by.
    if !examples.cases.is_empty() || files.iter().any(is_sure_answer) {
        leave_out_cases_of_absent_sources(draft, &mut files);
    }
    check_for_empty_first_case(draft, &mut files, &examples.cases);

    add_sources_in_folder(draft, &files)?;
    let stored = draft.pair_and_adopt_layout(files)?;
    draft.prepend_cases(stored);
    draft.prepend_cases(examples.cases);
    statement_cases::add_if_no_other_cases(draft);
    cms::mark_task_as_unsupported(draft);
    Ok(())
}

/// Warns if the folder looks as if each of its sources were a problem, and says why it is judged as
/// one. A `problem.toml` shows that the user means it to be one.
fn warn_if_nearly_flat(draft: &mut ProblemDraft<'_>, files: &[FoundFile]) {
    if draft.listing.file("problem.toml").is_none()
        && flat::may_be_flat(draft.root, draft.listing)
        && let Split::NearlyFlat { warning } =
            flat::split(draft.root, &draft.problem.folder, draft.listing, files)
    {
        draft.warnings.push(warning);
    }
}

/// Warns if CPH has a file for one of the sources. Such files are read only in a flat folder.
fn warn_of_unread_cph_files(draft: &mut ProblemDraft<'_>) {
    let Some(cph_folder) = draft.listing.hidden_folder(cph::FOLDER) else { return };
    let files_by_source = cph::files_in(cph_folder);
    if files_by_source.keys().any(|source| draft.listing.file(source).is_some()) {
        draft.warnings.push(format!(
            "{} is not read, as its folder has other cases or a problem file",
            display_path(cph_folder)
        ));
    }
}

/// Whether the file is an answer such as `1.out`, and not one with a doubtful name such as
/// `A_output0.txt`.
fn is_sure_answer(found: &FoundFile) -> bool {
    found.part == CasePart::Answer && !found.has_doubtful_name()
}

/// Leaves out competitest's files of a source that is not there, such as `B_input0.txt` with no
/// `B.cpp`, and warns of each.
fn leave_out_cases_of_absent_sources(draft: &mut ProblemDraft<'_>, files: &mut Vec<FoundFile>) {
    let root = draft.root;
    let listing = draft.listing;
    let has_source = |stem: &str| {
        listing.files().any(|item| item.stem() == stem && root.is_supported_source(item))
    };
    let is_stray = |found: &mut FoundFile| {
        found.competitest_source_stem().is_some_and(|stem| !has_source(stem))
    };
    for stray in files.extract_if(.., is_stray) {
        draft.warnings.push(stray.stray_warning());
    }
}

/// Deals with the `in/1.txt` and `out/1.txt` that `harness new` makes, while the answer is empty.
///
/// If both are empty and there is another case, they are left out. If only the answer is empty and
/// there is no other case, the user may have forgotten it, and is warned.
fn check_for_empty_first_case(
    draft: &mut ProblemDraft<'_>,
    files: &mut Vec<FoundFile>,
    examples: &[Case],
) {
    const FILES_OF_ONE_CASE: usize = 2;

    let answer = draft.problem.folder.join("out/1.txt");
    if !is_empty_file(&answer) {
        return;
    }
    let input = draft.problem.folder.join("in/1.txt");
    let has_other_case = files.len() > FILES_OF_ONE_CASE || !examples.is_empty();
    if is_empty_file(&input) {
        let is_program = |_: &Item| false;
        if has_other_case || cases::has_statement_examples(draft.listing, &is_program) {
            files.retain(|found| found.file.path != input && found.file.path != answer);
            let path = display_path(&input);
            draft.warnings.push(format!("{path} and its answer are empty, and were left out"));
        }
    } else if !has_other_case {
        let path = display_path(&answer);
        draft.warnings.push(format!("{path} is empty, so only an empty output passes"));
    }
}

/// Adds each source in the role that its name says. `files` are the folder's inputs and answers.
fn add_sources_in_folder(draft: &mut ProblemDraft<'_>, files: &[FoundFile]) -> Result<()> {
    let root = draft.root;
    let listing = draft.listing;
    // Polygon's tests, such as `01` with `01.a`, may be copied without `problem.xml`. Their checker
    // is then still named `check`.
    let has_polygon_tests = files.iter().any(|found| found.file.name.ends_with(".a"));
    draft.add_sources_in_folder(|item| {
        if has_polygon_tests && item.stem() == "check" {
            Some(Role::Checker)
        } else if is_oj_prepares_generator(root, listing, item) {
            Some(Role::Generator)
        } else {
            Some(roles::from_stem(item.stem()))
        }
    })
}

/// Whether the item is the `generate.py` that oj-prepare writes. A solution could have that name
/// too, so it counts only if it reads no input, and another source lies beside it.
fn is_oj_prepares_generator(root: &Root, listing: &Listing, item: &Item) -> bool {
    if item.name != "generate.py" {
        return false;
    }
    if !listing.files().any(|other| other.name != item.name && root.is_supported_source(other)) {
        return false;
    }
    let Some(language) = root.config.languages.of(&item.path) else { return false };
    read_small_file(&item.path).is_ok_and(|text| !reads_input(language, &text))
}
