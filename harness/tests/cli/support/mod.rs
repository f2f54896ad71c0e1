//! The folders that tests build, and the harness running in them.

mod ran;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::system::{self, needs_unix};
pub use ran::{Ran, names};

/// The path of the binary under test.
pub const HARNESS: &str = env!("CARGO_BIN_EXE_harness");

/// The exit code of a harness that was interrupted.
pub const INTERRUPTED: i32 = 130;

/// Stands for the exit code of a process that has none, because a signal killed it.
pub const KILLED_BY_SIGNAL: i32 = -1;

/// A Rust solution that prints the sum of its input.
pub const SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(\"{}\", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
}";

/// A shell solution that prints the sum of two numbers.
pub const SUM_SH: &str = "read a b; echo $((a + b))";

/// The path of a solution that does what its arguments, or else its input's first line, tell it
/// to. For example, `sleep=100 say=3` waits for 100 ms and prints `3`.
pub static ACTOR: LazyLock<String> = LazyLock::new(|| fixture("actor"));

/// The path of a program that holds solutions with realistic bugs. Its argument names the bug.
pub static BUGS: LazyLock<String> = LazyLock::new(|| fixture("bugs"));

/// Variables that would change what the harness does, and so are not passed on to it.
const HIDDEN_VARIABLES: &[&str] = &[
    "CARGO_PKG_NAME",
    "CARGO_TARGET_DIR",
    "CLICOLOR_FORCE",
    "NO_COLOR",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "WSL_DISTRO_NAME",
    "SSH_CONNECTION",
    "SSH_TTY",
    "TMUX",
    "GITHUB_STEP_SUMMARY",
    "GITHUB_ACTIONS",
    "GITHUB_WORKSPACE",
];

/// Where tests keep what they share, from one run to the next.
fn shared_folder() -> PathBuf {
    system::real(env!("CARGO_TARGET_TMPDIR").as_ref())
}

/// Compiles `fixtures/{name}.rs`, unless this version of it is already built, and returns the
/// binary's path.
fn fixture(name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.rs"));
    let hash = xxhash_rust::xxh3::xxh3_64(&fs::read(&source).unwrap());
    let binary = format!("{}/{name}-{hash:x}{EXE_SUFFIX}", shared_folder().display());
    if !Path::new(&binary).exists() {
        // Building aside and renaming keeps other test processes from running half a binary.
        let draft = tempfile::tempdir_in(shared_folder()).unwrap();
        let built = draft.path().join(format!("{name}{EXE_SUFFIX}"));
        let status = Command::new("rustc")
            .args(["--edition=2024", "-O", "-o"])
            .args([&built, &system::real(&source)])
            .status()
            .unwrap();
        assert!(status.success());
        fs::rename(built, &binary).unwrap();
    }
    binary
}

/// A throwaway root for the harness, with methods that fill it and that run the harness in it.
///
/// The methods take paths relative to the root. Those that write return the site, so that calls
/// can be chained.
pub struct Site {
    /// Holds the root, and beside it whatever the harness must not find there.
    outer: TempDir,
    /// The folder in which the harness runs.
    pub root: PathBuf,
    cache: PathBuf,
}

impl Site {
    /// A root with an empty `problems/`. It shares a cache with the other tests, so that common
    /// sources compile once.
    pub fn new() -> Self {
        let outer = tempfile::tempdir().unwrap();
        let root = system::real(outer.path()).join("root");
        fs::create_dir_all(root.join("problems")).unwrap();
        fs::create_dir(outer.path().join("tmp")).unwrap();
        Self { outer, root, cache: shared_folder().join("cache") }
    }

    /// Like [`Site::new`], but with an empty cache that no other test uses.
    pub fn with_own_cache() -> Self {
        let site = Self::new();
        Self { cache: site.outer.path().join("cache"), ..site }
    }

    /// A root laid out as a user's own repository: it has these files and no `problems/`, and
    /// `.sh` is a language.
    pub fn repository(files: &[(&str, &str)]) -> Self {
        let site = Self::new();
        fs::remove_dir(site.path("problems")).unwrap();
        site.with_shell("time-factor = 30").files(".", files);
        site
    }

    /// A root with its own cache and one problem, `p`, whose script `a.sh` passes its two cases.
    pub fn with_sums() -> Self {
        let site = Self::with_own_cache();
        site.with_shell("")
            .case("p", "1", "1 2", "3")
            .case("p", "2", "2 2", "4")
            .file("problems/p/a.sh", SUM_SH);
        site
    }

    /// The folder of the harness's cache.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    /// The folder that the harness is given for its temporary files.
    pub fn temp(&self) -> PathBuf {
        self.outer.path().join("tmp")
    }

    /// Whether the harness has left no temporary file behind.
    pub fn is_temp_empty(&self) -> bool {
        fs::read_dir(self.temp()).unwrap().next().is_none()
    }

    /// Waits until another process has written to this file, and returns its trimmed content.
    pub fn await_word(&self, path: &str) -> String {
        eventually(|| fs::read(self.path(path)).is_ok_and(|word| !word.is_empty()));
        self.read(path).trim().to_owned()
    }

    /// The absolute form of a path in the root.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Writes a file, and makes the folders that lead to it.
    pub fn file(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes an executable `sh` script.
    pub fn script(&self, path: &str, body: &str) -> &Self {
        self.file(path, format!("#!/bin/sh\n{body}\n"));
        system::set_mode(&self.path(path), 0o755);
        self
    }

    /// Writes several files, each given as its path in `folder` and its content.
    pub fn files(&self, folder: &str, files: &[(&str, &str)]) -> &Self {
        for (path, content) in files {
            self.file(format!("{folder}/{path}"), content);
        }
        self
    }

    /// Writes a `harness.toml` that has these settings and makes `.sh` a language. Tests use
    /// scripts because they start fast and need nothing installed.
    pub fn with_shell(&self, settings: &str) -> &Self {
        needs_unix();
        let config = format!(
            "{settings}\n[languages.shell]\nextensions = ['sh']\ncompile = 'sh -n {{source}}'\nrun = 'sh {{source}}'"
        );
        self.file("harness.toml", config)
    }

    /// The text of a file.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes a case's input and answer into the `in/` and `out/` of `problems/{problem}`.
    pub fn case(
        &self,
        problem: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &Self {
        self.file(format!("problems/{problem}/in/{name}.txt"), input)
            .file(format!("problems/{problem}/out/{name}.txt"), answer)
    }

    /// Writes a problem with one case, `1`, and a solution that passes it, `sum.rs`.
    pub fn solved(&self, problem: &str) -> &Self {
        self.case(problem, "1", "1 2\n", "3\n").file(format!("problems/{problem}/sum.rs"), SUM)
    }

    /// A command that starts the harness in this root. It has no arguments yet.
    pub fn command(&self) -> Command {
        self.command_of(HARNESS)
    }

    /// Runs a line of Bash in the root. In that line, `$0` is the harness.
    pub fn shell(&self, line: &str) -> Ran {
        needs_unix();
        Ran::of(self.command_of("bash").args(["-c", line, HARNESS]))
    }

    /// A command that starts `program` in the root, with no input, and with an environment that
    /// points the harness at this site's cache and temporary folder.
    pub fn command_of(&self, program: &str) -> Command {
        let temp_variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .stdin(Stdio::null())
            .env("HARNESS_CACHE_DIR", &self.cache)
            .env(temp_variable, self.temp());
        for name in HIDDEN_VARIABLES {
            command.env_remove(name);
        }
        command
    }

    /// Runs the harness in the root, and waits for it to end.
    pub fn run(&self, args: &[&str]) -> Ran {
        self.run_in(".", args)
    }

    /// Runs the harness with `folder` as its current folder.
    pub fn run_in(&self, folder: &str, args: &[impl AsRef<OsStr>]) -> Ran {
        Ran::of(self.command().current_dir(self.path(folder)).args(args))
    }

    /// Runs the harness with `input` on its stdin.
    pub fn pipe(&self, input: &str, args: &[&str]) -> Ran {
        let mut child = self
            .command()
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The write may fail, as a harness that refuses its arguments reads nothing.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Runs the harness with `--format json`.
    pub fn json(&self, args: &[&str]) -> Ran {
        self.run(&[args, &["--format", "json"]].concat())
    }

    /// Like [`Site::json`], with the [actor](ACTOR) as the solution. The first line of each case's
    /// input tells it what to do.
    pub fn act(&self, args: &[&str]) -> Ran {
        self.json(&[args, &["--command", &ACTOR]].concat())
    }
}

/// Waits until another process has made `holds` true, and fails the test if it never does.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    const TIMEOUT: Duration = Duration::from_secs(120);
    const POLL_INTERVAL: Duration = Duration::from_millis(10);

    let started = Instant::now();
    while started.elapsed() < TIMEOUT {
        if holds() {
            return;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    panic!("it never happened");
}

/// Says that the current test cannot run here. CI sets `HARNESS_TEST_ALL`, which makes that a
/// failure.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("HARNESS_TEST_ALL").is_none(), "it cannot be skipped, but {reason}");
    let thread = std::thread::current();
    let test = thread.name().unwrap_or_default();
    // The test runner would capture `eprintln!`, and hide it because the test passes.
    _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}

/// Whether all these programs are installed. If not, the test is reported as [skipped](skip), and
/// the caller must leave out what needs them.
pub fn has(programs: &[&str]) -> bool {
    for program in programs {
        if !is_installed(program) {
            skip(&format!("`{program}` is not installed"));
            return false;
        }
    }
    true
}

fn is_installed(program: &str) -> bool {
    // On Windows, `python3` is mostly the Microsoft Store's stub, which is an empty file.
    let name = if cfg!(windows) && program == "python3" { "python" } else { program };
    which::which(name).is_ok_and(|file| !is_empty(&file))
}

fn is_empty(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

/// A harness that runs in the background. Dropping this kills it.
pub struct Running {
    child: Child,
    /// The file that takes its stdout and its stderr.
    log: PathBuf,
}

impl Running {
    /// Starts the command. A site has one log, so only one may run on it at a time.
    pub fn start(site: &Site, command: &mut Command) -> Self {
        let log = site.outer.path().join("log");
        let file = fs::File::create(&log).unwrap();
        let child =
            system::apart(command).stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Self { child, log }
    }

    /// All that it has printed so far, on either stream.
    pub fn printed(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Sends it what Ctrl-C would send.
    pub fn interrupt(&self) {
        system::interrupt(&self.child);
    }

    /// Sends a signal to the harness alone, and not to the programs that it started.
    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, signal).unwrap();
    }

    /// Waits for it to end, and returns its exit code or [`KILLED_BY_SIGNAL`].
    pub fn wait(&mut self) -> i32 {
        self.child.wait().unwrap().code().unwrap_or(KILLED_BY_SIGNAL)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
