//! Reads a folder that is no package: sources beside cases, in any of the usual layouts.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use std::collections::HashSet;

use anyhow::Result;
use harness_base::disk::is_empty_file;
use harness_base::text::{display_path, name_of, read_small_file, typed_name};
use harness_model::{CasePart, Missing, Role};
use harness_source::reads_input;

use super::flat::{self, Split};
use super::statement_cases::Statements;
use super::{
    ProblemDraft, atcoder_tools, cph, has_problem_file, roles, subfolders, unread_formats,
};
use crate::cases::{self, FoundFile, SortedFiles};
use crate::files::{Item, Listing};
use crate::root::Root;

/// Reads the folder's sources and cases. Examples come before stored cases.
pub fn read(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let root = draft.root;
    let listing = draft.listing;
    let SortedFiles { found: mut files, mut unnamed } =
        cases::sort_files(listing, &|item| root.is_supported_source(item))?;
    if draft.has_subtasks {
        // A file such as `in/small/input.spec` is then a subtask's spec, and no input.
        files.retain(|found| !found.file.is_named(&["input.spec"]));
    }
    warn_if_nearly_flat(draft, &files);
    add_cases_in_subfolders(draft, &mut files);
    add_sources_in_folder(draft, &files)?;
    add_cph_tests(draft)?;
    let sample_names = atcoder_tools::read(draft)?;
    if let Some(names) = &sample_names {
        names.claim_files(draft, &mut files, &mut unnamed);
    }
    warn_of_themis_settings(draft, &files);

    let examples = cases::read_examples(listing, draft.uses_examples)?;
    draft.answer_rules = examples.rules;
    let statements = Statements::read(draft);
    let has_listed_cases = !examples.cases_by_file.is_empty();
    // Files such as `B_input0.txt` with no `B.cpp` are dropped only if there are other cases to
    // judge by.
    if has_listed_cases || files.iter().any(is_sure_answer) {
        leave_out_cases_of_absent_sources(draft, &mut files);
    }
    let has_other_cases =
        has_listed_cases || statements.have_examples() || !draft.problem.cases.is_empty();
    check_for_empty_first_case(draft, &mut files, has_other_cases);

    if subfolders::may_hold_cases(listing, &unnamed) {
        // An `out.txt` may be what a run printed, so such a name alone must not give a pass.
        if has_other_cases || !files.is_empty() {
            subfolders::add_cases_under_other_names(draft, &mut files, unnamed);
        } else if has_problem_file(listing) {
            subfolders::add_cases_under_other_names(draft, &mut files, Vec::new());
        }
    }

    let stored = draft.pair_beside(files, has_other_cases)?;
    draft.prepend_cases(stored);
    if let Some(names) = sample_names {
        draft.problem.layout = names.into_layout();
    }
    for cases in examples.cases_by_file.into_iter().rev() {
        draft.prepend_examples(cases);
    }
    statements.add_examples(draft);
    unread_formats::follow_cms_conventions(draft);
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

/// Warns that the file in which Themis keeps a problem's limits, points and checker is not read. A
/// `problem.toml` shows that the user has set those.
fn warn_of_themis_settings(draft: &mut ProblemDraft<'_>, files: &[FoundFile]) {
    if let Some(settings) = draft.listing.file("Settings.cfg")
        && draft.listing.file("problem.toml").is_none()
        && files.iter().any(|found| found.file.has_extension("inp"))
    {
        let path = display_path(&settings.path);
        draft.warnings.push(format!("{path} is not read; write its limits in a problem.toml"));
    }
}

/// Adds the cases such as `A_input0.txt` that the Neovim plugin competitest keeps in any subfolder. One
/// whose name is taken is named after its subfolder too, as in `old/A_input0`.
fn add_cases_in_subfolders(draft: &ProblemDraft<'_>, files: &mut Vec<FoundFile>) {
    let is_program = |item: &Item| draft.root.is_source_in_any_language(item);
    let in_subfolders = cases::find_in_subfolders(draft.listing, &is_program);
    for of_one_folder in in_subfolders.chunk_by(|a, b| a.folder() == b.folder()) {
        let inputs = files.iter().filter(|found| found.part == CasePart::Input);
        let taken: HashSet<String> = inputs.map(|found| found.case.clone()).collect();
        for found in of_one_folder {
            let mut found = found.clone();
            if taken.contains(&found.case) && found.has_other_half_in(of_one_folder) {
                let folder = name_of(found.folder().file_name().unwrap_or_default());
                found.case = format!("{folder}/{}", found.case);
            }
            files.push(found);
        }
    }
}

/// Adds the tests that CPH keeps for the solutions. If those have several stems and there is no
/// `problem.toml`, they may solve different problems, and the problem is incomplete instead.
fn add_cph_tests(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let listing = draft.listing;
    let Some(cph_folder) = listing.hidden_folder(cph::FOLDER) else { return Ok(()) };
    let files_by_source = cph::files_in(cph_folder);
    let mut prob_files = Vec::new();
    let mut stems = HashSet::new();
    for source in listing.files() {
        if draft.problem.solutions.iter().any(|solution| solution.name == source.name)
            && let Some(candidates) = files_by_source.get(&typed_name(&source.name))
            && let Some(prob_file) = cph::choose_prob_file(candidates, &source.path)
        {
            prob_files.push(prob_file);
            stems.insert(source.stem());
        }
    }
    if stems.len() > 1 && listing.file("problem.toml").is_none() {
        let advice = "its folder also has cases for all its sources, so name each of those after \
            one source, or add a problem.toml if all solve one problem";
        let file = prob_files[0].clone();
        draft.missing.push(Missing::UnjudgedCase { file, advice: advice.to_owned() });
        return Ok(());
    }
    for prob_file in prob_files {
        cph::read(draft, prob_file)?;
    }
    Ok(())
}

/// Whether the file is an answer such as `1.out`, and not one that may be no case's, such as
/// `A_output0.txt` or `output.txt`.
fn is_sure_answer(found: &FoundFile) -> bool {
    found.part == CasePart::Answer && !found.may_be_no_case()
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
    has_cases_besides_files: bool,
) {
    const FILES_OF_ONE_CASE: usize = 2;

    let answer = draft.problem.folder.join("out/1.txt");
    if !is_empty_file(&answer) {
        return;
    }
    let input = draft.problem.folder.join("in/1.txt");
    let has_other_case = files.len() > FILES_OF_ONE_CASE || has_cases_besides_files;
    if is_empty_file(&input) {
        if has_other_case {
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
