//! Applies `--group`, which selects the cases of a subtask or of a package's group.
//!
//! Names are compared as [typed names](typed_name), in which those that look the same are equal.

use std::collections::BTreeSet;
use std::mem;

use harness_base::text::{suggest, typed_name};
use harness_model::{Data, GroupId, GroupTree, InputSources, LoadedProblem, Missing, NamedGroup};

/// Keeps only the problems that have any of the wanted groups, and only those groups' cases. Returns
/// an error for each group that no problem has.
///
/// With `makes_inputs`, a problem's new inputs are then made for the first of its wanted groups.
pub fn choose_groups(
    entries: &mut Vec<LoadedProblem>,
    wanted: &[String],
    makes_inputs: bool,
) -> Vec<String> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let wanted: Vec<String> = wanted.iter().map(|name| typed_name(name)).collect();
    let errors = unknown_group_errors(entries, &wanted);

    for mut entry in mem::take(entries) {
        let chosen: Vec<NamedGroup> =
            wanted.iter().filter_map(|name| find_group(&entry.selected.groups, name)).collect();
        if let Some(first) = chosen.first() {
            keep_groups(&mut entry, &chosen);
            if makes_inputs {
                make_inputs_for(&mut entry, first.id);
            }
            entries.push(entry);
        } else if entry.error.is_some() {
            // A problem that could not be read may have the group, so its error must be reported.
            entries.push(entry);
        }
    }
    errors
}

/// An error for each wanted group that no problem has.
fn unknown_group_errors(entries: &[LoadedProblem], wanted: &[String]) -> Vec<String> {
    // If no problem was read in full, nothing is known of their groups.
    if !entries.iter().any(LoadedProblem::was_read) {
        return Vec::new();
    }
    let all_groups = entries.iter().flat_map(|entry| entry.selected.groups.named());
    let all_names: BTreeSet<String> = all_groups.map(|group| typed_name(&group.name)).collect();

    let mut errors = Vec::new();
    for name in wanted {
        if entries.iter().any(|entry| find_group(&entry.selected.groups, name).is_some()) {
            continue;
        }
        let advice = if all_names.is_empty() {
            "; there are no subtasks or groups".to_owned()
        } else {
            suggest(name, all_names.iter().map(String::as_str))
        };
        errors.push(format!("no group is named `{name}`{advice}"));
    }
    errors
}

/// Finds a group by its whole name, such as `secret/small`, or else by the last part of that.
fn find_group(groups: &GroupTree, wanted: &str) -> Option<NamedGroup> {
    if let Some(group) = groups.named().find(|group| typed_name(&group.name) == wanted) {
        return Some(group);
    }
    groups.named().find(|group| typed_name(&group.name).rsplit('/').next() == Some(wanted))
}

/// Leaves out the cases that are in none of the chosen groups. A subtask that was not chosen no
/// longer makes the problem incomplete by lacking cases.
fn keep_groups(entry: &mut LoadedProblem, chosen: &[NamedGroup]) {
    let selected = &mut entry.selected;
    selected.keep_cases(|groups, case| chosen.iter().any(|group| groups.holds(group.id, case)));
    // The selection is partial even if no case was left out, because a subtask that was not chosen
    // may have points but no cases yet.
    selected.mark_as_partial();
    entry.missing.retain(|missing| match missing {
        Missing::Subtask { name, .. } => chosen.iter().any(|group| group.name == *name),
        _ => true,
    });
}

/// Has the problem's new inputs made for one group.
fn make_inputs_for(entry: &mut LoadedProblem, group: GroupId) {
    // The cases from the whole problem's spec are dropped, because they would break the group's
    // bounds.
    entry.selected.cases.retain(|case| !matches!(case.input, Data::FromSpec { .. }));
    entry.inputs = InputSources::of_group(&entry.selected.problem, group);
}
