//! `harness grade`. The entrants try to read only files that the test itself made.

use crate::confinement::{FOR_WRITES, has_landlock};
use crate::reports::rendered;
use crate::subtasks::sums;
use crate::support::{SUM_SH, Site, has};
use crate::system::symlink;

/// The arguments that grade the folder `class`, and print the table as CSV.
const CSV: [&str; 4] = ["grade", "class", "--format", "csv"];

/// A root with two problems of sums, and with the entrants' files in `class`. `p` has two subtasks.
/// `more/q` has no subtasks, and no solution of its own.
fn contest(entrants: &[(&str, &str)]) -> Site {
    let site = sums(
        "[[subtask]]\nname = 'small'\npoints = 20\n[[subtask]]\nname = 'large'\npoints = 80",
        SUM_SH,
    );
    site.case("more/q", "1", "1 2", "3")
        .case("more/q", "2", "500 2", "502")
        .files("class", entrants);
    site
}

/// The entrants who scored 100, in the CSV table of a contest with one problem.
fn entrants_with_full_marks(csv: &str) -> Vec<String> {
    csv.lines().filter_map(|row| row.strip_suffix(",100,100")).map(str::to_owned).collect()
}

#[test]
fn the_table_has_a_score_for_each_entrant_and_problem() {
    let partial = "read a b; echo $((a < 100 ? a + b : 0))";
    let site = contest(&[
        ("ann/p.sh", SUM_SH),
        ("ann/more/q.sh", SUM_SH),
        ("bob/P.SH", partial),
        ("bob/more-q.sh", partial),
        ("김/q.sh", SUM_SH),
        ("김/p.sh", "if"),
        ("nobody/r.sh", SUM_SH),
    ]);
    let table =
        "entrant,more/q,p,total\nann,100,100,200\nbob,0,20,20\nnobody,0,0,0\n김,100,0,100\n";
    assert_eq!(site.run(&CSV).exits(0).stdout, table);
    // The second run replaces the reports of the first.
    for _ in 0..2 {
        site.run(&["grade", "class", "--report", "t.csv", "--report", "t.html"])
            .exits(0)
            .says("WA 20")
            .says("CE 0")
            .says("nobody: r.sh is named after no problem");
    }
    assert_eq!(site.read("t.csv"), table);
    assert_eq!(
        site.run(&["grade", "class", "q", "--format", "csv"]).stdout.lines().nth(2),
        Some("bob,0,0")
    );
    let bob = &site.run(&["grade", "class", "--format", "json"]).document()["entrants"][1];
    assert_eq!(bob["total"], 20);
    assert_eq!(bob["results"][1]["groups"][0]["score"], 20);
    if has(&["chromium"]) {
        // A click on the heading of the totals sorts the table by them.
        let page = rendered(&site, "t.html", "document.querySelectorAll('th button')[3].click()");
        assert!(page.find(">김<").unwrap() < page.find(">bob<").unwrap(), "{page}");
        assert!(
            rendered(&site, "t.html", "location.hash = '1'; show()").contains("case large/2: ")
        );
    }
    site.run(&["grade", "class", "--report", "t.md"]).exits(2).says(".json, .html or .csv");
    site.run(&["grade", "class/ann/p.sh"]).exits(2).says("is not a folder");
    site.run(&["grade", "class/bob"]).exits(2).says("no entrants");
    site.run(&["grade", "."]).exits(2).says("holds the problems too");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn an_odd_file_costs_only_its_entrant() {
    let huge = format!("{SUM_SH}\n#{}", "x".repeat(2 << 20));
    let site = contest(&[
        ("=1+1/p.sh", SUM_SH),
        ("a,\"b\n<img src=x>/p.sh", SUM_SH),
        ("huge/p.sh", &huge),
        ("twice/p.sh", SUM_SH),
        ("twice/P.rs", ""),
        ("haskell/p.hs", ""),
        ("link/q.sh", SUM_SH),
        ("pipe/p.sh.txt", ""),
        ("class/p.py", "class Solution:\n    def f(self, a): return a"),
    ]);
    symlink(site.path("problems/p/a.sh"), site.path("class/link/p.sh"));
    symlink(site.path("class/=1+1"), site.path("class/linked"));
    site.file("class/binary/p.sh", b"\xff\xfe\0\xd8\0").shell("mkfifo class/pipe/p.sh").exits(0);
    let code = if has(&["python3"]) { 0 } else { 2 };
    let csv = site.run(&CSV).exits(code).stdout;
    let scored: Vec<&str> = csv.lines().filter(|row| !row.ends_with(",0")).collect();
    assert_eq!(
        scored,
        [
            "entrant,more/q,p,total",
            "'=1+1,0,100,100",
            "\"a,\"\"b\\n<img src=x>\",0,100,100",
            "link,100,0,100"
        ]
    );
    site.run(&["grade", "class"])
        .says("larger than the limit of 1.0 MB")
        .says("are both for this problem")
        .says("is a link")
        .says("p.hs is in a language that the harness has no row for")
        .says("p.sh.txt is named after no");
}

#[test]
fn work_that_is_not_judged_is_never_passed_over_in_silence() {
    let site = contest(&[
        ("zip/p.zip", ""),
        ("bundle/homework.zip", ""),
        ("built/p.sh", SUM_SH),
        ("built/p.exe", ""),
        ("built/notes.pdf", ""),
        ("built/later.sh", ""),
        ("short/q.sh", SUM_SH),
        ("loose_p.sh", SUM_SH),
        ("names.csv", ""),
    ]);
    site.case("other/q", "1", "1 2", "3")
        .case("later", "1", "1 2", "3")
        .file("problems/later/problem.toml", "skip = true")
        .file("problems/last-year/lee/p.sh", SUM_SH);
    let as_text = &CSV[..2];
    for arguments in [&CSV[..], as_text] {
        site.run(arguments)
            .exits(0)
            .says("zip p: p.zip is not a source file")
            .says("bundle: homework.zip is named after no problem")
            .says("q.sh may be for more/q or for other/q")
            .says("class/loose_p.sh is in no entrant's folder")
            .never_says("built:")
            .never_says("built p:")
            .never_says("names.csv")
            .never_says("lee");
    }
    site.run(&["grade", "class", "more/q", "other/q"]).says("q.sh may be for");
    assert!(site.run(&[&CSV[..], &["other/q"]].concat()).stdout.contains("short,100,100"));
}

#[test]
fn what_cannot_be_judged_is_no_zero() {
    let site = contest(&[("ann/p.sh", SUM_SH), ("ann/q.zz", ""), ("bob/q.sh", SUM_SH)]);
    site.with_shell("[languages.zz]\nextensions = ['zz']\nrun = 'no-such-tool {source}'");
    assert_eq!(
        site.run(&CSV).exits(2).stdout,
        "entrant,more/q,p,total\nann,,100,100\nbob,100,0,100\n"
    );
    site.run(&["grade", "class"]).says("needs `no-such-tool`");
    std::fs::remove_file(site.path("problems/more/q/out/1.txt")).unwrap();
    site.run(&["grade", "class"]).exits(2).says("more/q: no answer for");
    site.run(&CSV).exits(2).says("error: more/q: no answer for");
}

#[test]
fn a_pasted_class_is_called_where_the_cases_are_calls() {
    if has(&["python3"]) {
        let site = Site::repository(&[
            ("f/examples.txt", "Input: a = [1,2]\nOutput: [2, 1]"),
            ("class/ann/f.py", "class Solution:\n    def f(self, a): return a[::-1]"),
            ("class/bob/f.py", "class Solution:\n    def f(self, a): return a"),
        ]);
        assert_eq!(site.run(&CSV).exits(0).stdout, "entrant,f,total\nann,100,100\nbob,0,0\n");
    }
}

#[test]
fn neither_a_solution_nor_its_compiler_reads_what_is_not_its_own() {
    if !has_landlock(FOR_WRITES) || !has(&["gcc"]) {
        return;
    }
    let site = Site::with_own_cache();
    site.with_shell("time-factor = 30")
        .case("p", "1", "1 2", "3")
        .file("../outside.txt", "3")
        .file("class/honest/three.txt", "3");
    std::fs::remove_file(site.path("problems/p/out/1.txt")).unwrap();
    symlink(site.path("../outside.txt"), site.path("problems/p/out/1.txt"));
    site.file("problems/p/notes.txt", "3")
        .file("../.git/copy", "3")
        .file(site.cache().join("left"), "3");
    let secrets = [
        site.path("problems/p/out/1.txt"),
        site.path("problems/p/notes.txt"),
        site.path("class/honest/three.txt"),
        site.path("../.git/copy"),
        site.cache().join("left"),
    ];
    // For each secret, one entrant reads it as it runs, and another as it is compiled.
    for (index, secret) in secrets.iter().map(|path| path.display()).enumerate() {
        site.file(
            format!("class/run{index}/p.sh"),
            format!("cat {secret} || {{ ln {secret} copy && cat copy; }}"),
        );
        site.file(
            format!("class/build{index}/p.c"),
            format!(
                "#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{secret}\"\n); }}"
            ),
        );
    }
    site.file("class/honest/p.sh", "read a b < /dev/stdin; echo $((a + b)) > own; cat own");
    site.files(
        "class/headers",
        &[
            ("three.h", "3"),
            ("p.c", "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"three.h\"\n); }"),
        ],
    );
    let passing = |flags: &[&str]| {
        let csv = site.run(&[&CSV[..], flags].concat()).exits(0).stdout;
        entrants_with_full_marks(&csv)
    };
    // These builds stay in the cache, and must not serve the next run.
    assert_eq!(passing(&["--no-sandbox"]).len(), 2 * secrets.len() + 2);
    assert_eq!(passing(&[]), ["headers", "honest"]);
    site.run(&["grade", "class", "--no-sandbox"]).says("can read the cases and each other's files");
}

#[test]
fn an_entrant_can_open_only_the_usual_devices() {
    if !has_landlock(FOR_WRITES) {
        return;
    }
    let site = Site::new();
    site.with_shell("time-factor = 30").case("p", "1", "1 2", "3");
    for device in ["full", "null", "random", "urandom", "zero"] {
        site.file(format!("class/{device}/p.sh"), format!("echo 3 < /dev/{device}"));
    }
    let csv = site.run(&CSV).exits(0).stdout;
    assert_eq!(entrants_with_full_marks(&csv), ["null", "random", "urandom", "zero"], "{csv}");
}

#[test]
fn every_language_runs_in_isolation() {
    let sources = [
        ("rustc", "p.rs", "fn main() { println!(\"3\") }"),
        ("g++", "p.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 3; }"),
        (
            "python3",
            "p.py",
            "import collections\nprint(sum(map(int, open('/dev/stdin').read().split())))",
        ),
        (
            "node",
            "p.js",
            "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').length - 1)",
        ),
        (
            "javac",
            "p.java",
            "public class Main { public static void main(String[] a) { System.out.println(3); } }",
        ),
        ("go", "p.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }"),
        ("mcs", "p.cs", "class P { static void Main() { System.Console.WriteLine(3); } }"),
        ("ruby", "p.rb", "puts 3"),
    ];
    let site = Site::new();
    site.with_shell("time-factor = 30").case("p", "1", "1 2", "3");
    for (tool, name, source) in sources {
        if has(&[tool]) {
            site.file(format!("class/{tool}/{name}"), source);
        }
    }
    let graded = site.run(&["grade", "class", "--format", "json"]).exits(0).document();
    for entrant in graded["entrants"].as_array().unwrap() {
        assert_eq!(entrant["total"], 100, "{entrant}");
    }
}
