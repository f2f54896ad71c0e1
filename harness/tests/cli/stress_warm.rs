//! Warm runs in `stress` save time on a pass, and change no result. For them, a server keeps the program
//! loaded, and runs it on one input after another.
//!
//! Each solution here reads `a b habit only_warm`, and prints `a + b` in the way that `habit` picks. It
//! is wrong if `a > 20`, if it sees a trace of an earlier run, or if `only_warm` is 1 and it was started
//! in the ordinary way. The last habits of each do not suit a warm server.

use crate::stress::failure;
use crate::support::{Site, has};

const CPP: &str = r#"#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <thread>
#include <sys/stat.h>
#include <unistd.h>
int a, b, habit, only_warm, earlier_runs;
int read_before_main = scanf("%d %d %d %d", &a, &b, &habit, &only_warm);
int answer;
void print() { printf("%d\n", answer); }
int main() {
    struct stat output;
    bool is_warm = fstat(1, &output) == 0 && S_ISREG(output.st_mode);
    answer = (a > 20 ? 0 : a + b) + earlier_runs++ + (only_warm && !is_warm) + (access("left", F_OK) == 0);
    if (habit == 0) print();
    if (habit == 1) std::thread(print).join();
    if (habit == 2) atexit(print), exit(0);
    if (habit == 3) srand(time(nullptr) + clock()), answer += rand() < 0, print();
    if (habit == 4) fclose(fopen("left", "w")), print();
    if (habit == 5) { if (fork() == 0) close(1), usleep(1000), _exit(0); print(); }
}"#;

const RUST: &str = r#"use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
static EARLIER_RUNS: AtomicI64 = AtomicI64::new(0);
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [a, b, habit, only_warm] = numbers[..] else { panic!() };
    let is_cold = !std::fs::metadata("/proc/self/fd/1").unwrap().is_file();
    let traces = EARLIER_RUNS.fetch_add(1, SeqCst) + std::path::Path::new("left").exists() as i64;
    let answer = if a > 20 { 0 } else { a + b } + traces + only_warm * is_cold as i64;
    let print = move || println!("{answer}");
    match habit {
        0 => std::thread::Builder::new().stack_size(64 << 20).spawn(print).unwrap().join().unwrap(),
        1 => { print(); std::process::exit(0) }
        _ => { print(); std::fs::write("left", "").unwrap() }
    }
}"#;

const PYTHON: &str = "import math, os, random, stat, sys, threading, time
a, b, habit, only_warm = map(int, input().split())
is_cold = not stat.S_ISREG(os.fstat(1).st_mode)
answer = (0 if a > 20 else a + b) + hasattr(math, 'trace') + os.path.exists('left') + only_warm * is_cold
math.trace = 1
if habit == 0: random.seed(time.time()); print(answer)
if habit == 1: threading.Thread(target=lambda: print(answer)).start()
if habit == 2: print(answer); sys.exit()
if habit == 3: print(answer, flush=True); os._exit(0)
if habit == 4: out = open(1, 'w'); out.write(str(answer))
if habit == 5: open('left', 'w').close(); print(answer)
";

const JAVA: &str = r#"import java.io.*;
import java.util.*;
public class Main {
    static final Scanner IN = new Scanner(new FileInputStream(FileDescriptor.in));
    static int a = IN.nextInt(), b = IN.nextInt(), habit = IN.nextInt(), onlyWarm = IN.nextInt(), earlierRuns;
    static class Lasting { static void set() { System.setProperty("trace", "1"); } }
    public static void main(String[] words) throws Exception {
        boolean isCold = Main.class.getClassLoader() == ClassLoader.getSystemClassLoader();
        boolean hasTrace = System.getProperty("trace") != null || new File("left").exists() || Locale.getDefault() == Locale.KOREA;
        int answer = (a > 20 ? 0 : a + b) + earlierRuns++ + (hasTrace ? 1 : 0) + (isCold ? onlyWarm : 0);
        Locale.setDefault(Locale.KOREA);
        Runnable print = () -> System.out.println(answer + new Random(System.nanoTime()).nextInt(1));
        if (habit == 0) new Thread(null, print, "deep", 1 << 26).start();
        if (habit == 1) try { print.run(); System.exit(0); } finally { System.out.println("after exit"); }
        if (habit == 2) try (PrintWriter out = new PrintWriter(System.out)) { out.println(answer); }
        if (habit == 3) new FileOutputStream(FileDescriptor.out).write((answer + "\n").getBytes());
        if (habit >= 4) print.run();
        if (habit == 4) Lasting.set();
        if (habit == 5) new File("left").createNewFile();
        if (habit == 6) new Timer(true);
    }
}"#;

const KOTLIN: &str = r#"var earlierRuns = 0
val numbers = readLine()!!.split(" ").map { it.toInt() }
fun main() {
    val (a, b, habit, onlyWarm) = numbers
    val isCold = object {}.javaClass.classLoader == ClassLoader.getSystemClassLoader()
    val answer = (if (a > 20) 0 else a + b) + earlierRuns++ + (if (isCold) onlyWarm else 0)
    if (habit == 0) kotlin.concurrent.thread { println(answer) } else println(answer)
    if (habit == 1) kotlin.system.exitProcess(0)
    if (habit == 2) java.util.Timer(true)
}"#;

/// This is TypeScript, which is also JavaScript once its type annotations are removed.
const JAVASCRIPT: &str = r#"const lines = [];
const reader = require("readline").createInterface({ input: process.stdin });
reader.on("line", (line: string) => lines.push(line)).on("close", () => {
  const [a, b, habit, onlyWarm] = lines[0].split(" ").map(Number);
  const isCold = process.argv instanceof Array;
  const shared: any = Array.prototype, globals: any = globalThis;
  const answer = (a > 20 ? 0 : a + b) + (shared.trace || globals.trace ? 1 : 0) + (isCold ? onlyWarm : 0);
  shared.trace = globals.trace = Date.now() + Math.random();
  if (habit == 0) Promise.resolve(answer).then((value) => console.log(value));
  if (habit == 1) try { process.stdout.write(answer + "\n"); process.exit(0); } finally { console.log("after exit"); }
  if (habit == 2) require("fs").writeSync(1, answer + "\n");
  if (habit == 3) globals.setTimeout(() => console.log(answer), 1);
  if (habit == 4) console.log(answer + require("os").EOL);
});"#;

/// A search of the seeds 1 to 30. Seed 31 is the first after them that always gets an ordinary run.
const WARM_SEEDS: [&str; 4] = ["stress", "p", "--seed=1", "--runs=30"];

/// A problem with this solution, a right brute force, generous limits and no spec yet.
fn with_solution(name: &str, source: &str) -> Site {
    let site = Site::new();
    site.with_shell("").files(
        "problems/p",
        &[
            (name, source),
            ("brute.sh", "read a b rest; echo $((a + b))"),
            ("problem.toml", "time-limit = 60\nmemory-limit = 1024"),
        ],
    );
    site
}

/// How many values of `habit` a solution knows.
struct Habits {
    /// The habits below this number suit a warm server.
    suitable: u32,
    all: u32,
}

/// Asserts that each suitable habit passes in warm runs, that the others pass too, and that the
/// solution's bug is still found.
fn check_habits(name: &str, source: &str, habits: Habits) {
    let site = with_solution(name, source);
    let with_spec = |spec: String| site.file("problems/p/input.spec", spec);
    for habit in 0..habits.all {
        eprintln!("habit {habit}");
        let is_suitable = habit < habits.suitable;
        let only_warm = if is_suitable { 1 } else { 0 };
        let runs = if is_suitable { "--runs=9" } else { "--runs=5" };
        with_spec(format!("int(0, 20), int(0, 1000), {habit}, {only_warm}"))
            .run(&["stress", "p", "--seed=1", "--no-save", "-j1", runs])
            .exits(0);
    }
    with_spec(format!("int(0, 1000), int(0, 9), int(0, {}), 0", habits.suitable - 1));
    let found = failure(&site, &["--no-save"]);
    assert_eq!(found["verdict"], "WA", "{found:#}");
    assert_eq!(found["input"], "21 0 0 0\n", "{found:#}");
}

#[test]
fn cpp_starts_afresh_in_each_warm_run_or_falls_back() {
    if has(&["g++", "cc"]) && cfg!(target_os = "linux") {
        check_habits("a.cpp", CPP, Habits { suitable: 4, all: 6 });
    }
}

#[test]
fn rust_starts_afresh_in_each_warm_run_or_falls_back() {
    if has(&["cc"]) && cfg!(target_os = "linux") {
        check_habits("a.rs", RUST, Habits { suitable: 2, all: 3 });
    }
}

#[test]
fn python_starts_afresh_in_each_warm_run_or_falls_back() {
    if has(&["python3"]) {
        check_habits("a.py", PYTHON, Habits { suitable: 5, all: 6 });
    }
}

#[test]
fn java_starts_afresh_in_each_warm_run_or_falls_back() {
    if has(&["javac"]) {
        check_habits("Main.java", JAVA, Habits { suitable: 4, all: 7 });
    }
}

#[test]
fn kotlin_starts_afresh_in_each_warm_run_or_falls_back() {
    if has(&["kotlinc", "javac"]) {
        check_habits("Main.kt", KOTLIN, Habits { suitable: 2, all: 3 });
    }
}

#[test]
fn javascript_and_typescript_start_afresh_in_each_warm_run_or_fall_back() {
    if has(&["node", "tsc"]) {
        let untyped = JAVASCRIPT.replace(": string", "").replace(": any", "");
        check_habits("a.js", &untyped, Habits { suitable: 3, all: 5 });
        check_habits("a.ts", JAVASCRIPT, Habits { suitable: 3, all: 3 });
    }
}

#[test]
fn a_failure_that_warm_runs_hide_is_still_found_and_shrunk() {
    if !has(&["python3"]) {
        return;
    }
    let site = with_solution("a.py", PYTHON);
    site.file("problems/p/input.spec", "int(0, 20), int(5, 1000), 0, 1");
    site.run(&["stress", "--seed=1", "--runs=9"]).exits(0);
    let found = failure(&site, &["--seed=1", "--no-save"]);
    assert_eq!(found["seed"], 31, "{found:#}");
    assert_eq!(found["input"], "0 5 0 1\n", "{found:#}");
}

#[test]
fn a_warm_run_that_crashes_hangs_or_writes_at_its_exit_is_no_pass() {
    // Each of these makes a source that prints the right sum, and then runs `body` if `a > 20`.
    let java = |body| {
        format!(
            "public class Main {{ public static void main(String[] words) {{ java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt(); System.out.println(a + in.nextInt()); if (a > 20) {{ {body} }} }} }}"
        )
    };
    let node = |body| {
        format!(
            "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b); if (a > 20) {{ {body} }}"
        )
    };
    let python = |body| {
        format!("a, b = map(int, input().split())\nprint(a + b, flush=True)\nif a > 20: {body}")
    };
    let c = |body| {
        format!(
            "#include <stdio.h>\n#include <unistd.h>\nint main() {{ int a, b; if (scanf(\"%d %d\", &a, &b)) printf(\"%d\\n\", a + b); fflush(stdout); if (a > 20) {{ {body} }} }}"
        )
    };
    for (tool, name, source, verdict) in [
        ("javac", "Main.java", java("System.exit(3);"), "RE"),
        ("javac", "Main.java", java("throw new StackOverflowError();"), "RE"),
        ("node", "a.js", node("process.exitCode = 3;"), "RE"),
        ("node", "a.js", node("Promise.reject(new Error());"), "RE"),
        ("python3", "a.py", python("exit('no')"), "RE"),
        ("python3", "a.py", python("late = open(1, 'w'); late.write('x')"), "WA"),
        ("python3", "a.py", python("import os; os.late = open(1, 'w'); os.late.write('x')"), "WA"),
        ("python3", "a.py", python("import time; time.sleep(100)"), "TLE"),
        ("gcc", "a.c", c("__builtin_trap();"), "RE"),
        ("gcc", "a.c", c("sleep(100);"), "TLE"),
    ] {
        if !has(&[tool]) {
            continue;
        }
        let site = with_solution(name, &source);
        let limit = if verdict == "TLE" { "--time-limit=300ms" } else { "--time-limit=60s" };
        site.file("problems/p/input.spec", "\"21 0\"");
        let report =
            site.json(&[&WARM_SEEDS[..], &[limit, "--no-save"]].concat()).exits(1).document();
        assert_eq!(report["failure"]["verdict"], verdict, "{source}");
    }
}
