//! Infers the time limit of a package that states none, from the solutions that must be fast enough.

use std::time::Duration;

use harness_base::text::visible;
use harness_base::units::show_duration;
use harness_model::{
    Case, Expectation, GroupId, Limits, LoadedProblem, Problem, ProblemResult, Solution,
    TimeInference, Verdict,
};

/// A solution that takes longer than this is not used.
const LONGEST_MEASURED: Duration = Duration::from_secs(20);

/// `judge` runs some problems. It is to reuse passes, so that the limit stays the same from run to run.
pub fn infer(
    problem: &mut Problem,
    judge: &mut dyn FnMut(Vec<LoadedProblem>) -> Vec<ProblemResult>,
) {
    let Some(inference) = problem.time_inference.take() else { return };
    let TimeInference { runs, resolution } = &*inference;
    let have_same_cases = |a: &(_, Vec<Case>), b: &(_, Vec<Case>)| {
        a.1.iter().map(|case| &case.name).eq(b.1.iter().map(|case| &case.name))
    };
    let results =
        judge(runs.chunk_by(have_same_cases).map(|runs| to_measure(problem, runs)).collect());

    let mut slowest: Option<(Duration, &str)> = None;
    for result in results.iter().flat_map(|problem| &problem.solutions) {
        let source = runs
            .iter()
            .find(|(solution, _)| solution.name == result.name)
            .map(|(solution, _)| &solution.source);
        for case in
            result.cases.iter().filter(|case| !matches!(case.verdict, Verdict::Tle | Verdict::Je))
        {
            let used = Duration::from_secs_f64(case.cpu_ms / 1000.0);
            let used = source
                .and_then(|it| it.language())
                .map_or(used, |language| language.problem_limit_for(used));
            slowest = slowest.max(Some((used, &result.name)));
        }
    }
    problem.notes.retain(|note| note != TimeInference::NOTE);
    let Some((time, solution)) = slowest else {
        let limit = show_duration(problem.limits.time);
        return problem.notes.push(format!(
            "a time limit of {limit}, which is a guess: no submission could be timed"
        ));
    };
    let factor = problem.margins.above_accepted;
    let steps = time.mul_f64(factor).div_duration_f64(*resolution).ceil().max(1.0);
    problem.limits.time = resolution.mul_f64(steps);
    let [limit, time] = [problem.limits.time, time].map(show_duration);
    problem.notes.push(format!(
        "a time limit of {limit}, inferred as {factor} times the {time} of {}",
        visible(solution)
    ));
}

/// The problem with only these solutions and their cases, and with time to spare.
fn to_measure(problem: &Problem, runs: &[(Solution, Vec<Case>)]) -> LoadedProblem {
    let expected = Expectation::of(&[Verdict::Ac, Verdict::Tle]);
    let solution =
        |(solution, _): &(Solution, _)| Solution { expected: expected.clone(), ..solution.clone() };
    let mut measured = Problem {
        solutions: runs.iter().map(solution).collect(),
        cases: runs[0].1.clone(),
        limits: Limits { time: LONGEST_MEASURED, ..problem.limits },
        time_factor: 1.0,
        ..problem.clone()
    };
    measured.groups[GroupId::TOP].scoring = None;
    (measured.helpers.validators, measured.helpers.tests, measured.helpers.scorer) =
        Default::default();
    LoadedProblem { problem: measured, error: None, missing: Vec::new(), warnings: Vec::new() }
}
