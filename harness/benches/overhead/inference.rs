//! Measures how well `stress` finds bugs with a spec that it infers, against an exact one.

use std::path::Path;
use std::time::Instant;

use crate::bug_problems::{BUG_PROBLEMS, BugProblem};
use crate::fixtures::Fixtures;
use crate::measure::{Figures, json_report, milliseconds_since};
use crate::table::{Target, print_row};

const SHELL_LANGUAGE: &str = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\n";

/// What a problem says about its inputs, apart from one sample.
struct Description {
    file_name: &'static str,
    text: fn(&BugProblem) -> &str,
}

const EXACT_SPEC: Description =
    Description { file_name: "input.spec", text: |problem| problem.spec };
const CONSTRAINTS: Description =
    Description { file_name: "constraints.txt", text: |problem| problem.constraints };
const NOTHING: Description = Description { file_name: "notes.txt", text: |_| "" };

/// Sums over the searches that found their bug.
#[derive(Default)]
struct Totals {
    found: f64,
    milliseconds: f64,
    /// The words in the counterexamples that were reported.
    words: f64,
    /// The words in the smallest counterexamples that there are.
    smallest_words: f64,
}

pub fn against_exact_specs(fixtures: &Fixtures) {
    let bugs_program = fixtures.build_test_program("bugs");
    let exact = search_all(fixtures, &bugs_program, &EXACT_SPEC);
    let stated = search_all(fixtures, &bugs_program, &CONSTRAINTS);
    let bare = search_all(fixtures, &bugs_program, &NOTHING);

    print_row(
        "bugs found from a sample and constraints, against an exact spec",
        Figures { measured: stated.found, baseline: exact.found },
        "bugs",
        Target::AtLeast(1.0),
    );
    print_row(
        "… the time to find and shrink them",
        Figures { measured: stated.milliseconds, baseline: exact.milliseconds },
        "ms",
        Target::None,
    );
    print_row(
        "… their counterexamples, against the smallest",
        Figures { measured: stated.words, baseline: stated.smallest_words },
        "words",
        Target::AtMost(2.0),
    );
    print_row(
        "bugs found from a sample alone, against an exact spec",
        Figures { measured: bare.found, baseline: exact.found },
        "bugs",
        Target::None,
    );
}

/// Runs `stress` on each problem that has a planted bug.
fn search_all(fixtures: &Fixtures, bugs_program: &Path, description: &Description) -> Totals {
    let arguments = ["stress", "--runs", "600", "--no-save", "--format=json"];
    let mut totals = Totals::default();
    for problem in &BUG_PROBLEMS {
        let root = write_problem(fixtures, bugs_program, problem, description);
        let started = Instant::now();
        let report = json_report(&mut fixtures.harness(&root, &arguments));
        if let Some(input) = report["failure"]["input"].as_str() {
            totals.found += 1.0;
            totals.milliseconds += milliseconds_since(started);
            totals.words += count_words(input);
            totals.smallest_words += count_words(problem.smallest);
        }
    }
    totals
}

/// Writes a solution with the bug, a brute force without it, the sample and the description.
/// Returns the problem's folder.
fn write_problem(
    fixtures: &Fixtures,
    bugs_program: &Path,
    problem: &BugProblem,
    description: &Description,
) -> String {
    let root = format!("{}-problems/{}", description.file_name, problem.name);
    let call = format!("exec '{}' {}", bugs_program.display(), problem.name);
    fixtures.write(&format!("{root}/harness.toml"), SHELL_LANGUAGE);
    fixtures.write(&format!("{root}/main.sh"), &call);
    fixtures.write(&format!("{root}/brute.sh"), format!("{call} right"));
    fixtures.write(&format!("{root}/in/1.txt"), problem.sample.replace('/', "\n"));
    fixtures.write(&format!("{root}/{}", description.file_name), (description.text)(problem));
    root
}

/// Counts the values of an input, which may be JSON, or have `/` in place of line ends.
fn count_words(input: &str) -> f64 {
    input.split([' ', '\n', '/', '[', ']', ',']).filter(|word| !word.is_empty()).count() as f64
}
