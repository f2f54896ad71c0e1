//! Programs of several files: libraries, and graders.

use crate::support::{Ran, Site, has};

/// Judges a problem that has these files, and one case whose answer is 3.
fn judge(files: &[(&str, &str)]) -> Ran {
    let site = Site::repository(&[("p/1.in", ""), ("p/1.out", "3")]);
    site.files("p", files).json(&[])
}

/// Asserts that only the first file is taken for a solution, and that it passes.
#[track_caller]
fn is_one_program(files: &[(&str, &str)]) {
    let (solution, _) = files[0];
    assert_eq!(judge(files).exits(0).verdicts(), [format!("{solution} AC")]);
}

#[test]
fn a_module_beside_a_script_is_part_of_it() {
    if has(&["python3", "node", "ruby", "tsc"]) {
        is_one_program(&[
            ("main.py", "from util import V;print(V)"),
            ("util.py", "import deep\nV = deep.V"),
            ("deep.py", "V = 3"),
        ]);
        is_one_program(&[
            ("main.js", "console.log(require('./util').v)"),
            ("util.js", "exports.v = 3"),
        ]);
        is_one_program(&[("main.rb", "require_relative 'util'\nputs V"), ("util.rb", "V = 3")]);
        is_one_program(&[
            ("a.ts", "import { v } from './util'; console.log(v);"),
            ("util.ts", "export const v: number = 3;"),
        ]);
    }
}

#[test]
fn a_compiler_is_given_the_files_that_a_solution_uses() {
    if has(&["g++", "go", "mcs"]) {
        is_one_program(&[
            ("main.rs", "mod m; fn main() { println!(\"{}\", m::V) }"),
            ("m.rs", "pub const V: u8 = 3;"),
        ]);
        let main = |include| {
            format!(
                "#include <cstdio>\n#include \"{include}\"\nint main() {{ printf(\"%d\", v()); }}"
            )
        };
        is_one_program(&[("a.cpp", &main("v.cpp")), ("v.cpp", "int v() { return 3; }")]);
        is_one_program(&[
            ("a.cpp", &main("v.h")),
            ("v.h", "int v();"),
            ("v.cpp", "int v() { return 3; }"),
        ]);
        is_one_program(&[
            ("a.go", "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(v()) }"),
            ("v.go", "package main\nfunc v() string { return \"3\" }"),
        ]);
        is_one_program(&[
            ("a.cs", "class A { static void Main() { System.Console.Write(Util.V); } }"),
            ("u.cs", "class Util { public const int V = 3; }"),
        ]);
    }
}

#[test]
fn a_java_class_or_package_is_part_of_the_solution_that_names_it() {
    if has(&["javac"]) {
        let main = "import lib.*;\npublic class Main { public static void main(String[] a) { System.out.println(Helper.v() + Two.V); } }";
        let helper = ("Helper.java", "class Helper { static int v() { return 1; } }");
        is_one_program(&[
            ("Main.java", main),
            helper,
            ("lib/Two.java", "package lib; public class Two { public static int V = 2; }"),
        ]);
        is_one_program(&[
            ("Solution.java", "class Solution { public int f() { return Helper.v() + 2; } }"),
            helper,
        ]);
    }
}

#[test]
fn a_source_with_an_entry_point_an_expectation_or_no_user_is_still_judged() {
    if !has(&["python3"]) {
        return;
    }
    let main = ("main.py", "import util\nprint(3)");
    assert_eq!(
        judge(&[main, ("util.py", "if __name__ == '__main__': print(4)")]).verdicts(),
        ["main.py AC", "util.py WA"]
    );
    assert_eq!(
        judge(&[main, ("util.py", "V = 1"), ("other.py", "V = 1")]).verdicts(),
        ["main.py AC", "other.py WA"]
    );
    let remark = ("a.rs", "fn main() { println!(\"3\") } // ported from \"b.rs\"");
    assert_eq!(judge(&[remark, ("b.rs", "fn mian() {}")]).verdicts(), ["a.rs AC", "b.rs CE"]);
    let expected = ("problem.toml", "[expect]\n'util.py' = 'WA'");
    assert_eq!(
        judge(&[main, ("util.py", "V = 1"), expected]).exits(0).verdicts(),
        ["main.py AC", "util.py WA"]
    );
}

#[test]
fn a_library_in_a_flat_folder_is_no_problem() {
    if has(&["python3"]) {
        let site = Site::repository(&[
            ("A.py", "import util\nprint(util.V)"),
            ("B.py", "from lib import v\nprint(v.V)"),
            ("util.py", "V = 3"),
            ("lib/v.py", "V = 3"),
        ]);
        site.files(".", &[("A.in", ""), ("A.out", "3"), ("B.in", ""), ("B.out", "3")]);
        assert_eq!(site.json(&[]).exits(0).rows(), ["A A.py AC", "B B.py AC"]);
    }
}

#[test]
fn a_grader_is_built_with_each_solution_of_its_language() {
    if !has(&["g++", "python3", "javac"]) {
        return;
    }
    let ran = judge(&[
        ("grader.cpp", "#include <cstdio>\n#include \"f.h\"\nint main() { printf(\"%d\", f()); }"),
        ("f.h", "int f();"),
        ("right.cpp", "#include \"f.h\"\nint f() { return 3; }"),
        ("wrong.cpp", "#include \"f.h\"\nint f() { return 4; }"),
        ("grader.py", "from task import f\nprint(f())"),
        ("task.py", "import util\ndef f(): return util.V"),
        ("util.py", "V = 3"),
        ("wrong.py", "def f(): return 4"),
        (
            "Grader.java",
            "public class Grader { public static void main(String[] a) { System.out.println(Task.f()); } }",
        ),
        ("Task.java", "public class Task { static int f() { return 3; } }"),
    ]);
    let mut verdicts = ran.verdicts();
    verdicts.sort();
    assert_eq!(
        verdicts,
        ["Task.java AC", "right.cpp AC", "task.py AC", "wrong.cpp WA", "wrong.py WA"]
    );
}

#[test]
fn a_grader_may_have_any_name_and_serves_a_solution_from_elsewhere() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::repository(&[
        ("p/1.in", ""),
        ("p/1.out", "3"),
        ("p/a.c", "int f() { return 3; }"),
        (".try/b.c", "int f() { return 4; }"),
    ]);
    site.file(
        "p/stub.c",
        "#include <stdio.h>\n#include \"a.c\"\nint main() { printf(\"%d\", f()); }",
    );
    site.file("p/problem.toml", "[roles]\n'stub.c' = 'grader'")
        .run(&[])
        .exits(0)
        .says("with grader stub.c");
    site.run(&["--solution", ".try/b.c"]).exits(1).says("got `4`");
}
