//! Checks what an expectation asks for besides its verdicts.

use harness_base::text::visible;
use harness_model::{
    Case, CaseResult, Combine, Condition, GroupId, Points, SelectedProblem, Verdict,
};

use crate::score::Scores;

pub struct Findings<'a> {
    pub selected: &'a SelectedProblem,
    pub cases: &'a [CaseResult],
    /// Each case's name, with what the validator wrote for the judges.
    pub feedback: &'a [(String, String)],
    pub scores: Option<&'a Scores>,
}

impl Findings<'_> {
    /// Says how the condition fails, if it does. What needs cases that were left out is not checked.
    pub fn unmet(&self, condition: &Condition) -> Option<String> {
        let groups = &self.selected.groups;
        let best = || {
            let (scoring, mark) =
                (groups[GroupId::TOP].scoring.as_ref()?, self.scores?.of(GroupId::TOP)?);
            // The legacy format's best score is only ever the end of the stated range.
            let most = if *condition == Condition::PartialScore && scoring.must_be_accepted {
                scoring.most
            } else {
                mark.score.most
            };
            let best = if self.selected.problem.is_minimised { scoring.least } else { most };
            Some((mark.verdict, mark.score.points.rounded(), best.map(|best| best.rounded())))
        };
        match condition {
            Condition::Only(cases, verdicts) => {
                let is_blocked = |case: &&Case| {
                    let group = groups.scored_at(case.group).zip(self.scores);
                    cases.has(&case.name)
                        && group.is_some_and(|(group, scores)| scores.is_blocked(group))
                };
                if *verdicts == [Verdict::Ac]
                    && let Some(case) = self.selected.cases.iter().find(is_blocked)
                {
                    return Some(format!(
                        "expected AC{}, and case {} needs a group that failed",
                        cases.clause(),
                        visible(&case.name)
                    ));
                }
                let is_forbidden = |case: &&CaseResult| {
                    cases.has(&case.name)
                        && case.verdict != Verdict::Je
                        && !verdicts.contains(&case.verdict)
                };
                let CaseResult { name, verdict, .. } = self.cases.iter().find(is_forbidden)?;
                Some(format!(
                    "expected no {verdict}{}, and case {} has it",
                    cases.clause(),
                    visible(name)
                ))
            }
            Condition::Score(GroupId::TOP, least, _) if self.selected.is_partial() => {
                let most = groups[GroupId::TOP].scoring.as_ref()?.most?;

                let costs_points = |case: &&CaseResult| {
                    let group = groups.named().find(|(_, name)| Some(name) == case.group.as_ref());
                    let scoring = group.and_then(|(group, _)| groups[group].scoring.as_ref());
                    !matches!(case.verdict, Verdict::Ac | Verdict::Je)
                        && scoring.is_some_and(|it| {
                            it.combine != Combine::Max && it.most > Some(Points(0.0))
                        })
                };
                let case = self
                    .cases
                    .iter()
                    .find(costs_points)
                    .filter(|_| least.rounded() >= most.rounded())?;
                Some(format!("expected a score of {least}, and case {} fails", visible(&case.name)))
            }
            _ if self.selected.is_partial() => None,
            Condition::Some(cases, verdicts) => {
                let is_met = self
                    .cases
                    .iter()
                    .any(|case| cases.has(&case.name) && verdicts.contains(&case.verdict));
                (!is_met).then(|| {
                    format!(
                        "expected {}{}, and no case has it",
                        Verdict::any_of(verdicts),
                        cases.clause()
                    )
                })
            }
            Condition::Message(cases, text) => {
                let is_met =
                    self.feedback.iter().any(|(case, said)| cases.has(case) && said.contains(text));
                (!is_met).then(|| {
                    format!(
                        "expected the validator to say `{}`{}, and it never does",
                        visible(text),
                        cases.clause()
                    )
                })
            }
            Condition::Score(group, least, most) => {
                let points = self.scores?.of(*group)?.score.points.rounded();
                let range =
                    if least == most { least.to_string() } else { format!("{least} to {most}") };
                let place = Some(groups.name(*group)).filter(|name| !name.is_empty());
                let place = place.map_or_else(String::new, |name| format!(" in {}", visible(name)));
                (points < least.rounded() || points > most.rounded())
                    .then(|| format!("expected a score of {range}{place}, and got {points}"))
            }
            Condition::BestScore => {
                let (_, points, best) = best()?;
                let is_all_passed = self.cases.iter().all(|case| case.verdict == Verdict::Ac);
                let best = best.filter(|&best| is_all_passed && points != best)?;
                Some(format!("expected the full score of {best}, and got {points}"))
            }
            Condition::PartialScore => match best()? {
                (Verdict::Ac, points, best) if Some(points) != best => None,
                (Verdict::Ac, ..) => {
                    Some("expected a partial score, and got the full one".to_owned())
                }
                (verdict, ..) => Some(format!("expected a partial score, and got {verdict}")),
            },
        }
    }
}
