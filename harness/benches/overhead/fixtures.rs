//! The folders and programs that the benchmark works on.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::measure::run_expecting;

/// The solution that most measurements judge. It reads `a b` and prints their sum. For a negative
/// `b` it prints `a` blocks of 50 KB instead: in short lines for -1, and as one line for -2.
pub const SOLUTION: &str = r#"use std::io::Write;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let n: Vec<i64> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    if n[1] >= 0 { return println!("{}", n[0] + n[1]); }
    let block = ("x".repeat(249) + if n[1] == -1 { "\n" } else { "x" }).repeat(200);
    let mut out = std::io::stdout().lock();
    (0..n[0]).for_each(|_| out.write_all(block.as_bytes()).unwrap());
}"#;

pub const CPP_SUM: &str = "#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }";

/// The system's own Python if it has one, since another may load packages each time that it starts,
/// which would flatter the harness.
pub fn python() -> Option<PathBuf> {
    ["/usr/bin/python3", "python3"].into_iter().find_map(|name| {
        let found = Command::new(name)
            .args(["-c", "import sys; print(end=sys.executable)"])
            .output()
            .ok()?;
        Some(String::from_utf8(found.stdout).ok()?.into())
    })
}

/// A temporary folder in which the benchmark writes its problems and runs its commands.
pub struct Fixtures {
    folder: TempDir,
    /// The binary that was compiled from [`SOLUTION`].
    pub program: PathBuf,
}

impl Fixtures {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let fixtures = Self { program: folder.path().join("program"), folder };
        fixtures.compile(&fixtures.write("program.rs", SOLUTION), &fixtures.program, &[]);
        fixtures
    }

    pub fn compile(&self, source: &Path, binary: &Path, flags: &[&str]) {
        run_expecting(
            Command::new("rustc")
                .args(["--edition=2024", "-Copt-level=3", "-Cstrip=debuginfo"])
                .args(flags)
                .arg("-o")
                .args([binary, source]),
            0,
        );
    }

    /// The binary that `g++ -O2` makes of [`CPP_SUM`].
    pub fn cpp_program(&self) -> PathBuf {
        self.write("sum.cpp", CPP_SUM);
        run_expecting(&mut self.command("g++", "", &["-O2", "sum.cpp", "-o", "sum"]), 0);
        self.path("sum")
    }

    /// Has a root's Python sources run by this interpreter.
    pub fn use_python(&self, root: &str, python: &Path) {
        let row = format!("[languages.python]\nrun = ['{}', '{{source}}']", python.display());
        self.write(&format!("{root}/harness.toml"), row);
    }

    /// Compiles the tests' `actor` program if needed, and returns its path. The program follows a
    /// script such as `burn=500`, from its arguments or its input.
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

    /// Writes a problem whose cases are sums, with [`SOLUTION`] as its solution. Returns the paths of
    /// the inputs.
    pub fn write_sum_problem(&self, problem: &str, cases: usize) -> Vec<PathBuf> {
        self.write(&format!("{problem}/main.rs"), SOLUTION);
        self.write_sum_cases(problem, cases)
    }

    pub fn write_sum_cases(&self, problem: &str, cases: usize) -> Vec<PathBuf> {
        let case = |case| {
            self.write(&format!("{problem}/out/{case}.txt"), format!("{}\n", case + 1));
            self.write(&format!("{problem}/in/{case}.txt"), format!("{case} 1\n"))
        };
        (0..cases).map(case).collect()
    }

    /// Writes a problem with one case, whose output is `blocks` blocks of 50 KB. `edit` may change
    /// the answer so that the solution is wrong. Returns the path of the input.
    pub fn write_output_problem(
        &self,
        problem: &str,
        blocks: usize,
        in_lines: bool,
        edit: fn(String) -> String,
    ) -> Vec<PathBuf> {
        self.write(&format!("{problem}/main.rs"), SOLUTION);
        self.write(
            &format!("{problem}/out/0.txt"),
            edit(("x".repeat(249) + if in_lines { "\n" } else { "x" }).repeat(200 * blocks)),
        );
        vec![self.write(
            &format!("{problem}/in/0.txt"),
            format!("{blocks} {}\n", if in_lines { -1 } else { -2 }),
        )]
    }

    /// Builds a command that runs in one of the folders, without the environment variables that
    /// Cargo adds.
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
        self.command(&measured_binary(), root, arguments)
    }

    /// Runs the harness, and returns the first solution's cases from the JSON report.
    pub fn cases(&self, root: &str, arguments: &[&str]) -> Vec<Value> {
        let output =
            self.harness(root, arguments).arg("--format=json").output().expect("it starts");
        let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
        report["problems"][0]["solutions"][0]["cases"].as_array().expect("cases").clone()
    }

    /// Writes a problem with a case of 500 MB that `cat` solves, and returns its folder. The input
    /// has Windows line ends, so the harness must convert it.
    pub fn write_huge_problem(&self) -> &'static str {
        if !self.path("huge").exists() {
            let lines = (500 << 20) / 9 + 1;
            self.write("huge/in", "12345678\r\n".repeat(lines));
            self.write("huge/out", "12345678\n".repeat(lines));
            self.write("huge/problem.toml", "time-limit = 60");
        }
        "huge"
    }

    /// Runs the harness in `root`, and panics unless it exits with `code`.
    pub fn judge(&self, root: &str, arguments: &[&str], code: i32) {
        run_expecting(&mut self.harness(root, arguments), code);
    }
}

/// The harness to measure: this checkout's, unless `HARNESS_BENCH_BINARY` names another, such as a release's.
fn measured_binary() -> String {
    std::env::var("HARNESS_BENCH_BINARY")
        .unwrap_or_else(|_| env!("CARGO_BIN_EXE_harness").to_owned())
}
