use super::*;
use crate::{has_only_classes, is_unit_test};

fn language(extension: &str) -> Language {
    Language { extensions: vec![extension.to_owned()], ..Language::default() }
}

fn outline<'a>(extension: &str, text: &'a str) -> Outline<'a> {
    Outline::of(&language(extension), text).unwrap()
}

/// Such as `A.f(a: int, b?: int) int`, with a `-` before a method that is not public.
fn signatures(extension: &str, text: &str) -> String {
    let mut shown = Vec::new();
    for method in outline(extension, text).methods {
        let mut parameters = Vec::new();
        for SpelledParameter { name, spelling, is_optional } in &method.parameters {
            let mark = if *is_optional { "?" } else { "" };
            parameters.push(format!("{name}{mark}: {}", spelling.replace(' ', "")));
        }
        let Method { class, name, result, .. } = &method;
        let mark = if method.is_public { "" } else { "-" };
        let result = result.replace(' ', "");
        shown.push(format!("{mark}{class}.{name}({}) {result}", parameters.join(", ")));
    }
    shown.join("; ")
}

#[test]
fn every_language_gives_its_signatures() {
    for (extension, text, expected) in [
        (
            "cpp",
            "class A { int p(); public: map<int, int>& f(int b[], Node*, int c = 1 << 2) const {} };",
            "-A.p() int; A.f(b: int[], : Node*, c?: int) map<int,int>&",
        ),
        (
            "c",
            "int* f(int* a, int aSize, int* returnSize) {} int g(void) {}",
            ".f(a: int[]) int[]; .g() int",
        ),
        (
            "java",
            "class A { @B(1) public <T> int f(final List<T> a, int b[], long... c) {} }",
            "A.f(a: List<T>, b: int[], c: long[]) int",
        ),
        (
            "cs",
            "namespace N { class A { public int F(int[] a, int b = 1) => 1; } }",
            "A.F(a: int[], b?: int) int",
        ),
        (
            "kt",
            "class A { private fun f(`in`: IntArray, b: Int = 1): Int? = 1 }",
            "-A.f(in: IntArray, b?: Int) Int?",
        ),
        ("go", "func (t *T) F(a, b []int, c *T) (n int) {}", "T.F(a: []int, b: []int, c: *T) int"),
        (
            "rs",
            "impl<'a> A<'a> { pub fn f(&self, mut a: &[i32]) -> bool {} }",
            "A.f(a: &[i32]) bool",
        ),
        (
            "py",
            "class A:\n  def f(me, a: 'List[int]', # why\n b=lambda x, y: x, *rest): pass",
            "A.f(a: List[int], b?: ) None",
        ),
        (
            "js",
            "/** @param {number[]} a */\nvar f = function(a, b = 1) {}",
            ".f(a: number[], b?: ) void",
        ),
        (
            "ts",
            "const f = (a: number[], b?: string): T | null => null",
            ".f(a: number[], b?: string) T|null",
        ),
    ] {
        assert_eq!(signatures(extension, text), expected, "{extension}");
    }
}

#[test]
fn the_body_of_a_python_one_liner_is_no_part_of_its_result() {
    for body in [
        "a[1] = 7; return 2",
        "a[:] = sorted(a)",
        "a[0], a[1] = a[1], a[0]",
        "a[0] += 1",
        "a[0].sort()",
        "self.b[0] = {1: 2}",
        "*b, c = a",
        "b: int = 1",
        "return a[0]",
    ] {
        for result in ["int", "None", "List[List[int]]", "int | None", "'Node'"] {
            let one_liner = format!("def f(self, a: List[int]) -> {result}: {body}");
            let text = format!("class A:\n  {one_liner}\n  def g(self) -> str:\n    pass\n");
            let shown = result.replace([' ', '\''], "");
            let expected = format!("A.f(a: List[int]) {shown}; A.g() str");
            assert_eq!(signatures("py", &text), expected, "{one_liner}");
            assert!(!outline("py", &text).has_errors, "{one_liner}");
        }
    }
}

#[test]
fn no_literal_and_no_directive_hides_a_function() {
    for (extension, before, function) in [
        ("js", "const open = /\\(\"/g, t = `${`}`}`;", "function f() {}"),
        ("go", "var path = `C:\\`", "func f() {}"),
        ("rs", "/* /* } */ */ const A: &str = r#\"\"{\"#; const B: char = '{';", "fn f() {}"),
        ("cpp", "auto s = R\"x(\n#if 0\n)\")x\";", "void f() {}"),
        ("cpp", "#if 0\nint old() { don't\n#endif", "void f() {}"),
        ("cpp", "#define A 1 /* two\nlines { */", "void f() {}"),
        ("cpp", "#ifdef A\nint x[] = {\n#else\nlong x[] = {\n#endif\n1};", "void f() {}"),
        ("cpp", "auto g = [] { rep(i, 3) each(x, a) if (x) { loop continue; } };", "void f() {}"),
        ("cpp", "", "int f(int n) { rep(i, n) n--; return n; };"),
        ("py", "class A:\n  x = (1 +\n2)", "def f():\n  return [1, # a\n2]"),
        ("py", "s = f'{\"\"\"\n\"\"\"}'", "def f(): pass"),
    ] {
        let text = format!("{before}\n{function}\n");
        let names: Vec<&str> = outline(extension, &text).methods.iter().map(|it| it.name).collect();
        assert_eq!(names, ["f"], "{text}");
    }
    let text = "class A { string s = @\"\\\"; public void F() {} }";
    assert_eq!(signatures("cs", text), "A.F() void");
}

#[test]
fn an_entry_point_is_what_a_judge_would_start() {
    use Start::{EntryPoint, Nothing, Unknown};
    for (extension, text, expected) in [
        ("cpp", "#define START int main()\nSTART {}", EntryPoint),
        ("cpp", "#define START int main()\nint f() {}", Nothing),
        ("cpp", "struct A { void main() {} };\n// int main() {}", Unknown),
        ("cpp", "#ifdef LOCAL\nint main() {}\n#endif", Unknown),
        ("cpp", "#ifndef LOCAL\nint main() {}\n#endif", EntryPoint),
        ("cpp", "#include \"start.h\"\nvoid solve() {}", Unknown),
        ("c", "main(a) { return 0; }", EntryPoint),
        ("cs", "System.Console.WriteLine(1);", EntryPoint),
        ("java", "class A { String s = \"void main(\"; }", Nothing),
        ("rs", "entry! { solve }", Unknown),
        ("py", "def show(): print(1)\nclass A: pass", Nothing),
        ("py", "def show(): print(1)\ntable = [i for i in range(9)]", Unknown),
        ("py", "def show(): print(1)\ndef run(): show()\nfor _ in 'ab':\n  run()", EntryPoint),
        ("py", "import os\nos.write(1, os.read(0, 9))", EntryPoint),
        ("js", "function f() { console.log(1) }\nmodule.exports = { f }", Nothing),
        ("js", "function f() { console.log(1) }\nf()", EntryPoint),
        ("rb", "def f = puts(1)\nf", EntryPoint),
    ] {
        assert_eq!(outline(extension, text).start, expected, "{text}");
    }
}

#[test]
fn each_language_reads_its_input_by_its_own_words() {
    for (extension, text, expected) in [
        ("cpp", "#define rd(x) scanf(\"%d\", &x)\nint main() {}", true),
        ("cpp", "int fast = [] { cin.tie(0); return 0; }();", false),
        ("cpp", "int main() { test(); cin.get(); }", false),
        ("py", "def gets(cin): return a.input()", false),
        ("py", "print(f'{input()}')", true),
        ("kt", "val a = System.`in`", true),
    ] {
        assert_eq!(outline(extension, text).reads_input(), expected, "{text}");
    }
}

#[test]
fn imports_are_those_of_the_code() {
    for (extension, text, expected) in [
        ("cpp", "#include <a>\n/*\n#include \"no.h\"\n*/\n# include \"b/c.h\" // d", "a b/c.h"),
        (
            "py",
            "import a.b as c, d\n'''\nimport no\n'''\ndef f():\n  from .e import (\n g)",
            "a.b d .e",
        ),
        ("js", "import {\n a } from './a'\nconst b = require(`b`) // require('no')", "./a b"),
        ("rs", "mod a; #[path = \"b/c.rs\"] mod d; mod no {} include!(\"e.rs\");", "a b/c.rs e.rs"),
        ("go", "import (\n\"a/b\"\nc \"d\"\n)", "a/b d"),
        ("rb", "require_relative 'a'", "a"),
    ] {
        let paths: Vec<&str> = outline(extension, text).imports.iter().map(|it| it.path).collect();
        assert_eq!(paths.join(" "), expected);
    }
}

#[test]
fn files_are_followed_to_their_names() {
    let set_io =
        "void setIO(string s) { if (s.size()) { freopen((s + \".in\").c_str(), \"r\", stdin); } }";
    let reopen = "freopen(\"a.txt\", \"r\", stdin);";
    for (extension, text, expected) in [
        ("cpp", "int main() { ifstream a(\"a.in\"); ofstream b(\"b\"); }".to_owned(), "<a.in >b"),
        (
            "c",
            "#define T \"s\"\nint main() { freopen(T \".out\", \"w\", stdout); }".to_owned(),
            ">s.out",
        ),
        (
            "c",
            "#define IO(x) freopen(x \".in\", \"r\", stdin)\nint main() { IO(\"s\"); }".to_owned(),
            "<s.in",
        ),
        ("cpp", format!("{set_io} int main() {{ setIO(\"milk\"); }}"), "<milk.in"),
        ("cpp", format!("{set_io} int main() {{ setIO(\"\"); }}"), ""),
        ("cpp", format!("{set_io} int main() {{ string s = \"no\"; setIO(\"a\"); }}"), "<a.in"),
        ("cpp", "void io(str s) { setOut(s + \".out\"); } int main() { io(\"a\"); }".to_owned(), ">a.out"),
        ("java", "class A { class Io { Io(String n) { super(n + \".out\"); } } void main() { new Io(\"a\"); } }".to_owned(), ">a.out"),
        (
            "c",
            format!("int main() {{\n#ifndef ONLINE_JUDGE\n{reopen}\n#endif\n// {reopen}\n}}"),
            "",
        ),
        ("c", format!("int main() {{\n#ifdef MINE\n{reopen}\n#endif\n}}"), "<a.txt?"),
        ("c", format!("int main() {{ if (fopen(\"a.txt\", \"r\")) {reopen} }}"), "<a.txt?"),
        ("c", format!("void unused() {{ {reopen} }} int main() {{}}"), "<a.txt?"),
        ("c", format!("void io() {{ {reopen} }} int main() {{ io(); }}"), "<a.txt"),
        (
            "py",
            "t = 's'\nif __name__ == '__main__':\n  open(f'{t}.in'), open(0)".to_owned(),
            "<s.in",
        ),
        (
            "java",
            "class A { void main() { new PrintWriter(new File(\"a.out\")); } }".to_owned(),
            ">a.out",
        ),
    ] {
        let mut shown = Vec::new();
        for file in opened_files(&language(extension), &text) {
            let direction = if file.is_output { ">" } else { "<" };
            let doubt = if file.is_certain { "" } else { "?" };
            shown.push(format!("{direction}{}{doubt}", file.path));
        }
        assert_eq!(shown.join(" "), expected, "{text}");
    }
}

#[test]
fn a_path_that_is_worked_out_may_lead_anywhere() {
    for (extension, text) in [
        ("c", r#"fopen(TABLE, "r")"#),
        ("c", r#"fopen("../../table", "r")"#),
        ("c", r#"freopen("a" SUFFIX, "r", stdin)"#),
        ("c", "#define load fopen\n"),
        ("c", "#ifdef LOCAL\nFILE *f = fopen(path, \"r\");\n#endif"),
        ("c", "#ifdef LOCAL\n#define load(path) fopen(path, \"r\")\n#endif"),
        ("c", r#"system("make-table");"#),
        ("cpp", r#"ifstream table(folder + "table");"#),
        ("cpp", r#"ifstream table{string(argv[1]) + ".hint"};"#),
        ("cpp", "ifstream input(argv[1]), table(path);"),
        ("cpp", "ifstream table; table.open(path);"),
        ("rs", "println!(\"{:?}\", std::fs::read_to_string(path));"),
        ("rs", "use std::fs::read;"),
        ("rs", "File::open(&path)"),
        ("java", "new Scanner(new File(path))"),
        ("java", "Files.readString(path)"),
        ("kt", r#"File("$home.table").readText()"#),
        ("go", "os.ReadFile(path)"),
        ("cs", "File.ReadAllText(path)"),
        ("pas", "begin end."),
    ] {
        assert!(may_read_unknown_file(&language(extension), text), "{text}");
    }
}

#[test]
fn the_usual_ways_to_read_a_case_stay_in_the_working_folder() {
    for (extension, text) in [
        ("cpp", "#include <fstream>\nint open = 0, reopened = is_open(1); // fopen(path)"),
        ("cpp", r#"ifstream fin("cow.in"); void skip(ifstream &stream);"#),
        ("c", "int main() {\n#ifdef LOCAL\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n}"),
        ("c", r#"FILE *output = fopen(argv[2], "r");"#),
        ("rs", r#"File::open("/dev/stdin")"#),
        ("rs", "fs::read_to_string(&args[2])"),
        ("java", "import java.io.File; Object a = new FileInputStream(FileDescriptor.in);"),
        ("cs", "new StreamReader(Console.OpenStandardInput());"),
    ] {
        assert!(!may_read_unknown_file(&language(extension), text), "{text}");
    }
}

#[test]
fn a_unit_test_is_named_as_one_and_has_no_solution() {
    for (name, text, expected) in [
        ("ATest.java", "import org.junit.Test; class ATest { void adds() {} }", true),
        ("a_test.go", "package a\nimport \"testing\"\nfunc TestA(t *testing.T) {}", true),
        ("test_a.py", "from a import Solution\ndef test_a(): assert Solution()", true),
        ("a.spec.js", "test('a', () => expect(require('./a')(1)).toBe(1))", true),
        ("test.py", "import unittest\nprint(input())", false),
        ("test.py", "import unittest\nclass Solution: pass", false),
        ("a.py", "from unittest import result\nprint(open('a.in').read())", false),
    ] {
        let (stem, extension) = name.rsplit_once('.').unwrap();
        assert_eq!(is_unit_test(&language(extension), stem, text), expected, "{text}");
    }
}

#[test]
fn classes_are_all_that_a_source_has_only_if_that_is_sure() {
    for (extension, text, expected) in [
        ("java", "class Reader { int next() { return System.in.read(); } }", true),
        ("java", "class A extends Runner {}", false),
        ("java", "class A { int", false),
        ("cpp", "struct A {}; int mian() {}", false),
    ] {
        assert_eq!(has_only_classes(&language(extension), text), expected, "{text}");
    }
}

#[test]
fn deep_nesting_and_a_huge_source_are_no_crash() {
    let deep = "(".repeat(20_000) + &"{".repeat(20_000);
    for built_in in crate::BUILT_IN {
        assert_eq!((built_in.grammar.outline)(&deep).start, Start::Unknown);
    }
    let huge = "int a;\n".repeat(1 << 20);
    assert!(!outline("c", &huge).is_parsed);
}
