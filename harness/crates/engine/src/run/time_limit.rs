//! Infers the time limit of a package that states none, from the solutions that must be fast enough.

use std::time::Duration;

use harness_base::text::visible;
use harness_base::units::show_duration;
use harness_model::{
    Case, Event, Expectation, GroupId, InputSources, LoadedProblem, SelectedCases, SelectedProblem,
    Solution, TimeInference, TimeLimit, Verdict,
};

use super::{JudgeOptions, JudgedProblem, Run};
use crate::build::Builder;
use crate::cache::UsedSnapshots;
use crate::prepare::Purpose;
use crate::workers::Pool;

/// The time limit while solutions are timed. A case that takes longer is left out of the inference.
const LONGEST_MEASURED: Duration = Duration::from_secs(20);

/// A solution's longest time on any case, without what its language is given beyond the problem's limit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Timing {
    time: Duration,
    solution: String,
}

/// Gives a selection its time limit, if that is yet to be inferred. Returns the files that the timed
/// programs were built from or loaded.
pub fn infer_time_limit(
    selected: &mut SelectedProblem,
    inputs: &InputSources,
    builder: &Builder<'_>,
    pool: &Pool,
    emit: &mut dyn FnMut(Event<'_>),
) -> UsedSnapshots {
    let problem = &selected.problem;
    let inference = match &problem.time_inference {
        Some(inference) if matches!(selected.time_limit, TimeLimit::ToBeInferred) => inference,
        _ => return UsedSnapshots::default(),
    };
    // Warnings are left for the run that judges the problem.
    let mut progress = |event: Event<'_>| {
        if matches!(event, Event::Stage(..) | Event::Step) {
            emit(event);
        }
    };
    // Reusing passes keeps the limit the same from run to run.
    let options = JudgeOptions { reuses_passes: true, ..JudgeOptions::default() };
    let timed = selections_to_time(selected, inference, inputs);
    // No path in the results is used, so any folder will do as their root.
    let root = &problem.folder;
    let mut run = Run::start_for(Purpose::Time, timed, root, builder, pool, options, &mut progress);
    let mut slowest = None;
    while let Some(judged) = run.next_problem(&mut progress) {
        slowest = slowest.max(slowest_in(&judged));
    }
    let snapshots = run.finish();
    selected.time_limit = limit_from(slowest, selected, inference.resolution);
    snapshots
}

/// The runs to time: the solutions that must be fast enough, under a generous limit and with no scores.
/// Neighbours that must pass the same cases share one selection, so that those cases are prepared once.
fn selections_to_time(
    selected: &SelectedProblem,
    inference: &TimeInference,
    inputs: &InputSources,
) -> Vec<LoadedProblem> {
    let expected = Expectation::of(&[Verdict::Ac, Verdict::Tle]);
    let mut selections = Vec::new();
    for with_same_cases in inference.solutions.chunk_by(|a, b| have_same_names(&a.cases, &b.cases))
    {
        let solutions = with_same_cases
            .iter()
            .map(|to_time| Solution { expected: expected.clone(), ..to_time.solution.clone() });
        let mut timed = selected.with_solutions(solutions.collect());
        timed.cases = SelectedCases::Only(with_same_cases[0].cases.clone());
        timed.time_limit = TimeLimit::ForTiming(LONGEST_MEASURED);
        timed.tests_helpers = false;
        timed.groups[GroupId::TOP].scoring = None;
        selections.push(LoadedProblem::ready(timed, inputs.clone()));
    }
    selections
}

fn have_same_names(a: &[Case], b: &[Case]) -> bool {
    a.iter().map(|case| &case.name).eq(b.iter().map(|case| &case.name))
}

/// The slowest of the runs that ended by themselves.
fn slowest_in(judged: &JudgedProblem) -> Option<Timing> {
    let mut slowest = None;
    for result in &judged.result.solutions {
        let solution =
            judged.selected.solutions.iter().find(|solution| solution.name == result.name);
        let language = solution.and_then(|solution| solution.source.language());
        for case in &result.cases {
            if matches!(case.verdict, Verdict::Tle | Verdict::Je) {
                continue;
            }
            let mut time = Duration::from_secs_f64(case.cpu_ms / 1000.0);
            if let Some(language) = language {
                time = language.problem_limit_for(time);
            }
            slowest = slowest.max(Some(Timing { time, solution: result.name.clone() }));
        }
    }
    slowest
}

/// The least whole multiple of `resolution` that leaves the slowest solution the package's margin.
fn limit_from(
    slowest: Option<Timing>,
    selected: &SelectedProblem,
    resolution: Duration,
) -> TimeLimit {
    let Some(slowest) = slowest else {
        let limit = selected.problem.limits.time;
        let note = format!(
            "a time limit of {}, which is a guess: no submission could be timed",
            show_duration(limit)
        );
        return TimeLimit::Inferred { limit, note };
    };
    let factor = selected.problem.margins.above_accepted;
    let with_margin = slowest.time.mul_f64(factor);
    let steps = with_margin.div_duration_f64(resolution).ceil().max(1.0);
    let limit = resolution.mul_f64(steps);
    let note = format!(
        "a time limit of {}, inferred as {factor} times the {} of {}",
        show_duration(limit),
        show_duration(slowest.time),
        visible(&slowest.solution)
    );
    TimeLimit::Inferred { limit, note }
}
