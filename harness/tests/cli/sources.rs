//! What a source is taken for: a program, a pasted class, or no solution.

use crate::support::{Site, has};

const CALLS: &str = "Input: a = 1, b = 2\nOutput: 3\n";
const PYTHON_CLASS: &str = "class Solution:\n    def add(self, a, b):\n        return a + b\n";
const PYTHON_SUM: &str = "print(sum(map(int, input().split())))\n";
const JAVA_CLASS: &str = "class Solution { public int add(int a, int b) { return a + b; } }";

/// A site whose problem `p` has this source, and one example that is written as a call.
fn with_calls(name: &str, source: &str) -> Site {
    let site = Site::new();
    site.files("problems/p", &[(name, source), ("examples.txt", CALLS)]);
    site
}

#[test]
fn a_script_that_acts_is_a_program_however_it_reads() {
    if !has(&["python3"]) {
        return;
    }
    for numbers in ["os.read(0, 99).split()", "getattr(sys, 'std' + 'in').read().split()"] {
        let script =
            format!("import os, sys\n{PYTHON_CLASS}print(Solution().add(*map(int, {numbers})))");
        let site = Site::new();
        site.file("problems/p/a.py", script).case("p", "1", "1 2", "3").run(&[]).exits(0);
    }
}

#[test]
fn a_self_test_is_not_run_if_the_cases_are_calls() {
    if !has(&["python3"]) {
        return;
    }
    let script =
        format!("{PYTHON_CLASS}if __name__ == '__main__':\n    print(Solution().add(5, 5))\n");
    with_calls("a.py", &script).run(&[]).exits(0);

    let site = Site::new();
    site.file("problems/p/a.py", &script).case("p", "1", "[1]\n[2]", "[1,2]").run(&[]).exits(0);
    // Bare numbers may be a program's input as well, so here the key must say it.
    site.case("p", "1", "1\n2", "3").run(&[]).exits(1).says("got `10`").says("set `function`");
    site.file("problems/p/problem.toml", "function = 'add'").run(&[]).exits(0);

    if has(&["node"]) {
        let site = Site::new();
        site.file("problems/p/a.js", "const first = a => a[0];\nconsole.log(first([5]));");
        site.case("p", "1", "[1,2]", "1").run(&[]).exits(0);
    }
}

#[test]
fn what_a_lexer_would_misread_is_judged_rightly() {
    let cpp = "#if 0\nclass Solution { int old( {\n#endif\n#define rep(i, n) for (int i = 0; i < n; i++)\n\
               class Solution { public: int add(int a, int b) { rep(i, b) a++; return a; } };";
    let javascript =
        "const count = s => s.match(/\\(/g).length;\nvar add = (a, b) => a + b * count('(');";
    let go = "var slash = `\\`\nfunc add(a int, b int) int { return a + b*len(slash) }";
    for (tool, name, source) in
        [("g++", "a.cpp", cpp), ("node", "a.js", javascript), ("go", "a.go", go)]
    {
        if has(&[tool]) {
            with_calls(name, source).run(&[]).exits(0);
        }
    }
}

#[test]
fn a_syntax_error_in_a_pasted_source_is_the_compilers_to_report() {
    for (tool, name, source) in [
        ("g++", "a.cpp", "class Solution { public: int add(int a, int b) { return a + b; "),
        ("gcc", "a.c", "int add(int a, int b { return a + b; }"),
        ("javac", "a.java", "class Solution { public int add(int a, int b) { if (a) { return a; }"),
        ("python3", "a.py", "class Solution\n    def add(self, a, b:\n        return a + b"),
    ] {
        if has(&[tool]) {
            assert_eq!(
                with_calls(name, source).json(&[]).exits(1).verdicts(),
                [format!("{name} CE")]
            );
        }
    }
}

#[test]
fn only_the_part_that_a_plug_in_submits_is_judged_and_bundled() {
    let rust = "pub struct Solution;\n// @lc code=start\n\
                impl Solution { pub fn add(a: i32, b: i32) -> i32 { a + b } }\n// @lc code=end\n";
    let site = with_calls("a.rs", rust);
    site.run(&["bundle", "p"]).exits(0).says("pub fn add").never_says("struct Solution");

    if has(&["python3"]) {
        // The extension's own header may have a line that is no comment.
        let python = format!("  'not code' +\n# @lc code=start\n{PYTHON_CLASS}# @lc code=end\n");
        with_calls("a.py", &python).run(&[]).exits(0);
        // A program of the user's own around the marks reads the cases that are written for it.
        let own = format!("# @lc code=start\n{PYTHON_CLASS}# @lc code=end\n{PYTHON_SUM}");
        Site::new().file("problems/p/a.py", own).case("p", "1", "1 2 4", "7").run(&[]).exits(0);
        let broken = python.replace("a + b", "a +");
        with_calls("a.py", &broken).run(&[]).exits(1).says("a.py\", line 5");
    }
    if has(&["javac"]) {
        let java = format!(
            "package editor;\npublic class Add {{\npublic static void main(String[] a) {{}}\n\
             //leetcode submit region begin(Prohibit modification and deletion)\n{JAVA_CLASS}\n\
             //leetcode submit region end(Prohibit modification and deletion)\n}}\n"
        );
        with_calls("Add.java", &java).run(&[]).exits(0);
    }
}

#[test]
fn a_source_that_is_not_understood_gets_no_verdict() {
    let nested =
        format!("public class A {{ public static void main(String[] a) {{}} {JAVA_CLASS} }}");
    if has(&["javac"]) {
        with_calls("A.java", &nested).run(&[]).exits(2).says("lies within another class");
    }
    if has(&["python3"]) {
        with_calls("a.py", "print(1)").run(&[]).exits(2).says("it reads no input");
    }
}

#[test]
fn a_unit_test_and_an_unused_class_are_no_solutions() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::new();
    site.case("p", "1", "1 2", "3")
        .file(
            "problems/p/SumTest.java",
            "import org.junit.Test;\nclass SumTest { @Test void a() { f(); } }",
        )
        .file("problems/p/Reader.java", "class Reader { int next() { return 1; } }");
    site.run(&[]).exits(2).says("Reader.java is not judged: it has no entry point");

    site.file("problems/p/a.py", PYTHON_SUM);
    assert_eq!(site.json(&[]).exits(0).verdicts(), ["a.py AC"]);
    site.run(&[])
        .says("SumTest.java not judged, as it is a unit test")
        .says("Reader.java not judged");
    site.file("problems/p/problem.toml", "[roles]\n'Reader.java' = 'solution'");
    site.run(&["list"]).never_says("Reader.java not judged");

    let site = with_calls("a.py", PYTHON_CLASS);
    site.file(
        "problems/p/test_a.py",
        "from a import Solution\ndef test_a():\n    assert Solution()",
    );
    assert_eq!(site.json(&[]).exits(0).verdicts(), ["a.py AC"]);
}

#[test]
fn a_folder_whose_source_opens_its_files_by_name_is_judged_on_them() {
    if !has(&["python3"]) {
        return;
    }
    let source = |input: &str, output: &str| {
        let total = format!("total = sum(map(int, open('{input}').read().split()))");
        format!("{total}\nif total:\n    print(total, file=open('{output}', 'w'))")
    };
    for (folder, stem, opened) in [("barn", "barn.in", "barn"), ("p/Test01", "SUM.INP", "sum")] {
        let (name, ending) = stem.split_once('.').unwrap();
        let problem = folder.split('/').next().unwrap();
        let input = format!("{opened}.{}", ending.to_lowercase());
        let site = Site::repository(&[]);
        site.file(format!("{problem}/main.py"), source(&input, &format!("{opened}.out")))
            .file(format!("{folder}/{stem}"), "1 2")
            .file(format!("{folder}/{name}.out"), "3");
        site.run(&[]).exits(0);
        site.file(format!("{folder}/{name}.out"), "4").run(&[]).exits(1).says("got `3`");
    }
}

#[test]
fn a_source_that_opens_a_missing_file_gets_the_hint() {
    if !has(&["gcc"]) {
        return;
    }
    let reopen = "freopen(\"input.txt\", \"r\", stdin);";
    for (opening, has_hint) in [
        (reopen.to_owned(), true),
        (format!("if (fopen(\"input.txt\", \"r\")) {reopen}"), false),
        (format!("\n#ifdef LOCAL\n{reopen}\n#endif\n"), false),
    ] {
        let site = Site::new();
        let source = format!("#include <stdio.h>\nint main() {{ {opening} puts(\"0\"); }}");
        let ran = site.file("problems/p/a.c", source).case("p", "1", "1 2", "3").run(&[]).exits(1);
        assert_eq!(ran.stdout.contains("`input-file = \"input.txt\"`"), has_hint, "{opening}");
    }
    let site = Site::new();
    let source =
        "#include <stdio.h>\nint main() { freopen(\"b.out\", \"w\", stdout); puts(\"3\"); }";
    site.file("problems/p/a.c", source).case("p", "1", "1 2", "3");
    site.run(&[]).exits(1).says("`output-file = \"b.out\"`");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_row_of_the_users_gets_no_other_languages_rules() {
    // To a reader of C, this would be only a comment, and so not yet begun.
    let site = Site::new();
    site.with_shell("").case("p", "1", "1 2", "3").file("problems/p/a.sh", "/*/echo 4");
    site.run(&[]).exits(1).never_says("not begun").never_says("unsolved");
}
