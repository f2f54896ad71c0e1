//! A task of the contest system CMS, in its Italian format. It is recognised, and not read.

use harness_base::text::display_path;
use harness_model::Missing;

use super::ProblemDraft;
use crate::files::{Item, Listing, YamlFile};

/// Other tools name a file `task.yaml` too, so one of these must be in it.
const KEYS: [&str; 5] = ["time_limit", "memory_limit", "timeout", "memlimit", "n_input"];

pub fn task_file(listing: &Listing) -> Option<&Item> {
    let file = listing.file("task.yaml")?;
    let yaml = YamlFile::read(file.usable_path().ok()?).ok()?;
    KEYS.iter().any(|key| yaml.get(key).is_present()).then_some(file)
}

/// Judging such a task as a plain folder would silently drop its limits, its checker and its
/// subtasks. With a `problem.toml`, the user has said how it is to be judged.
pub fn note_task(draft: &mut ProblemDraft<'_>) {
    let Some(file) = task_file(draft.listing) else { return };
    if draft.listing.file("problem.toml").is_none() {
        return draft.missing.push(Missing::CmsTask { file: file.path.clone() });
    }
    let has_helper =
        !draft.problem.helpers.checkers.is_empty() || draft.problem.kind.interactor().is_some();
    for folder in
        draft.listing.folders().filter(|item| !has_helper && item.is_named(&["check", "cor"]))
    {
        let folder = display_path(&folder.path);
        draft.warnings.push(format!(
            "{folder} is not read; put a checker beside problem.toml, in testlib's protocol"
        ));
    }
}
