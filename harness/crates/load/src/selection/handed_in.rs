//! Finds which of an entrant's files is the source for each problem.
//!
//! `typed_name` gives the form in which names that look the same are equal, such as one with a
//! space and one with a no-break space.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use harness_base::text::{decoded, relative_name, typed_name};
use harness_base::units::Bytes;
use harness_model::{LoadedProblem, Source, WorkspaceBinary};

use crate::files::{FileKind, Item, Listing};
use crate::root::Root;

/// An entrant's source that is larger is not judged, and scores 0.
const LARGEST_SOURCE: Bytes = Bytes::from_mb(1);

/// The names that an entrant's file may have. For the problem `round/a` they are `round/a`,
/// `round-a` and `a`.
pub struct FileNames {
    /// For each name, in lower case and with no extension, the problems that it may stand for.
    problems_by_name: HashMap<String, Vec<String>>,
}

impl FileNames {
    pub fn of(problems: &[LoadedProblem]) -> Self {
        let problem_names: Vec<&String> =
            problems.iter().map(|loaded| &loaded.problem().name).collect();
        let whole_name = |problem: &str| typed_name(problem).to_lowercase();

        let mut problems_by_name: HashMap<String, Vec<String>> = HashMap::new();
        for &problem in &problem_names {
            let name = whole_name(problem);
            let last_part = name.rsplit('/').next().unwrap_or(&name);
            problems_by_name.entry(last_part.to_owned()).or_default().push(problem.clone());
        }
        // A name such as `round-a` may fit several problems. So the more exact forms are inserted
        // later, and win: the form with dashes over the last part, and the whole name over both.
        for &problem in &problem_names {
            let with_dashes = WorkspaceBinary::name_for(&whole_name(problem));
            problems_by_name.insert(with_dashes, vec![problem.clone()]);
        }
        for &problem in &problem_names {
            problems_by_name.insert(whole_name(problem), vec![problem.clone()]);
        }
        Self { problems_by_name }
    }

    /// The problems that a file of this name may be for.
    fn problems_for(&self, name: &str) -> &[String] {
        match self.problems_by_name.get(name) {
            Some(problems) => problems,
            None => &[],
        }
    }

    /// Whether any name begins with this, as `round/a` does with `round/`.
    fn has_prefix(&self, prefix: &str) -> bool {
        self.problems_by_name.keys().any(|name| name.starts_with(prefix))
    }
}

/// An entrant's folder, or a folder within it.
struct Folder {
    path: PathBuf,
    /// What comes before the names in it: nothing, or its path in the form `round/`.
    prefix: String,
}

impl Folder {
    /// The name of something in this folder, in the form that [`FileNames`] has.
    fn full_name(&self, name: &str) -> String {
        format!("{}{}", self.prefix, typed_name(name).trim().to_lowercase())
    }
}

/// What is in one entrant's folder.
#[derive(Default)]
pub struct HandedIn {
    /// For each problem's name, the files that are named after it, sources or not.
    files: HashMap<String, Vec<Item>>,
    /// What is wrong with the folder, or with files in it that are for no one problem.
    pub notes: Vec<String>,
}

impl HandedIn {
    /// Reads an entrant's folder. `is_filtered` means that only some problems are being graded, so a
    /// file that is for none of those gets no note.
    pub fn read(root: &Root, entrant: &Item, names: &FileNames, is_filtered: bool) -> Self {
        let mut handed_in = Self::default();
        if entrant.is_link {
            handed_in.notes.push("the folder is a link, and was not read".to_owned());
            return handed_in;
        }
        let unmatched = handed_in.match_files(entrant, names);
        if is_filtered {
            return handed_in;
        }
        for item in &unmatched {
            // If nothing is named after a problem, any file may be the entrant's work.
            if handed_in.files.is_empty() || may_be_work(root, item) {
                let name = relative_name(&item.path, &entrant.path);
                handed_in.notes.push(format!("{name} is named after no problem"));
            }
        }
        handed_in
    }

    /// Records each file under the problem that it is named after, and returns the files and folders
    /// that are named after none. A subfolder is entered only if some problem's name begins with it.
    fn match_files(&mut self, entrant: &Item, names: &FileNames) -> Vec<Item> {
        let mut unmatched = Vec::new();
        let mut to_visit = vec![Folder { path: entrant.path.clone(), prefix: String::new() }];
        while let Some(folder) = to_visit.pop() {
            let listing = match Listing::read(&folder.path) {
                Ok(listing) => listing,
                Err(error) => {
                    self.notes.push(format!("{error:#}"));
                    continue;
                }
            };
            for item in listing.items {
                if item.is_folder() && !item.is_link {
                    let prefix = format!("{}/", folder.full_name(&item.name));
                    if names.has_prefix(&prefix) {
                        to_visit.push(Folder { path: item.path, prefix });
                        continue;
                    }
                }
                match names.problems_for(&folder.full_name(item.stem())) {
                    [] => unmatched.push(item),
                    [problem] => self.files.entry(problem.clone()).or_default().push(item),
                    [first, second, ..] => self.notes.push(format!(
                        "{} may be for {first} or for {second}, so it was not judged",
                        relative_name(&item.path, &entrant.path)
                    )),
                }
            }
        }
        unmatched
    }

    /// Whether any file is named after this problem, be it a usable source or not.
    pub fn has_file_for(&self, problem: &str) -> bool {
        self.files.contains_key(problem)
    }

    /// The entrant's one source for a problem, or `None` if no file is named after it. An error is
    /// the reason why none of the files that are named after it is taken.
    pub fn source_for(&self, root: &Root, problem: &str) -> Result<Option<Source>, String> {
        let Some(files) = self.files.get(problem) else { return Ok(None) };
        let item = only_source(root, files)?;
        check_readable(item)?;
        match root.source_if_supported(&item.path) {
            Some(file) => Ok(Some(Source::File(file))),
            None => Err(format!("{} is in a language that the harness has no row for", item.name)),
        }
    }
}

/// Whether something that is named after no problem may still be meant as a solution: a source, a
/// misnamed one such as `a.cpp.txt`, or a folder.
fn may_be_work(root: &Root, item: &Item) -> bool {
    let is_misnamed_source = root.config.languages.of(item.stem().as_ref()).is_some();
    root.is_source_in_any_language(item) || is_misnamed_source || item.is_folder()
}

/// The source among one problem's files, of which there is at least one. It is an error if none of
/// them is a source, or several are.
fn only_source<'a>(root: &Root, files: &'a [Item]) -> Result<&'a Item, String> {
    let sources: Vec<&Item> =
        files.iter().filter(|item| root.is_source_in_any_language(item)).collect();
    match sources[..] {
        [] => Err(format!("{} is not a source file", files[0].name)),
        [source] => Ok(source),
        [first, second, ..] => Err(format!(
            "{} and {} are both for this problem, so neither was judged",
            first.name, second.name
        )),
    }
}

/// Fails unless a source is a regular file within the size limit, and can be read and decoded.
fn check_readable(source: &Item) -> Result<(), String> {
    let name = &source.name;
    // The harness reads a source itself, with no isolation, so a link could reveal any other file.
    if source.is_link || source.kind != FileKind::File {
        return Err(format!("{name} is a link or a special file, and was not read"));
    }
    let cannot_read = |error| format!("cannot read {name}: {error}");
    let size = source.path.metadata().map_err(cannot_read)?.len();
    if size > LARGEST_SOURCE.0 {
        return Err(format!("{name} is larger than the limit of {LARGEST_SOURCE}"));
    }
    let content = fs::read(&source.path).map_err(cannot_read)?;
    decoded(&content).map_err(cannot_read)?;
    Ok(())
}
