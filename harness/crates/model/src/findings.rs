//! What `stress` and `growth` found. These are their JSON too: add fields, and change none.

use serde::Serialize;

use crate::{Details, Verdict};

/// What a search for a counterexample did, and what it found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct StressReport {
    /// How many seeds were tried that had a new input.
    pub runs: u64,
    /// The counterexample, if one was found.
    pub failure: Option<Counterexample>,
    /// How many of the runs that passed had their answers checked.
    pub checked: u64,
    /// Whether there was a reference to supply answers.
    pub has_reference: bool,
    /// The length of the shortest input that went unchecked because the reference was too slow.
    pub unchecked_from_bytes: Option<usize>,
    /// The length of the longest input that was tried.
    pub largest_input_bytes: usize,
    /// Whether an interrupt ended the search.
    pub interrupted: bool,
    /// How many inputs were illegal, or made the reference crash under an approximate spec.
    pub discarded: u64,
    /// How many inputs were judged besides the one for each seed: stored inputs, and those that
    /// the search makes in other ways.
    pub extra_inputs: u64,
    /// On how many generated inputs an output differed from the answer and could not be judged, as
    /// several answers are right and there is no checker.
    pub need_checker: u64,
    /// How many different inputs were judged, stored ones included.
    pub distinct_inputs: u64,
    /// How many of those passed with their outputs checked.
    pub compared_inputs: u64,
    /// The length of the longest of these.
    pub largest_compared_bytes: usize,
    /// Whether the search ended because its seeds had long given no new input.
    pub exhausted: bool,
    /// Each bound or rule of an inferred spec that the statement did not give.
    pub guesses: Vec<String>,
    /// Each sentence about the input that an inferred spec does not follow.
    pub not_understood: Vec<String>,
    /// Whether `--duration` ended a program that was still running, so that its input was not judged.
    pub cut_short: bool,
    /// The slowest of the largest inputs that were tried, if nothing failed on them.
    pub slowest: Option<SlowestInput>,
    /// How many shapes of the largest input there was no time for, or no runs.
    pub untried_shapes: usize,
    /// How many runs the checked builds made.
    pub checked_build_runs: u64,
    /// How many inputs gave the same output when each of their test cases was run alone.
    pub split_inputs: u64,
    /// What a checked build found that does not count as a failure, or why there is no such build.
    pub warnings: Vec<String>,
}

/// What showed a failure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FoundBy {
    /// An answer, a checker or an interactor.
    Comparison,
    /// The limit on time, memory or output.
    Limit,
    /// The ordinary build crashed.
    Crash,
    /// The build with sanitizers and overflow checks.
    CheckedBuild,
    /// Test cases gave other results together than apart.
    Isolation,
}

impl FoundBy {
    /// Whether an ordinary run passes the input, so that only `stress` shows the failure.
    pub fn is_closer_look(self) -> bool {
        matches!(self, Self::CheckedBuild | Self::Isolation)
    }

    /// What shows this verdict in an ordinary run.
    pub fn of_ordinary_run(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Tle | Verdict::Mle | Verdict::Ole => Self::Limit,
            Verdict::Re => Self::Crash,
            _ => Self::Comparison,
        }
    }
}

/// The run that came nearest to its time limit.
#[derive(Clone, Debug, Serialize)]
pub struct SlowestInput {
    /// The name of the solution.
    pub solution: String,
    /// The shape of the input, such as `sorted values`.
    pub shape: String,
    /// The length of the input.
    pub bytes: usize,
    /// The CPU time that the solution took.
    pub cpu_ms: u64,
    /// The solution's time limit.
    pub time_limit_ms: u64,
}

/// An input that a solution fails on, after shrinking.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    /// The name of the solution that failed.
    pub solution: String,
    /// How it failed.
    pub verdict: Verdict,
    /// What showed the failure.
    pub found_by: FoundBy,
    /// The input that a pasted class must have served first, in the same process.
    pub earlier_input: Option<String>,
    /// The seed of the input that failed first, before it was shrunk.
    pub seed: u64,
    /// The whole input.
    pub input: String,
    /// The whole answer, if there is one.
    pub expected: Option<String>,
    /// The solution's output, up to its first megabyte.
    pub actual: String,
    /// The name of the case that holds it, if it has been saved.
    pub saved: Option<String>,
    /// The cause of the failure.
    pub message: Option<String>,
    /// The length of the input before it was shrunk.
    pub original_bytes: usize,
    /// The evidence for the failure.
    pub details: Option<Box<Details>>,
    /// Whether a validator or an exact spec accepted the input.
    pub validated: bool,
    /// The stored case that failed first, if the counterexample comes from one.
    pub case: Option<String>,
    /// The shape of the input that failed first, if it was the largest input of one.
    pub shape: Option<String>,
    /// The name of the reference that supplied the answer, if one did.
    pub reference: Option<String>,
    /// Why the solution may not be at fault: the input may be illegal, or the reference wrong on it.
    pub doubts: Vec<String>,
}

/// How the running times of a problem's solutions grow with the size of the input.
#[derive(Clone, Debug, Default, Serialize)]
pub struct GrowthReport {
    /// The problem's name.
    pub problem: String,
    /// A curve for each solution that was measured.
    pub solutions: Vec<Curve>,
    /// The case that `--save` added, if it did.
    pub saved: Option<String>,
    /// Whether an interrupt ended the measuring.
    pub interrupted: bool,
}

/// One solution's times at growing sizes, and the law that fits them.
#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    /// The solution's name.
    pub name: String,
    /// The shape of the inputs, which is the slowest that was found. A generator's inputs have none.
    pub shape: Option<String>,
    /// Whether `largest_size` is the problem's own bound, and not just where the measuring ended.
    pub is_bound_known: bool,
    /// About the size at which the time reaches its limit, if that could be estimated.
    pub limit_breaks_at: Option<u64>,
    /// The `k` for which the time grows like `size^k`, if that could be estimated.
    pub time_exponent: Option<f64>,
    /// The measurements, from the smallest size up.
    pub points: Vec<Point>,
    /// The complexity class that fits best, such as `O(n log n)`.
    pub class: Option<String>,
    /// Why there is no exponent.
    pub note: Option<String>,
    /// The time at size 1, which is taken off each time before the fit.
    pub start_up_ms: f64,
    /// The largest size that the spec allows or, if that is not known, the largest that was reached.
    pub largest_size: u64,
    /// The time at the largest size. It is measured if the solution got that far, and projected if
    /// not.
    pub projected_ms: Option<f64>,
    /// The solution's time limit.
    pub time_limit_ms: u64,
    /// AC unless a run failed, which `stopped` then describes. Answers are not checked.
    pub verdict: Verdict,
    /// The failure that ended the measuring, with the size at which it came.
    pub stopped: Option<String>,
}

/// One measurement of a [`Curve`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Point {
    /// The size that the input was generated for.
    pub size: u64,
    /// The least CPU time of the runs at this size, start-up included.
    pub cpu_ms: f64,
    /// The highest peak of memory of those runs.
    pub memory_kib: u64,
}
