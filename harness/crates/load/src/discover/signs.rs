//! The signs by which a folder shows that it is a problem. Each is a rule of thumb.
//!
//! A *scratch file* is a plain `input.txt` or `output.txt`. A *doubtful name* is one such as
//! `in1.txt`, which people also give to files that are no cases. *Code* is a source in any
//! well-known language, even one that the harness cannot run.

use anyhow::Result;
use harness_base::disk::is_empty_file;
use harness_model::CasePart;

use crate::cases::{self, FoundFile};
use crate::files::{Item, Listing};
use crate::packages::{has_problem_file, has_solution};
use crate::root::Root;

/// How strongly a folder's own contents say that it is a problem, from the weakest to the
/// strongest. A folder that is not `Certain` is normally passed over if a folder below it ranks at
/// least as high.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Nothing in it suggests a problem.
    None,
    /// It has sources or other hints, but no input. An example is a lone `main.cpp`.
    Sources,
    /// It has inputs, but no answers or only doubtful ones. Examples are a lone `1.in`, and
    /// `in1.txt` with `ans1.txt`. Such files may be strays in a folder that holds problems.
    Inputs,
    /// It has a file such as `problem.toml`, or cases such as `1.in` with `1.out`. A folder
    /// inside it is another problem only if it has both a solution and a case.
    Certain,
}

/// Whether the folder has a subfolder `in` or `input`, even an empty one.
pub fn has_input_folder(listing: &Listing) -> bool {
    listing.folders().any(|folder| cases::part_named_by(folder) == Some(CasePart::Input))
}

/// Whether a subfolder such as `in` or `tests` holds its parent's cases.
pub fn holds_parents_cases(root: &Root, parent: &Listing, subfolder: &Item) -> bool {
    if cases::part_named_by(subfolder).is_some() {
        return true;
    }
    cases::is_case_folder(subfolder) && !is_problem_named_like_case_folder(root, parent, subfolder)
}

/// Whether a subfolder named `test` or the like is a problem that only happens to have that name.
/// It is if it has `test/problem.toml`, or if it has `test/main.cpp` and its parent has no source.
/// The same goes for a solution that cannot be run, such as `test/main.hs`.
fn is_problem_named_like_case_folder(root: &Root, parent: &Listing, subfolder: &Item) -> bool {
    let Ok(own) = Listing::read_unsorted(&subfolder.path) else { return false };
    has_problem_file(&own)
        || (has_source(root, &own) && !has_source(root, parent))
        || (has_code(root, &own)
            && !has_code(root, parent)
            && has_solution(root, &subfolder.path, &own))
}

/// The inputs and answers that the folder would have if it were one problem.
pub fn case_files(root: &Root, listing: &Listing) -> Result<Vec<FoundFile>> {
    let own_items = listing
        .items
        .iter()
        .filter(|item| !cases::is_case_folder(item) || holds_parents_cases(root, listing, item));
    cases::find_files(&Listing::of(own_items.cloned()), &|item| root.is_supported_source(item))
}

/// How likely a folder with no problem file is to be a problem, given its [`case_files`].
pub fn certainty(root: &Root, listing: &Listing, case_files: &[FoundFile]) -> Certainty {
    if has_sure_file(case_files, CasePart::Input) && has_sure_file(case_files, CasePart::Answer) {
        Certainty::Certain
    } else if has_likely_input(root, listing, case_files) {
        Certainty::Inputs
    } else if has_hint_of_problem(root, listing, case_files) {
        Certainty::Sources
    } else {
        Certainty::None
    }
}

/// Whether some file is surely this part of a case, as `1.in` is an input. A scratch `input.txt`
/// and a doubtful `in1.txt` are not sure.
fn has_sure_file(case_files: &[FoundFile], part: CasePart) -> bool {
    case_files.iter().any(|found| found.part == part && !found.may_be_no_case())
}

/// Whether the folder has an input. One with a doubtful name, such as `in1.txt`, counts only beside
/// code.
fn has_likely_input(root: &Root, listing: &Listing, case_files: &[FoundFile]) -> bool {
    let has_code = has_code(root, listing);
    case_files
        .iter()
        .any(|found| found.part == CasePart::Input && (has_code || !found.has_doubtful_name()))
}

/// Whether a folder with no input still looks like an unfinished problem. The hints are an answer
/// such as `1.out`, a source, an empty `tests` or `out`, and a statement with examples beside code
/// that the harness cannot run, such as `README.md` beside `main.hs`.
fn has_hint_of_problem(root: &Root, listing: &Listing, case_files: &[FoundFile]) -> bool {
    case_files.iter().any(|found| !found.has_doubtful_name())
        || has_source(root, listing)
        || listing.folders().any(|subfolder| holds_parents_cases(root, listing, subfolder))
        || (has_code(root, listing) && has_statement_examples(root, listing))
}

/// Whether a folder that is not certainly a problem could still be judged. It could if it has code
/// besides a template, and either a doubtful pair such as `in1.txt` with `ans1.txt`, or a statement with examples.
pub fn has_code_and_cases(root: &Root, listing: &Listing) -> bool {
    let is_own_code = |item: &Item| {
        root.is_source_in_any_language(item) && !item.stem().eq_ignore_ascii_case("template")
    };
    listing.items.iter().any(is_own_code)
        && (has_doubtful_pair(root, listing) || has_statement_examples(root, listing))
}

/// A pair with an empty answer does not count, as a template's folder may have one.
fn has_doubtful_pair(root: &Root, listing: &Listing) -> bool {
    let Ok(files) = case_files(root, listing) else { return false };
    let mut answers = files.iter().filter(|found| found.part == CasePart::Answer);
    answers.any(|found| {
        found.has_doubtful_name()
            && found.has_other_half_in(&files)
            && !is_empty_file(&found.file.path)
    })
}

/// Whether the folder has a statement with examples, such as LeetHub's `README.md`.
pub fn has_statement_examples(root: &Root, listing: &Listing) -> bool {
    cases::has_statement_examples(listing, &|item| root.is_source_in_any_language(item))
}

/// Whether the folder has a source that the harness can run.
fn has_source(root: &Root, listing: &Listing) -> bool {
    listing.items.iter().any(|item| root.is_supported_source(item))
}

/// Whether the folder has a source in any well-known language, even one that the harness cannot
/// run.
fn has_code(root: &Root, listing: &Listing) -> bool {
    listing.items.iter().any(|item| root.is_source_in_any_language(item))
}
