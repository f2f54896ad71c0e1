//! Reads a *flat* folder, in which each source is a problem of its own. A contest's folder with
//! `A.cpp`, `A.in`, `B.cpp` and `B.in` is one.
//!
//! [`split`](fn@split) sorts a folder's files by the source that they are named after, decides
//! whether the folder is flat, and shares the files out. [`read`] then reads one of its problems.

mod by_stem;
mod decision;
mod layout;
mod numbered;
mod owners;
mod split;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::display_path;
use harness_model::{Helper, Layout, Missing, Role, SharedHelper, Source};

use super::statement_cases::Statements;
use super::{ProblemDraft, cph};
use crate::cases::FoundFile;
use crate::files::Item;
pub use split::{Split, lone_source, may_be_flat, split};

/// What belongs to one problem of a flat folder, besides the listing of its own files.
pub struct FlatProblem {
    pub case_files: Vec<FoundFile>,
    /// The files in which the editor extension CPH keeps the tests of the problem's sources.
    pub cph_files: Vec<PathBuf>,
    /// The cases that are named after the problem, and cannot be judged as they are.
    unjudged: Vec<Missing>,
    /// The helpers that are named after the problem, such as `A_brute.cpp`.
    helpers: Vec<HelperFile>,
    /// How its new cases are named.
    layout: Layout,
    pub common: Arc<CommonFiles>,
}

/// What the problems of one folder share.
#[derive(Default)]
pub struct CommonFiles {
    /// The helpers that are named after no problem, such as `gen.py`.
    helpers: Vec<HelperFile>,
    /// The subfolders, and the sources that have no cases. Any of them may be a library.
    pub neighbours: Vec<Item>,
    /// The warnings about the folder, which each of its problems gets.
    warnings: Vec<String>,
}

/// A source whose name gives it a role other than a solution's.
#[derive(Clone)]
struct HelperFile {
    role: Role,
    item: Item,
}

impl FlatProblem {
    /// The role of one of the problem's own sources.
    fn role_of(&self, source: &Item) -> Role {
        match self.helpers.iter().find(|helper| helper.item.path == source.path) {
            Some(helper) => helper.role,
            None => Role::Solution,
        }
    }
}

/// Reads the sources and the cases of one problem of a flat folder.
pub fn read(draft: &mut ProblemDraft<'_>, flat: &FlatProblem) -> Result<()> {
    draft.add_sources_in_folder(|item| Some(flat.role_of(item)))?;
    for cph_file in &flat.cph_files {
        cph::read(draft, cph_file)?;
    }
    let statements = Statements::read(draft);
    let stored = draft.pair_and_adopt_layout(flat.case_files.clone())?;
    draft.problem.cases.extend(stored);
    draft.missing.extend_from_slice(&flat.unjudged);
    draft.problem.layout = flat.layout.clone();
    statements.add_examples(draft);

    draft.warnings.extend_from_slice(&flat.common.warnings);
    add_common_helpers(draft, flat);
    Ok(())
}

/// Offers the folder's `gen.py`, `brute.cpp` and `correct.cpp` to the commands that make inputs for
/// one problem. Any other helper with no problem in its name, such as `checker.py`, only gets a
/// warning, since it is not known which problem it is for.
fn add_common_helpers(draft: &mut ProblemDraft<'_>, flat: &FlatProblem) {
    for HelperFile { role, item } in &flat.common.helpers {
        let Some(source) = draft.root.source_if_supported(&item.path) else { continue };
        let name = &item.name;
        if matches!(role, Role::Generator | Role::Brute | Role::Correct) {
            let helper = Helper { name: name.clone(), source: Source::File(source) };
            draft.problem.helpers.shared.push(SharedHelper { role: *role, helper });
            continue;
        }
        // The helper may be in use after all: a CPH file may name it as its checker, or the
        // problem's `[roles]` may list it.
        if !flat.cph_files.is_empty() || draft.role_in_problem_toml(item).is_some() {
            continue;
        }
        let path = display_path(&item.path);
        draft.warnings.push(format!(
            "{path} is not used, as its folder has several problems; for the problem A, name \
             it A_{name}"
        ));
    }
}
