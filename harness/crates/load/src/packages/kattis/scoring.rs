//! Says how the groups and cases of a Kattis package are scored. The format has two ways:
//! [`grading`] in its legacy version, and [`aggregation`] in the newer ones.

use anyhow::Result;
use harness_base::text::display_path;
use harness_model::{Combine, GroupId, GroupTree};

use super::group_file::{AGGREGATION_KEYS, GRADING_KEYS, GroupFolder};
use super::package::KattisPackage;
use super::{aggregation, grading};
use crate::files::Yaml;
use crate::packages::ProblemDraft;

/// Scores the groups by whichever way their files use, and warns of the keys that are not used.
/// Each of `folders` must come after the folder that holds it.
pub fn read(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folders: &[GroupFolder],
) -> Result<()> {
    let aggregation_values = values_in(folders, &AGGREGATION_KEYS);
    let grading_values = values_in(folders, &GRADING_KEYS);
    // The keys in the group files decide before the version does, because drafts of the newer
    // format still used the legacy keys.
    let uses_grading =
        aggregation_values.is_empty() && (package.is_legacy || !grading_values.is_empty());

    if !package.is_scored() {
        // The format allows `on_reject` in a problem of any type.
        let mut values = aggregation_values.iter().chain(&grading_values);
        if let Some(first) = values.find(|value| value.key() != "on_reject") {
            let warning = "it is not used, as the problem's type is not `scoring`";
            draft.warnings.push(first.located_message(warning));
        }
    } else if uses_grading {
        grading::read(draft, package, folders)?;
    } else {
        for value in grading_values {
            draft
                .warnings
                .push(value.located_message("it is not used, as it belongs to the legacy format"));
        }
        aggregation::read(draft.problem, folders)?;
    }

    drop_unused_scorer(draft);
    mark_subtasks(&mut draft.problem.groups);
    inherit_case_scoring(&mut draft.problem.groups);
    Ok(())
}

/// Every value that any folder's group file gives for one of these keys.
fn values_in<'a>(folders: &'a [GroupFolder], keys: &[&'static str]) -> Vec<Yaml<'a>> {
    folders.iter().flat_map(|folder| folder.present_values(keys)).collect()
}

/// Removes the program in `graders` from the problem, with a warning, if no group is scored by it.
fn drop_unused_scorer(draft: &mut ProblemDraft<'_>) {
    let groups = &draft.problem.groups;
    if groups.ids().any(|group| uses_scorer(groups, group)) {
        return;
    }
    let Some(scorer) = draft.problem.helpers.scorer.take() else {
        return;
    };
    let shown = match scorer.source.path() {
        Some(path) => display_path(path),
        None => scorer.name,
    };
    draft.warnings.push(format!(
        "{shown} is not used, as no group of a scoring problem has `grading: custom`"
    ));
}

fn uses_scorer(groups: &GroupTree, group: GroupId) -> bool {
    let scoring = groups[group].scoring.as_ref();
    scoring.is_some_and(|scoring| matches!(scoring.combine, Combine::Scorer(_)))
}

/// Marks the scored groups that are members of `secret` as the subtasks, which reports show.
fn mark_subtasks(groups: &mut GroupTree) {
    for group in groups.ids() {
        let above = groups.scored_above(group);
        let is_member_of_secret =
            above.is_some_and(|above| groups.name(above).eq_ignore_ascii_case("secret"));
        if let Some(scoring) = &mut groups[group].scoring {
            scoring.is_subtask = is_member_of_secret;
        }
    }
}

/// Has each group that is not scored itself score its cases as the nearest scored group above it
/// does.
fn inherit_case_scoring(groups: &mut GroupTree) {
    for group in groups.ids() {
        let scored_group = groups.scored_at(group);
        let case_scoring = scored_group.and_then(|scored| groups.rules(scored).scoring);
        groups.rules_mut(group).scoring = case_scoring;
    }
}
