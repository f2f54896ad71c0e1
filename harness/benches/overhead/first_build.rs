//! How long `cargo run -p harness` compiles: the first time, and again after an edit.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::fixtures::Fixtures;
use crate::measure::{Figures, milliseconds_since, run_expecting};
use crate::table::Target::AtMost;
use crate::table::print_row;

/// The commit of version 0.2, which was one crate.
const RELEASE: &str = "42d5fec";

/// A file that is edited, by its path in each of the two checkouts.
struct Edit {
    what: &'static str,
    own_path: &'static str,
    released_path: &'static str,
}

const EDITS: [Edit; 2] = [
    Edit {
        what: "a report format",
        own_path: "harness/crates/report/src/formats/junit.rs",
        released_path: "harness/src/report/formats/junit.rs",
    },
    Edit {
        what: "a command",
        own_path: "harness/src/commands/list.rs",
        released_path: "harness/src/commands/list.rs",
    },
];

/// Builds fresh copies of the last commit and of the release, each with its crates already downloaded.
/// Nothing is measured in a checkout that lacks the history.
pub fn against_release(fixtures: &Fixtures) {
    let Some(own) = Checkout::of(fixtures, "HEAD") else { return };
    let Some(released) = Checkout::of(fixtures, RELEASE) else { return };
    let first = Figures { measured: own.time_build(), baseline: released.time_build() };
    print_row(
        "the first `cargo run -p harness`, against that of version 0.2",
        first,
        "ms",
        AtMost(0.85),
    );
    for edit in EDITS {
        own.add_function_to(edit.own_path);
        released.add_function_to(edit.released_path);
        let again = Figures { measured: own.time_build(), baseline: released.time_build() };
        print_row(&format!("… again after an edit to {}", edit.what), again, "ms", AtMost(0.2));
    }
}

/// The files of one commit, in a folder of their own.
struct Checkout<'a> {
    fixtures: &'a Fixtures,
    folder: PathBuf,
}

impl<'a> Checkout<'a> {
    /// It is `None` if git does not know the commit.
    fn of(fixtures: &'a Fixtures, commit: &str) -> Option<Self> {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let archive = fixtures.write(&format!("{commit}/all.tar"), "");
        let mut export = fixtures.command("git", "", &["archive", commit, "-o"]);
        let exported = export.arg(archive).current_dir(repository).output().ok()?;
        if !exported.status.success() {
            return None;
        }
        run_expecting(&mut fixtures.command("tar", commit, &["xf", "all.tar"]), 0);
        let checkout = Self { fixtures, folder: fixtures.path(commit) };
        checkout.cargo(&["fetch"]);
        Some(checkout)
    }

    fn cargo(&self, arguments: &[&str]) {
        let mut command = self.fixtures.command(env!("CARGO"), "", arguments);
        run_expecting(command.current_dir(&self.folder), 0);
    }

    /// The milliseconds until the harness has been built, and has printed its version.
    fn time_build(&self) -> f64 {
        let started = Instant::now();
        self.cargo(&["run", "-p", "harness", "--", "--version"]);
        milliseconds_since(started)
    }

    /// Makes an edit for which machine code has to be generated.
    fn add_function_to(&self, path: &str) {
        let file = OpenOptions::new().append(true).open(self.folder.join(path));
        let code = "#[used]\nstatic EDITED: fn() -> String = || std::process::id().to_string();\n";
        file.expect("the source is there").write_all(code.as_bytes()).expect("it can be edited");
    }
}
