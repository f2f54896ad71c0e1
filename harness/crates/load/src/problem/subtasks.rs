//! Puts a problem's cases into the subtasks of its `problem.toml`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;
use harness_base::text::{counted, suggest};
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, Missing, Points, Problem, Protocol,
    Rules, ValidatorArguments,
};
use harness_spec::Spec;

use crate::config::Subtask;

/// `read_spec` reads an `input.spec`.
pub fn add_subtasks(
    problem: &mut Problem,
    subtasks: &[Subtask],
    missing: &mut Vec<Missing>,
    read_spec: fn(&Path) -> Result<Arc<Spec>>,
) -> Result<()> {
    let Some(first) = subtasks.first() else { return Ok(()) };
    ensure!(
        problem.groups.count() == 1 && !problem.groups.is_scored(),
        "{}: `[[subtask]]` cannot be used here, as the package has groups of its own",
        first.place
    );
    let total = subtasks.iter().map(|subtask| subtask.points).sum();
    problem.groups[GroupId::TOP].scoring = Some(GroupScoring::new(Combine::Sum, Some(total)));
    let groups = Vec::from_iter(subtasks.iter().map(|subtask| add_group(problem, subtask)));
    for (subtask, &group) in subtasks.iter().zip(&groups) {
        let Subtask { name, needs, place, .. } = subtask;
        for need in needs {
            let names = || subtasks.iter().map(|other| other.name.as_str());
            let needed = names().position(|other| other == need).with_context(|| {
                format!(
                    "{place}: `{name}` needs `{need}`, which is no subtask{}",
                    suggest(need, names())
                )
            })?;
            problem.groups[group].needs.push(groups[needed]);
        }
        for pattern in &subtask.cases {
            let mut is_used = false;
            for case in problem.cases.iter_mut().filter(|case| pattern.matches(&case.name)) {
                is_used = true;
                if case.group == GroupId::TOP {
                    case.group = group;
                } else if case.groups().all(|known| known != group) {
                    case.also_in.push(group);
                }
            }
            missing.extend((!is_used).then(|| Missing::Subtask {
                name: name.clone(),
                pattern: pattern.to_string(),
                example: problem.cases.first().map(|case| case.name.clone()),
            }));
        }
        let Some(folder) = own_folder(subtask, subtasks) else { continue };
        let mut layout = problem.layout.in_folder(&folder);
        let file = layout.input.folder.join("input.spec");
        layout.group = group;
        problem.groups[group].layout = Some(layout);
        if file.symlink_metadata().is_ok() {
            problem.groups[group].spec = Some((read_spec(&file)?, file));
        }
    }
    if let Some(name) = problem.groups.circular_need() {
        bail!("{}: the subtask `{name}` needs itself, directly or through others", first.place);
    }
    problem.cases.sort_by_key(|case| case.group.index());
    // A new input need not fit any subtask, so it goes beside their folders.
    problem.layout = problem.layout.in_folder("");
    let outside = problem.cases.iter().filter(|case| case.group == GroupId::TOP).count();
    problem
        .notes
        .extend((outside > 0).then(|| format!("{} in no subtask", counted(outside, "case"))));
    Ok(())
}

fn add_group(problem: &mut Problem, Subtask { name, points, is_summed, .. }: &Subtask) -> GroupId {
    let is_testlib = problem.helpers.protocol == Protocol::Testlib;
    let arguments = if is_testlib { vec!["--group".to_owned(), name.clone()] } else { Vec::new() };
    let rules = Rules {
        scoring: Some(CaseScoring::new(Some(Points(1.0)), CheckerScale::Fraction)),
        validator_args: ValidatorArguments::ForAll(arguments),
        ..Rules::clone(problem.groups.rules(GroupId::TOP))
    };
    let group = problem.groups.add(GroupId::TOP, name, rules);
    let combine = if *is_summed { Combine::AverageShare } else { Combine::LeastShare };
    problem.groups[group].scoring = Some(GroupScoring::subtask(combine, Some(*points)));
    group
}

/// The folder that is named after a subtask, or else one of its patterns' folders that no narrower
/// subtask lists. Every case in it is in the subtask.
fn own_folder(subtask: &Subtask, all: &[Subtask]) -> Option<String> {
    let new_case = format!("{}/gen-1", subtask.name);
    if subtask.cases.iter().any(|pattern| pattern.matches(&new_case)) {
        return Some(subtask.name.clone());
    }
    let is_narrowest = |pattern: &&Pattern| {
        let listing_it = all.iter().filter(|other| other.cases.contains(pattern));
        listing_it.min_by_key(|other| other.cases.len()).is_some_and(|it| it.name == subtask.name)
    };
    let patterns = subtask.cases.iter().filter(is_narrowest);
    let mut folders = patterns.filter_map(|pattern| pattern.as_str().strip_suffix("/*"));
    folders.find(|folder| Pattern::escape(folder) == *folder).map(str::to_owned)
}
