//! Scoring in the newer Kattis format. Only `secret` and its *subtasks* have points. A subtask is a
//! folder directly in `secret` that has a group file. Each of these has a `max_score`, a
//! `score_aggregation`, and perhaps a `require_pass` that names other groups.

use anyhow::{Result, bail};
use harness_base::text::suggest;
use harness_model::{
    CaseScoring, CheckerScale, Combine, GroupId, GroupScoring, GroupTree, GroupVerdict, NamedGroup,
    Points, Problem,
};

use super::group_file::{AGGREGATION_KEYS, GroupFolder};
use crate::config::values::choice;
use crate::files::Yaml;

/// The format's default for the `max_score` of `secret`. That of a subtask is unbounded.
const DEFAULT_SECRET_MAX_SCORE: Points = Points(100.0);

/// How a group's score follows from those of its cases, or of its subtasks.
#[derive(Clone, Copy, PartialEq)]
enum Aggregation {
    /// The group gets its maximum if all pass, and otherwise nothing.
    PassFail,
    Sum,
    Min,
}

const AGGREGATIONS: [(&str, Aggregation); 3] =
    [("pass-fail", Aggregation::PassFail), ("sum", Aggregation::Sum), ("min", Aggregation::Min)];

/// The two kinds of group that have points.
#[derive(Clone, Copy, PartialEq)]
enum ScoredGroup {
    Secret { has_subtasks: bool },
    Subtask { is_secret_bounded: bool },
}

/// Says how each folder's group is scored. Each of `folders` must come after the one that holds it.
pub fn read(problem: &mut Problem, folders: &[GroupFolder]) -> Result<()> {
    problem.groups[GroupId::TOP].scoring = Some(GroupScoring {
        verdict: GroupVerdict::AlwaysAccepted,
        ..GroupScoring::new(Combine::Sum, None)
    });
    let secret = find_secret(&problem.groups, folders);
    let has_subtasks = folders.iter().any(|folder| is_subtask(&problem.groups, folder, secret));

    for folder in folders {
        if Some(folder.group) == secret {
            read_scored_group(problem, folder, ScoredGroup::Secret { has_subtasks })?;
        } else if is_subtask(&problem.groups, folder, secret) {
            let is_secret_bounded = secret.is_some_and(|secret| has_maximum(problem, secret));
            read_scored_group(problem, folder, ScoredGroup::Subtask { is_secret_bounded })?;
        } else {
            read_other_group(&mut problem.groups, folder)?;
        }
    }
    if has_subtasks && let Some(secret) = secret {
        check_that_cases_are_in_subtasks(problem, secret)?;
    }
    Ok(())
}

fn find_secret(groups: &GroupTree, folders: &[GroupFolder]) -> Option<GroupId> {
    let mut ids = folders.iter().map(|folder| folder.group);
    ids.find(|&group| groups.name(group).eq_ignore_ascii_case("secret"))
}

fn parent_of(groups: &GroupTree, group: GroupId) -> Option<GroupId> {
    groups.upwards(group).nth(1)
}

fn is_subtask(groups: &GroupTree, folder: &GroupFolder, secret: Option<GroupId>) -> bool {
    folder.file.is_some() && secret.is_some() && parent_of(groups, folder.group) == secret
}

fn has_maximum(problem: &Problem, group: GroupId) -> bool {
    let scoring = problem.groups[group].scoring.as_ref();
    scoring.is_some_and(|scoring| scoring.most.is_some())
}

/// Fails at a secret case that lies in no subtask.
fn check_that_cases_are_in_subtasks(problem: &Problem, secret: GroupId) -> Result<()> {
    for case in &problem.cases {
        if problem.groups.scored_at(case.group) == Some(secret) {
            bail!(
                "{} is in no group, and `secret` has groups: \
                 a group is a folder with a test_group.yaml",
                case.input.origin()
            );
        }
    }
    Ok(())
}

/// Reads a folder that is neither `secret` nor a subtask, and so may have no keys for scoring. One
/// that lies directly in `data`, as `sample` does, is worth nothing.
fn read_other_group(groups: &mut GroupTree, folder: &GroupFolder) -> Result<()> {
    if let Some(value) = folder.present_values(&AGGREGATION_KEYS).first() {
        return Err(value.error("only `secret` and the folders directly in it may have this key"));
    }
    if parent_of(groups, folder.group) == Some(GroupId::TOP) {
        let nothing = Some(Points(0.0));
        groups[folder.group].scoring = Some(GroupScoring::new(Combine::Sum, nothing));
        groups.rules_mut(folder.group).scoring =
            Some(CaseScoring::new(nothing, CheckerScale::Ignored));
    }
    Ok(())
}

/// Reads the scoring of `secret` or of a subtask, and that of the cases in it.
fn read_scored_group(problem: &mut Problem, folder: &GroupFolder, kind: ScoredGroup) -> Result<()> {
    let group = folder.group;
    let aggregation = read_aggregation(folder.get("score_aggregation"), kind)?;
    let max_score = read_max_score(folder.get("max_score"), kind, aggregation)?;

    let case_count = problem.cases.iter().filter(|case| problem.groups.holds(group, case)).count();
    // A subtask that a static validator scores needs no cases.
    let static_score = folder.get("static_validation_score");
    let is_subtask = matches!(kind, ScoredGroup::Subtask { .. });
    if is_subtask && case_count == 0 && !static_score.is_present() {
        bail!("{}: the group has no cases", static_score.file());
    }

    let holds_subtasks = kind == ScoredGroup::Secret { has_subtasks: true };
    // `Combine::Min` takes the lowest of the members' scores. `Combine::LeastShare` takes the
    // lowest fraction that a member got of its own points, times the group's maximum.
    let combine = match aggregation {
        Aggregation::Sum => Combine::Sum,
        Aggregation::Min if holds_subtasks || max_score.is_none() => Combine::Min,
        Aggregation::Min | Aggregation::PassFail => Combine::LeastShare,
    };
    problem.groups[group].scoring = Some(GroupScoring::new(combine, max_score));
    problem.groups.rules_mut(group).scoring =
        Some(case_scoring(aggregation, max_score, case_count));
    read_required_groups(&mut problem.groups, group, folder.get("require_pass"))
}

/// Reads `score_aggregation`. By default `secret` adds up, and a subtask passes or fails.
fn read_aggregation(value: Yaml<'_>, kind: ScoredGroup) -> Result<Aggregation> {
    let default = match kind {
        ScoredGroup::Secret { .. } => Aggregation::Sum,
        ScoredGroup::Subtask { .. } => Aggregation::PassFail,
    };
    let stated = value.parsed(|word| choice(word, &AGGREGATIONS))?;
    Ok(stated.unwrap_or(default))
}

/// Reads `max_score`. `None` means that the score is unbounded, which not every group's may be.
fn read_max_score(
    value: Yaml<'_>,
    kind: ScoredGroup,
    aggregation: Aggregation,
) -> Result<Option<Points>> {
    let default = match kind {
        ScoredGroup::Secret { .. } => Some(DEFAULT_SECRET_MAX_SCORE),
        ScoredGroup::Subtask { .. } => None,
    };
    let max_score = value.parsed(parse_max_score)?.unwrap_or(default);

    let is_in_bounded_secret = kind == ScoredGroup::Subtask { is_secret_bounded: true };
    if max_score.is_none() && (aggregation == Aggregation::PassFail || is_in_bounded_secret) {
        return Err(value.error(
            "this group needs a number here, as it only passes or fails, \
             or as `secret` has a maximum",
        ));
    }
    Ok(max_score)
}

fn parse_max_score(text: &str) -> Result<Option<Points>, String> {
    if text == "unbounded" {
        return Ok(None);
    }
    Ok(Some(Points::parse_non_negative(text)?))
}

/// What each case of a group is worth. Under `sum` the cases share the group's maximum equally, and
/// otherwise each is worth all of it.
fn case_scoring(
    aggregation: Aggregation,
    max_score: Option<Points>,
    case_count: usize,
) -> CaseScoring {
    let shares = if aggregation == Aggregation::Sum { case_count.max(1) } else { 1 };
    let for_pass = max_score.map(|max_score| Points(max_score.0 / shares as f64));
    let scale = if aggregation == Aggregation::PassFail {
        CheckerScale::Forbidden
    } else if max_score.is_some() {
        CheckerScale::Points
    } else {
        CheckerScale::Unbounded
    };
    CaseScoring::new(for_pass, scale)
}

/// Reads `require_pass`, which names the groups that must be passed for `group` to score.
fn read_required_groups(groups: &mut GroupTree, group: GroupId, value: Yaml<'_>) -> Result<()> {
    for wanted in value.words() {
        let earlier: Vec<NamedGroup> =
            groups.named().filter(|other| comes_before(groups, other.id, group)).collect();
        match earlier.iter().find(|other| other.name == wanted) {
            Some(required) => groups[group].needs.push(required.id),
            // A package need have no samples.
            None if wanted == "sample" => {}
            None => {
                let suggestion = suggest(&wanted, earlier.iter().map(|other| other.name.as_str()));
                let cause =
                    format!("`{wanted}` is no group that comes before this one{suggestion}");
                return Err(value.error(cause));
            }
        }
    }
    Ok(())
}

/// Whether `other` was read before `group`, and is not one of the groups that hold it.
fn comes_before(groups: &GroupTree, other: GroupId, group: GroupId) -> bool {
    other.index() < group.index() && groups.upwards(group).all(|above| above != other)
}
