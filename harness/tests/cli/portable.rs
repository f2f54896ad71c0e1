//! The main ways through the harness, with real compilers and no shell. Every system must give the
//! same results.

use crate::building::workspace;
use crate::import::{companion, zip};
use crate::support::{ACTOR, INTERRUPTED, Running, Site, eventually, has, names};
use crate::system::is_running;

/// A generous time limit, since under Wine it is wall time that is judged, and the machine may be busy.
pub const PLENTY: &str = "--time-limit=60s";
/// A problem's name with letters that a Western code page on Windows does not have.
pub const ODD_FOLDER: &str = "백준 (2)/A＋B";

/// A C program that reads the numbers `a` and `b`, and then runs `body`.
pub fn c(body: &str) -> String {
    let headers =
        ["stdio", "stdlib", "string"].map(|name| format!("#include <{name}.h>\n")).concat();
    format!(
        "{headers}int main(int count, char** words) {{ long long a = 0, b = 0; scanf(\"%lld %lld\", &a, &b); {body} }}"
    )
}

/// A C program that prints the sum of two numbers.
pub fn sum() -> String {
    c("printf(\"%lld\\n\", a + b);")
}

#[test]
fn real_programs_get_each_verdict() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    let fill = "for (int n = 0; n < 900; n++) { char* volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }";
    site.case("p", "1", "1 2\n", "3\n")
        .file("problems/p/problem.toml", "output-limit = '1MB'")
        .files(
            "problems/p",
            &[
                ("ac.c", &sum()),
                ("ce.c", &c("oops")),
                ("mle.c", &c(fill)),
                ("ole.c", &c("for (int n = 0; n < 9000000; n++) puts(\"3\");")),
                ("re.c", &c("*(volatile int*)(a * 8) = 1;")),
                ("wa.c", &c("printf(\"%lld\\n\", a - b);")),
            ],
        );
    let ran = site.json(&[PLENTY]).exits(1).says("problems/p/ce.c:4");
    assert_eq!(
        ran.verdicts(),
        ["ac.c AC", "ce.c CE", "mle.c MLE", "ole.c OLE", "re.c RE", "wa.c WA"]
    );

    site.case("slow", "1", "1 2\n", "3\n")
        .file("problems/slow/a.c", c("for (volatile long long n = 0; n < 1e11; n++);"));
    assert_eq!(site.json(&["slow"]).exits(1).verdicts(), ["a.c TLE"]);
}

#[test]
fn output_has_lf_wherever_it_goes() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    let many = "for (int n = 0; n < 200000; n++) fputs(\"a\\rb\\n\", stdout); putchar('\\r');";
    site.case("exact", "1", "1 2\n", "a\rb\n".repeat(200_000) + "\r")
        .files("problems/exact", &[("problem.toml", "compare = 'exact'"), ("a.c", &c(many))]);
    site.case("file", "1", "1 2\n", "3\n").files(
        "problems/file",
        &[
            ("problem.toml", "compare = 'exact'\noutput-file = 'out.txt'"),
            ("a.c", &c("fprintf(fopen(\"out.txt\", \"w\"), \"%lld\\n\", a + b);")),
        ],
    );
    site.run(&[PLENTY]).exits(0).says("2 problems passed");
}

#[test]
fn fast_io_compiles_whether_or_not_it_provides_for_windows() {
    if !has(&["gcc", "g++"]) {
        return;
    }
    let site = Site::new();
    let echo = "int main() { putchar_unlocked(getchar_unlocked()); }";
    let own = "#ifdef _WIN32\nint getchar_unlocked() { return getchar(); }\n#endif\n";
    site.case("p", "1", "7", "7")
        .file("problems/p/a.c", format!("#include <stdio.h>\n{echo}"))
        .file(
            "problems/p/b.cpp",
            format!("#include <cstdio>\n{own}int main() {{ putchar(getchar_unlocked()); }}"),
        );
    assert_eq!(site.json(&[PLENTY]).exits(0).verdicts(), ["a.c AC", "b.cpp AC"]);
}

#[test]
fn deep_recursion_passes_and_endless_recursion_is_mle() {
    if !has(&["g++"]) {
        return;
    }
    let site = workspace();
    let cpp = "#include <cstdio>\nint f(int n) { volatile char b[64] = {1}; return n ? f(n - 1) + b[0] : 0; }\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", f(n)); }";
    let rust = "use std::hint::black_box;\n\
        fn f(n: i64) -> i64 { let b = black_box([1u8; 64]); if n == 0 { 0 } else { f(n - 1) + black_box(&b)[0] as i64 } }\n\
        fn main() { println!(\"{}\", f(std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap())) }";
    // macOS has no more than 64 MB of stack.
    site.case("deep", "1", "300000", "300000")
        .files("problems/deep", &[("a.cpp", cpp), ("b.rs", rust)])
        .file("crates/solutions/src/bin/deep.rs", rust);
    assert_eq!(site.json(&[PLENTY]).exits(0).solutions().len(), 3);
    site.case("deep", "1", "-1", "0");
    let ran = site.json(&[PLENTY, "--memory-limit=32MB"]).exits(1);
    assert_eq!(ran.case_verdicts(), ["1 MLE"; 3]);
}

#[test]
fn a_checker_and_headers_are_found_in_a_korean_folder() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    // The checker opens its files in binary mode, as testlib does.
    let checker = "#include <stdio.h>\nint main(int count, char** words) { int a, b, got; char end;\n\
        if (fscanf(fopen(words[1], \"rb\"), \"%d %d\", &a, &b) != 2) return 3;\n\
        return fscanf(fopen(words[2], \"rb\"), \"%d%c\", &got, &end) != 2 || end != '\\n' || abs(got) != a + b; }";
    let with_headers = "#include \"sign.h\"\n#include \"plus.h\"\n".to_owned()
        + &c("printf(\"%lld\\n\", SIGN(a PLUS b));");
    site.file("harness.toml", "include = ['lib']").file("lib/plus.h", "#define PLUS +\n");
    site.case(ODD_FOLDER, "예제 1", "1 2\n", "3\n").files(
        &format!("problems/{ODD_FOLDER}"),
        &[
            ("checker.c", &format!("#include <stdlib.h>\n{checker}")),
            ("sign.h", "#define SIGN -\n"),
            ("풀이.c", &with_headers),
        ],
    );
    let ran = site.json(&[PLENTY]).exits(0);
    assert_eq!(ran.rows(), [format!("{ODD_FOLDER} 풀이.c AC")]);
    assert_eq!(ran.solutions()[0]["file"], format!("problems/{ODD_FOLDER}/풀이.c"));
    // Each header is known to the cache by its real path.
    site.file(format!("problems/{ODD_FOLDER}/sign.h"), "#define SIGN 2*\n");
    assert_eq!(site.json(&[PLENTY, "--changed"]).exits(1).verdicts(), ["풀이.c WA"]);
    site.file("lib/plus.h", "#define PLUS -\n")
        .file(format!("problems/{ODD_FOLDER}/sign.h"), "#define SIGN -\n");
    assert_eq!(site.json(&[PLENTY, "--changed"]).exits(1).verdicts(), ["풀이.c WA"]);
}

#[test]
fn an_interactor_talks_to_a_solution() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    // The last question is larger than any pipe.
    let interactor = "#include <stdio.h>\nint main() { long long got;\n\
        for (int n = 1; n <= 200; n++) { printf(\"%*d 1\\n\", n == 200 ? 3000000 : 1, n); fflush(stdout);\n\
        if (scanf(\"%lld\", &got) != 1 || got != n + 1) return 1; } }";
    let answering = |answer: &str| {
        c(&format!(
            "do {{ printf(\"%lld\\n\", {answer}); fflush(stdout); }} while (scanf(\"%lld %lld\", &a, &b) == 2);"
        ))
    };
    site.file("problems/p/in/1.txt", "").files(
        "problems/p",
        &[
            ("interactor.c", interactor),
            ("ac.c", &answering("a + b")),
            ("wa.c", &answering("a == 9 ? 0 : a + b")),
        ],
    );
    let ran = site.json(&[PLENTY]).exits(1).says("\"> 0\"");
    assert_eq!(ran.verdicts(), ["ac.c AC", "wa.c WA"]);
}

#[test]
fn pasted_solutions_run_and_what_they_print_is_no_answer() {
    if !has(&["gcc", "g++"]) {
        return;
    }
    let site = Site::new();
    site.case("twice", "1", "n = 21", "42").files(
        "problems/twice",
        &[
            ("a.c", "int twice(int n) { puts(\"noise\"); return 2 * n; }"),
            (
                "b.cpp",
                "class Solution { public: int twice(int n) { cout << n << endl; return 2 * n; } };",
            ),
            ("c.rs", "impl Solution { pub fn twice(n: i32) -> i32 { println!(\"{n}\"); 2 * n } }"),
        ],
    );
    assert_eq!(site.json(&[PLENTY]).exits(0).verdicts(), ["a.c AC", "b.cpp AC", "c.rs AC"]);
}

#[test]
fn python_reads_and_writes_utf_8_and_its_imports_are_followed() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::new();
    site.case(ODD_FOLDER, "1", "불 끄기\n", "4 기끄 불\n").files(
        &format!("problems/{ODD_FOLDER}"),
        &[
            ("problem.toml", "compare = 'exact'"),
            ("a.py", "from step import STEP\nline = input()\nprint(len(line), line[::STEP])"),
            ("b.py", "line = open('/dev/stdin').read().strip()\nprint(len(line), line[::-1])"),
            ("step.py", "STEP = -1"),
        ],
    );
    assert_eq!(site.json(&[PLENTY]).exits(0).verdicts(), ["a.py AC", "b.py AC"]);
    site.file(format!("problems/{ODD_FOLDER}/step.py"), "STEP = +1");
    assert_eq!(site.json(&[PLENTY, "--changed"]).exits(1).verdicts(), ["a.py WA", "b.py AC"]);
}

#[test]
fn java_and_node_read_and_write_utf_8_in_the_ways_that_boj_has() {
    if !has(&["javac", "node"]) {
        return;
    }
    let site = Site::new();
    let java = "public class Main { public static void main(String[] words) {\n\
        String word = new java.util.Scanner(System.in).next();\n\
        System.out.printf(\"%s %.1f%n\", word.charAt(1), word.length() / 2.0); } }";
    let node = "const file = process.platform === 'linux' ? '/dev/stdin' : process.platform === 'darwin' ? 0 : 'input.txt';\n\
        const word = require('fs').readFileSync(file).toString().trim();\n\
        console.log(word[1], word.length / 2);";
    site.case(ODD_FOLDER, "1", "불끄기\n", "끄 1.5\n").files(
        &format!("problems/{ODD_FOLDER}"),
        &[("problem.toml", "compare = 'exact'"), ("a.js", node), ("풀이.java", java)],
    );
    assert_eq!(site.json(&[PLENTY]).exits(0).verdicts(), ["a.js AC", "풀이.java AC"]);
}

/// A problem on whose case the actor starts a child that sleeps. Once the child has written its process
/// id to the file `pid`, the actor performs the action `then`.
fn with_child(then: &str) -> Site {
    let site = Site::new();
    let pid = site.path("pid").display().to_string();
    site.case("p", "1", format!("child=pid={pid}+sleep=100000 await={pid} {then}\n"), "4\n");
    site
}

/// Starts the harness on a solution that sleeps, and waits until that has a child. The last value is
/// the child's process id.
pub fn start_with_child() -> (Site, Running, String) {
    let site = with_child("sleep=100000");
    let arguments = [PLENTY, "--no-sandbox", "--command", &ACTOR];
    let harness = Running::start(&site, site.command().args(arguments));
    let child = site.await_word("pid");
    assert!(is_running(&child));
    (site, harness, child)
}

#[test]
fn a_child_that_is_left_behind_is_ended() {
    let site = with_child("say=4");
    site.act(&[PLENTY, "--no-sandbox"]).exits(0);
    assert!(!is_running(&site.read("pid")));
    assert!(site.is_temp_empty());
}

#[test]
fn ctrl_c_leaves_no_process_and_no_folder() {
    let (site, mut harness, child) = start_with_child();
    harness.interrupt();
    assert_eq!(harness.wait(), INTERRUPTED, "{}", harness.printed());
    assert!(!is_running(&child));
    assert!(site.is_temp_empty());
}

#[test]
fn a_killed_harness_leaves_no_process_and_only_then_is_its_folder_cleared() {
    let (site, harness, child) = start_with_child();
    site.case("q", "1", "say=4", "4").act(&["q", PLENTY]).exits(0);
    assert!(!site.is_temp_empty());
    assert!(is_running(&child));
    drop(harness);
    eventually(|| !is_running(&child));
    eventually(|| site.act(&["q", PLENTY]).code == 0 && site.is_temp_empty());
}

#[test]
fn stress_finds_the_smallest_counterexample_and_saves_it_with_lf() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    site.case("p", "1", "1 2\n", "3\n").files(
        "problems/p",
        &[
            ("input.spec", "int(0, 1000), int(0, 1000)"),
            ("a.c", &c("printf(\"%lld\\n\", a > 20 ? 0 : a + b);")),
            ("brute.c", &sum()),
        ],
    );
    site.run(&["stress", "--runs=600", PLENTY]).exits(1);
    assert_eq!(site.read("problems/p/in/stress-1.txt"), "21 0\n");
    assert_eq!(site.read("problems/p/out/stress-1.txt"), "21\n");
}

#[test]
fn what_is_imported_is_judged_and_reported_with_slashes() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    site.file("p.json", companion("https://www.acmicpc.net/problem/1000", &[("1 2\r\n", "3\r\n")]));
    site.run(&["import", "p.json", "--name", "boj/1000", "--lang", "c"])
        .exits(0)
        .says("problems/boj/1000/main.c");
    zip(&site, &[("tests/large/1.in", "5 5"), ("tests/large/1.out", "11")]);
    site.run(&["import", "My Tests.zip", "--name", "boj/1000"]).exits(0);
    site.file("problems/boj/1000/main.c", sum());

    let files = ["a.json", "out/a.xml", "a.md", "a.html"];
    let mut flags: Vec<&str> = files.iter().flat_map(|file| ["--report", file]).collect();
    flags.push(PLENTY);
    let ran = site.json(&flags).exits(1);
    assert_eq!(names(&ran.problems()), ["boj/1000"]);
    let wrong = ran.case_verdicts().into_iter().find(|case| case.ends_with("WA")).unwrap();
    assert!(wrong.ends_with("large/1 WA"), "{wrong}");
    for file in files {
        let report = site.read(file);
        assert!(report.contains("boj/1000") && report.contains("large/1"), "{file}: {report}");
    }
    site.run(&["list", "--format=markdown"]).says("[main.c](problems/boj/1000/main.c)");
    site.run(&["merge", "a.json"]).exits(1).says("WA  boj/1000");
}

#[test]
fn a_save_is_judged_under_watch() {
    let site = Site::new();
    site.case(ODD_FOLDER, "1", "say=4", "4");
    let mut harness =
        Running::start(&site, site.command().args(["--watch", PLENTY, "--command", &ACTOR]));
    eventually(|| harness.printed().contains("watching"));
    site.file(format!("problems/{ODD_FOLDER}/in/1.txt"), "say=5");
    eventually(|| harness.printed().contains("got `5`"));
    harness.interrupt();
    assert_eq!(harness.wait(), INTERRUPTED);
}

#[test]
fn doctor_measures_a_known_program_and_a_run_says_which_time_it_judged() {
    let site = Site::new();
    let doctor =
        site.run(&["doctor"]).exits(0).says("ok  memory      a program that used 64 MB").stdout;
    let is_wall_judged = doctor.contains("wall time is judged");
    assert_ne!(is_wall_judged, doctor.contains("CPU time    a program that used 200 ms"));
    assert!(!is_wall_judged || cfg!(windows));

    site.case("p", "1", "sleep=300 say=4", "4");
    let case = site.act(&[PLENTY]).exits(0).cases().remove(0);
    assert_eq!(case["wall_judged"] == true, is_wall_judged);
    assert_eq!(case["cpu_ms"] == case["wall_ms"], is_wall_judged);
    let printed = site.run(&[PLENTY, "--command", &ACTOR]).exits(0).stdout;
    assert_eq!(printed.contains("judged by wall time"), is_wall_judged);
    site.file("problems/p/input.spec", "int(1, 1)");
    let warned = site.run(&["stress", "--runs=1", "--no-save", PLENTY, "--command", &ACTOR]).stderr;
    assert_eq!(warned.contains("judged by wall time"), is_wall_judged, "{warned}");
}
