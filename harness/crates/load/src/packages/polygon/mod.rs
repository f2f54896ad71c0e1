//! A Polygon package. The format has no specification, so this follows real packages.

mod groups;
mod programs;
mod solutions;
mod testset;
mod xml;

use anyhow::{Context, Result};
use harness_base::text::{display_path, read_small_file};
use harness_model::Role;

use super::{ProblemDraft, roles};
use crate::cases;
use crate::files::{Item, Listing};
use xml::below;

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let place = display_path(&file.path);
    let text =
        read_small_file(file.usable_path()?).with_context(|| format!("cannot read {place}"))?;
    let warnings_before = draft.warnings.len();
    let mut read = || -> Result<()> {
        let document = xml::parse(&text)?;
        let problem = document.root_element();
        let names = below(problem, &["names", "name"]);
        let name = names
            .iter()
            .find(|name| name.attribute("language") == Some("english"))
            .or(names.first());
        draft.problem.title = name.and_then(|name| name.attribute("value")).map(str::to_owned);
        draft.problem.url = problem.attribute("url").map(str::to_owned);
        testset::read(draft, problem)?;
        programs::read_helpers(draft, problem)?;
        solutions::read(draft, problem)
    };
    read().with_context(|| place.clone())?;
    draft.warnings[warnings_before..]
        .iter_mut()
        .for_each(|warning| *warning = format!("{place}: {warning}"));
    // A file added among the package's tests would not be in its list, so new cases are saved in
    // `in/` and `out/`, and are read from there.
    let added = Listing::of(
        draft.listing.folders().filter(|item| cases::part_named_by(item).is_some()).cloned(),
    );
    let added = cases::find_files(&added, &|_| false)?;
    draft.problem.cases.extend(cases::pair(added, &draft.problem.folder, draft.warnings)?.cases);
    // `check.cpp` and `interactor.cpp` at the top are copies of the ones that were just read.
    let helpers = draft.problem.helpers_by_role().into_iter().map(|(_, helper)| &helper.source);
    let sources = helpers.chain(draft.problem.solutions.iter().map(|solution| &solution.source));
    let used = Vec::from_iter(sources.filter_map(|source| source.path()).map(ToOwned::to_owned));
    draft.assign_loose_sources(|item| {
        (!used.contains(&item.path)).then_some(())?;
        Some(roles::named_by(item.stem())).filter(|&role| {
            item.stem() != "check" && !matches!(role, Role::Checker | Role::Interactor)
        })
    })
}
