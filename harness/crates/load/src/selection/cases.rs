//! `--case` and `--group`

use std::collections::BTreeSet;

use glob::Pattern;
use harness_base::text::{suggest, typed_name};
use harness_model::{Case, Data, GroupId, GroupTree, LoadedProblem, Missing, Problem};

/// Keeps only the cases that are wanted, and returns an error for each name that no problem has. A
/// name is a pattern unless some case has exactly that name.
pub fn choose_cases(entries: &mut Vec<LoadedProblem>, wanted: &[String]) -> Vec<String> {
    if wanted.is_empty() || !entries.iter().any(LoadedProblem::can_be_judged) {
        return Vec::new();
    }
    let cases = entries.iter().flat_map(|entry| &entry.problem.cases);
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
    for problem in entries.iter_mut().map(|entry| &mut entry.problem) {
        keep_cases(problem, |_, case| chosen.contains(&typed_name(&case.name)));
    }
    entries.retain(|entry| !entry.can_be_judged() || !entry.problem.cases.is_empty());
    errors
}

fn keep_cases(problem: &mut Problem, is_wanted: impl Fn(&GroupTree, &Case) -> bool) {
    let Problem { cases, groups, .. } = problem;
    for case in Vec::from_iter(cases.extract_if(.., |case| !is_wanted(groups, case))) {
        for group in Vec::from_iter(case.groups().flat_map(|own| groups.upwards(own))) {
            groups[group].is_partial = true;
        }
    }
    problem.is_partial = problem.groups[GroupId::TOP].is_partial;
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
    let groups = entries.iter().flat_map(|entry| entry.problem.groups.named());
    let names: BTreeSet<String> = groups.map(|(_, name)| typed_name(&name)).collect();
    let can_tell = entries.iter().any(LoadedProblem::was_read);
    let is_unknown = |name: &&String| {
        can_tell && entries.iter().all(|entry| group_named(&entry.problem.groups, name).is_none())
    };
    let errors = Vec::from_iter(wanted.iter().filter(is_unknown).map(|name| {
        let advice = if names.is_empty() {
            "; there are no subtasks or groups".to_owned()
        } else {
            suggest(name, names.iter().map(String::as_str))
        };
        format!("no group is named `{name}`{advice}")
    }));
    entries.retain_mut(|LoadedProblem { problem, missing, error, .. }| {
        let (chosen, names): (Vec<_>, Vec<_>) =
            wanted.iter().filter_map(|name| group_named(&problem.groups, name)).unzip();
        let Some(&first) = chosen.first() else { return error.is_some() };
        keep_cases(problem, |groups, case| chosen.iter().any(|&group| groups.holds(group, case)));
        missing.retain(|it| !matches!(it, Missing::Subtask { name, .. } if !names.contains(name)));
        // A subtask with no cases yet is a part of the score too.
        (problem.is_partial, problem.groups[GroupId::TOP].is_partial) = (true, true);
        if makes_inputs {
            make_inputs_for(problem, first);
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

/// What makes inputs for the whole problem would break the group's own bounds, unless a validator
/// knows those. Without any, inputs are inferred from the group's cases alone.
fn make_inputs_for(problem: &mut Problem, group: GroupId) {
    let own = &problem.groups[group];
    problem.cases.retain(|case| !matches!(case.input, Data::FromSpec { .. }));
    if let Some((spec, _)) = &own.spec {
        problem.spec = Some(spec.clone());
        problem.helpers.generators.clear();
    } else if problem.helpers.validators.is_empty() {
        (problem.spec, problem.helpers.generators, problem.statement_files) = Default::default();
    }
    problem.layout = own.layout.clone().unwrap_or_else(|| problem.layout.clone());
    problem.layout.group = group;
}
