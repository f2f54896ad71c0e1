//! Adds up the scores of a solution's cases, group by group.

use anyhow::{Result, ensure};
use harness_model::{
    CheckerScale, Combine, GroupId, GroupResult, GroupScoring, GroupVerdict, Points, Score,
    SelectedProblem, Verdict,
};

/// The order in which Kattis ranks failures, the worst first.
const WORST_FIRST: [Verdict; 5] =
    [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Ole, Verdict::Wa];

/// Runs the problem's scorer with these arguments, on the results of a group's members.
pub type RunScorer<'a> =
    dyn FnMut(&[String], &[(Verdict, Points)]) -> Result<(Verdict, Points)> + 'a;

/// What a case or a group got.
#[derive(Clone, Copy)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: Score,
}

impl Mark {
    /// For a case that was not run, because of a failure with this verdict.
    pub fn unjudged(selected: &SelectedProblem, case: usize, verdict: Verdict) -> Self {
        let most = match selected.groups.rules(selected.cases[case].group).scoring {
            Some(scoring) => scoring.for_pass.filter(|_| scoring.scale != CheckerScale::Unbounded),
            None => Some(Points(0.0)),
        };
        Self { verdict, score: Score { points: Points(0.0), most } }
    }

    /// From 0 to 1.
    fn share(self) -> f64 {
        match self.score.most {
            Some(most) if most.0 > 0.0 => self.score.points.0 / most.0,
            _ => f64::from(self.verdict == Verdict::Ac),
        }
    }

    /// The failure, if it is not passed in full.
    fn failure(self) -> Option<Verdict> {
        let is_short =
            self.score.most.is_some_and(|most| self.score.points.rounded() < most.rounded());
        Some(self.verdict).filter(|&it| it != Verdict::Ac).or(is_short.then_some(Verdict::Wa))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Member {
    Case(usize),
    Group(GroupId),
}

/// The marks of a solution's groups. A group has none if a flag has left out any of its cases.
pub struct Scores(Vec<Option<GroupMark>>);

#[derive(Clone, Copy)]
struct GroupMark {
    mark: Mark,
    blocked_by: Option<GroupId>,
    /// False if it needs a group that was not judged in full.
    is_certain: bool,
}

impl Scores {
    /// `cases` has a mark for each of the problem's cases.
    pub fn add_up(
        selected: &SelectedProblem,
        cases: &[Mark],
        scorer: &mut RunScorer<'_>,
    ) -> Result<Self> {
        let (groups, members) = (&selected.groups, members_of(selected));
        let mut failures: Vec<Option<Verdict>> = vec![None; groups.count()];
        for (case, mark) in selected.cases.iter().zip(cases) {
            for group in case.groups().flat_map(|own| groups.upwards(own)) {
                failures[group.index()] = failures[group.index()].or(mark.failure());
            }
        }
        let mut marks: Vec<Option<GroupMark>> = vec![None; groups.count()];
        // Going backwards takes each group after those that it holds.
        for group in Vec::from_iter(groups.ids()).into_iter().rev() {
            let own = &members[group.index()];
            let Some(scoring) = groups[group]
                .scoring
                .as_ref()
                .filter(|_| !selected.is_group_partial(group) && !own.is_empty())
            else {
                continue;
            };
            let mark_of = |member: &Member| match *member {
                Member::Case(case) => Some(cases[case]),
                Member::Group(group) => marks[group.index()].map(|it| it.mark),
            };
            let mut mark =
                combine(scoring, Vec::from_iter(own.iter().filter_map(mark_of)), scorer)?;
            check_range(scoring, mark, &groups.name(group))?;
            let needs = groups.all_needs(group);
            let blocked_by = needs
                .iter()
                .copied()
                .filter(|need| failures[need.index()].is_some())
                .min_by_key(|need| need.index());
            if let Some(verdict) = blocked_by.and_then(|need| failures[need.index()]) {
                (mark.verdict, mark.score.points) = (verdict, Points(0.0));
            }
            let is_certain = mark.score.points.0 == 0.0
                || needs.iter().all(|&need| !selected.is_group_partial(need));
            marks[group.index()] = Some(GroupMark { mark, blocked_by, is_certain });
        }
        Ok(Self(marks))
    }

    pub fn of(&self, group: GroupId) -> Option<Mark> {
        self.0[group.index()].filter(|it| it.is_certain).map(|it| it.mark)
    }

    /// Whether a group scores nothing because of one that it needs.
    pub fn is_blocked(&self, group: GroupId) -> bool {
        self.0[group.index()].is_some_and(|it| it.blocked_by.is_some())
    }

    pub fn subtasks(&self, SelectedProblem { groups, .. }: &SelectedProblem) -> Vec<GroupResult> {
        let result = |group: GroupId| {
            groups[group].scoring.as_ref().filter(|scoring| scoring.is_subtask)?;
            let GroupMark { mark, blocked_by, is_certain } = self.0[group.index()]?;
            Some(GroupResult {
                name: groups.name(group),
                verdict: mark.verdict,
                score: is_certain.then_some(mark.score.points.rounded()),
                max_score: mark.score.most.map(Points::rounded),
                blocked_by: blocked_by.map(|need| groups.name(need)),
            })
        };
        groups.ids().filter_map(result).collect()
    }
}

/// Each scored group's members, in the order of their first cases.
fn members_of(SelectedProblem { groups, cases, .. }: &SelectedProblem) -> Vec<Vec<Member>> {
    let mut members = vec![Vec::new(); groups.count()];
    for (index, case) in cases.iter().enumerate() {
        for own in case.groups() {
            let (mut member, mut above) = (Member::Case(index), groups.scored_at(own));
            while let Some(group) = above {
                let list: &mut Vec<Member> = &mut members[group.index()];
                list.push(member);
                (member, above) =
                    (Member::Group(group), groups.scored_above(group).filter(|_| list.len() == 1));
            }
        }
    }
    members
}

fn combine(
    scoring: &GroupScoring,
    mut members: Vec<Mark>,
    scorer: &mut RunScorer<'_>,
) -> Result<Mark> {
    let is_failure = |mark: &Mark| mark.verdict != Verdict::Ac;
    let counted =
        &members[if scoring.counts_only_last { members.len().saturating_sub(1) } else { 0 }..];
    let most_of_each: Option<Vec<f64>> =
        counted.iter().map(|mark| Some(mark.score.most?.0)).collect();
    let most = scoring.most.or_else(|| arithmetic(&scoring.combine, most_of_each?).map(Points));
    if let Some(first) = members.iter().position(is_failure).filter(|_| scoring.stops_at_failure) {
        members.truncate(first + 1);
    }
    if scoring.counts_only_last {
        members.drain(..members.len().saturating_sub(1));
    }

    let mark = |verdict, points| {
        let counts = verdict == Verdict::Ac || !scoring.must_be_accepted;
        Mark { verdict, score: Score { points: Points(if counts { points } else { 0.0 }), most } }
    };
    if members.iter().any(|mark| mark.verdict == Verdict::Ce) {
        return Ok(mark(Verdict::Ce, 0.0));
    }
    let of_shares = |combine| {
        let share = arithmetic(&combine, members.iter().map(|mark| mark.share()).collect());
        share.zip(most).map(|(share, most)| share * most.0)
    };
    let points = match &scoring.combine {
        Combine::LeastShare => of_shares(Combine::Min),
        Combine::AverageShare => of_shares(Combine::Average),
        Combine::Scorer(arguments) => {
            let results =
                Vec::from_iter(members.iter().map(|mark| (mark.verdict, mark.score.points)));
            return scorer(arguments, &results).map(|(verdict, points)| mark(verdict, points.0));
        }
        plain => arithmetic(plain, members.iter().map(|mark| mark.score.points.0).collect()),
    };
    let mut failures = members.iter().filter(|mark| is_failure(mark)).map(|mark| mark.verdict);
    let failure = match scoring.verdict {
        _ if scoring.accepts_any && !members.iter().all(is_failure) => None,
        GroupVerdict::FirstFailure => failures.next(),
        GroupVerdict::WorstFailure => {
            failures.min_by_key(|it| WORST_FIRST.iter().position(|worse| worse == it))
        }
        GroupVerdict::AlwaysAccepted => None,
    };
    Ok(mark(failure.unwrap_or(Verdict::Ac), points.unwrap_or_default()))
}

/// `None` for a way of combining that needs more than the numbers.
fn arithmetic(combine: &Combine, numbers: Vec<f64>) -> Option<f64> {
    let (count, numbers) = (numbers.len() as f64, numbers.into_iter());
    match combine {
        Combine::Sum => Some(numbers.sum()),
        Combine::Average => numbers.reduce(|a, b| a + b).map(|sum| sum / count),
        Combine::Min => numbers.reduce(f64::min),
        Combine::Max => numbers.reduce(f64::max),
        Combine::LeastShare | Combine::AverageShare | Combine::Scorer(_) => None,
    }
}

fn check_range(scoring: &GroupScoring, Mark { verdict, score }: Mark, group: &str) -> Result<()> {
    let (points, group) =
        (score.points.rounded(), if group.is_empty() { "the problem" } else { group });
    if let Some(most) = scoring.most.filter(|_| verdict == Verdict::Ac || scoring.least.is_none()) {
        ensure!(
            points <= most.rounded(),
            "{group} scored {points}, and its package allows at most {most}"
        );
    }
    if let Some(least) = scoring.least.filter(|_| verdict == Verdict::Ac) {
        ensure!(
            points >= least.rounded(),
            "{group} scored {points}, and its package allows no less than {least}"
        );
    }
    Ok(())
}
