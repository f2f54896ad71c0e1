//! The groups and the points of a Polygon package's tests.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail};
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, Points, Problem, Rules,
    ValidatorArguments,
};
use roxmltree::Node;

use super::xml::below;
use crate::config::values::choice;
use crate::packages::ProblemDraft;

fn points_of(node: &Node<'_, '_>) -> Result<Option<Points>> {
    node.attribute("points")
        .map(Points::parse_non_negative)
        .transpose()
        .map_err(|cause| anyhow!("`points`: {cause}"))
}

pub fn put_in_groups(
    draft: &mut ProblemDraft<'_>,
    judging: Node<'_, '_>,
    set: Node<'_, '_>,
) -> Result<()> {
    let (tests, listed) = (below(set, &["tests", "test"]), below(set, &["groups", "group"]));
    let stated: Vec<Option<Points>> =
        tests.iter().chain(&listed).map(points_of).collect::<Result<_>>()?;
    let (is_scored, has_points) =
        (stated.iter().any(Option::is_some), stated.iter().flatten().any(|points| points.0 > 0.0));
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let scoring_of = |points: Points| match (has_points, is_percent) {
        (_, true) => CaseScoring::new(Some(points), CheckerScale::Percent),
        (true, _) if points.0 > 0.0 => CaseScoring::new(Some(points), CheckerScale::Points),
        // Where no test has any points, those that the checker gives are all that there is.
        _ => CaseScoring::new(has_points.then_some(points), CheckerScale::PointsOfAnswer),
    };
    let arguments = |group: Option<&str>| {
        let named = [("--testset", set.attribute("name")), ("--group", group)];
        let words =
            named.into_iter().filter_map(|(flag, name)| Some([flag.to_owned(), name?.to_owned()]));
        ValidatorArguments::ForAll(words.flatten().collect())
    };
    let rules = Rules {
        comparison: draft.resolve(draft.settings).comparison(),
        validator_args: arguments(None),
        ..Rules::default()
    };
    let problem = &mut *draft.problem;
    *problem.groups.rules_mut(GroupId::TOP) = rules.clone();
    problem.groups[GroupId::TOP].scoring = is_scored.then(|| GroupScoring::new(Combine::Sum, None));

    let mut groups: HashMap<&str, GroupId> = HashMap::new();
    for (index, test) in tests.iter().enumerate().take(problem.cases.len()) {
        let name = test.attribute("group").filter(|name| !name.is_empty());
        let mut rules = Rules { validator_args: arguments(name), ..rules.clone() };
        let group = name.map_or(GroupId::TOP, |name| {
            *groups
                .entry(name)
                .or_insert_with(|| problem.groups.add(GroupId::TOP, name, rules.clone()))
        });
        rules.scoring = is_scored.then(|| scoring_of(stated[index].unwrap_or_default()));
        problem.cases[index].group =
            if is_scored { problem.groups.add(group, "", rules) } else { group };
    }
    for (&name, &group) in groups.iter().filter(|_| is_scored) {
        let element = listed.iter().find(|element| element.attribute("name") == Some(name));
        problem.groups[group].scoring = Some(
            scoring_of_group(problem, group, element)
                .with_context(|| format!("the group `{name}`"))?,
        );
        let dependencies = element
            .map(|element| below(*element, &["dependencies", "dependency"]))
            .unwrap_or_default();
        for needed in dependencies.iter().filter_map(|dependency| dependency.attribute("group")) {
            match groups.get(needed) {
                Some(&needed) => problem.groups[group].needs.push(needed),
                None if !draft.missing.is_empty() => {}
                None => bail!("the group `{name}` depends on `{needed}`, which has no tests"),
            }
        }
    }
    problem.groups.circular_need().map_or(Ok(()), |name| {
        bail!("the group `{name}` depends on itself, directly or through others")
    })
}

fn scoring_of_group(
    problem: &Problem,
    group: GroupId,
    element: Option<&Node<'_, '_>>,
) -> Result<GroupScoring> {
    let policy =
        element.and_then(|element| element.attribute("points-policy")).unwrap_or("each-test");
    if !choice(policy, &[("complete-group", true), ("each-test", false)])
        .map_err(|cause| anyhow!(cause))?
    {
        return Ok(GroupScoring::subtask(Combine::Sum, None));
    }
    let own = problem.cases.iter().filter(|case| problem.groups.holds(group, case));
    let of_tests: Option<Points> =
        own.map(|case| problem.groups.rules(case.group).scoring?.for_pass).sum();
    let stated = element.map(points_of).transpose()?.flatten().filter(|points| points.0 > 0.0);
    // With no points stated anywhere, the group is worth its worst test.
    Ok(match stated.or(of_tests) {
        Some(points) => GroupScoring::subtask(Combine::LeastShare, Some(points)),
        None => GroupScoring::subtask(Combine::Min, None),
    })
}
