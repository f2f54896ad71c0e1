//! Measures how well `stress` does with no spec to go by, against an exact one.

use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use crate::bug_problems::{BUG_PROBLEMS, BugProblem};
use crate::fixtures::Fixtures;
use crate::measure::{Target, print_row};

/// What the searches for all bugs add up to. Only a bug that was found adds to the rest.
#[derive(Default)]
struct Totals {
    found: f64,
    milliseconds: f64,
    words: f64,
    smallest_words: f64,
}

pub fn against_exact_specs(fixtures: &Fixtures) {
    let (source, program) = ("tests/fixtures/bugs.rs", fixtures.path("bugs"));
    fixtures.compile(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source), &program, &[]);
    let exact = search_all(fixtures, &program, "input.spec", |problem| problem.spec);
    let stated = search_all(fixtures, &program, "constraints.txt", |problem| problem.constraints);
    let bare = search_all(fixtures, &program, "notes.txt", |_| "");

    let work = "bugs found from a sample and constraints, against an exact spec";
    print_row(work, [stated.found, exact.found], "bugs", Target::AtLeast(1.0));
    print_row(
        "… the time to find and shrink them",
        [stated.milliseconds, exact.milliseconds],
        "ms",
        Target::None,
    );
    print_row(
        "… their counterexamples, against the smallest",
        [stated.words, stated.smallest_words],
        "words",
        Target::AtMost(2.0),
    );
    print_row(
        "bugs found from a sample alone, against an exact spec",
        [bare.found, exact.found],
        "bugs",
        Target::None,
    );
}

/// Each problem has its sample, and one more file.
fn search_all(
    fixtures: &Fixtures,
    program: &Path,
    file: &str,
    content: fn(&BugProblem) -> &str,
) -> Totals {
    let words = |text: &str| {
        text.split([' ', '\n', '/', '[', ']', ',']).filter(|word| !word.is_empty()).count() as f64
    };
    let mut totals = Totals::default();
    for problem in &BUG_PROBLEMS {
        let root = format!("{file}-problems/{}", problem.name);
        let call = |right| format!("exec '{}' {} {right}", program.display(), problem.name);
        let settings = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\n";
        for (name, text) in [
            ("harness.toml", settings),
            ("main.sh", &call("")),
            ("brute.sh", &call("right")),
            ("in/1.txt", &problem.sample.replace('/', "\n")),
            (file, content(problem)),
        ] {
            fixtures.write(&format!("{root}/{name}"), text);
        }
        let started = Instant::now();
        let output = fixtures
            .harness(&root, &["stress", "--runs", "600", "--no-save", "--format=json"])
            .output();
        let report: Value =
            serde_json::from_slice(&output.expect("it starts").stdout).expect("a report");
        if let Some(input) = report["failure"]["input"].as_str() {
            totals.found += 1.0;
            totals.milliseconds += started.elapsed().as_secs_f64() * 1000.0;
            totals.words += words(input);
            totals.smallest_words += words(problem.smallest);
        }
    }
    totals
}
