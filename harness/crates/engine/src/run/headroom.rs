//! Finds the time limits that separate the solutions which are meant to pass from those which are
//! meant to be too slow.

use std::time::Duration;

use harness_model::{
    CaseResult, Combine, Expectation, Headroom, LimitRange, SelectedProblem, Solution,
    SolutionResult, TimedCase, Verdict,
};

/// Under `--headroom`, a solution is stopped only at this many times its limit.
pub const FACTOR: u32 = 4;

pub fn measure(selected: &SelectedProblem, results: &[SolutionResult]) -> Headroom {
    let (mut accepted, mut too_slow) = (Vec::new(), Vec::new());
    for solution in &selected.solutions {
        let Some(result) = results.iter().find(|result| result.name == solution.name) else {
            continue;
        };
        let slowest = |cases: &[&CaseResult]| {
            let timed = cases.iter().map(|case| timed(selected, solution, result, case));
            timed.max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
        };
        let all = Vec::from_iter(&result.cases);
        let has_timeout =
            |cases: &[&CaseResult]| cases.iter().any(|case| case.verdict == Verdict::Tle);
        if !solution.expected.allows_failing() {
            accepted.extend(slowest(&all));
        } else if result.ok && !result.groups.is_empty() {
            // Its score stays as it is only if each of these keeps its result.
            for cases in scoring_together(selected, result) {
                let first_failure =
                    cases.iter().map(|case| case.verdict).find(|&it| it != Verdict::Ac);
                match first_failure {
                    None => accepted.extend(slowest(&cases)),
                    Some(_)
                        if cases
                            .iter()
                            .all(|case| matches!(case.verdict, Verdict::Ac | Verdict::Tle)) =>
                    {
                        too_slow.extend(slowest(&cases))
                    }
                    Some(_) => {}
                }
            }
        } else if must_be_too_slow(&solution.expected)
            || (has_timeout(&all) && is_only_too_slow(&solution.expected, &all))
        {
            too_slow.extend(slowest(&all));
        }
    }
    let slowest_accepted = accepted.into_iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
    let fastest_too_slow = too_slow.into_iter().min_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
    let range = |above: f64, below: f64| {
        let from_ms = slowest_accepted.as_ref().filter(|it| !it.stopped)?.cpu_ms * above;
        let to_ms = fastest_too_slow.as_ref().map(|it| it.cpu_ms / below);
        to_ms.is_none_or(|to_ms| from_ms < to_ms).then_some(LimitRange { from_ms, to_ms })
    };
    let margins = selected.problem.margins;
    let (limits, safe_limits) =
        (range(1.0, 1.0), range(margins.above_accepted, margins.below_too_slow));
    Headroom { slowest_accepted, fastest_too_slow, margins, limits, safe_limits }
}

fn must_be_too_slow(expected: &Expectation) -> bool {
    expected.verdicts == [Verdict::Tle]
}

/// Whether it must fail, and would not with more time.
fn is_only_too_slow(expected: &Expectation, cases: &[&CaseResult]) -> bool {
    !expected.allows_passing()
        && cases.iter().all(|case| matches!(case.verdict, Verdict::Ac | Verdict::Tle))
}

/// The sets of judged cases that earn their points together: a subtask, or one case of a subtask
/// that adds up its cases. A subtask that is blocked by another has none.
fn scoring_together<'a>(
    selected: &SelectedProblem,
    result: &'a SolutionResult,
) -> Vec<Vec<&'a CaseResult>> {
    let is_open = |name: &String| {
        result.groups.iter().any(|group| group.name == *name && group.blocked_by.is_none())
    };
    let cases_of = |group| {
        let held = selected.cases.iter().filter(|case| selected.groups.holds(group, case));
        let names = std::collections::HashSet::<&String>::from_iter(held.map(|case| &case.name));
        let cases = result.cases.iter().filter(|case| names.contains(&case.name));
        let is_case_by_case = selected.groups[group].scoring.as_ref().is_some_and(|scoring| {
            matches!(scoring.combine, Combine::Sum | Combine::Average | Combine::AverageShare)
                && !scoring.must_be_accepted
        });
        if is_case_by_case { cases.map(|case| vec![case]).collect() } else { vec![cases.collect()] }
    };
    selected
        .groups
        .named()
        .filter(|(_, name)| is_open(name))
        .flat_map(|(group, _)| cases_of(group))
        .collect()
}

fn timed(
    selected: &SelectedProblem,
    solution: &Solution,
    result: &SolutionResult,
    case: &CaseResult,
) -> TimedCase {
    let stopped_at = (result.time_limit_ms * u64::from(FACTOR)) as f64;
    // A timeout with little CPU time was stopped for its wall time, and would be under any limit.
    let is_idle = case.verdict == Verdict::Tle && case.cpu_ms <= result.time_limit_ms as f64;
    let stopped = is_idle || case.cpu_ms >= stopped_at;
    let used = Duration::from_secs_f64(
        if stopped { stopped_at } else { case.cpu_ms } / 1000.0 / selected.problem.time_factor,
    );
    let limit =
        solution.source.language().map_or(used, |language| language.problem_limit_for(used));
    TimedCase {
        solution: solution.name.clone(),
        case: case.name.clone(),
        cpu_ms: limit.as_micros() as f64 / 1000.0,
        stopped,
    }
}
