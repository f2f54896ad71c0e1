//! Measures what the checked build adds to a search that has a brute force.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::bug_problems::{BUG_PROBLEMS, BugProblem};
use crate::fixtures::Fixtures;
use crate::measure::{Figures, json_report, milliseconds_since};
use crate::table::{Target, print_row};

const CHECKED: &[&str] = &[];
const UNCHECKED: &[&str] = &["--no-checked-build"];

/// Only the compile may add to the time, but a ratio varies by about a tenth between runs.
const NO_SLOWER: f64 = 1.1;

/// The call by which `bugs.rs` learns which solution it is to be.
const READ_ARGUMENTS: &str = "env::args().collect()";

/// Sums over the searches of one kind.
#[derive(Default)]
struct Totals {
    found: f64,
    milliseconds: f64,
}

impl Totals {
    fn add_search(&mut self, fixtures: &Fixtures, root: &str, flags: &[&str]) {
        let arguments = ["stress", "--runs", "600", "--no-save", "--format=json"];
        let started = Instant::now();
        let report = json_report(fixtures.harness(root, &arguments).args(flags));
        self.milliseconds += milliseconds_since(started);
        if report["failure"].is_object() {
            self.found += 1.0;
        }
    }
}

pub fn against_none(fixtures: &Fixtures) {
    let mut unchecked = Totals::default();
    let mut compiling = Totals::default();
    let mut compiled = Totals::default();
    for problem in &BUG_PROBLEMS {
        let root = write_problem(fixtures, problem);
        // This search makes the builds that all of them need, and is not counted.
        Totals::default().add_search(fixtures, &root, UNCHECKED);
        compiling.add_search(fixtures, &root, CHECKED);
        unchecked.add_search(fixtures, &root, UNCHECKED);
        compiled.add_search(fixtures, &root, CHECKED);
    }

    print_row(
        "bugs found with a brute force and a checked build, against `--no-checked-build`",
        Figures { measured: compiled.found, baseline: unchecked.found },
        "bugs",
        Target::AtLeast(1.0),
    );
    print_row(
        "… the time to find and shrink them, the first time",
        Figures { measured: compiling.milliseconds, baseline: unchecked.milliseconds },
        "ms",
        Target::None,
    );
    print_row(
        "… the time once the checked build is in the cache",
        Figures { measured: compiled.milliseconds, baseline: unchecked.milliseconds },
        "ms",
        Target::AtMost(NO_SLOWER),
    );
}

/// Writes the solution and the brute force as Rust sources, since a script that starts a ready
/// program has no checked build. Returns the problem's folder.
fn write_problem(fixtures: &Fixtures, problem: &BugProblem) -> String {
    let name = problem.name;
    let root = format!("checked-problems/{name}");
    fixtures.write(&format!("{root}/main.rs"), source_with(&["bugs", name]));
    fixtures.write(&format!("{root}/brute.rs"), source_with(&["bugs", name, "right"]));
    fixtures.write(&format!("{root}/in/1.txt"), problem.sample.replace('/', "\n"));
    fixtures.write(&format!("{root}/input.spec"), problem.spec);
    root
}

/// The text of `bugs.rs`, with these arguments built in.
fn source_with(arguments: &[&str]) -> String {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = fs::read_to_string(package.join("tests/fixtures/bugs.rs")).expect("a source");
    assert!(source.contains(READ_ARGUMENTS), "bugs.rs reads its arguments in another way");
    source.replace(READ_ARGUMENTS, &format!("{arguments:?}.map(String::from).into()"))
}
