//! Finds the one problem that a command such as `try` or `stress` is to work on.

use std::path::Path;

use harness_base::text::{name_of, typed_name};

use super::contents::{Certainty, Contents, has_examples};
use super::search::{FoundProblem, may_lie_in_a_problem, problems_at};
use crate::files::{Item, Listing};
use crate::packages::{Extent, flat};
use crate::root::Root;

/// Of several problems that a filter matches, keeps those whose names end with it as a word, or else
/// begin their last part with it. Those below the current folder come first.
pub fn narrow(root: &Root, filter: &str, found: &mut Vec<FoundProblem>) {
    let filter = typed_name(filter).to_lowercase();
    let name = |problem: &FoundProblem| typed_name(&problem.name).to_lowercase();
    let ends_with_it = |problem: &FoundProblem| {
        name(problem)
            .strip_suffix(&filter)
            .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
    };
    let begins_with_it = |problem: &FoundProblem| {
        let name = name(problem);
        name.rsplit('/')
            .next()
            .and_then(|last| last.strip_prefix(&filter))
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_here = |problem: &FoundProblem| {
        root.scope.as_ref().is_some_and(|scope| problem.folder.starts_with(scope))
    };
    let mut keep_if_any =
        |test: &dyn Fn(&FoundProblem) -> bool| found.iter().any(test).then(|| found.retain(test));
    if keep_if_any(&ends_with_it).or_else(|| keep_if_any(&begins_with_it)).is_some() {
        keep_if_any(&is_here);
    }
}

/// The problem of a source that may lie anywhere. A source that has none is given one of its own.
/// Nothing below the source's folder is searched, as that may be a whole home folder.
pub fn problem_of_source(root: &Root, source: &Path) -> FoundProblem {
    let (folder, name) =
        (source.parent().unwrap_or(source), name_of(source.file_name().unwrap_or_default()));
    let mut listing = Listing::read(folder).unwrap_or_default();
    let contents = Contents::of(root, folder, &listing);
    if folder.starts_with(&root.problems)
        && (matches!(contents, Contents::Several { .. }) || may_lie_in_a_problem(root, folder))
        && let Ok([only]) = <[_; 1]>::try_from(problems_at(root, source))
    {
        return only;
    }
    let stem = source.file_stem().map(name_of).unwrap_or_default();
    let own = match contents {
        Contents::Several { problems, .. } => {
            problems.into_iter().find(|(_, own, _)| own.file(&name).is_some())
        }
        Contents::One(certainty)
            if certainty == Certainty::Certain
                || has_examples(root, &listing)
                || !flat::may_be_flat(root, &listing) =>
        {
            // With no inputs, a file such as `a.out` is no answer, and must not be an error.
            let is_output =
                |item: &Item| item.has_extension("out") || item.stem().starts_with("output");
            listing.items.retain(|item| certainty > Certainty::Sources || !is_output(item));
            return FoundProblem::whole(root, folder, Ok(listing), certainty);
        }
        _ => None,
    };
    let (name, listing, extent) = own.unwrap_or_else(|| {
        let (own, problem) = flat::alone(folder, &listing, &name);
        (stem, own, Extent::Flat(Box::new(problem)))
    });
    FoundProblem::part(root, folder, (name, listing, extent))
}
