//! Warns of files in a problem's folder that could change a verdict, and are not read.

use std::collections::BTreeSet;
use std::path::Path;

use harness_base::text::display_path;
use harness_model::{Data, Problem, Role};

use crate::cases::EXAMPLE_FILES;
use crate::files::{Item, Listing, near_misses};
use crate::packages;
use crate::root::Root;

pub fn unread_files(root: &Root, problem: &Problem, listing: &Listing) -> Vec<String> {
    let examples = EXAMPLE_FILES.map(|(name, _)| name);
    let known: Vec<&str> = ["problem.toml", "input.spec"]
        .into_iter()
        .chain(examples)
        .chain(packages::marking_files())
        .collect();
    let is_case = |item: &Item| {
        let mut files = problem
            .cases
            .iter()
            .flat_map(|case| [Some(&case.input), case.answer.as_ref()])
            .flatten();
        files.any(|data| Data::file(data) == Some(&item.path))
    };
    let mut warnings: Vec<String> =
        near_misses(listing, &known, |item| item.is_named(&known) || is_case(item)).collect();
    for item in listing.files() {
        let path = || display_path(&item.path);
        if item.name == "harness.toml" && problem.folder != root.folder {
            warnings.push(format!(
                "{} is not read, as it is not at the root; a problem's own file is problem.toml",
                path()
            ));
        }
        if let Some(read) = listing.file(&item.name).filter(|read| read.name != item.name)
            && item.is_named(&known)
        {
            warnings.push(format!("{} is not read, as {} is", path(), read.name));
        }
        let source = Path::new(item.stem());
        let is_helper = || {
            let role =
                packages::role_named_by(&source.file_stem().unwrap_or_default().to_string_lossy());
            role != Role::Solution && root.config.languages.of(source).is_some()
        };
        if item.has_extension("txt") && is_helper() && listing.file(item.stem()).is_none() {
            warnings.push(format!(
                "{} is not read; if it is meant to be, name it {}",
                path(),
                item.stem()
            ));
        }
    }
    warnings
}

/// For a problem with subtasks, whose folders of inputs may each hold a spec.
pub fn unread_specs(problem: &Problem) -> Vec<String> {
    let inputs = problem.cases.iter().filter_map(|case| case.input.file()?.parent());
    let folders = BTreeSet::from_iter(inputs.filter(|&folder| folder != problem.folder));
    let specs = problem.groups.ids().filter_map(|group| problem.groups[group].spec.as_ref());
    let read = Vec::from_iter(specs.map(|(_, file)| file));
    let mut warnings = Vec::new();
    for listing in folders.into_iter().filter_map(|folder| Listing::read(folder).ok()) {
        warnings.extend(near_misses(&listing, &["input.spec"], |item| item.name == "input.spec"));
        let unread =
            listing.files().find(|it| it.name == "input.spec" && !read.contains(&&it.path));
        warnings.extend(unread.map(|item| {
            format!("{} is not read, as its folder is no subtask's own", display_path(&item.path))
        }));
    }
    warnings
}
