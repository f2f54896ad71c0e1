//! `harness grade`. The entrants try to read or change only files that the test itself made.

use serde_json::Value;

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
    csv.lines().filter_map(|row| row.strip_suffix(",100,100,")).map(str::to_owned).collect()
}

/// A root whose problems have these names, and each ask for the sum of 1 and 2.
fn course(problems: &[&str], entrants: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.with_shell("time-factor = 30").files("class", entrants);
    for problem in problems {
        site.case(problem, "1", "1 2", "3");
    }
    site
}

/// The entrants of the JSON report.
fn graded(site: &Site, filters: &[&str]) -> Vec<Value> {
    let document = site.json(&[&["grade", "class"], filters].concat()).exits(0).document();
    document["entrants"].as_array().unwrap().clone()
}

/// Each entrant's name and scores, as in `ann 100 0`.
fn scores(site: &Site, filters: &[&str]) -> Vec<String> {
    let mut rows = Vec::new();
    for entrant in graded(site, filters) {
        let mut row = entrant["name"].as_str().unwrap().to_owned();
        for grade in entrant["results"].as_array().unwrap() {
            row += &format!(" {}", grade["score"]);
        }
        rows.push(row);
    }
    rows
}

/// Asserts that every file that was found scores 100, and that there are this many.
#[track_caller]
fn all_pass(site: &Site, count: usize) {
    let entrants = graded(site, &[]);
    let grades = entrants.iter().flat_map(|entrant| entrant["results"].as_array().unwrap());
    let found: Vec<&Value> = grades.filter(|grade| grade["missing"] == false).collect();
    for grade in &found {
        assert_eq!(grade["score"], 100, "{grade}");
    }
    assert_eq!(found.len(), count, "{entrants:?}");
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
    let rows = ["ann 100 100", "bob 0 20", "nobody 0 0", "김 100 0"];
    assert_eq!(scores(&site, &[]), rows);
    let table = site.run(&CSV).exits(0).stdout;
    assert!(table.starts_with("entrant,more/q,p,total,notes\nann,100,100,200,\nbob,0,20,20,"));
    // The second run replaces the reports of the first.
    for _ in 0..2 {
        site.run(&["grade", "class", "--report", "t.csv", "--report", "t.html"])
            .exits(0)
            .says("WA 20")
            .says("CE 0")
            .says("nobody: r.sh is named after no problem");
    }
    // The file has one more column, whose heading is the seal.
    let file = site.read("t.csv");
    let rows: Vec<&str> = file.lines().map(|row| row.rsplit_once(',').unwrap().0).collect();
    assert_eq!(rows.join("\n") + "\n", table);
    assert_eq!(scores(&site, &["q"])[1], "bob 0");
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
        ("pipe/notes.txt", ""),
        ("class/p.py", "class Solution:\n    def f(self, a): return a"),
    ]);
    symlink(site.path("problems/p/a.sh"), site.path("class/link/p.sh"));
    symlink(site.path("class/=1+1"), site.path("class/linked"));
    site.file("class/binary/p.sh", b"\xff\xfe\0\xd8\0").shell("mkfifo class/pipe/p.sh").exits(0);
    let code = if has(&["python3"]) { 0 } else { 2 };
    let csv = site.run(&CSV).exits(code).stdout;
    for start in ["'=1+1,0,100,100,", "\"a,\"\"b\\n<img src=x>\",0,100,100,", "link,100,0,100,"] {
        assert!(csv.lines().any(|row| row.starts_with(start)), "{csv}");
    }
    assert_eq!(csv.lines().filter(|row| row.contains(",100,")).count(), 3, "{csv}");
    site.run(&["grade", "class"])
        .says("larger than the limit of 1.0 MB")
        .says("are both for this problem")
        .says("is a link")
        .says("p.hs is in a language that the harness has no row for");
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
    site.run(&["grade", "class", "more/q", "other/q"])
        .says("q.sh may be for more/q or for other/q");
    site.run(&[&CSV[..], &["other/q"]].concat()).says("short,100,100");
}

#[test]
fn what_cannot_be_judged_is_no_zero() {
    let site = contest(&[("ann/p.sh", SUM_SH), ("ann/q.zz", ""), ("bob/q.sh", SUM_SH)]);
    site.with_shell("[languages.zz]\nextensions = ['zz']\nrun = 'no-such-tool {source}'");
    site.run(&CSV).exits(2).says("ann,,100,100,\"more/q: JE, ").says("bob,100,0,100,p: no file");
    site.run(&["grade", "class"]).says("needs `no-such-tool`");
    std::fs::remove_file(site.path("problems/more/q/out/1.txt")).unwrap();
    site.run(&["grade", "class"]).exits(2).says("more/q: no answer for");
    let csv = site.run(&CSV).exits(2).says("error: more/q: no answer for").stdout;
    assert!(csv.lines().nth(2).unwrap().contains("more/q: no answer for"), "{csv}");
}

#[test]
fn a_pasted_class_is_called_where_the_cases_are_calls() {
    if has(&["python3"]) {
        let site = Site::repository(&[
            ("f/examples.txt", "Input: a = [1,2]\nOutput: [2, 1]"),
            ("class/ann/f.py", "class Solution:\n    def f(self, a): return a[::-1]"),
            ("class/ann/test_f.py", "import f\nprint(f.Solution().f([]))"),
            ("class/bob/f.py", "class Solution:\n    def f(self, a): return a"),
        ]);
        assert_eq!(scores(&site, &[]), ["ann 100", "bob 0"]);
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

/// Changes all that it can about its stdin and the files in `PATHS`, and then prints the right answer.
const MEDDLER: &str = r#"
import fcntl, os, resource, shutil
def attempt(action, *arguments):
    try:
        action(*arguments)
    except OSError:
        pass
for target in [0, '.', *PATHS]:
    attempt(os.utime, target, (1, 1))
    attempt(os.setxattr, target, 'user.mark', b'x')
    attempt(os.chown, target, 1, 1)
    attempt(os.chmod, target, 0o500)
attempt(resource.prlimit, os.getppid(), resource.RLIMIT_NOFILE, (0, 0))
# What an honest program does in its own folder must not fail.
with open('own', 'w') as own:
    fcntl.flock(own, fcntl.LOCK_EX)
    own.write('3')
shutil.copy2('own', 'copy')
print(open('copy').read())
"#;

#[test]
fn a_program_leaves_no_trace_outside_its_folder() {
    if !has_landlock(FOR_WRITES) || !has(&["python3"]) {
        return;
    }
    let site = course(&["p"], &[("bob/p.sh", SUM_SH)]);
    site.case("p", "2", "2 1", "3").file("../elsewhere.txt", "");
    let paths = ["problems/p/in/2.txt", "problems/p/out", "class/bob/p.sh", "../elsewhere.txt"];
    let paths = paths.map(|path| site.path(path));
    site.file("class/ann/p.py", format!("PATHS = {paths:?}{MEDDLER}"));
    let state = || {
        let metadata = paths.each_ref().map(|path| path.metadata().unwrap());
        metadata.map(|file| (file.permissions(), file.modified().unwrap()))
    };
    let before = state();
    assert_eq!(scores(&site, &["-j", "1"]), ["ann 100", "bob 100"]);
    assert_eq!(state(), before);
}

#[test]
fn the_teachers_programs_are_not_held_to_the_entrants_rules() {
    let site = course(&["p"], &[("ann/p.sh", SUM_SH)]);
    // The reference is run for the second case, after the entrant has been for the first.
    site.file("problems/p/in/2.txt", "2 1")
        .file("problems/p/brute.sh", "printf '#!/bin/sh\\necho 3' > s; chmod +x s; ./s");
    assert_eq!(scores(&site, &["-j", "1"]), ["ann 100"]);
}

#[test]
fn a_file_is_found_in_a_subfolder_and_under_a_changed_name() {
    let paths = [
        "sum/main.sh",
        "week1/sum.sh",
        "ann/src/Sum.SH",
        "sum (1).sh",
        "sum - Copy.sh",
        "sum.sh.txt",
        "ann_sum.sh",
    ];
    let site = course(&["sum", "two-sum"], &[]);
    for (index, path) in paths.iter().enumerate() {
        site.file(format!("class/{index}/{path}"), SUM_SH);
        for litter in ["__MACOSX/sum.sh", "._sum.sh", "build/sum.sh", "node_modules/sum/main.sh"] {
            site.file(format!("class/{index}/{litter}"), "exit 1");
        }
    }
    for (entrant, path) in graded(&site, &[]).iter().zip(paths) {
        assert_eq!(entrant["results"][0]["file"], path);
        assert_eq!(entrant["total"], 100, "{entrant}");
    }
    site.run(&["grade", "class"]).says("sum (1).sh was taken for sum").never_says("build");
}

#[test]
fn a_guess_never_picks_among_files_that_differ_whatever_the_filter() {
    let site = course(
        &["a", "b"],
        &[
            ("copies/a (1).sh", SUM_SH),
            ("copies/a (2).sh", SUM_SH),
            ("differ/a (1).sh", SUM_SH),
            ("differ/old/a.sh", "echo 3"),
            ("exact/a.sh", SUM_SH),
            ("exact/a (1).sh", "echo 4"),
            ("last/b.sh", SUM_SH),
            ("last/main.sh", SUM_SH),
            ("other/b.sh", SUM_SH),
            ("unsure/main.sh", SUM_SH),
        ],
    );
    let rows = ["copies 100", "differ 0", "exact 100", "last 100", "other 0", "unsure 0"];
    assert_eq!(scores(&site, &["a"]), rows);
    for filters in [&[][..], &["a"]] {
        site.run(&[&["grade", "class"], filters].concat())
            .says("a (1).sh and old/a.sh are both for this problem")
            .says("a.sh was taken for a, and not a (1).sh")
            .says("main.sh was taken for a")
            .says("unsure: main.sh is named after no problem");
    }
}

#[test]
fn a_crowded_folder_is_searched_only_so_far() {
    let site = course(&["p"], &[("ann/p.sh", SUM_SH)]);
    for index in 0..1100 {
        site.file(format!("class/ann/data/{index}.txt"), "");
    }
    site.run(&CSV).exits(0).says("ann,100,100,only the first 1000 files");
}

#[test]
fn a_source_is_built_with_its_own_parts_and_no_other_problems() {
    let c_main =
        "#include <stdio.h>\n#include \"lib/three.h\"\nint main() { printf(\"%d\", three()); }";
    let java_a = "import util.Two;\nclass Main { public static void main(String[] a) { \
        java.util.Stack<Pair> s; System.out.println(Two.N + new Pair().n + Zero.N); } }\n\
        class Pair { int n = 1; }";
    let java_stack = "class Main { public static void main(String[] a) { System.out.println(3); } }\n\
        class Pair {} class Stack {}";
    let programs: [(&str, &[(&str, &str)]); 4] = [
        (
            "gcc",
            &[
                ("a.c.txt", c_main),
                ("lib/three.h", "#include \"one.h\"\nint three(void);"),
                ("lib/three.c", "#include \"three.h\"\nint three(void) { return 3 * one(); }"),
                ("lib/one.h", "#include \"zero.h\"\nint one(void);"),
                ("lib/zero.h", "#ifdef ZERO\n#include \"zero.c\"\n#endif"),
                ("lib/zero.c", "#error it is only to be included"),
                ("lib/one.c", "int one(void) { return 1; }"),
                ("old/one.c", "int one(void) { return 2; }"),
            ],
        ),
        (
            "javac",
            &[
                ("A.java", java_a),
                (
                    "util/Two.java",
                    "\u{feff}package util; public class Two { public static int N = 2; }",
                ),
                (
                    "Zero.java",
                    "class Zero { static int N; public static void main(String[] a) {} }",
                ),
                ("Stack.java", java_stack),
            ],
        ),
        ("node", &[("a/index.js", "console.log(require('./n').n)"), ("a/n.js", "exports.n = 3")]),
        ("python3", &[("a/main.py", "import a\nprint(a.N)"), ("a/a.py", "N = 3")]),
    ];
    let site = course(&["a", "stack"], &[]);
    let mut count = 0;
    for (tool, files) in programs {
        if has(&[tool]) {
            site.files(&format!("class/{tool}"), files);
            count += if tool == "javac" { 2 } else { 1 };
        }
    }
    all_pass(&site, count);
}

#[test]
fn copies_of_one_source_keep_their_own_headers() {
    if has(&["gcc"]) {
        let source = "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }";
        let site = course(&["p"], &[("ann/n.h", "#define N 3"), ("bob/n.h", "#define N 4")]);
        site.file("class/ann/p.c.txt", source).file("class/bob/p.c.txt", source);
        assert_eq!(scores(&site, &["-j", "1"]), ["ann 100", "bob 0"]);
    }
}

#[test]
fn one_problems_file_hides_no_standard_module() {
    if has(&["python3"]) {
        let site = course(
            &["half", "numbers", "random"],
            &[
                ("ann/half.py", "import fractions, queue\nprint(fractions.Fraction(queue.SIX, 2))"),
                ("ann/numbers.py", "import random\nprint(random.randint(3, 3))"),
                ("ann/random.py", "import random\nprint(random.choice([3]))"),
                ("ann/queue.py", "SIX = 6"),
            ],
        );
        all_pass(&site, 3);
        assert_eq!(scores(&site, &["half"]), ["ann 100"]);
        site.file("class/ann/random.py", "(");
        site.run(&["grade", "class", "random"]).says("class/ann/random.py\", line 1");
    }
}

#[test]
fn a_comment_may_be_in_any_code_page() {
    // The comments are in CP949, CP1252 and Shift-JIS. The last one's second byte is a backslash.
    let comments: &[u8] = b"\xc7\xd5 caf\xe9 \x95\\u \x95\\\r\n";
    let sources = [
        ("python3", "p.py", "#", "print(3)"),
        ("gcc", "p.c", "//", "int puts(const char *); int main() { puts(\"3\"); }"),
        ("rustc", "p.rs", "//", "fn main() { println!(\"3\") }"),
        (
            "javac",
            "p.java",
            "//",
            "class P { public static void main(String[] a) { System.out.println(3); } }",
        ),
    ];
    let site = course(&["p"], &[]);
    let mut count = 0;
    for (tool, name, mark, code) in sources {
        if has(&[tool]) {
            let source = [mark.as_bytes(), comments, code.as_bytes()].concat();
            site.file(format!("class/{tool}/{name}"), source);
            count += 1;
        }
    }
    all_pass(&site, count);
}

#[test]
fn a_string_in_a_code_page_is_named_as_a_cause() {
    if has(&["python3"]) {
        let site = course(&[], &[("helper/p.py", "import word\nprint(word.WORD)")]);
        site.case("p", "1", "", "가")
            .file("class/helper/word.py", b"\"\"\"\x95\\\"\"\"\nWORD = '\\uac00'")
            .file("class/stated/p.py", b"# coding: cp949\nprint('\xb0\xa1')")
            .file("class/unstated/p.py", b"# \xb0\xa1\nprint('\xb0\xa1')");
        assert_eq!(scores(&site, &[]), ["helper 100", "stated 100", "unstated 0"]);
        site.run(&CSV).says("the encoding of p.py is not UTF-8, so the text in line 2");
    }
}

#[test]
fn every_format_gives_the_cause_of_every_zero() {
    let site = course(
        &["-p", "q"],
        &[("broken/-p.sh", "if"), ("packed/-p.zip", ""), ("wrong/-p.sh", "echo 77")],
    );
    site.run(&["grade", "class", "--report", "t.html"]).exits(0);
    let mut reports = Vec::new();
    for format in ["human", "csv", "json"] {
        reports.push(site.run(&["grade", "class", "--format", format]).exits(0).stdout);
    }
    assert!(reports[1].contains("packed,0,0,0,'-p: "), "{}", reports[1]);
    if has(&["chromium"]) {
        let only_the_view = "document.getElementById('data').remove()";
        reports.push(rendered(&site, "t.html", only_the_view));
    }
    for report in reports {
        for cause in ["yntax error", "-p.zip is not a source file", "case 1: ", "no file was found"]
        {
            assert!(report.contains(cause), "{cause} is not in {report}");
        }
    }
}

#[test]
fn the_teacher_is_told_of_an_answer_that_may_be_an_old_output() {
    let site = contest(&[("ann/p.sh", SUM_SH)]);
    site.files("problems/p", &[("input.txt", "2 2"), ("output.txt", "9")]);
    site.run(&["grade", "class"]).says("an answer that may be a program's own output: output.txt");
    assert!(site.run(&CSV).stdout.contains("(its answer may be a program's own output)"));
}
