//! Reads the groups of a Polygon package's tests, and the points of both.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, Points, Problem, Rules,
    ValidatorArguments,
};
use roxmltree::Node;

use super::xml::elements_at;
use crate::config::values::choice;
use crate::packages::ProblemDraft;

/// How a group's points follow from those of its tests.
#[derive(Clone, Copy, PartialEq)]
enum PointsPolicy {
    /// The group goes by its worst test.
    CompleteGroup,
    /// The points of its tests are added up.
    EachTest,
}

const POINTS_POLICIES: [(&str, PointsPolicy); 2] =
    [("complete-group", PointsPolicy::CompleteGroup), ("each-test", PointsPolicy::EachTest)];

type GroupsByName<'a> = BTreeMap<&'a str, GroupId>;

/// Puts the problem's cases in the groups that their `<test>` elements name, and says how each case
/// and group is scored. The cases must have been read, in the order of those elements.
pub fn read(
    draft: &mut ProblemDraft<'_>,
    judging: Node<'_, '_>,
    testset: Node<'_, '_>,
) -> Result<()> {
    let test_elements = elements_at(testset, &["tests", "test"]);
    let group_elements = elements_at(testset, &["groups", "group"]);
    let scoring = TestScoring::read(judging, &test_elements, &group_elements)?;

    let top_rules = Rules {
        comparison: draft.effective_settings().comparison(),
        validator_args: validator_arguments(testset.attribute("name"), None),
        ..Rules::default()
    };
    *draft.problem.groups.rules_mut(GroupId::TOP) = top_rules;
    let groups = put_cases_in_groups(draft.problem, testset, &test_elements, scoring.as_ref());
    if scoring.is_some() {
        score_groups(draft, &groups, &group_elements)?;
    }
    Ok(())
}

/// The arguments that tell a testlib validator which testset and which group an input is of.
pub fn validator_arguments(testset: Option<&str>, group: Option<&str>) -> ValidatorArguments {
    let mut words = Vec::new();
    if let Some(testset) = testset {
        words.push("--testset".to_owned());
        words.push(testset.to_owned());
    }
    if let Some(group) = group {
        words.push("--group".to_owned());
        words.push(group.to_owned());
    }
    ValidatorArguments::ForAll(words)
}

/// What the tests of a scored problem are worth.
struct TestScoring {
    /// The points of each `<test>`, which are 0 where it states none.
    points: Vec<Points>,
    /// Whether some test or group is worth more than 0.
    has_positive_points: bool,
    /// Whether the checker gives a percentage of a test's points, and not the points themselves.
    checker_gives_percent: bool,
}

impl TestScoring {
    /// Returns `None` if the problem is not scored, which is when no test or group has `points`.
    fn read(
        judging: Node<'_, '_>,
        test_elements: &[Node<'_, '_>],
        group_elements: &[Node<'_, '_>],
    ) -> Result<Option<Self>> {
        let of_tests = stated_points_of_each(test_elements)?;
        let of_groups = stated_points_of_each(group_elements)?;
        let stated: Vec<Points> = of_tests.iter().chain(&of_groups).flatten().copied().collect();
        if stated.is_empty() {
            return Ok(None);
        }
        let percent_flag = judging.attribute("treat-points-from-checker-as-percent");
        Ok(Some(Self {
            points: of_tests.into_iter().map(Option::unwrap_or_default).collect(),
            has_positive_points: stated.iter().any(|points| points.0 > 0.0),
            checker_gives_percent: percent_flag == Some("true"),
        }))
    }

    /// What the test at this index is worth, and how a score from the checker is read. With
    /// `PointsOfAnswer`, that score is capped by what the checker gives the test's own answer.
    fn of_test(&self, index: usize) -> CaseScoring {
        let points = self.points[index];
        if self.checker_gives_percent {
            CaseScoring::new(Some(points), CheckerScale::Percent)
        } else if points.0 > 0.0 {
            CaseScoring::new(Some(points), CheckerScale::Points)
        } else if self.has_positive_points {
            CaseScoring::new(Some(points), CheckerScale::PointsOfAnswer)
        } else {
            // Nothing in the package has any points, so they all come from the checker.
            CaseScoring::new(None, CheckerScale::PointsOfAnswer)
        }
    }
}

fn stated_points_of_each(elements: &[Node<'_, '_>]) -> Result<Vec<Option<Points>>> {
    elements.iter().map(|&element| stated_points(element)).collect()
}

/// The `points` attribute of a `<test>` or a `<group>`.
fn stated_points(element: Node<'_, '_>) -> Result<Option<Points>> {
    let Some(text) = element.attribute("points") else {
        return Ok(None);
    };
    let points = Points::parse_non_negative(text).map_err(|cause| anyhow!("`points`: {cause}"))?;
    Ok(Some(points))
}

/// Adds a group for each name that a test gives, and puts each case in its group. In a scored
/// problem, a case also gets a nameless group of its own below that, which holds its points.
fn put_cases_in_groups<'a>(
    problem: &mut Problem,
    testset: Node<'_, '_>,
    test_elements: &[Node<'a, '_>],
    scoring: Option<&TestScoring>,
) -> GroupsByName<'a> {
    let mut groups = GroupsByName::new();
    for (index, (case, test)) in problem.cases.iter_mut().zip(test_elements).enumerate() {
        let group_name = test.attribute("group").filter(|name| !name.is_empty());
        let mut rules = problem.groups.rules(GroupId::TOP).as_ref().clone();
        rules.validator_args = validator_arguments(testset.attribute("name"), group_name);

        let mut group = GroupId::TOP;
        if let Some(name) = group_name {
            if !groups.contains_key(name) {
                groups.insert(name, problem.groups.add(GroupId::TOP, name, rules.clone()));
            }
            group = groups[name];
        }
        if let Some(scoring) = scoring {
            rules.scoring = Some(scoring.of_test(index));
            group = problem.groups.add(group, "", rules);
        }
        case.group = group;
    }
    groups
}

/// Makes a subtask of each group, with the policy and the dependencies of its `<group>` element.
/// The problem's score is the sum of theirs and of the tests that are in no group.
fn score_groups(
    draft: &mut ProblemDraft<'_>,
    groups: &GroupsByName<'_>,
    group_elements: &[Node<'_, '_>],
) -> Result<()> {
    draft.problem.groups[GroupId::TOP].scoring = Some(GroupScoring::new(Combine::Sum, None));
    for (&name, &group) in groups {
        let element = group_elements.iter().find(|element| element.attribute("name") == Some(name));
        let Some(&element) = element else {
            draft.problem.groups[group].scoring = Some(sum_of_tests());
            continue;
        };
        let scoring = scoring_of_group(draft.problem, group, element)
            .with_context(|| format!("the group `{name}`"))?;
        draft.problem.groups[group].scoring = Some(scoring);

        for needed_name in dependencies_of(element) {
            match groups.get(needed_name) {
                Some(&needed) => draft.problem.groups[group].needs.push(needed),
                // An incomplete problem may lack the very tests that are in that group.
                None if !draft.missing.is_empty() => {}
                None => bail!("the group `{name}` depends on `{needed_name}`, which has no tests"),
            }
        }
    }
    if let Some(name) = draft.problem.groups.circular_need() {
        bail!("the group `{name}` depends on itself, directly or through others");
    }
    Ok(())
}

/// The names of the groups that a `<group>` depends on.
fn dependencies_of<'a>(group_element: Node<'a, '_>) -> Vec<&'a str> {
    let dependencies = elements_at(group_element, &["dependencies", "dependency"]);
    dependencies.iter().filter_map(|dependency| dependency.attribute("group")).collect()
}

/// The scoring of the policy `each-test`, which is the default.
fn sum_of_tests() -> GroupScoring {
    GroupScoring::subtask(Combine::Sum, None)
}

fn scoring_of_group(
    problem: &Problem,
    group: GroupId,
    element: Node<'_, '_>,
) -> Result<GroupScoring> {
    let policy = match element.attribute("points-policy") {
        Some(word) => choice(word, &POINTS_POLICIES).map_err(|cause| anyhow!(cause))?,
        None => PointsPolicy::EachTest,
    };
    if policy == PointsPolicy::EachTest {
        return Ok(sum_of_tests());
    }
    let points = match stated_points(element)? {
        Some(points) if points.0 > 0.0 => Some(points),
        _ => total_points_of_tests(problem, group),
    };
    Ok(match points {
        Some(points) => GroupScoring::subtask(Combine::LeastShare, Some(points)),
        // All points come from the checker, so the group gets those of its worst test.
        None => GroupScoring::subtask(Combine::Min, None),
    })
}

/// What the group's tests are worth together, or `None` if that is left to the checker.
fn total_points_of_tests(problem: &Problem, group: GroupId) -> Option<Points> {
    let mut total = 0.0;
    for case in &problem.cases {
        if problem.groups.holds(group, case) {
            let scoring = problem.groups.rules(case.group).scoring?;
            total += scoring.for_pass?.0;
        }
    }
    Some(Points(total))
}
