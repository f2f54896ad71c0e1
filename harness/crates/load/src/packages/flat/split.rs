//! Decides whether a folder is flat, and shares out its files among its problems.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_base::text::{display_path, typed_name};
use harness_model::{CasePart, FilePattern, Layout, Numbering, Role};

use super::owners::Stems;
use super::{CommonFiles, FlatProblem};
use crate::cases::{self, FoundFile, Naming, SavedStatement};
use crate::files::{Item, Listing};
use crate::packages::cph::{self, CompanionProblem};
use crate::packages::roles;
use crate::root::Root;

/// A flat problem's own files: the ending after its stem, and the name that each has in a folder.
const OWN_FILES: [(&str, &str); 4] =
    [("toml", "problem.toml"), ("spec", "input.spec"), ("md", "README.md"), ("testcases", "")];

pub enum Split {
    /// Each problem's name within the folder, and its files.
    Flat(Vec<(String, Listing, FlatProblem)>),
    /// The folder is one problem. The warning says why, if it looks like several.
    Whole(Option<String>),
}

/// A quick test that most folders fail.
pub fn may_be_flat(root: &Root, listing: &Listing) -> bool {
    let mut stems = listing.files().filter(|item| root.is_code(item)).map(Item::stem);
    stems.next().is_some_and(|first| {
        listing.hidden_folder(cph::FOLDER).is_some() || stems.any(|stem| stem != first)
    })
}

/// `files` are the folder's cases as one problem would have them.
pub fn split(root: &Root, folder: &Path, listing: &Listing, files: &[FoundFile]) -> Split {
    let files =
        [files.to_vec(), cases::find_in_subfolders(listing, &|item| root.is_code(item))].concat();
    let contents = SortedFiles::new(root, listing, files);
    match contents.reason_to_stay_whole(root, listing) {
        Some(warning) => Split::Whole(warning.map(|why| {
            format!(
                "{} looks like several problems, but is judged as one, because {why}",
                display_path(folder)
            )
        })),
        None => Split::Flat(contents.into_problems(folder, listing)),
    }
}

/// What has one stem.
#[derive(Default)]
struct Stem<'a> {
    /// Each source, with its CPH file.
    sources: Vec<(&'a Item, Option<PathBuf>)>,
    case_files: Vec<FoundFile>,
    /// Those of `OWN_FILES`.
    others: Vec<Item>,
    helpers: Vec<(Role, Item)>,
}

impl Stem<'_> {
    fn has_cph_file(&self) -> bool {
        self.sources.iter().any(|(_, file)| file.is_some())
    }

    /// Whether a tool has tied cases to this very source.
    fn has_tied_cases(&self) -> bool {
        self.has_cph_file() || self.case_files.iter().any(FoundFile::is_doubtful)
    }

    fn has_cases(&self) -> bool {
        self.has_cph_file() || !self.case_files.is_empty()
    }

    fn has_statement(&self) -> bool {
        self.others.iter().any(|item| item.name == "README.md")
    }
}

struct SortedFiles<'a> {
    stems: BTreeMap<&'a str, Stem<'a>>,
    /// The cases and the helpers that are named after no source.
    strays: Vec<FoundFile>,
    helpers: Vec<(Role, Item)>,
}

impl<'a> SortedFiles<'a> {
    fn new(root: &Root, listing: &'a Listing, files: Vec<FoundFile>) -> Self {
        let cph_files = listing.hidden_folder(cph::FOLDER).map(cph::files_in).unwrap_or_default();
        let mut stems: BTreeMap<&str, Stem<'_>> = BTreeMap::new();
        for item in listing.files().filter(|item| root.is_code(item)) {
            let file = cph_files
                .get(&typed_name(&item.name))
                .and_then(|files| cph::current(files, &item.path));
            stems.entry(item.stem()).or_default().sources.push((item, file.cloned()));
        }
        let names = Stems::new(stems.keys().copied());
        let mut strays = Vec::new();
        for found in files {
            let owner = names
                .owner_of_case(&found)
                .filter(|stem| found.is_doubtful() || roles::named_by(stem) == Role::Solution);
            match owner.and_then(|stem| stems.get_mut(stem)) {
                Some(stem) => stem.case_files.push(found),
                // The source that competitest kept it for has gone.
                None if found.naming == Naming::AfterSource => {}
                None => strays.push(found),
            }
        }
        for item in listing.files().filter(|item| !item.is_named(&["harness.toml", "Cargo.toml"])) {
            if let Some((_, name)) = OWN_FILES.iter().find(|(ending, _)| item.has_extension(ending))
                && let Some(stem) = stems.get_mut(item.stem())
            {
                stem.others.push(if name.is_empty() {
                    item.clone()
                } else {
                    item.clone().read_as(name)
                });
            }
        }

        let (mut helpers, mut attached) = (Vec::new(), Vec::new());
        stems.retain(|name, stem| {
            let with = |role| stem.sources.iter().map(move |&(item, _)| (role, item.clone()));
            match (names.owner_of_helper(name), roles::named_by(name)) {
                // A brute force may have been run on copies of its problem's cases.
                _ if stem.has_cph_file() => return true,
                (Some((owner, role)), _) => {
                    attached.extend(with(role).map(|helper| (owner, helper)))
                }
                _ if stem.has_cases() || stem.has_statement() => return true,
                // `Checker_Board` is more likely a problem's title.
                _ if name.contains(['_', '-']) && name.contains(char::is_uppercase) => return true,
                (None, Role::Solution) => return true,
                (None, role) => helpers.extend(with(role)),
            }
            false
        });
        for (owner, helper) in attached {
            stems.get_mut(owner).map_or(&mut helpers, |stem| &mut stem.helpers).push(helper);
        }
        Self { stems, strays, helpers }
    }

    /// `None` if the folder is flat. Otherwise the reason is given if it is worth a warning.
    fn reason_to_stay_whole(&self, root: &Root, listing: &Listing) -> Option<Option<String>> {
        let count = |has: &dyn Fn(&str, &Stem<'_>) -> bool| {
            self.stems.iter().filter(|(name, stem)| has(name, stem)).count()
        };
        let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        // `sum2` beside `sum` is a second attempt, and `sum2.in` only a second case.
        let is_attempt = |name: &str| {
            let first = name.trim_end_matches(|c: char| c.is_ascii_digit());
            first != name && self.stems.contains_key(first.trim_end_matches(['_', '-', '.']))
        };
        let named = count(&|name, stem| {
            stem.has_tied_cases() || (stem.has_cases() && !is_number(name) && !is_attempt(name))
        });
        let has_pair = |found: &&FoundFile| {
            self.strays.iter().any(|other| other.case == found.case && other.part != found.part)
        };
        // An input with no answer is a case only if a helper can judge it.
        let mut stray_cases = self.strays.iter().filter(|found| {
            has_pair(found) || (!self.helpers.is_empty() && !found.is_scratch_file())
        });
        if named >= 2 {
            let stray =
                stray_cases.find(|found| !found.is_scratch_file() && !found.is_doubtful())?;
            return Some(Some(format!(
                "{} is named after no source",
                display_path(&stray.file.path)
            )));
        }
        let has_loose_cases = stray_cases.next().is_some()
            || self
                .stems
                .values()
                .flat_map(|stem| &stem.case_files)
                .any(|found| !found.is_doubtful());
        let is_flat = !has_loose_cases
            && (count(&|_, stem| stem.has_cph_file()) > 0
                || (named == 1 && self.stems.len() > 1)
                || (count(&|_, stem| stem.has_statement()) >= 2
                    && self.strays.iter().all(FoundFile::is_scratch_file)
                    && !has_common_statement(root, listing)));
        let why = if !self.strays.is_empty() {
            None
        } else if count(&|name, stem| stem.has_cases() && is_number(name) && name.len() >= 3) >= 2 {
            Some(
                "its sources are named by numbers alone; give each a folder, or a letter in its name",
            )
        } else {
            let has_letters =
                named == 1 && self.stems.keys().all(|name| name.len() == 1) && self.stems.len() > 1;
            has_letters.then_some("only one source has cases so far; choose it with --solution")
        };
        (!is_flat).then(|| why.map(str::to_owned))
    }

    fn into_problems(
        self,
        folder: &Path,
        listing: &Listing,
    ) -> Vec<(String, Listing, FlatProblem)> {
        let without_cases =
            self.stems.values().filter(|stem| !stem.has_cases() && !stem.has_statement());
        let neighbours = without_cases
            .flat_map(|stem| &stem.sources)
            .map(|&(item, _)| item)
            .chain(listing.folders());
        let left_out = self.strays.iter().filter(|found| found.part == CasePart::Input);
        let common = Arc::new(CommonFiles {
            neighbours: neighbours.cloned().collect(),
            warnings: left_out.map(FoundFile::as_stray).collect(),
            helpers: self.helpers,
        });
        let folder_example = self
            .stems
            .values()
            .find_map(|stem| whole_case(&stem.case_files))
            .map(|case| case.map(FoundFile::clone));
        let subfolders: BTreeSet<&str> = listing.folders().map(|item| item.name.as_str()).collect();

        let mut problems = Vec::new();
        for (name, stem) in self.stems {
            if !stem.has_cases() && !stem.has_statement() && stem.sources.is_empty() {
                continue;
            }
            let layout = match whole_case(&stem.case_files) {
                Some([input, answer]) if input.case.starts_with(&format!("{name}/")) => {
                    cases::layout_like(input, answer)
                }
                own => own
                    .or(folder_example.as_ref().map(<[_; 2]>::each_ref))
                    .and_then(|case| layout_after(name, case)),
            };
            let groups = by_problem(&stem.sources);
            for sources in &groups {
                let is_taken = groups.len() > 1 || subfolders.contains(name);
                let own = sources
                    .iter()
                    .map(|&(item, _)| item)
                    .chain(&stem.others)
                    .chain(stem.helpers.iter().map(|(_, item)| item));
                let problem = FlatProblem {
                    case_files: stem.case_files.clone(),
                    cph_files: sources.iter().filter_map(|(_, file)| file.clone()).collect(),
                    helpers: stem.helpers.clone(),
                    layout: layout.clone().unwrap_or_else(|| competitest_layout(name, folder, "")),
                    common: common.clone(),
                };
                let name = if is_taken { &sources[0].0.name } else { name };
                problems.push((name.to_owned(), Listing::of(own.cloned()), problem));
            }
        }
        problems
    }
}

fn has_common_statement(root: &Root, listing: &Listing) -> bool {
    let readmes = Listing::of(listing.files().filter(|item| !root.is_code(item)).cloned());
    SavedStatement::find(&readmes, &|_| false).is_some_and(|statement| statement.cases.is_ok())
}

type SourceAndFile<'a> = (&'a Item, Option<PathBuf>);

/// `A.cpp` and `A.py` solve one problem, unless CPH has different links for them.
fn by_problem<'a>(sources: &[SourceAndFile<'a>]) -> Vec<Vec<SourceAndFile<'a>>> {
    let files = || sources.iter().filter_map(|(_, file)| file.as_ref());
    let link = |file: &PathBuf| CompanionProblem::read(file).ok()?.url();
    let links: BTreeSet<_> = files().filter(|_| files().count() > 1).filter_map(link).collect();
    if links.len() > 1 {
        sources.chunks(1).map(<[_]>::to_vec).collect()
    } else {
        vec![sources.to_vec()]
    }
}

fn whole_case(files: &[FoundFile]) -> Option<[&FoundFile; 2]> {
    let of = |part| files.iter().filter(move |found| found.part == part);
    let answers: HashMap<&str, &FoundFile> =
        of(CasePart::Answer).map(|found| (found.case.as_str(), found)).collect();
    of(CasePart::Input).find_map(|input| Some([input, *answers.get(input.case.as_str())?]))
}

/// The layout in which the cases of the source with this stem are named as the example is.
fn layout_after(stem: &str, [input, answer]: [&FoundFile; 2]) -> Option<Layout> {
    if input.naming == Naming::AfterSource {
        return Some(competitest_layout(stem, input.folder(), input.case_folders()));
    }
    let like = cases::layout_like(input, answer)
        .filter(|like| input.naming == Naming::Stem && like.case_prefix.is_empty())?;
    let before = format!("{stem}_");
    let [input, answer] =
        [like.input, like.answer].map(|pattern| FilePattern { before: before.clone(), ..pattern });
    Some(Layout { case_prefix: before, numbering: Numbering::Digits(1), input, answer, ..like })
}

/// This is the layout for a folder that has no other, since it ties a case to its source.
pub fn competitest_layout(stem: &str, folder: &Path, case_folders: &str) -> Layout {
    let [input, answer] =
        ["input", "output"].map(|word| FilePattern::new(folder, &format!("{stem}_{word}"), ".txt"));
    let case_prefix = format!("{case_folders}{stem}_input");
    Layout { case_prefix, numbering: Numbering::Digits(1), input, answer, ..Layout::default() }
}
