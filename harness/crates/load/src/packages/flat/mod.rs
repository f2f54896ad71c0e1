//! A flat folder, in which each source is a problem of its own.

mod opened_files;
mod owners;
mod split;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::display_path;
use harness_model::{Helper, Layout, Role, Source};

use super::{ProblemDraft, cph};
use crate::cases::FoundFile;
use crate::files::{Item, Listing};
pub use split::{Split, may_be_flat, split};

/// What belongs to one problem of such a folder, besides its listing.
pub struct FlatProblem {
    pub case_files: Vec<FoundFile>,
    pub cph_files: Vec<PathBuf>,
    /// Its helpers, such as `A_brute.cpp`.
    helpers: Vec<(Role, Item)>,
    layout: Layout,
    pub common: Arc<CommonFiles>,
}

/// What the problems of one folder share.
#[derive(Default)]
pub struct CommonFiles {
    /// The helpers that are named after no problem.
    helpers: Vec<(Role, Item)>,
    /// The subfolders, and the sources that have no cases. Any of them may be a library.
    pub neighbours: Vec<Item>,
    warnings: Vec<String>,
}

/// The files and the problem of one source in a folder that has no cases.
pub fn alone(folder: &Path, listing: &Listing, source: &str) -> (Listing, FlatProblem) {
    let (own, neighbours): (Vec<Item>, Vec<Item>) =
        listing.items.iter().cloned().partition(|item| item.name == source);
    let layout = split::competitest_layout(own.first().map_or(source, Item::stem), folder, "");
    let common = Arc::new(CommonFiles { neighbours, ..CommonFiles::default() });
    (
        Listing::of(own),
        FlatProblem {
            case_files: Vec::new(),
            cph_files: Vec::new(),
            helpers: Vec::new(),
            layout,
            common,
        },
    )
}

pub fn read(draft: &mut ProblemDraft<'_>, flat: &FlatProblem) -> Result<()> {
    let role_of = |item: &Item| {
        flat.helpers.iter().find(|(_, helper)| helper.path == item.path).map(|&(role, _)| role)
    };
    draft.assign_sources(|item| Some(role_of(item).unwrap_or(Role::Solution)))?;
    flat.cph_files.iter().try_for_each(|file| cph::read(draft, file))?;
    let stored = draft.pair(flat.case_files.clone())?;
    draft.problem.cases.extend(stored);
    draft.problem.layout = flat.layout.clone();
    draft.add_statement_cases();
    opened_files::use_if_opened(draft.problem);

    draft.warnings.extend(flat.common.warnings.iter().cloned());
    for (role, item) in &flat.common.helpers {
        let Some(source) = draft.root.source(&item.path) else { continue };
        if matches!(role, Role::Generator | Role::Brute | Role::Correct) {
            draft
                .problem
                .helpers
                .shared
                .push((*role, Helper { name: item.name.clone(), source: Source::File(source) }));
        } else if flat.cph_files.is_empty() && draft.given_role(item).is_none() {
            let (path, name) = (display_path(&item.path), &item.name);
            draft.warnings.push(format!("{path} is not used, as its folder has several problems; for the problem A, name it A_{name}"));
        }
    }
    Ok(())
}
