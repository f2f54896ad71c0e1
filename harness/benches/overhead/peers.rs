//! Sets up the other judges that are installed, giving each the same cases in its own layout.

use std::fs;
use std::process::{Command, Stdio};

use crate::fixtures::{Fixtures, SOLUTION};
use crate::measure::core_count;

const COMPETE_SETTINGS: &str = "\
test-suite = '{{ manifest_dir }}/testcases/{{ bin_alias }}.yml'
[template]
src = ''
[new]
kind = 'cargo-compete'
platform = 'atcoder'
path = './{{ contest }}'
[test]
profile = 'release'";

const COMPETE_MANIFEST: &str = "\
[package]
name = 'p'
version = '0.1.0'
edition = '2021'
[package.metadata.cargo-compete.bin]
a = { alias = 'a', problem = 'https://atcoder.jp/contests/practice/tasks/practice_1' }";

const COMPETE_TEST_SUITE: &str = "\
type: Batch
timelimit: 10s
match: Lines
cases: []
extend:
  - type: Text
    path: ./a
    in: /in/*.txt
    out: /out/*.txt";

const BAPCTOOLS_PROBLEM: &str = "\
problem_format_version: 2025-09
name: P
uuid: 3f0c1b0e-5f0a-4c1e-9a55-0c0f6a1b2c3d
limits: {time_limit: 10, output: 100}";

/// Another judge, with a copy of a problem.
pub struct Peer {
    pub name: &'static str,
    /// The command that makes it judge the copy.
    pub command: Command,
}

/// Copies a problem for each judge that is installed.
pub fn installed(fixtures: &Fixtures, problem: &str) -> Vec<Peer> {
    let peers =
        [cargo_compete(fixtures, problem), oj(fixtures, problem), bapctools(fixtures, problem)];
    peers.into_iter().flatten().collect()
}

/// Copies a problem for cargo-compete, if that is installed.
pub fn cargo_compete(fixtures: &Fixtures, problem: &str) -> Option<Peer> {
    if !is_installed("cargo-compete") {
        return None;
    }
    let root = format!("compete-{problem}");
    let package = format!("{root}/p");
    let cases = format!("{package}/testcases/a");
    copy_files(fixtures, &format!("{problem}/in"), &format!("{cases}/in"), "txt");
    copy_files(fixtures, &format!("{problem}/out"), &format!("{cases}/out"), "txt");
    fixtures.write(&format!("{root}/compete.toml"), COMPETE_SETTINGS);
    fixtures.write(&format!("{package}/Cargo.toml"), COMPETE_MANIFEST);
    fixtures.write(&format!("{package}/src/bin/a.rs"), SOLUTION);
    fixtures.write(&format!("{package}/testcases/a.yml"), COMPETE_TEST_SUITE);

    let command = fixtures.command("cargo-compete", &package, &["compete", "test", "a"]);
    Some(Peer { name: "cargo-compete", command })
}

fn oj(fixtures: &Fixtures, problem: &str) -> Option<Peer> {
    if !is_installed("oj") {
        return None;
    }
    let root = format!("oj-{problem}");
    let cases = format!("{root}/test");
    copy_files(fixtures, &format!("{problem}/in"), &cases, "in");
    copy_files(fixtures, &format!("{problem}/out"), &cases, "out");
    // A fresh entry in its cache keeps `oj` from asking the package index for a newer version of
    // itself.
    let versions = r#"{"time": 99999999999, "version": "0"}"#;
    let cache =
        format!(r#"{{"online-judge-tools": {versions}, "online-judge-api-client": {versions}}}"#);
    fixtures.write("xdg/online-judge-tools/pypi.json", cache);

    let program = fixtures.program.to_string_lossy();
    let jobs = core_count().to_string();
    let mut command = fixtures.command("oj", &root, &["test", "-c", &program, "-j", &jobs]);
    command.env("XDG_CACHE_HOME", fixtures.path("xdg"));
    Some(Peer { name: "oj", command })
}

fn bapctools(fixtures: &Fixtures, problem: &str) -> Option<Peer> {
    if !is_installed("bt") {
        return None;
    }
    let root = format!("bapc{problem}");
    let cases = format!("{root}/data/secret");
    copy_files(fixtures, &format!("{problem}/in"), &cases, "in");
    copy_files(fixtures, &format!("{problem}/out"), &cases, "ans");
    fixtures.write(&format!("{root}/problem.yaml"), BAPCTOOLS_PROBLEM);
    fixtures.write(&format!("{root}/statement/problem.en.tex"), r"\problemname{}");
    fixtures.write(&format!("{root}/submissions/accepted/a.rs"), SOLUTION);

    let jobs = core_count().to_string();
    let arguments =
        ["run", "--no-generate", "--no-test-case-sanity-checks", "--no-bar", "-j", &jobs];
    Some(Peer { name: "BAPCtools", command: fixtures.command("bt", &root, &arguments) })
}

fn is_installed(program: &str) -> bool {
    let mut command = Command::new(program);
    command.arg("--help").stdout(Stdio::null()).stderr(Stdio::null());
    command.status().is_ok()
}

/// Copies a folder's files under new names: with the extension `ans`, `7.txt` becomes `0007.ans`.
/// The numbers are padded because BAPCtools warns of case numbers of different widths.
fn copy_files(fixtures: &Fixtures, from: &str, to: &str, extension: &str) {
    for file in fs::read_dir(fixtures.path(from)).expect("cases").flatten() {
        let padded_name = format!("{:0>8}", file.file_name().to_string_lossy());
        let name = padded_name.replace("txt", extension);
        fixtures.write(&format!("{to}/{name}"), fs::read(file.path()).expect("a case"));
    }
}
