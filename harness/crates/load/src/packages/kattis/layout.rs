//! Chooses the folder and the group of a case that the harness adds to a Kattis package.

use std::path::Path;

use harness_model::{GroupId, GroupTree, Layout, Problem};

use crate::files::Item;

/// The layout of a group's folder, which has `NAME.in` beside `NAME.ans`. `case_prefix` begins the
/// names of its cases, as `secret/` does.
pub fn of_group(group: GroupId, case_prefix: &str, folder: &Path) -> Layout {
    Layout { group, case_prefix: case_prefix.to_owned(), ..Layout::one_folder(folder, ".ans") }
}

/// Where a new case goes. `data` is the package's folder of that name, if it has one.
///
/// A new case is secret, and goes beside the last secret case that has an answer. If that case's
/// group has other rules than `secret`, such as tighter bounds for the validator, it goes directly
/// in `secret` instead. A scored problem makes no such exception, since a case outside its groups
/// would change the score.
pub fn for_new_cases(problem: &mut Problem, data: Option<&Item>) -> Layout {
    let secret = match secret_layout(&problem.groups) {
        Some(layout) => layout,
        None => add_secret_group(problem, data),
    };
    let Some(last) = layout_of_last_answered_case(problem, secret.group) else {
        return secret;
    };
    let has_same_rules = problem.groups.rules(last.group) == problem.groups.rules(secret.group);
    if has_same_rules || problem.groups.is_scored() { last } else { secret }
}

fn secret_layout(groups: &GroupTree) -> Option<Layout> {
    let secret = groups.named().find(|group| group.name.eq_ignore_ascii_case("secret"))?;
    groups[secret.id].layout.clone()
}

/// Adds the group `secret` to a problem that has no such folder yet, and returns its layout.
fn add_secret_group(problem: &mut Problem, data: Option<&Item>) -> Layout {
    let data_folder = match data {
        Some(data) => data.path.clone(),
        None => problem.folder.join("data"),
    };
    let rules = problem.groups.rules(GroupId::TOP).as_ref().clone();
    let group = problem.groups.add(GroupId::TOP, "secret", rules);
    of_group(group, "secret/", &data_folder.join("secret"))
}

/// The layout of the folder that holds the last case, at any depth in `group`, that has an answer.
fn layout_of_last_answered_case(problem: &Problem, group: GroupId) -> Option<Layout> {
    let groups = &problem.groups;
    let case =
        problem.cases.iter().rfind(|case| case.answer.is_some() && groups.holds(group, case))?;
    // A case may be in a group of its own, which has no folder.
    groups.upwards(case.group).find_map(|above| groups[above].layout.clone())
}
