//! Finds which of an entrant's files is the source for each problem.

use std::collections::HashMap;

use harness_base::text::{decoded, relative_name, typed_name};
use harness_base::units::Bytes;
use harness_model::{LoadedProblem, Source, WorkspaceBinary};

use crate::files::{FileKind, Item, Listing};
use crate::root::Root;

const LARGEST_SOURCE: Bytes = Bytes::from_mb(1);

/// The names that a file may have, without its extension and in lower case, each with the problems
/// that it may stand for.
pub struct FileNames(HashMap<String, Vec<String>>);

impl FileNames {
    pub fn of(problems: &[LoadedProblem]) -> Self {
        let names = || {
            let names = problems.iter().map(|loaded| &loaded.problem().name);
            names.map(|name| (typed_name(name).to_lowercase(), name.clone()))
        };
        let mut known: HashMap<String, Vec<String>> = HashMap::new();
        for (typed, name) in names() {
            known
                .entry(typed.rsplit('/').next().unwrap_or(&typed).to_owned())
                .or_default()
                .push(name);
        }
        // A whole name takes the place of the same short one.
        known.extend(names().map(|(typed, name)| (WorkspaceBinary::name_for(&typed), vec![name])));
        known.extend(names().map(|(typed, name)| (typed, vec![name])));
        Self(known)
    }
}

/// What is in one entrant's folder.
#[derive(Default)]
pub struct HandedIn {
    /// The files that are named after each problem, sources or not.
    files: HashMap<String, Vec<Item>>,
    /// What else is worth saying of the folder.
    pub notes: Vec<String>,
}

impl HandedIn {
    /// With `is_filtered`, a file may well be for a problem that is not among `names`.
    pub fn read(
        root: &Root,
        entrant: &Item,
        FileNames(names): &FileNames,
        is_filtered: bool,
    ) -> Self {
        let mut found = Self::default();
        if entrant.is_link {
            found.notes.push("the folder is a link, and was not read".to_owned());
            return found;
        }
        let (mut folders, mut others) = (vec![(String::new(), entrant.path.clone())], Vec::new());
        while let Some((prefix, folder)) = folders.pop() {
            let listing =
                Listing::read(&folder).map_err(|error| found.notes.push(format!("{error:#}")));
            for item in listing.unwrap_or_default().items {
                let key =
                    |name: &str| format!("{prefix}{}", typed_name(name).trim().to_lowercase());
                let below = format!("{}/", key(&item.name));
                if item.is_folder()
                    && !item.is_link
                    && names.keys().any(|name| name.starts_with(&below))
                {
                    folders.push((below, item.path));
                    continue;
                }
                match names.get(&key(item.stem())).map(Vec::as_slice) {
                    Some([problem]) => found.files.entry(problem.clone()).or_default().push(item),
                    Some([first, second, ..]) => found.notes.push(format!(
                        "{} may be for {first} or for {second}, so it was not judged",
                        relative_name(&item.path, &entrant.path)
                    )),
                    _ => others.push(item),
                }
            }
        }
        let may_be_work = |item: &&Item| {
            // As in `a.cpp.txt`.
            let is_misnamed = root.config.languages.of(item.stem().as_ref()).is_some();
            found.files.is_empty() || root.is_code(item) || is_misnamed || item.is_folder()
        };
        let unused = others.iter().filter(|_| !is_filtered).filter(may_be_work);
        found.notes.extend(unused.map(|item| {
            format!("{} is named after no problem", relative_name(&item.path, &entrant.path))
        }));
        found
    }

    pub fn has_file_for(&self, problem: &str) -> bool {
        self.files.contains_key(problem)
    }

    /// The one source for a problem, or why none of the files that are named after it is taken.
    pub fn source_for(&self, root: &Root, problem: &str) -> Result<Option<Source>, String> {
        let Some(files) = self.files.get(problem) else { return Ok(None) };
        let item = match Vec::from_iter(files.iter().filter(|item| root.is_code(item)))[..] {
            [] => return Err(format!("{} is not a source file", files[0].name)),
            [item] => item,
            [first, second, ..] => {
                return Err(format!(
                    "{} and {} are both for this problem, so neither was judged",
                    first.name, second.name
                ));
            }
        };
        let name = &item.name;
        // The harness reads a source itself, so a link would let it stand for any other file.
        if item.is_link || item.kind != FileKind::File {
            return Err(format!("{name} is a link or a special file, and was not read"));
        }
        let unreadable = |error| format!("cannot read {name}: {error}");
        if item.path.metadata().map_err(unreadable)?.len() > LARGEST_SOURCE.0 {
            return Err(format!("{name} is larger than the limit of {LARGEST_SOURCE}"));
        }
        std::fs::read(&item.path).and_then(|content| decoded(&content)).map_err(unreadable)?;
        let file = root
            .source(&item.path)
            .ok_or_else(|| format!("{name} is in a language that the harness has no row for"))?;
        Ok(Some(Source::File(file)))
    }
}
