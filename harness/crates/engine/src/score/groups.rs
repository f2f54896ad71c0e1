//! Adds up the scores of a solution's cases, from the innermost groups to the whole problem.
//!
//! A *mark* is a verdict with a score. A group *needs* another if it scores only when that one is
//! passed.

use anyhow::Result;
use harness_model::{GroupId, GroupResult, GroupTree, Points, SelectedProblem, Verdict};

use super::combine::{RunScorer, check_range, combine};
use super::mark::Mark;

/// The marks of one solution's groups.
pub struct Scores {
    /// By the groups' indices. A group has none if it is not scored, has no members, or had any of its
    /// cases left out by a flag.
    by_group: Vec<Option<GroupMark>>,
}

#[derive(Clone, Copy)]
struct GroupMark {
    mark: Mark,
    /// A group that this one needs and that failed, which leaves this one with no points.
    blocked_by: Option<GroupId>,
    /// False if it has points, but would lose them by a failure in a case that was left out.
    is_certain: bool,
}

/// What a group's mark is made from.
#[derive(Clone, Copy)]
enum Member {
    /// An index into the problem's cases.
    Case(usize),
    Group(GroupId),
}

impl Scores {
    /// Marks every group, given a mark for each of the problem's cases. It fails if the problem's
    /// scorer does, or if a score is outside the range that the package states.
    pub fn add_up(
        selected: &SelectedProblem,
        case_marks: &[Mark],
        scorer: &mut RunScorer<'_>,
    ) -> Result<Self> {
        let groups = &selected.groups;
        let members_by_group = members_by_group(selected);
        let first_failures = first_failure_by_group(selected, case_marks);
        let mut scores = Self { by_group: vec![None; groups.count()] };
        // A group is listed before those that it holds, so going backwards marks its members first.
        let outermost_first: Vec<GroupId> = groups.ids().collect();
        for &group in outermost_first.iter().rev() {
            let Some(scoring) = &groups[group].scoring else { continue };
            let members = &members_by_group[group.index()];
            if members.is_empty() || selected.is_group_partial(group) {
                continue;
            }
            let mark = combine(scoring, &scores.marks_of(members, case_marks), scorer)?;
            check_range(scoring, mark, &groups.name(group))?;
            scores.by_group[group.index()] =
                Some(apply_needs(selected, group, mark, &first_failures));
        }
        Ok(scores)
    }

    /// The marks of those members that have one so far.
    fn marks_of(&self, members: &[Member], case_marks: &[Mark]) -> Vec<Mark> {
        let mark_of = |member: &Member| match *member {
            Member::Case(case) => Some(case_marks[case]),
            Member::Group(group) => self.by_group[group.index()].map(|marked| marked.mark),
        };
        members.iter().filter_map(mark_of).collect()
    }

    /// The group's mark, unless it has none or that depends on cases which were left out.
    pub fn of(&self, group: GroupId) -> Option<Mark> {
        let marked = self.by_group[group.index()]?;
        if marked.is_certain { Some(marked.mark) } else { None }
    }

    /// Whether a group scores nothing because of one that it needs.
    pub fn is_blocked(&self, group: GroupId) -> bool {
        self.by_group[group.index()].is_some_and(|marked| marked.blocked_by.is_some())
    }

    /// What the report says of each subtask that has a mark.
    pub fn subtasks(&self, groups: &GroupTree) -> Vec<GroupResult> {
        let mut subtasks = Vec::new();
        for group in groups.ids() {
            let is_subtask =
                groups[group].scoring.as_ref().is_some_and(|scoring| scoring.is_subtask);
            if is_subtask && let Some(marked) = self.by_group[group.index()] {
                let score = marked.mark.score;
                subtasks.push(GroupResult {
                    name: groups.name(group),
                    verdict: marked.mark.verdict,
                    score: if marked.is_certain { Some(score.points.rounded()) } else { None },
                    max_score: score.most.map(Points::rounded),
                    blocked_by: marked.blocked_by.map(|need| groups.name(need)),
                });
            }
        }
        subtasks
    }
}

/// Takes a group's points away if a group that it needs has a failure. The group then has the verdict
/// of that failure. If several have one, the first group of the problem is blamed.
fn apply_needs(
    selected: &SelectedProblem,
    group: GroupId,
    mut mark: Mark,
    first_failures: &[Option<Verdict>],
) -> GroupMark {
    let needs = selected.groups.all_needs(group);
    let failed_needs = needs.iter().copied().filter(|need| first_failures[need.index()].is_some());
    let blocked_by = failed_needs.min_by_key(|need| need.index());
    if let Some(need) = blocked_by
        && let Some(verdict) = first_failures[need.index()]
    {
        mark.verdict = verdict;
        mark.score.points = Points(0.0);
    }
    let has_points = mark.score.points.0 != 0.0;
    let may_be_blocked = needs.iter().any(|&need| selected.is_group_partial(need));
    GroupMark { mark, blocked_by, is_certain: !has_points || !may_be_blocked }
}

/// For each group, the verdict of the first case in it or below it that was not passed in full.
fn first_failure_by_group(selected: &SelectedProblem, case_marks: &[Mark]) -> Vec<Option<Verdict>> {
    let groups = &selected.groups;
    let mut first_failures = vec![None; groups.count()];
    for (case, mark) in selected.cases.iter().zip(case_marks) {
        let Some(failure) = mark.failure() else { continue };
        for group in case.groups().flat_map(|own| groups.upwards(own)) {
            first_failures[group.index()].get_or_insert(failure);
        }
    }
    first_failures
}

/// For each scored group, its members in the order of their first cases. The members of a group that
/// is not scored belong to the nearest scored group above it.
fn members_by_group(selected: &SelectedProblem) -> Vec<Vec<Member>> {
    let groups = &selected.groups;
    let mut members: Vec<Vec<Member>> = vec![Vec::new(); groups.count()];
    for (index, case) in selected.cases.iter().enumerate() {
        for own in case.groups() {
            let mut member = Member::Case(index);
            let mut holder = groups.scored_at(own);
            while let Some(group) = holder {
                let had_members = !members[group.index()].is_empty();
                members[group.index()].push(member);
                // A group joins the one above it when it gets its first member.
                if had_members {
                    break;
                }
                member = Member::Group(group);
                holder = groups.scored_above(group);
            }
        }
    }
    members
}
