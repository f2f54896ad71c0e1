//! How long the first `cargo run -p harness` compiles.

use std::path::Path;
use std::time::Instant;

use crate::fixtures::Fixtures;
use crate::measure::Target::AtMost;
use crate::measure::{print_row, run_expecting};

/// The commit of version 0.1.
const FIRST_RELEASE: &str = "17208bd";

/// Each is built once into an empty folder, with its crates already downloaded. Nothing is measured
/// in a checkout that lacks the history.
pub fn against_first_release(fixtures: &Fixtures) {
    let (own, archive) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), fixtures.write("first/all.tar", ""));
    let mut export = fixtures.command("git", "", &["archive", FIRST_RELEASE, "-o"]);
    if !export.arg(archive).current_dir(&own).output().is_ok_and(|it| it.status.success()) {
        return;
    }
    run_expecting(&mut fixtures.command("tar", "first", &["xf", "all.tar"]), 0);
    let time = |(checkout, target): (&Path, &str)| {
        let cargo = |arguments: &[&str]| {
            let mut command = fixtures.command(env!("CARGO"), "", arguments);
            run_expecting(
                command.current_dir(checkout).env("CARGO_TARGET_DIR", fixtures.path(target)),
                0,
            );
        };
        cargo(&["fetch"]);
        let started = Instant::now();
        cargo(&["run", "-p", "harness", "--", "--version"]);
        started.elapsed().as_secs_f64() * 1000.0
    };
    let times = [(&*own, "own-target"), (&fixtures.path("first"), "first-target")].map(time);
    print_row(
        "the first `cargo run -p harness`, against that of version 0.1",
        times,
        "ms",
        AtMost(0.8),
    );
}
