//! The rules of thumb that tell a flat folder from one problem with several solutions.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use harness_base::text::display_path;

use super::by_stem::{FilesByStem, StemFiles};
use super::numbered::is_later_attempt;
use crate::cases::{self, FoundFile};
use crate::files::{Item, Listing};
use crate::root::Root;

/// A number with this many digits, as in `1000.cpp`, looks more like a problem's than an attempt's.
const LEAST_DIGITS_OF_PROBLEM_NUMBER: usize = 3;

/// What a folder with several sources is taken for.
pub enum Decision {
    /// Each source is a problem of its own.
    Flat,
    /// The folder is one problem.
    Whole,
    /// The folder is one problem, although it looks like several. The reason can follow "because".
    NearlyFlat { reason: String },
}

/// Decides whether the folder with this listing is flat. `sorted` has its files by the source that
/// each is named after, and its *strays*, which are the inputs and answers named after no source.
pub fn decide(root: &Root, listing: &Listing, sorted: &FilesByStem<'_>) -> Decision {
    let with_own_cases = count_stems(sorted, |stem, files| has_own_cases(sorted, stem, files));

    // `A.cpp` with `A.in`, and `B.cpp` with `B.in`, make a folder flat. But if it also has `1.in`
    // and `1.out`, that case would belong to no problem.
    if with_own_cases >= 2 {
        let is_sure = |found: &&FoundFile| !found.may_be_no_case();
        let Some(stray) = stray_cases(sorted).find(is_sure) else { return Decision::Flat };
        let reason = format!("{} is named after no source", display_path(&stray.file.path));
        return Decision::NearlyFlat { reason };
    }

    // Three weaker signs count only if no case may be meant for all the sources. They are a CPH
    // file, competitest's `A_input0.txt` beside `A.cpp` and `B.cpp`, and `A.md` beside `B.md`.
    let only_one_of_several_has_cases = with_own_cases == 1 && sorted.stems.len() > 1;
    if !may_have_common_case(sorted)
        && (sorted.stems.values().any(StemFiles::has_cph_file)
            || only_one_of_several_has_cases
            || has_only_separate_statements(root, listing, sorted))
    {
        return Decision::Flat;
    }

    // Statements that each have examples show several problems even beside an `A.in` or an
    // `output.txt`. As one problem, each source would be judged on the others' examples.
    if has_only_separate_statements(root, listing, sorted)
        && count_stems(sorted, |_, files| has_own_examples(files)) >= 2
    {
        return Decision::Flat;
    }

    // A case that is named after no source shows that the folder is meant to be one problem.
    if !sorted.strays.is_empty() {
        return Decision::Whole;
    }
    let reason = if count_stems(sorted, is_numbered_problem) >= 2 {
        "its sources are named by numbers alone; give each a folder, or a letter in its name"
    } else if only_one_of_several_has_cases && has_contest_letters(sorted) {
        "only one source has cases so far; choose it with --solution"
    } else {
        return Decision::Whole;
    };
    Decision::NearlyFlat { reason: reason.to_owned() }
}

fn count_stems(sorted: &FilesByStem<'_>, test: impl Fn(&str, &StemFiles<'_>) -> bool) -> usize {
    sorted.stems.iter().filter(|(stem, files)| test(stem, files)).count()
}

/// Whether the sources with this stem have cases that are meant for them alone, as `A.in` is for
/// `A.cpp`. The names may also match by chance: `1.cpp` and `2.cpp` beside `1.in` and `2.in` are
/// two solutions of one problem.
fn has_own_cases(sorted: &FilesByStem<'_>, stem: &str, files: &StemFiles<'_>) -> bool {
    if has_cases_from_a_tool(files) {
        return true;
    }
    files.has_cases() && !is_number(stem) && !is_later_attempt(sorted, stem)
}

/// Whether CPH or competitest has tied cases to these very sources, as `A_input0.txt` is to
/// `A.cpp`.
fn has_cases_from_a_tool(files: &StemFiles<'_>) -> bool {
    files.has_cph_file()
        || files.case_files.iter().any(|found| found.competitest_source_stem().is_some())
}

/// The files that are named after no source, and that make a case. Both halves do, as `1.in` with
/// `1.out`. A lone `1.in` does only if the folder has a helper, such as `brute.cpp`, to judge it
/// by.
fn stray_cases<'a>(sorted: &'a FilesByStem<'_>) -> impl Iterator<Item = &'a FoundFile> {
    let has_helper = !sorted.common_helpers.is_empty();
    let strays = &sorted.strays;
    strays.iter().filter(move |found| {
        found.has_other_half_in(strays) || (has_helper && !found.is_scratch_file())
    })
}

/// Whether some case may be meant for all the sources, as `sum.in` may be for both `sum.cpp` and
/// `fast.cpp`. That is true of any case that no tool has tied to one source.
fn may_have_common_case(sorted: &FilesByStem<'_>) -> bool {
    let mut owned_files = sorted.stems.values().flat_map(|files| &files.case_files);
    stray_cases(sorted).next().is_some()
        || owned_files.any(|found| found.competitest_source_stem().is_none())
}

/// Whether two or more sources have statements of their own, such as `A.md` and `B.md`, and the
/// folder has nothing for them all: no file such as `1.in`, and no `README.md` with examples.
fn has_only_separate_statements(root: &Root, listing: &Listing, sorted: &FilesByStem<'_>) -> bool {
    count_stems(sorted, |_, files| files.has_statement()) >= 2
        && sorted.strays.iter().all(FoundFile::is_scratch_file)
        && !has_common_statement(root, listing)
}

fn has_own_examples(files: &StemFiles<'_>) -> bool {
    let is_program = |_: &Item| false;
    cases::has_statement_examples(&Listing::of(files.problem_files.clone()), &is_program)
}

/// Whether the folder has a statement with examples that is named after no source.
fn has_common_statement(root: &Root, listing: &Listing) -> bool {
    let without_code =
        Listing::of(listing.files().filter(|item| !root.is_source_in_any_language(item)).cloned());
    let is_program = |_: &Item| false;
    cases::has_statement_examples(&without_code, &is_program)
}

/// Whether the files are like `1000.cpp` with `1000.in`.
fn is_numbered_problem(stem: &str, files: &StemFiles<'_>) -> bool {
    files.has_cases() && is_number(stem) && stem.len() >= LEAST_DIGITS_OF_PROBLEM_NUMBER
}

/// Whether each source is named by one character, as a contest's `A.cpp` and `B.cpp` are.
fn has_contest_letters(sorted: &FilesByStem<'_>) -> bool {
    sorted.stems.keys().all(|stem| stem.len() == 1)
}

fn is_number(stem: &str) -> bool {
    stem.bytes().all(|byte| byte.is_ascii_digit())
}
