//! Tells what a source is whose stem is another's with a number added.
//!
//! `sum2.cpp` beside `sum.cpp` is most often a *later attempt* at one problem, and `sum2.in` is then
//! only one of a *series* of cases with `sum1.in`. But a contest's `A1.cpp` beside `A.cpp` solves
//! another problem.

use super::by_stem::{FilesByStem, StemFiles};
use crate::cases::{FoundFile, after_word, without_number};

/// A numbered source solves a problem of its own if it shows this many of the three signs.
const LEAST_SIGNS_OF_OWN_PROBLEM: usize = 2;

/// Whether the sources with this stem solve the same problem as those without its number.
pub fn is_later_attempt(sorted: &FilesByStem<'_>, stem: &str) -> bool {
    let Some(first_stem) = unnumbered_stem(sorted, stem) else { return false };
    let first = &sorted.stems[first_stem];
    let signs_of_own_problem = [
        ends_in_contest_letter(first_stem),
        // The case is like `A1_1.in` or `tests/A1/1.in`, and not only `A1.in`.
        sorted.stems[stem].case_files.iter().any(|found| !is_namesake(found, stem)),
        // The cases of `A` are like `A.in` or `A_1.in`, and none is like `A2.in`.
        first.has_cases() && !first.case_files.iter().any(|found| is_numbered_like(found, stem)),
    ];
    let sign_count = signs_of_own_problem.into_iter().filter(|&holds| holds).count();
    sign_count < LEAST_SIGNS_OF_OWN_PROBLEM
}

/// In a folder that is flat, corrects the owners of the cases that a number has misled.
pub fn settle_cases(sorted: &mut FilesByStem<'_>) {
    let stems: Vec<&str> = sorted.stems.keys().copied().collect();
    for stem in stems {
        let Some(first_stem) = unnumbered_stem(sorted, stem) else { continue };
        let Some(mut later) = sorted.stems.remove(stem) else { continue };
        let Some(first) = sorted.stems.get_mut(first_stem) else { continue };

        // A second attempt `A2.py` must not take `A2.in` away from the `A` that has `A1.in`.
        if has_only_its_namesake(&later, stem) && has_series(first, stem) {
            first.sources.extend(later.sources);
            first.case_files.extend(later.case_files);
            first.helpers.extend(later.helpers);
            continue;
        }
        if later.case_files.iter().any(|found| !is_namesake(found, stem)) {
            if has_only_series(first, stem) {
                // `A1` has `A1_1.in`, so `A1.in` goes with the `A2.in` of `A`.
                let namesakes = later.case_files.extract_if(.., |found| is_namesake(found, stem));
                first.case_files.extend(namesakes);
            } else if ends_in_contest_letter(without_number(stem)) {
                // Beside `A1.cpp` with `A1_1.in`, the case `A2_1.in` is for a source that has gone.
                let is_stray = |found: &mut FoundFile| {
                    is_numbered_like(found, stem) && !is_in_series(found, stem)
                };
                sorted.strays.extend(first.case_files.extract_if(.., is_stray));
            }
        }
        sorted.stems.insert(stem, later);
    }
}

/// The folder's stem that is this one without its number: `sum` for `sum2` and for `sum_2`.
fn unnumbered_stem<'a>(sorted: &FilesByStem<'_>, stem: &'a str) -> Option<&'a str> {
    let before_number = without_number(stem);
    let first_stem = before_number.trim_end_matches(['_', '-', '.']);
    if before_number != stem && sorted.stems.contains_key(first_stem) {
        Some(first_stem)
    } else {
        None
    }
}

/// Whether the stem is like `A` or `1850A`.
fn ends_in_contest_letter(stem: &str) -> bool {
    let after_number = stem.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(after_number.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Whether nothing is named after the stem `A2` but the case `A2.in`.
fn has_only_its_namesake(files: &StemFiles<'_>, stem: &str) -> bool {
    !files.case_files.is_empty()
        && files.case_files.iter().all(|found| is_namesake(found, stem))
        && !files.has_cph_file()
        && files.problem_files.is_empty()
}

fn has_series(files: &StemFiles<'_>, stem: &str) -> bool {
    files.case_files.iter().any(|found| is_in_series(found, stem))
}

fn has_only_series(files: &StemFiles<'_>, stem: &str) -> bool {
    has_series(files, stem) && files.case_files.iter().all(|found| is_in_series(found, stem))
}

/// Whether the case has the stem's very name, as `A1.in` has for `A1`.
fn is_namesake(found: &FoundFile, stem: &str) -> bool {
    found.case.eq_ignore_ascii_case(stem)
}

/// Whether the case's name is the stem with any number in place of its own, as `A2` is for `A1`.
fn is_in_series(found: &FoundFile, stem: &str) -> bool {
    is_numbered_like(found, stem)
        && without_number(&found.case).eq_ignore_ascii_case(without_number(stem))
}

/// Whether the case's name begins so, as both `A2` and `A2_1` do for `A1`.
fn is_numbered_like(found: &FoundFile, stem: &str) -> bool {
    let rest = after_word(&found.case, without_number(stem));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}
