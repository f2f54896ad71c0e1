//! The folders and programs that the benchmark works on.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::measure::finish;

/// Reads `a b`. It prints their sum, or for a negative `b` it prints `a` times a block of 50 KB,
/// in lines (-1) or not (-2).
pub const SOURCE: &str = r#"use std::io::Write;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let n: Vec<i64> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    if n[1] >= 0 { return println!("{}", n[0] + n[1]); }
    let block = ("x".repeat(249) + if n[1] == -1 { "\n" } else { "x" }).repeat(200);
    let mut out = std::io::stdout().lock();
    (0..n[0]).for_each(|_| out.write_all(block.as_bytes()).unwrap());
}"#;

pub struct Site {
    folder: TempDir,
    /// `SOURCE`, compiled.
    pub program: PathBuf,
}

impl Site {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let site = Self { program: folder.path().join("program"), folder };
        site.compile(&site.write("program.rs", SOURCE), &site.program, &[]);
        site
    }

    pub fn compile(&self, source: &Path, binary: &Path, flags: &[&str]) {
        finish(
            Command::new("rustc")
                .args(["--edition=2024", "-Copt-level=3", "-Cstrip=debuginfo"])
                .args(flags)
                .arg("-o")
                .args([binary, source]),
            0,
        );
    }

    /// The tests' fixture, which does as its input says.
    pub fn actor(&self) -> PathBuf {
        let (actor, source) = (self.path("actor"), "tests/fixtures/actor.rs");
        if !actor.exists() {
            self.compile(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source), &actor, &[]);
        }
        actor
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().expect("a parent"))
            .and_then(|()| fs::write(&path, content))
            .expect("a writable folder");
        path
    }

    /// A problem of sums, with `SOURCE` as its solution. Gives its inputs.
    pub fn sums(&self, problem: &str, cases: usize) -> Vec<PathBuf> {
        self.write(&format!("{problem}/main.rs"), SOURCE);
        let case = |case| {
            self.write(&format!("{problem}/out/{case}.txt"), format!("{}\n", case + 1));
            self.write(&format!("{problem}/in/{case}.txt"), format!("{case} 1\n"))
        };
        (0..cases).map(case).collect()
    }

    /// One case of so many blocks of output, whose answer `edit` may spoil. Gives its input.
    pub fn flood(
        &self,
        problem: &str,
        blocks: usize,
        in_lines: bool,
        edit: fn(String) -> String,
    ) -> Vec<PathBuf> {
        self.write(&format!("{problem}/main.rs"), SOURCE);
        self.write(
            &format!("{problem}/out/0.txt"),
            edit(("x".repeat(249) + if in_lines { "\n" } else { "x" }).repeat(200 * blocks)),
        );
        vec![self.write(
            &format!("{problem}/in/0.txt"),
            format!("{blocks} {}\n", if in_lines { -1 } else { -2 }),
        )]
    }

    /// A command in one of the site's folders, free of what Cargo adds to the environment.
    pub fn command(&self, program: impl AsRef<OsStr>, folder: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(folder))
            .args(arguments)
            .env("HARNESS_CACHE_DIR", self.path("cache"))
            .env_remove("LD_LIBRARY_PATH");
        for (name, _) in
            std::env::vars().filter(|(name, _)| name.starts_with("CARGO_") && name != "CARGO_HOME")
        {
            command.env_remove(name);
        }
        command
    }

    pub fn harness(&self, root: &str, arguments: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_harness"), root, arguments)
    }

    /// The cases of the first solution, as the JSON report has them.
    pub fn cases(&self, root: &str, arguments: &[&str]) -> Vec<Value> {
        let output =
            self.harness(root, arguments).arg("--format=json").output().expect("it starts");
        let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
        report["problems"][0]["solutions"][0]["cases"].as_array().expect("cases").clone()
    }

    /// A case of 500 MB for `cat`, whose input has Windows line ends.
    pub fn huge(&self) -> &'static str {
        if !self.path("huge").exists() {
            let lines = (500 << 20) / 9 + 1;
            self.write("huge/in", "12345678\r\n".repeat(lines));
            self.write("huge/out", "12345678\n".repeat(lines));
            self.write("huge/problem.toml", "time-limit = 60");
        }
        "huge"
    }

    pub fn judge(&self, root: &str, arguments: &[&str], code: i32) {
        finish(&mut self.harness(root, arguments), code);
    }
}
