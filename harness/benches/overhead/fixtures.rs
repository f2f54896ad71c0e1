//! The folders and programs that the benchmark works on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::measure::{gnu_time, json_report, run_expecting};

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

/// A block that [`SOLUTION`] prints is this many pieces of 250 bytes.
const PIECES_PER_BLOCK: usize = 200;

/// How [`SOLUTION`] lays out a large output.
#[derive(Clone, Copy)]
pub enum Layout {
    ShortLines,
    OneLine,
}

/// The system's own Python if it has one, since another may load packages each time that it starts,
/// which would flatter the harness.
pub fn python() -> Option<PathBuf> {
    ["/usr/bin/python3", "python3"].into_iter().find_map(python_executable)
}

/// Asks a Python for the path of its interpreter, in case `name` is only a script that starts it.
fn python_executable(name: &str) -> Option<PathBuf> {
    let script = "import sys; print(end=sys.executable)";
    let output = Command::new(name).args(["-c", script]).output().ok()?;
    String::from_utf8(output.stdout).ok().map(PathBuf::from)
}

/// A temporary folder in which the benchmark writes its problems and runs its commands. Paths that
/// are given as text are relative to it. A `root` is a folder in which the harness is started.
pub struct Fixtures {
    folder: TempDir,
    /// The binary that was compiled from [`SOLUTION`].
    pub program: PathBuf,
}

impl Fixtures {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        let program = folder.path().join("program");
        let fixtures = Self { folder, program };
        let source = fixtures.write("program.rs", SOLUTION);
        compile_rust(&source, &fixtures.program);
        fixtures
    }

    /// The binary that `g++ -O2` makes of [`CPP_SUM`].
    pub fn cpp_program(&self) -> PathBuf {
        self.write("sum.cpp", CPP_SUM);
        run_expecting(&mut self.command("g++", "", &["-O2", "sum.cpp", "-o", "sum"]), 0);
        self.path("sum")
    }

    /// Makes the harness run the Python sources in `root` with this interpreter.
    pub fn use_python(&self, root: &str, python: &Path) {
        let row = format!("[languages.python]\nrun = ['{}', '{{source}}']", python.display());
        self.write(&format!("{root}/harness.toml"), row);
    }

    /// Builds the tests' `actor` program, which a root can start as `../actor`, and returns its
    /// path. The program follows a script such as `burn=500`, from its arguments or its input.
    pub fn build_actor(&self) -> PathBuf {
        self.build_test_program("actor")
    }

    /// Compiles `tests/fixtures/NAME.rs` unless that has been done, and returns the binary's path.
    pub fn build_test_program(&self, name: &str) -> PathBuf {
        let binary = self.path(name);
        if !binary.exists() {
            let package = Path::new(env!("CARGO_MANIFEST_DIR"));
            compile_rust(&package.join(format!("tests/fixtures/{name}.rs")), &binary);
        }
        binary
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    /// Writes a file, makes the folders above it, and returns its full path.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
        fs::write(&path, content).expect("a writable folder");
        path
    }

    /// Writes a problem whose cases are sums, with [`SOLUTION`] as its solution. Returns the paths of
    /// the inputs.
    pub fn write_sum_problem(&self, problem: &str, cases: usize) -> Vec<PathBuf> {
        self.write(&format!("{problem}/main.rs"), SOLUTION);
        self.write_sum_cases(problem, cases)
    }

    /// Writes cases that ask for the sum of two numbers. Returns the paths of the inputs.
    pub fn write_sum_cases(&self, problem: &str, cases: usize) -> Vec<PathBuf> {
        let mut inputs = Vec::new();
        for case in 0..cases {
            self.write(&format!("{problem}/out/{case}.txt"), format!("{}\n", case + 1));
            inputs.push(self.write(&format!("{problem}/in/{case}.txt"), format!("{case} 1\n")));
        }
        inputs
    }

    /// Writes a problem with one case, whose output is `blocks` blocks of 50 KB. Returns the path of
    /// the input.
    pub fn write_output_problem(&self, problem: &str, blocks: usize, layout: Layout) -> PathBuf {
        self.write_edited_output_problem(problem, blocks, layout, |answer| answer)
    }

    /// Like [`Self::write_output_problem`], but `edit` changes the answer so that the solution is
    /// wrong.
    pub fn write_edited_output_problem(
        &self,
        problem: &str,
        blocks: usize,
        layout: Layout,
        edit: fn(String) -> String,
    ) -> PathBuf {
        let (piece_end, layout_code) = match layout {
            Layout::ShortLines => ("\n", -1),
            Layout::OneLine => ("x", -2),
        };
        let piece = "x".repeat(249) + piece_end;
        let answer = piece.repeat(PIECES_PER_BLOCK * blocks);
        self.write(&format!("{problem}/main.rs"), SOLUTION);
        self.write(&format!("{problem}/out/0.txt"), edit(answer));
        self.write(&format!("{problem}/in/0.txt"), format!("{blocks} {layout_code}\n"))
    }

    /// Writes a problem with a case of 500 MB that `cat` solves, and returns its folder. The input
    /// has Windows line ends, so the harness must convert it.
    pub fn write_huge_problem(&self) -> &'static str {
        if !self.path("huge").exists() {
            let answer_line = "12345678\n";
            let lines = (500 << 20) / answer_line.len() + 1;
            self.write("huge/in", "12345678\r\n".repeat(lines));
            self.write("huge/out", answer_line.repeat(lines));
            self.write("huge/problem.toml", "time-limit = 60");
        }
        "huge"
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
        for (name, _) in env::vars() {
            if name.starts_with("CARGO_") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        command
    }

    /// Builds the command that starts the harness in `root`.
    pub fn harness(&self, root: &str, arguments: &[&str]) -> Command {
        self.command(measured_binary(), root, arguments)
    }

    /// Runs the harness in `root`, and panics unless it exits with `code`.
    pub fn judge(&self, root: &str, arguments: &[&str], code: i32) {
        run_expecting(&mut self.harness(root, arguments), code);
    }

    /// Runs the harness, and returns the first solution's cases from the JSON report.
    pub fn judged_cases(&self, root: &str, arguments: &[&str]) -> Vec<Value> {
        let report = json_report(self.harness(root, arguments).arg("--format=json"));
        report["problems"][0]["solutions"][0]["cases"].as_array().expect("cases").clone()
    }

    /// Runs the harness, and returns its peak memory by GNU time's account.
    pub fn peak_memory_mb(&self, root: &str, arguments: &[&str]) -> f64 {
        gnu_time(&self.harness(root, arguments)).peak_memory_mb
    }
}

fn compile_rust(source: &Path, binary: &Path) {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-Copt-level=3", "-Cstrip=debuginfo"]);
    rustc.arg("-o").arg(binary).arg(source);
    run_expecting(&mut rustc, 0);
}

/// The harness to measure: this checkout's, unless `HARNESS_BENCH_BINARY` names another, such as a
/// release's.
fn measured_binary() -> String {
    env::var("HARNESS_BENCH_BINARY").unwrap_or_else(|_| env!("CARGO_BIN_EXE_harness").to_owned())
}
