//! Measures how long the harness takes to exit after Ctrl-C, at each stage of each command.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fixtures::Fixtures;
use crate::measure::{Figures, milliseconds_since};
use crate::table::Target::AtMost;
use crate::table::print_row;

/// The time within which the harness should have exited.
const ALLOWED_MS: f64 = 1000.0;

/// By the shell's convention, 128 plus the number of SIGINT.
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// A part of a command's work, during which the harness is interrupted.
struct Stage {
    name: &'static str,
    /// The folder to start the harness in.
    root: &'static str,
    arguments: &'static [&'static str],
    /// How long after its start the harness is in this stage.
    reached_after_ms: u64,
}

const STAGES: [Stage; 13] = [
    Stage { name: "finding problems", root: "tree", arguments: &["list"], reached_after_ms: 10 },
    Stage { name: "compiling", root: "template", arguments: &[], reached_after_ms: 500 },
    Stage {
        name: "judging",
        root: "spin",
        arguments: &["--command", "../actor burn=20000"],
        reached_after_ms: 300,
    },
    Stage {
        name: "a checker",
        root: "checked",
        arguments: &["--command", "true"],
        reached_after_ms: 300,
    },
    Stage {
        name: "decoding 500 MB",
        root: "huge",
        arguments: &["--command", "cat"],
        reached_after_ms: 50,
    },
    Stage {
        name: "comparing JSON",
        root: "json",
        arguments: &["--command", "cat"],
        reached_after_ms: 100,
    },
    Stage {
        name: "`stress`",
        root: "search",
        arguments: &["stress", "--command", "true"],
        reached_after_ms: 500,
    },
    Stage {
        name: "shrinking",
        root: "search",
        arguments: &["stress", "--no-save", "--command", "../actor burn=20000"],
        reached_after_ms: 4000,
    },
    Stage {
        name: "`growth`",
        root: "search",
        arguments: &["growth", "--command", "../actor burn=800"],
        reached_after_ms: 300,
    },
    Stage {
        name: "`gen` of 29,000,000 values",
        root: "vast",
        arguments: &["gen", "--size", "max"],
        reached_after_ms: 100,
    },
    Stage {
        name: "a write to a full pipe",
        root: "search",
        arguments: &["gen", "--size", "max"],
        reached_after_ms: 300,
    },
    Stage {
        name: "importing a 1 GB zip",
        root: "empty",
        arguments: &["import", "../large.zip"],
        reached_after_ms: 150,
    },
    Stage {
        name: "`--watch`",
        root: "watched",
        arguments: &["--watch", "--command", "true"],
        reached_after_ms: 300,
    },
];

/// Prints a row for each stage, and panics if the harness leaves files behind.
pub fn at_each_stage(fixtures: &Fixtures) {
    write_roots(fixtures);
    let temp = fixtures.path("temp");
    fs::create_dir(&temp).expect("a folder");
    for stage in &STAGES {
        let exit_ms = time_interruption(fixtures, stage, &temp);
        assert_eq!(count_entries(&temp), 0, "{}", stage.name);
        assert_eq!(count_entries(&fixtures.path("empty/problems")), 0, "{}", stage.name);
        let times = Figures { measured: exit_ms, baseline: ALLOWED_MS };
        print_row(&format!("Ctrl-C during {}", stage.name), times, "ms", AtMost(1.0));
    }
}

/// Returns the milliseconds from the signal until the harness has exited.
fn time_interruption(fixtures: &Fixtures, stage: &Stage, temp: &Path) -> f64 {
    let mut command = fixtures.harness(stage.root, stage.arguments);
    // Nothing reads the pipe, so a large output fills it.
    command.env("TMPDIR", temp).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut harness = command.spawn().expect("it starts");
    thread::sleep(Duration::from_millis(stage.reached_after_ms));

    let signalled = Instant::now();
    kill_process(Pid::from_child(&harness), Signal::INT).expect("it is there");
    let status = harness.wait().expect("it ends");
    let exit_ms = milliseconds_since(signalled);
    assert_eq!(status.code(), Some(INTERRUPTED_EXIT_CODE), "{}", stage.name);
    exit_ms
}

fn count_entries(folder: &Path) -> usize {
    fs::read_dir(folder).expect("a folder").count()
}

/// Writes the folders that [`STAGES`] run in. Each makes one stage slow enough to interrupt.
fn write_roots(fixtures: &Fixtures) {
    fixtures.build_actor();
    fixtures.write_huge_problem();
    for problem in 0..2000 {
        fixtures.write_sum_problem(&format!("tree/{problem}"), 10);
    }
    for root in ["template", "spin", "checked", "watched"] {
        fixtures.write(&format!("{root}/in"), "1");
        fixtures.write(&format!("{root}/out"), "1");
    }

    let slow_to_compile =
        "#include <regex>\nint main() { return std::regex_match(\"a\", std::regex(\"a\")); }";
    fixtures.write("template/main.cpp", slow_to_compile);

    let shell_language = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'";
    fixtures.write("checked/harness.toml", shell_language);
    fixtures.write("checked/checker.sh", "sleep 20");

    fixtures.write("json/problem.toml", "compare = 'json'\nany-order = true");
    fixtures.write("json/in", format!("[{}1]", "2,3,".repeat(2_000_000)));
    fixtures.write("json/out", format!("[{}1]", "3,2,".repeat(2_000_000)));

    fixtures.write("search/input.spec", "n = int(5, 10^5)\nints(n, 1, 10^9)");
    fixtures.write("vast/input.spec", "n = int(1, 29 * 10^6)\nints(n, 1, 10^9)");

    fs::create_dir_all(fixtures.path("empty/problems")).expect("a folder");
    write_gigabyte_zip(&fixtures.path("large.zip"));
}

/// Writes an archive whose one entry unpacks to 1 GB.
fn write_gigabyte_zip(path: &Path) {
    let mut archive = ZipWriter::new(File::create(path).expect("a file"));
    archive.start_file("1.in", SimpleFileOptions::default()).expect("an entry");
    let megabyte = "1\n".repeat(1 << 19);
    for _ in 0..1024 {
        archive.write_all(megabyte.as_bytes()).expect("room");
    }
    archive.finish().expect("room");
}
