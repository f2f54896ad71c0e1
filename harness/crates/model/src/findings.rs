//! What `stress` and `growth` found. These are their JSON too: add fields, and change none.

use serde::Serialize;

use super::{Details, Verdict};

#[derive(Clone, Debug, Default, Serialize)]
pub struct StressReport {
    pub runs: u64,
    pub failure: Option<Counterexample>,
    /// How many of the runs that passed had their answers checked.
    pub checked: u64,
    pub has_reference: bool,
    /// The length of input from which the reference was too slow.
    pub unchecked_from_bytes: Option<usize>,
    pub largest_input_bytes: usize,
    pub interrupted: bool,
    /// How many inputs were illegal, or made the reference crash under an approximate spec.
    pub discarded: u64,
    /// How many inputs were judged besides the runs: stored, mutated, tiny and bolder ones.
    pub extra_inputs: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    pub solution: String,
    pub verdict: Verdict,
    /// The seed of the input that failed first, before it was shrunk.
    pub seed: u64,
    pub input: String,
    pub expected: Option<String>,
    pub actual: String,
    /// The name of the case that holds it.
    pub saved: Option<String>,
    pub message: Option<String>,
    pub original_bytes: usize,
    pub details: Option<Box<Details>>,
    /// Whether a validator or an exact spec accepted the input.
    pub validated: bool,
    /// The stored case that failed first, if the counterexample comes from one.
    pub case: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct GrowthReport {
    pub problem: String,
    pub solutions: Vec<Curve>,
    pub interrupted: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Curve {
    pub name: String,
    pub time_exponent: Option<f64>,
    pub points: Vec<Point>,
    pub class: Option<String>,
    /// Why there is no exponent.
    pub note: Option<String>,
    pub start_up_ms: f64,
    pub largest_size: u64,
    /// The time at the largest size. It is measured if the solution got that far, and projected if
    /// not.
    pub projected_ms: Option<f64>,
    pub time_limit_ms: u64,
    /// AC unless a run failed, which `stopped` then describes. Answers are not checked.
    pub verdict: Verdict,
    pub stopped: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Point {
    pub size: u64,
    /// Start-up included.
    pub cpu_ms: f64,
    pub memory_kib: u64,
}
