//! Measures what the harness costs, as ratios to baselines that are measured in the same run.
//! `cargo bench -p harness` runs every group; names after `--` select groups.

mod accuracy;
#[path = "../../tests/fixtures/bug_problems.rs"]
mod bug_problems;
mod checked_build;
mod drivers;
mod first_build;
mod fixtures;
mod floor;
mod grading;
mod inference;
#[cfg(unix)]
mod interrupt;
mod measure;
#[path = "../../tests/fixtures/mistake_problems.rs"]
mod mistake_problems;
mod mistakes;
mod peers;
mod running;
mod scale;
mod searching;
mod steady;
mod table;

use crate::fixtures::Fixtures;

/// The name that selects a group of measurements, and the function that runs them.
type Group = (&'static str, fn(&Fixtures));

const GROUPS: &[Group] = &[
    ("tiny", running::tiny_cases),
    ("output", running::large_output),
    ("single", running::single_case),
    ("edit", running::cpp_edit),
    ("json", running::large_json),
    ("stress", searching::in_each_language),
    ("drivers", drivers::against_whole_programs),
    ("build", first_build::against_release),
    ("grade", grading::many_entrants),
    ("infer", inference::against_exact_specs),
    ("mistakes", mistakes::without_a_reference),
    ("checked", checked_build::against_none),
    ("scale", scale::many_problems),
    ("growth", scale::ten_times),
    ("profile", scale::dev_profile),
    ("accuracy", accuracy::against_gnu_time),
    ("huge", running::huge_case),
    #[cfg(unix)]
    ("interrupt", interrupt::at_each_stage),
    ("steady", steady::on_a_busy_machine),
];

fn main() {
    // Cargo passes flags of its own, such as `--bench`.
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let fixtures = Fixtures::new();
    table::print_header();
    for (name, run_group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run_group(&fixtures);
        }
    }
}
