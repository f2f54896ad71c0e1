//! Splits a flat folder into its problems.
//!
//! A *flat* folder is one in which each source is a problem of its own, as with `A.cpp`, `A.in`,
//! `B.cpp` and `B.in`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::{display_path, name_of};
use harness_model::{CasePart, Layout};

use super::by_stem::{FilesByStem, FlatSource, StemFiles};
use super::decision::{Decision, decide};
use super::{CommonFiles, FlatProblem, layout, numbered};
use crate::cases::{self, FoundFile};
use crate::files::{Item, Listing};
use crate::packages::cph::{self, CompanionProblem};
use crate::packages::{Extent, FolderPart};
use crate::root::Root;

/// What comes of trying to split a folder.
pub enum Split {
    /// The folder is flat, and these are its problems.
    Flat(Vec<FolderPart>),
    /// The folder is one problem.
    Whole,
    /// The folder is one problem, although it looks like several. The warning says why.
    NearlyFlat { warning: String },
}

/// A quick test that most folders fail, and that reads nothing from the disk. A flat folder has
/// sources with different stems, or a source and CPH's folder `.cph`.
pub fn may_be_flat(root: &Root, listing: &Listing) -> bool {
    let mut stems =
        listing.files().filter(|item| root.is_source_in_any_language(item)).map(Item::stem);
    let Some(first_stem) = stems.next() else { return false };
    listing.hidden_folder(cph::FOLDER).is_some() || stems.any(|stem| stem != first_stem)
}

/// Splits the folder into a problem for each source, if it is flat. `case_files` are the inputs and
/// answers that it would have as one problem.
pub fn split(root: &Root, folder: &Path, listing: &Listing, case_files: &[FoundFile]) -> Split {
    let mut case_files = case_files.to_vec();
    case_files
        .extend(cases::find_in_subfolders(listing, &|item| root.is_source_in_any_language(item)));
    let mut sorted = FilesByStem::new(root, listing, case_files);
    match decide(root, listing, &sorted) {
        Decision::Flat => {
            numbered::settle_cases(&mut sorted);
            // An error here has come up already, in finding `case_files`.
            if let Ok(files) = cases::sort_files(listing, &|item| root.is_supported_source(item)) {
                sorted.add_cases_under_other_names(folder, files.unnamed);
            }
            Split::Flat(problems_of(&sorted, folder, listing))
        }
        Decision::Whole => Split::Whole,
        Decision::NearlyFlat { reason } => {
            let path = display_path(folder);
            let warning = format!(
                "{path} looks like several problems, but is judged as one, because {reason}"
            );
            Split::NearlyFlat { warning }
        }
    }
}

/// The problems of a flat folder, in the order of their stems.
fn problems_of(sorted: &FilesByStem<'_>, folder: &Path, listing: &Listing) -> Vec<FolderPart> {
    let common = Arc::new(common_files(sorted, listing));
    let folder_example =
        sorted.stems.values().find_map(|files| layout::first_whole_case(&files.case_files));
    let subfolders: BTreeSet<&str> = listing.folders().map(|item| item.name.as_str()).collect();

    let mut problems = Vec::new();
    for (&stem, files) in &sorted.stems {
        let layout = layout::for_stem(stem, folder, &files.case_files, folder_example);
        let groups = sources_by_problem(&files.sources);
        // A problem is named by its stem, such as `A`. If another source or a subfolder could be
        // the problem `A` too, it is named by its whole file instead, such as `A.cpp`.
        let is_stem_ambiguous = groups.len() > 1 || subfolders.contains(stem);
        for sources in groups {
            let name = if is_stem_ambiguous { &sources[0].item.name } else { stem };
            problems.push(problem_of(name, sources, files, &layout, &common));
        }
    }
    problems
}

/// The problem that these sources solve. `files` are all the files that have their stem.
fn problem_of(
    name: &str,
    sources: &[FlatSource<'_>],
    files: &StemFiles<'_>,
    layout: &Layout,
    common: &Arc<CommonFiles>,
) -> FolderPart {
    let mut items: Vec<Item> = sources.iter().map(|source| source.item.clone()).collect();
    items.extend_from_slice(&files.problem_files);
    items.extend(files.helpers.iter().map(|helper| helper.item.clone()));
    let problem = FlatProblem {
        case_files: files.case_files.clone(),
        cph_files: sources.iter().filter_map(|source| source.cph_file.clone()).collect(),
        unjudged: files.unjudged.clone(),
        helpers: files.helpers.clone(),
        layout: layout.clone(),
        common: common.clone(),
    };
    FolderPart {
        name: name.to_owned(),
        listing: Listing::of(items),
        extent: Extent::Flat(Box::new(problem)),
    }
}

fn common_files(sorted: &FilesByStem<'_>, listing: &Listing) -> CommonFiles {
    let mut neighbours = Vec::new();
    for files in sorted.stems.values() {
        if !files.has_cases() && !files.has_statement() {
            neighbours.extend(files.sources.iter().map(|source| source.item.clone()));
        }
    }
    neighbours.extend(listing.folders().cloned());
    let stray_inputs = sorted.strays.iter().filter(|found| found.part == CasePart::Input);
    CommonFiles {
        helpers: sorted.common_helpers.clone(),
        neighbours,
        warnings: stray_inputs.map(FoundFile::stray_warning).collect(),
    }
}

/// Groups the sources that have one stem. `A.cpp` and `A.py` solve one problem, unless CPH has
/// different links for them. Then each source is a group of its own.
fn sources_by_problem<'s, 'a>(sources: &'s [FlatSource<'a>]) -> Vec<&'s [FlatSource<'a>]> {
    if have_different_links(sources) { sources.chunks(1).collect() } else { vec![sources] }
}

fn have_different_links(sources: &[FlatSource<'_>]) -> bool {
    let cph_files: Vec<&PathBuf> =
        sources.iter().filter_map(|source| source.cph_file.as_ref()).collect();
    // Fewer than two files cannot disagree, so they are not read.
    if cph_files.len() < 2 {
        return false;
    }
    let mut links = BTreeSet::new();
    for cph_file in cph_files {
        if let Ok(problem) = CompanionProblem::read(cph_file)
            && let Some(link) = problem.url()
        {
            links.insert(link);
        }
    }
    links.len() > 1
}

/// A problem with no cases for a source that belongs to none. It is named after the source's stem.
/// `listing` is that of the source's `folder`.
pub fn lone_source(source: &Path, folder: &Path, listing: &Listing) -> FolderPart {
    let file_name = name_of(source.file_name().unwrap_or_default());
    let (own_items, neighbours): (Vec<Item>, Vec<Item>) =
        listing.items.iter().cloned().partition(|item| item.name == file_name);
    // A hidden source is not in the listing.
    let stem_of_cases = match own_items.first() {
        Some(item) => item.stem(),
        None => &file_name,
    };
    let problem = FlatProblem {
        case_files: Vec::new(),
        cph_files: Vec::new(),
        unjudged: Vec::new(),
        helpers: Vec::new(),
        layout: layout::competitest(stem_of_cases, folder),
        common: Arc::new(CommonFiles { neighbours, ..CommonFiles::default() }),
    };
    FolderPart {
        name: name_of(source.file_stem().unwrap_or_default()),
        listing: Listing::of(own_items),
        extent: Extent::Flat(Box::new(problem)),
    }
}
