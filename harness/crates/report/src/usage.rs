//! The time and memory that solutions used, as every format words them.

use std::time::Duration;

use harness_base::text::visible;
use harness_base::units::{Bytes, show_duration};
use harness_model::{CaseResult, ProblemResult, SolutionResult, Verdict};

use crate::summary::label;

/// A pass that uses more than this share of a limit gets a warning, since it may fail on another
/// machine. The value is a rule of thumb.
const NEAR_LIMIT: f64 = 0.8;

/// The numbers in a solution's row, as text.
#[derive(Default)]
pub(crate) struct Figures {
    /// How many of its cases passed, such as `2/3`.
    pub(crate) passed: String,
    /// The most CPU time of any case.
    pub(crate) time: String,
    /// The most memory of any case.
    pub(crate) memory: String,
}

/// Returns `None` if no case was judged.
pub(crate) fn figures(solution: &SolutionResult) -> Option<Figures> {
    let slowest = slowest_case(solution)?;
    let largest = largest_case(solution)?;
    let all = solution.cases.len();
    let passed = all - solution.failures().count();
    Some(Figures {
        passed: format!("{passed}/{all}"),
        time: show_milliseconds(slowest.cpu_ms),
        memory: Bytes::from_kib(largest.memory_kib).to_string(),
    })
}

/// Warns of each accepted solution that came close to its time or memory limit.
pub fn near_limit_warnings(problem: &ProblemResult) -> Vec<String> {
    let mut warnings = Vec::new();
    for solution in &problem.solutions {
        if solution.verdict != Verdict::Ac {
            continue;
        }
        if let Some(case) = slowest_case(solution)
            && case.cpu_ms > NEAR_LIMIT * solution.time_limit_ms as f64
        {
            warnings.push(format!(
                "{} is near the time limit: {} of {} on case {}",
                label(&problem.name, &solution.name),
                show_milliseconds(case.cpu_ms),
                show_duration(Duration::from_millis(solution.time_limit_ms)),
                visible(&case.name)
            ));
        }
        if let Some(case) = largest_case(solution)
            && case.memory_kib as f64 > NEAR_LIMIT * solution.memory_limit_kib as f64
        {
            warnings.push(format!(
                "{} is near the memory limit: {} of {} on case {}",
                label(&problem.name, &solution.name),
                Bytes::from_kib(case.memory_kib),
                Bytes::from_kib(solution.memory_limit_kib),
                visible(&case.name)
            ));
        }
    }
    warnings
}

/// Such as `810 ms` or `1.21 s`. A number that is no duration, such as a negative one, counts as 0.
pub(crate) fn show_milliseconds(ms: f64) -> String {
    show_duration(Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default())
}

fn slowest_case(solution: &SolutionResult) -> Option<&CaseResult> {
    solution.cases.iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
}

/// The case that used the most memory.
fn largest_case(solution: &SolutionResult) -> Option<&CaseResult> {
    solution.cases.iter().max_by_key(|case| case.memory_kib)
}
