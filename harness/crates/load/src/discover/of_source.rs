//! Finds the problem of a source that the user has named, for a command such as `try`.
//!
//! A folder's *certainty* says how strongly its own contents show that it is a problem. In rising
//! order, it is `None`, `Sources` (sources but no input), `Inputs` (inputs but no sure answer) or
//! `Certain`. A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`,
//! `A.in`, `B.cpp` and `B.in`.

use std::path::Path;

use harness_base::text::name_of;

use super::FoundProblem;
use super::contents::Contents;
use super::search::{may_lie_in_a_problem, problems_at};
use super::signs::{self, Certainty};
use crate::files::{Item, Listing};
use crate::packages::flat;
use crate::root::Root;

/// The problem of a source that may lie anywhere. A source that has none is given one of its own.
///
/// The source's subfolders are not searched for problems, because the source may lie at the top of
/// a large tree, such as the home folder.
pub fn problem_of_source(root: &Root, source: &Path) -> FoundProblem {
    let folder = source.parent().unwrap_or(source);
    let mut listing = Listing::read(folder).unwrap_or_default();
    let contents = Contents::of(root, folder, &listing);
    if let Some(problem) = owner_in_root(root, source, folder, &contents) {
        return problem;
    }
    match contents {
        Contents::Several(shared) => {
            let file_name = name_of(source.file_name().unwrap_or_default());
            let mut parts = shared.problems.into_iter();
            if let Some(part) = parts.find(|part| part.listing.file(&file_name).is_some()) {
                return FoundProblem::of_folder_part(root, folder, part);
            }
        }
        Contents::One(certainty) if is_one_problem(root, &listing, certainty) => {
            // With no inputs, a file such as `a.out` is no answer, and must not be an error.
            if certainty <= Certainty::Sources {
                listing.items.retain(|item| !is_named_like_output(item));
            }
            return FoundProblem::of_whole_folder(root, folder, Ok(listing), certainty);
        }
        Contents::One(_) | Contents::Unreadable(_) => {}
    }
    FoundProblem::of_folder_part(root, folder, flat::lone_source(source, folder, &listing))
}

/// The one problem of the root that a source belongs to, if its folder is not simply that problem.
/// Examples are `round1/A` for `round1/A.cpp`, and `sum` for `sum/submissions/accepted/a.cpp`.
fn owner_in_root(
    root: &Root,
    source: &Path,
    folder: &Path,
    contents: &Contents,
) -> Option<FoundProblem> {
    if !folder.starts_with(&root.problems) {
        return None;
    }
    let is_shared = matches!(contents, Contents::Several(_));
    if !is_shared && !may_lie_in_a_problem(root, folder) {
        return None;
    }
    let mut found = problems_at(root, source);
    if found.len() == 1 { found.pop() } else { None }
}

/// Whether all the sources in a folder are taken to solve one problem. They are not in a folder of
/// unrelated sources with no whole case, such as `a.cpp` and `b.cpp` on a desktop.
fn is_one_problem(root: &Root, listing: &Listing, certainty: Certainty) -> bool {
    certainty == Certainty::Certain
        || signs::has_statement_examples(root, listing)
        || !flat::may_be_flat(root, listing)
}

/// Whether the item has a name such as `a.out` or `output.txt`.
fn is_named_like_output(item: &Item) -> bool {
    item.has_extension("out") || item.stem().starts_with("output")
}
