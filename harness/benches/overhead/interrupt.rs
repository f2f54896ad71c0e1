//! Measures how long the harness takes to exit after Ctrl-C, at each stage of each command.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::fixtures::Fixtures;
use crate::measure::Target::AtMost;
use crate::measure::print_row;

/// Each entry has a stage's name, the folder to run in, the harness's arguments, and the
/// milliseconds after which the harness is in that stage.
const STAGES: [(&str, &str, &[&str], u64); 13] = [
    ("finding problems", "tree", &["list"], 10),
    ("compiling", "template", &[], 500),
    ("judging", "spin", &["--command", "../actor burn=20000"], 300),
    ("a checker", "checked", &["--command", "true"], 300),
    ("decoding 500 MB", "huge", &["--command", "cat"], 50),
    ("comparing JSON", "json", &["--command", "cat"], 200),
    ("`stress`", "search", &["stress", "--command", "true"], 500),
    ("shrinking", "search", &["stress", "--no-save", "--command", "../actor burn=20000"], 4000),
    ("`growth`", "search", &["growth", "--command", "../actor burn=800"], 300),
    ("`gen` of 29,000,000 values", "vast", &["gen", "--size", "max"], 100),
    ("a write to a full pipe", "search", &["gen", "--size", "max"], 300),
    ("importing a 1 GB zip", "empty", &["import", "../large.zip"], 150),
    ("`--watch`", "watched", &["--watch", "--command", "true"], 300),
];

pub fn at_each_stage(fixtures: &Fixtures) {
    prepare(fixtures);
    let temp = fixtures.path("temp");
    fs::create_dir(&temp).expect("a folder");
    for (stage, root, arguments, delay_ms) in STAGES {
        let mut command = fixtures.harness(root, arguments);
        command.env("TMPDIR", &temp).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut harness = command.spawn().expect("it starts");
        thread::sleep(Duration::from_millis(delay_ms));
        let signalled = Instant::now();
        kill_process(Pid::from_child(&harness), Signal::INT).expect("it is there");
        let code = harness.wait().expect("it ends").code();
        let ms = signalled.elapsed().as_secs_f64() * 1000.0;
        let count = |folder| fs::read_dir(folder).expect("a folder").count();
        let left = count(&temp) + count(&fixtures.path("empty/problems"));
        assert_eq!((code, left), (Some(130), 0), "{stage}");
        print_row(&format!("Ctrl-C during {stage}"), [ms, 1000.0], "ms", AtMost(1.0));
    }
}

/// Writes the folders that [`STAGES`] run in. Each makes one stage slow enough to interrupt.
fn prepare(fixtures: &Fixtures) {
    fixtures.actor();
    fixtures.write_huge_problem();
    (0..2000).for_each(|problem| _ = fixtures.write_sum_problem(&format!("tree/{problem}"), 10));
    for root in ["template", "spin", "checked", "watched"] {
        fixtures.write(&format!("{root}/in"), "1");
        fixtures.write(&format!("{root}/out"), "1");
    }
    let slow_to_compile =
        "#include <regex>\nint main() { return std::regex_match(\"a\", std::regex(\"a\")); }";
    fixtures.write("template/main.cpp", slow_to_compile);
    fixtures.write(
        "checked/harness.toml",
        "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'",
    );
    fixtures.write("checked/checker.sh", "sleep 20");
    fixtures.write("json/problem.toml", "compare = 'json'\nany-order = true");
    fixtures.write("json/in", format!("[{}1]", "2,3,".repeat(2_000_000)));
    fixtures.write("json/out", format!("[{}1]", "3,2,".repeat(2_000_000)));
    fixtures.write("search/input.spec", "n = int(5, 10^5)\nints(n, 1, 10^9)");
    fixtures.write("vast/input.spec", "n = int(1, 29 * 10^6)\nints(n, 1, 10^9)");

    fs::create_dir_all(fixtures.path("empty/problems")).expect("a folder");
    let mut archive =
        zip::ZipWriter::new(File::create(fixtures.path("large.zip")).expect("a file"));
    archive.start_file("1.in", zip::write::SimpleFileOptions::default()).expect("an entry");
    let megabyte = "1\n".repeat(1 << 19);
    (0..1024).for_each(|_| archive.write_all(megabyte.as_bytes()).expect("room"));
    archive.finish().expect("room");
}
