//! Sets up the other judges that are installed, giving each the same cases in its own layout.

use std::fs;
use std::process::{Command, Stdio};

use crate::fixtures::{Fixtures, SOLUTION};

/// Returns the name of each installed judge, and a command that makes it judge a copy of the
/// problem.
pub fn installed(fixtures: &Fixtures, problem: &str) -> Vec<(&'static str, Command)> {
    let is_installed = |program| {
        Command::new(program)
            .arg("--help")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .is_ok()
    };
    let copy = |folder: &str, extensions: [&str; 2]| {
        for (half, extension) in ["in", "out"].into_iter().zip(extensions) {
            for file in
                fs::read_dir(fixtures.path(&format!("{problem}/{half}"))).expect("cases").flatten()
            {
                // The names are padded, because BAPCtools warns of case numbers of different
                // widths.
                let name =
                    format!("{:0>8}", file.file_name().to_string_lossy()).replace("txt", extension);
                fixtures.write(
                    &format!("{}/{name}", folder.replace("HALF", half)),
                    fs::read(file.path()).expect("a case"),
                );
            }
        }
    };
    let jobs = std::thread::available_parallelism().map_or(1, usize::from).to_string();
    let mut peers = Vec::new();

    if is_installed("cargo-compete") {
        let root = format!("compete-{problem}");
        copy(&format!("{root}/p/testcases/a/HALF"), ["txt", "txt"]);
        fixtures.write(&format!("{root}/compete.toml"), "test-suite = '{{ manifest_dir }}/testcases/{{ bin_alias }}.yml'\n[template]\nsrc = ''\n[new]\nkind = 'cargo-compete'\nplatform = 'atcoder'\npath = './{{ contest }}'\n[test]\nprofile = 'release'");
        let binary = "[package.metadata.cargo-compete.bin]\na = { alias = 'a', problem = 'https://atcoder.jp/contests/practice/tasks/practice_1' }";
        fixtures.write(
            &format!("{root}/p/Cargo.toml"),
            format!("[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n{binary}"),
        );
        fixtures.write(&format!("{root}/p/src/bin/a.rs"), SOLUTION);
        let extend =
            "extend:\n  - type: Text\n    path: ./a\n    in: /in/*.txt\n    out: /out/*.txt";
        fixtures.write(
            &format!("{root}/p/testcases/a.yml"),
            format!("type: Batch\ntimelimit: 10s\nmatch: Lines\ncases: []\n{extend}"),
        );
        peers.push((
            "cargo-compete",
            fixtures.command("cargo-compete", &format!("{root}/p"), &["compete", "test", "a"]),
        ));
    }
    if is_installed("oj") {
        let root = format!("oj-{problem}");
        copy(&format!("{root}/test"), ["in", "out"]);
        // A fresh entry in its cache keeps `oj` from asking the package index for a newer version
        // of itself.
        let versions = r#"{"time": 99999999999, "version": "0"}"#;
        fixtures.write(
            "xdg/online-judge-tools/pypi.json",
            format!(
                r#"{{"online-judge-tools": {versions}, "online-judge-api-client": {versions}}}"#
            ),
        );
        let mut command = fixtures.command(
            "oj",
            &root,
            &["test", "-c", &fixtures.program.to_string_lossy(), "-j", &jobs],
        );
        command.env("XDG_CACHE_HOME", fixtures.path("xdg"));
        peers.push(("oj", command));
    }
    if is_installed("bt") {
        let root = format!("bapc{problem}");
        copy(&format!("{root}/data/secret"), ["in", "ans"]);
        fixtures.write(&format!("{root}/problem.yaml"), "problem_format_version: 2025-09\nname: P\nuuid: 3f0c1b0e-5f0a-4c1e-9a55-0c0f6a1b2c3d\nlimits: {time_limit: 10, output: 100}");
        fixtures.write(&format!("{root}/statement/problem.en.tex"), r"\problemname{}");
        fixtures.write(&format!("{root}/submissions/accepted/a.rs"), SOLUTION);
        peers.push((
            "BAPCtools",
            fixtures.command(
                "bt",
                &root,
                &["run", "--no-generate", "--no-test-case-sanity-checks", "--no-bar", "-j", &jobs],
            ),
        ));
    }
    peers
}
