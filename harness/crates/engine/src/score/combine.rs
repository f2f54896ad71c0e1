//! The mark of one group, from the marks of its members: its cases, and the groups that it holds.
//! A *mark* is a verdict with a score.

use anyhow::{Result, ensure};
use harness_model::{Combine, GroupScoring, GroupVerdict, Points, Score, Verdict};

use super::mark::Mark;

/// The order in which Kattis ranks failures, the worst first.
const WORST_FIRST: [Verdict; 5] =
    [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Ole, Verdict::Wa];

/// Runs the problem's scorer with these arguments, on the verdicts and points of a group's members.
/// It returns those of the group.
pub type RunScorer<'a> =
    dyn FnMut(&[String], &[(Verdict, Points)]) -> Result<(Verdict, Points)> + 'a;

/// The mark of a group that is scored in this way. It fails only if the problem's scorer does.
pub fn combine(
    scoring: &GroupScoring,
    members: &[Mark],
    scorer: &mut RunScorer<'_>,
) -> Result<Mark> {
    let most = most_points(scoring, members);
    let members = counted_members(scoring, members);
    if members.iter().any(|member| member.verdict == Verdict::Ce) {
        return Ok(Mark { verdict: Verdict::Ce, score: Score { points: Points(0.0), most } });
    }
    let (verdict, mut points) = match &scoring.combine {
        Combine::Scorer(arguments) => {
            let results: Vec<(Verdict, Points)> =
                members.iter().map(|member| (member.verdict, member.score.points)).collect();
            scorer(arguments, &results)?
        }
        rule => {
            let points = group_points(rule, members, most).unwrap_or_default();
            (group_verdict(scoring, members), Points(points))
        }
    };
    if scoring.must_be_accepted && verdict != Verdict::Ac {
        points = Points(0.0);
    }
    Ok(Mark { verdict, score: Score { points, most } })
}

/// The most that the group can score: what its package states, or else what its members could give it.
/// Members after a failure count here too.
fn most_points(scoring: &GroupScoring, members: &[Mark]) -> Option<Points> {
    if scoring.most.is_some() {
        return scoring.most;
    }
    let members = if scoring.counts_only_last { only_last(members) } else { members };
    let mut most_of_each = Vec::new();
    for member in members {
        most_of_each.push(member.score.most?.0);
    }
    arithmetic(&scoring.combine, &most_of_each).map(Points)
}

/// The members that decide the group's verdict and points.
fn counted_members<'a>(scoring: &GroupScoring, mut members: &'a [Mark]) -> &'a [Mark] {
    if scoring.stops_at_failure
        && let Some(first_failure) = members.iter().position(|member| !member.is_accepted())
    {
        members = &members[..=first_failure];
    }
    if scoring.counts_only_last { only_last(members) } else { members }
}

fn only_last(members: &[Mark]) -> &[Mark] {
    &members[members.len().saturating_sub(1)..]
}

/// The points of a group that can get at most `most`, or `None` if they cannot be worked out.
fn group_points(rule: &Combine, members: &[Mark], most: Option<Points>) -> Option<f64> {
    let rule_for_shares = match rule {
        Combine::LeastShare => Combine::Min,
        Combine::AverageShare => Combine::Average,
        _ => {
            let points: Vec<f64> = members.iter().map(|member| member.score.points.0).collect();
            return arithmetic(rule, &points);
        }
    };
    let shares: Vec<f64> = members.iter().map(|member| member.share()).collect();
    let share = arithmetic(&rule_for_shares, &shares)?;
    Some(share * most?.0)
}

fn group_verdict(scoring: &GroupScoring, members: &[Mark]) -> Verdict {
    if scoring.accepts_any && members.iter().any(|member| member.is_accepted()) {
        return Verdict::Ac;
    }
    let verdicts = members.iter().map(|member| member.verdict);
    let mut failures = verdicts.filter(|&verdict| verdict != Verdict::Ac);
    let failure = match scoring.verdict {
        GroupVerdict::FirstFailure => failures.next(),
        GroupVerdict::WorstFailure => {
            failures.min_by_key(|failure| WORST_FIRST.iter().position(|ranked| ranked == failure))
        }
        GroupVerdict::AlwaysAccepted => None,
    };
    failure.unwrap_or(Verdict::Ac)
}

/// The sum, average, least or greatest of the numbers. It is `None` for a rule that needs more than
/// the numbers, and for any but the sum if there are none.
fn arithmetic(rule: &Combine, numbers: &[f64]) -> Option<f64> {
    match rule {
        Combine::Sum => Some(numbers.iter().sum()),
        Combine::Average if numbers.is_empty() => None,
        Combine::Average => Some(numbers.iter().sum::<f64>() / numbers.len() as f64),
        Combine::Min => numbers.iter().copied().reduce(f64::min),
        Combine::Max => numbers.iter().copied().reduce(f64::max),
        Combine::LeastShare | Combine::AverageShare | Combine::Scorer(_) => None,
    }
}

/// Fails if the named group's score is outside the range that its package states. A group that failed
/// is held only to the upper end, and only if no lower end is stated.
pub fn check_range(scoring: &GroupScoring, mark: Mark, name: &str) -> Result<()> {
    let points = mark.score.points.rounded();
    let group = if name.is_empty() { "the problem" } else { name };
    if let Some(most) = scoring.most
        && (mark.is_accepted() || scoring.least.is_none())
    {
        ensure!(
            points <= most.rounded(),
            "{group} scored {points}, and its package allows at most {most}"
        );
    }
    if let Some(least) = scoring.least
        && mark.is_accepted()
    {
        ensure!(
            points >= least.rounded(),
            "{group} scored {points}, and its package allows no less than {least}"
        );
    }
    Ok(())
}
