//! Which groups a failure settles, so that their later cases need not run.

use harness_model::{Case, Combine, GroupId, GroupTree, GroupVerdict};

/// A case that a solution has failed, in a problem with scores.
pub struct ScoredFailure<'a> {
    pub case: &'a Case,
    /// Whether it got no points, as opposed to a part of them.
    pub scored_nothing: bool,
    /// Whether the solution's other cases matter for its score alone, and not for what is expected of it.
    pub is_only_for_points: bool,
}

/// The groups whose result no later case can change.
pub fn groups_settled_by(groups: &GroupTree, failure: &ScoredFailure<'_>) -> Vec<GroupId> {
    let mut settled = Vec::new();
    for own in failure.case.groups() {
        settled.extend(settled_at_and_above(groups, own, failure));
    }
    if failure.is_only_for_points {
        // A group scores nothing once a group that it needs has a failure.
        for group in groups.ids().filter(|&group| !groups[group].needs.is_empty()) {
            if groups.all_needs(group).iter().any(|&need| groups.holds(need, failure.case)) {
                settled.push(group);
            }
        }
    }
    settled
}

/// Follows a failure up from the case's own group, for as long as each group is sure to fail too.
fn settled_at_and_above(
    groups: &GroupTree,
    own: GroupId,
    failure: &ScoredFailure<'_>,
) -> Vec<GroupId> {
    let mut settled = Vec::new();
    let nearest = groups.scored_at(own);
    let mut failed = nearest;
    while let Some(group) = failed
        && let Some(scoring) = &groups[group].scoring
    {
        // Under `LeastShare` a group scores as its worst case does, so one case with nothing decides it.
        let has_lost_all_points =
            failed == nearest && scoring.combine == Combine::LeastShare && failure.scored_nothing;
        if scoring.stops_at_failure || (has_lost_all_points && failure.is_only_for_points) {
            settled.push(group);
        }
        let may_be_accepted = scoring.verdict == GroupVerdict::AlwaysAccepted
            || scoring.accepts_any
            || matches!(scoring.combine, Combine::Scorer(_));
        if may_be_accepted {
            break;
        }
        failed = groups.scored_above(group);
    }
    settled
}
