//! The score table of a class of entrants, which `harness grade` prints.

use std::collections::HashMap;

use harness_model::{
    EntrantResult, Grade, GradedProblem, GroupId, LoadedProblem, Points, Problem, Report,
    SolutionResult, Verdict,
};

/// What a problem with no scores of its own is worth.
const WHOLE_PROBLEM: Points = Points(100.0);

/// The scores of a class.
pub struct ScoreTable {
    /// A column for each problem.
    pub problems: Vec<GradedProblem>,
    /// A row for each entrant.
    pub entrants: Vec<EntrantResult>,
}

/// Fills in each entrant's grades and total.
///
/// Each entrant must have one grade for each of `problems`, in their order. In `judged`, a solution
/// has the name of its entrant. A grade whose source was not judged is left as it is.
pub fn tabulate(
    problems: &[LoadedProblem],
    judged: &Report,
    mut entrants: Vec<EntrantResult>,
) -> ScoreTable {
    let mut columns = Vec::new();
    for (column, loaded) in problems.iter().enumerate() {
        let problem = loaded.problem();
        let results = results_by_entrant(judged, problem);
        for entrant in &mut entrants {
            if let Some(result) = results.get(entrant.name.as_str()) {
                fill_in(&mut entrant.results[column], problem, result);
            }
        }
        columns.push(GradedProblem {
            name: problem.name.clone(),
            max_score: max_score(problem, &results),
            error: loaded.fault(),
        });
    }
    for entrant in &mut entrants {
        let total: Points = entrant.results.iter().filter_map(|grade| grade.score).sum();
        entrant.total = total.rounded();
    }
    ScoreTable { problems: columns, entrants }
}

/// The results of one problem, which may have been judged in several parts.
fn results_by_entrant<'a>(
    judged: &'a Report,
    problem: &Problem,
) -> HashMap<&'a str, &'a SolutionResult> {
    let parts = judged.problems.iter().filter(|part| part.name == problem.name);
    parts.flat_map(|part| &part.solutions).map(|result| (result.name.as_str(), result)).collect()
}

/// What a problem is worth. If it has scores but states no maximum, it is worth the highest maximum in
/// any entrant's result.
fn max_score(problem: &Problem, results: &HashMap<&str, &SolutionResult>) -> Option<Points> {
    let Some(scoring) = &problem.groups[GroupId::TOP].scoring else { return Some(WHOLE_PROBLEM) };
    if scoring.most.is_some() {
        return scoring.most;
    }
    let maxima = results.values().filter_map(|result| result.max_score);
    maxima.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Copies a result into its grade. A judge error on any case leaves the grade without a score.
fn fill_in(grade: &mut Grade, problem: &Problem, result: &SolutionResult) {
    let verdict = if result.has_judge_error() { Verdict::Je } else { result.verdict };
    grade.verdict = Some(verdict);
    grade.score = match verdict {
        Verdict::Je => None,
        _ if problem.groups.is_scored() => result.score,
        Verdict::Ac => Some(WHOLE_PROBLEM),
        _ => Some(Points(0.0)),
    };
    grade.groups.clone_from(&result.groups);
    grade.message = cause_of(verdict, result);
}

/// The solution's own message, or else that of the first case that failed with this verdict.
fn cause_of(verdict: Verdict, result: &SolutionResult) -> Option<String> {
    if result.message.is_some() {
        return result.message.clone();
    }
    let case = result.failures().find(|case| case.verdict == verdict)?;
    Some(format!("case {}: {}", case.name, case.message.as_deref().unwrap_or_default()))
}
