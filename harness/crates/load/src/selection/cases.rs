//! `--case` and `--group`

use std::collections::BTreeSet;

use glob::Pattern;
use harness_base::text::{suggest, typed_name};
use harness_model::{Data, GroupId, GroupTree, InputSources, LoadedProblem, Missing};

/// Keeps only the cases that are wanted, and returns an error for each name that no problem has. A
/// name is a pattern unless some case has exactly that name.
pub fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let cases = entries.iter().flat_map(|entry| &entry.selected.cases);
    let names: BTreeSet<String> = cases.map(|case| typed_name(&case.name)).collect();
    let (mut chosen, mut errors) = (BTreeSet::new(), Vec::new());
    for name in wanted.iter().map(|name| typed_name(name)) {
        let pattern = Pattern::new(&name).ok().filter(|_| !names.contains(&name));
        let is_it = |own: &&String| {
            **own == name || pattern.as_ref().is_some_and(|pattern| pattern.matches(own))
        };
        let matches = Vec::from_iter(names.iter().filter(is_it));
        if matches.is_empty() {
            errors.push(format!(
                "no case is named `{name}`{}",
                suggest(&name, names.iter().map(String::as_str))
            ));
        }
        chosen.extend(matches);
    }
    for entry in entries.iter_mut() {
        entry.selected.keep_cases(|_, case| chosen.contains(&typed_name(&case.name)));
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.selected.cases.is_empty());
    errors
}

/// Keeps only the problems that have any of these groups, and only those groups' cases. Returns an
/// error for each group that no problem has.
pub fn choose_groups(
    entries: &mut Vec<LoadedProblem>,
    wanted: &[String],
    makes_inputs: bool,
) -> Vec<String> {
    if wanted.is_empty() {
        return Vec::new();
    }
    let wanted = Vec::from_iter(wanted.iter().map(|name| typed_name(name)));
    let groups = entries.iter().flat_map(|entry| entry.selected.groups.named());
    let names: BTreeSet<String> = groups.map(|(_, name)| typed_name(&name)).collect();
    let can_tell = entries.iter().any(LoadedProblem::was_read);
    let is_unknown = |name: &&String| {
        can_tell && entries.iter().all(|entry| group_named(&entry.selected.groups, name).is_none())
    };
    let errors = Vec::from_iter(wanted.iter().filter(is_unknown).map(|name| {
        let advice = if names.is_empty() {
            "; there are no subtasks or groups".to_owned()
        } else {
            suggest(name, names.iter().map(String::as_str))
        };
        format!("no group is named `{name}`{advice}")
    }));
    entries.retain_mut(|LoadedProblem { selected, inputs, missing, error, .. }| {
        let (chosen, names): (Vec<_>, Vec<_>) =
            wanted.iter().filter_map(|name| group_named(&selected.groups, name)).unzip();
        let Some(&first) = chosen.first() else { return error.is_some() };
        selected.keep_cases(|groups, case| chosen.iter().any(|&group| groups.holds(group, case)));
        missing.retain(|it| !matches!(it, Missing::Subtask { name, .. } if !names.contains(name)));
        // A subtask with no cases yet is a part of the score too.
        selected.mark_as_partial();
        if makes_inputs {
            // The whole problem's spec would break the group's bounds.
            selected.cases.retain(|case| !matches!(case.input, Data::FromSpec { .. }));
            *inputs = InputSources::of_group(&selected.problem, first);
        }
        true
    });
    errors
}

/// A group is known by its whole name, or by the last part of that.
fn group_named(groups: &GroupTree, wanted: &str) -> Option<(GroupId, String)> {
    let by =
        |is_it: &dyn Fn(&str) -> bool| groups.named().find(|(_, name)| is_it(&typed_name(name)));
    by(&|name| name == wanted).or_else(|| by(&|name| name.rsplit('/').next() == Some(wanted)))
}
