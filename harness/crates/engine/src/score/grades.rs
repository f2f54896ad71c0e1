//! The score table of a class of entrants.

use std::collections::HashMap;

use harness_model::{
    EntrantResult, Grade, GradedProblem, GroupId, LoadedProblem, Points, Report, SolutionResult,
    Verdict,
};

/// What a problem with no subtasks is worth.
const WHOLE_PROBLEM: Points = Points(100.0);

/// Fills in the grades of the sources that were judged.
pub fn tabulate(
    problems: &[LoadedProblem],
    judged: &Report,
    mut entrants: Vec<EntrantResult>,
) -> (Vec<GradedProblem>, Vec<EntrantResult>) {
    let mut columns = Vec::new();
    for (index, loaded) in problems.iter().enumerate() {
        let problem = loaded.problem();
        let parts = judged.problems.iter().filter(|part| part.name == problem.name);
        let results: HashMap<&String, &SolutionResult> =
            parts.flat_map(|part| &part.solutions).map(|it| (&it.name, it)).collect();
        let scoring = problem.groups[GroupId::TOP].scoring.as_ref();
        for entrant in &mut entrants {
            if let Some(result) = results.get(&entrant.name) {
                fill_in(&mut entrant.results[index], result, scoring.is_some());
            }
        }
        let seen = || {
            results
                .values()
                .filter_map(|result| result.max_score)
                .reduce(|a, b| if a < b { b } else { a })
        };
        let max_score = scoring.map_or(Some(WHOLE_PROBLEM), |scoring| scoring.most.or_else(seen));
        columns.push(GradedProblem {
            name: problem.name.clone(),
            max_score,
            error: loaded.fault(),
        });
    }
    for entrant in &mut entrants {
        entrant.total =
            entrant.results.iter().filter_map(|grade| grade.score).sum::<Points>().rounded();
    }
    (columns, entrants)
}

fn fill_in(grade: &mut Grade, result: &SolutionResult, is_scored: bool) {
    let verdict = if result.has_judge_error() { Verdict::Je } else { result.verdict };
    let all_or_nothing = if verdict == Verdict::Ac { WHOLE_PROBLEM } else { Points(0.0) };
    let failure =
        result.cases.iter().find(|case| case.verdict == verdict && verdict != Verdict::Ac);
    let of_case = failure
        .map(|case| format!("case {}: {}", case.name, case.message.as_deref().unwrap_or_default()));
    grade.verdict = Some(verdict);
    grade.score = if is_scored { result.score } else { Some(all_or_nothing) }
        .filter(|_| verdict != Verdict::Je);
    (grade.groups, grade.message) = (result.groups.clone(), result.message.clone().or(of_case));
}
