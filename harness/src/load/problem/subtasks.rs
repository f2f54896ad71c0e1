//! Puts a problem's cases into the subtasks of its `problem.toml`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;

use crate::load::config::Subtask;
use crate::model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, Missing, Points, Problem, Protocol,
    Rules, ValidatorArguments,
};
use crate::spec::Spec;
use crate::text::{counted, suggest};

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
    for (index, (subtask, &group)) in subtasks.iter().zip(&groups).enumerate() {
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
            missing.extend(
                (!is_used)
                    .then(|| Missing::Subtask { name: name.clone(), pattern: pattern.to_string() }),
            );
        }
        let Some(folder) = own_folder(subtask, &subtasks[..index]) else { continue };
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

/// A folder of which every case is in this subtask, and in no earlier one.
fn own_folder(subtask: &Subtask, earlier: &[Subtask]) -> Option<String> {
    let takes = |patterns: &[Pattern], folder: &str| {
        patterns.iter().any(|pattern| pattern.matches(&format!("{folder}/gen-1")))
    };
    let of_patterns =
        subtask.cases.iter().filter_map(|pattern| pattern.as_str().strip_suffix("/*"));
    let mut folders =
        of_patterns.filter(|folder| Pattern::escape(folder) == *folder).chain([&*subtask.name]);
    let is_own = |folder: &&str| {
        takes(&subtask.cases, folder) && !earlier.iter().any(|other| takes(&other.cases, folder))
    };
    folders.find(is_own).map(str::to_owned)
}
