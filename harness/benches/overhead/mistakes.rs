//! Measures how well `stress` finds mistakes when it has no second solution to compare with.

use std::fs;
use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use crate::fixtures::Fixtures;
use crate::measure::{Figures, milliseconds_since};
use crate::mistake_problems::{MISTAKE_PROBLEMS, MistakeProblem};
use crate::table::{Target, print_row};

/// How long `stress` searches when no flag says otherwise.
const DEFAULT_SEARCH_MS: f64 = 10_000.0;

/// What one run of `stress` came to.
enum Outcome {
    AllClear,
    /// The `failure` of the JSON report.
    Failure(Value),
    /// What the harness printed when it could not do its job.
    Error(String),
}

struct Search {
    outcome: Outcome,
    /// This includes shrinking and the checked build's compile, but not the ordinary build's.
    milliseconds: f64,
}

#[derive(Default)]
struct Totals {
    found: f64,
    found_as_expected: f64,
    /// The sum over the searches that found their mistake.
    milliseconds: f64,
    slowest_milliseconds: f64,
    twins_blamed: f64,
    errors: f64,
}

impl Totals {
    fn add_mistake(&mut self, problem: &MistakeProblem, search: &Search) {
        match &search.outcome {
            Outcome::AllClear => {}
            Outcome::Error(_) => self.errors += 1.0,
            Outcome::Failure(failure) => {
                self.found += 1.0;
                if failure["found_by"] == problem.found_by {
                    self.found_as_expected += 1.0;
                }
                self.milliseconds += search.milliseconds;
                self.slowest_milliseconds = self.slowest_milliseconds.max(search.milliseconds);
            }
        }
    }

    fn add_twin(&mut self, search: &Search) {
        match search.outcome {
            Outcome::AllClear => {}
            Outcome::Error(_) => self.errors += 1.0,
            Outcome::Failure(_) => self.twins_blamed += 1.0,
        }
    }
}

pub fn without_a_reference(fixtures: &Fixtures) {
    let mut totals = Totals::default();
    for problem in &MISTAKE_PROBLEMS {
        let mistake = search(fixtures, problem, "mistake");
        totals.add_mistake(problem, &mistake);
        let twin = search(fixtures, problem, "twin");
        totals.add_twin(&twin);
        // The details go to stderr, so that stdout stays one table.
        eprintln!("{}, to be found by {}", problem.name, problem.found_by);
        eprintln!("  mistake  {}", describe(&mistake));
        eprintln!("  twin     {}", describe(&twin));
    }
    print_totals(&totals);
}

fn print_totals(totals: &Totals) {
    let problems = MISTAKE_PROBLEMS.len() as f64;
    print_row(
        "mistakes found with no reference, against all",
        Figures { measured: totals.found, baseline: problems },
        "mistakes",
        Target::AtLeast(1.0),
    );
    print_row(
        "… those found in the expected way",
        Figures { measured: totals.found_as_expected, baseline: problems },
        "mistakes",
        Target::AtLeast(1.0),
    );
    print_row(
        "… the mean time to find and shrink one, against the default search",
        Figures { measured: totals.milliseconds / totals.found, baseline: DEFAULT_SEARCH_MS },
        "ms",
        Target::None,
    );
    print_row(
        "… the longest time",
        Figures { measured: totals.slowest_milliseconds, baseline: DEFAULT_SEARCH_MS },
        "ms",
        Target::None,
    );
    print_row(
        "right twins blamed, against all",
        Figures { measured: totals.twins_blamed, baseline: problems },
        "twins",
        Target::AtMost(0.0),
    );
    print_row(
        "searches of either that ended in an error, against all",
        Figures { measured: totals.errors, baseline: 2.0 * problems },
        "searches",
        Target::AtMost(0.0),
    );
}

/// Runs `stress` on one of a problem's two solutions, which is `mistake` or `twin`.
fn search(fixtures: &Fixtures, problem: &MistakeProblem, solution: &str) -> Search {
    let root = write_problem(fixtures, problem, solution);
    // A mistake that the samples show would prove nothing about the search.
    fixtures.judge(&root, &["run"], 0);

    let mut stress = fixtures.harness(&root, &["stress", "--no-save", "--format=json"]);
    let started = Instant::now();
    let output = stress.output().expect("it starts");
    let milliseconds = milliseconds_since(started);

    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let outcome = if report["failure"].is_object() {
        Outcome::Failure(report["failure"].clone())
    } else if output.status.success() {
        Outcome::AllClear
    } else {
        Outcome::Error(String::from_utf8_lossy(&output.stderr).into_owned())
    };
    Search { outcome, milliseconds }
}

/// Writes the statement and one solution, so that the other cannot serve as a reference. Returns
/// the problem's folder.
fn write_problem(fixtures: &Fixtures, problem: &MistakeProblem, solution: &str) -> String {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = package.join("tests/fixtures/mistakes").join(problem.name);
    let extension = problem.extension;
    let statement = fs::read(folder.join("statement.txt")).expect("a statement");
    let source = fs::read(folder.join(format!("{solution}.{extension}"))).expect("a source");

    let root = format!("{solution}-problems/{}", problem.name);
    fixtures.write(&format!("{root}/statement.txt"), statement);
    fixtures.write(&format!("{root}/main.{extension}"), source);
    root
}

fn describe(search: &Search) -> String {
    let outcome = match &search.outcome {
        Outcome::AllClear => "nothing found".to_owned(),
        Outcome::Error(message) => format!("error: {}", message.trim()),
        Outcome::Failure(failure) => {
            let found_by = &failure["found_by"];
            let message = &failure["message"];
            let doubts = &failure["doubts"];
            format!("found by {found_by}: {message}, with the doubts {doubts}")
        }
    };
    format!("{:5.0} ms  {outcome}", search.milliseconds)
}
