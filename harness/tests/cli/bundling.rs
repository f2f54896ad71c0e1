//! `harness bundle`, in each language.

use crate::support::{Site, has};

/// A root with one problem, `p`, which has these files and one case whose answer is 3.
pub fn problem(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.file("harness.toml", "time-factor = 30")
        .case("p", "1", "", "3")
        .files("problems/p", files);
    site
}

/// Bundles the solution of `p`, and returns the bundle. Asserts that it passes by itself, saved
/// as `file` in a new root.
#[track_caller]
pub fn bundled(site: &Site, file: &str) -> String {
    let bundle = site.run(&["bundle", "p"]).exits(0).says("it passes 1 case").stdout;
    problem(&[(file, &bundle)]).run(&[]).exits(0);
    bundle
}

#[test]
fn headers_are_inlined_once_and_those_for_local_are_left_out() {
    if !has(&["g++"]) {
        return;
    }
    let main = "#include <cstdio>\n#ifdef LOCAL\n#include \"debug.h\"\n#else\n#include \"one.h\"\n#endif\n\
        #ifdef __OPTIMIZE_SIZE__\n#include \"maybe.h\"\n#endif\n#include <lib/two>\n#include \"maybe.h\"\n#include \"one.h\"\n\
        // #include \"debug.h\"\n#if __has_include(\"v.h\")\n#include \"v.h\"\n#endif\n\
        int main() { printf(\"%d\", two() + v() + maybe\n#include \"step.h\"\n#include \"step.h\"\n); }";
    let site = problem(&[
        ("a.cpp", main),
        ("debug.h", "int secret;"),
        ("one.h", "#pragma once\r\ninline int one() { return 1; }"),
        ("maybe.h", "#pragma once\nconst int maybe = -1;"),
        ("step.h", "+ 1"),
        ("v.h", "int v();"),
        ("v.cpp", "#include \"v.h\"\nint v() { return 0; }"),
        (
            "../../shared/lib/two",
            "// Two.\n#ifndef TWO\n#define TWO\n#include \"../../problems/p/one.h\"\n#include <lib/two>\nint two() { return 2 * one(); }\n#endif",
        ),
    ]);
    site.file("harness.toml", "include = ['shared']");
    let text = bundled(&site, "a.cpp");
    assert_eq!(text.matches("int one()").count(), 1);
    assert_eq!(text.matches("int two()").count(), 1);
    assert!(!text.contains("secret"));
}

#[test]
fn python_modules_keep_their_own_names_and_texts() {
    if !has(&["python3", "pypy3"]) {
        return;
    }
    let main = "from __future__ import annotations\nimport os, one as o\nfrom pkg.deep import (\n  two,\n)\nif os.getenv('LOCAL'):\n    import debug\nV = 9\nprint(o.V + two.V)";
    let site = problem(&[
        ("a.py", main),
        ("one.py", "'''It's \"one\".'''\nV = len('\\n')\nif __name__ != 'one': V = 0"),
        ("debug.py", "SECRET = 1"),
        ("pkg/__init__.py", ""),
        ("pkg/base.py", "V = 2"),
        ("pkg/deep/two.py", "from ..base import V"),
        ("problem.toml", "[roles]\n'one.py' = 'library'"),
    ]);
    let text = bundled(&site, "a.py");
    assert!(!text.contains("SECRET"));
    problem(&[("a.py", &text)])
        .file("harness.toml", "time-factor = 30\n[languages.python]\nrun = 'pypy3 {source}'")
        .run(&[])
        .exits(0);
}

#[test]
fn java_classes_and_packages_become_one_file() {
    if !has(&["javac"]) {
        return;
    }
    let main = "import java.util.*;\nimport lib.Two;\npublic class Main { public static void main(String[] a) { System.out.println(One.V + lib.Two.v()); } }";
    let two = "package lib;\nimport java.util.List;\npublic final class Two { public static int v() { return List.of(1, 1).size(); } }";
    let site = problem(&[
        ("Main.java", main),
        ("One.java", "public class One { static int V = 1; }"),
        ("lib/Two.java", two),
    ]);
    bundled(&site, "Main.java");
    site.file("problems/p/Main.java", main.replace("import lib.Two;", "import static lib.Two.v;"));
    site.run(&["bundle"]).exits(2).says("Main.java has `import static lib.Two.v;`");
}

#[test]
fn rust_modules_are_found_as_rustc_finds_them() {
    let main = "mod a; #[path = \"x/y.rs\"] mod b; #[cfg(test)] mod tests; mod c { pub mod d; }\ninclude!(\"item.txt\");\n\
        fn main() { println!(\"{}\", a::inner::V + b::V + c::d::V + ITEM * include!(\"sum.txt\") - include_str!(\"sum.txt\").len()) }";
    let files = [
        ("main.rs", main),
        ("a.rs", "pub mod inner;"),
        ("a/inner/mod.rs", "pub const V: usize = 1; // end"),
        ("x/y.rs", "pub const V: usize = 1;"),
    ];
    let site = problem(&files);
    site.files(
        "problems/p",
        &[
            ("c/d.rs", "pub const V: usize = 0;"),
            ("item.txt", "const ITEM: usize = 2;"),
            ("sum.txt", "1+1"),
        ],
    );
    bundled(&site, "main.rs");
}

#[test]
fn a_workspace_binary_brings_its_library_crates_and_their_macros() {
    let package = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
    };
    let workspace_manifest = "[workspace]\nmembers = ['solutions']\nresolver = '2'\n[workspace.dependencies]\nbase = { path = 'base' }";
    let solutions_manifest = package(
        "solutions",
        "[dependencies]\nbase.workspace = true\nmy-algo = { path = '../algo' }\nidle = { path = '../idle' }",
    );
    let algo_manifest = package(
        "my-algo",
        "[dependencies]\nb = { package = 'base', path = '../base' }\n[features]\ndefault = ['on']\non = []",
    );
    let binary = "#[macro_use] extern crate base;\nuse my_algo::{sum::add, twice};\nmod m { pub fn f() -> u8 { one!() * ::my_algo::twice!(0) + solutions::ZERO } }\n\
                 fn main() { println!(\"{}\", add(twice!(one!()), base::one!()) + m::f()) }";
    // The bundle must leave out every part that has the word `SECRET`.
    let algo_library = "//! SECRET\n#[macro_use] mod macros;\n#[cfg(feature = \"on\")] pub mod sum;\n#[cfg(test)] mod tests { const SECRET: u8 = 0; }\nmod spare { pub struct SECRET; }\npub use spare::SECRET;";
    let algo_macros =
        "#[macro_export]\nmacro_rules! twice { ($a:expr) => { $crate::sum::add($a, $a) } }";
    let algo_sum = "use b::one;\npub(crate) fn zero() -> u8 { 0 }\npub fn add(a: u8, c: u8) -> u8 { if a > 9 { twice!(0) } else { (a + c) * one!() + crate::sum::zero() } }";
    let base_library =
        "pub const ONE: u8 = 1;\n#[macro_export]\nmacro_rules! one { () => { $crate::ONE } }";
    let site = problem(&[]);
    site.files(
        ".",
        &[
            ("Cargo.toml", workspace_manifest),
            ("solutions/Cargo.toml", &solutions_manifest),
            ("solutions/src/lib.rs", "pub const ZERO: u8 = 0;"),
            ("solutions/src/bin/p.rs", binary),
            ("base/Cargo.toml", &package("base", "")),
            ("base/src/lib.rs", base_library),
            ("idle/Cargo.toml", &package("idle", "")),
            ("idle/src/lib.rs", "pub const SECRET: u8 = 1;"),
            ("algo/Cargo.toml", &algo_manifest),
            ("algo/src/lib.rs", algo_library),
            ("algo/src/macros.rs", algo_macros),
            ("algo/src/sum.rs", algo_sum),
        ],
    );
    assert!(!bundled(&site, "main.rs").contains("SECRET"));
    // Nothing names the module `more`, so the first try at a bundle lacks the `impl` in it.
    site.file(
        "idle/src/lib.rs",
        "pub struct A; mod more { impl super::A { pub const N: u8 = 3; } }",
    );
    site.file("solutions/src/bin/p.rs", "fn main() { println!(\"{}\", idle::A::N) }");
    bundled(&site, "main.rs");
    site.file("solutions/src/bin/p.rs", "fn main() { idle::f() }")
        .file("idle/Cargo.toml", package("idle", "[lib]\nproc-macro = true"));
    site.run(&["bundle", "--no-judge"])
        .exits(2)
        .says("`idle`, which is a crate of procedural macros");
}

#[test]
fn what_cannot_be_bundled_is_named_and_nothing_is_printed() {
    if !has(&["gcc", "node", "python3"]) {
        return;
    }
    for (files, says) in [
        (
            &[
                ("a.c", "#define H \"v.h\"\n#include H\nint main() { return puts(\"3\") < 0; }"),
                ("v.h", "#include <stdio.h>"),
            ],
            "`#include H`",
        ),
        (&[("a.js", "console.log(require('./v').v)"), ("v.js", "exports.v = 3")], "require('./v')"),
    ] {
        assert_eq!(problem(files).run(&["bundle"]).exits(2).says(says).stdout, "");
    }
    let site = problem(&[("table", "3")]);
    site.file(
        "problems/p/a.py",
        format!("print(open({:?}).read())", site.path("problems/p/table")),
    );
    site.run(&["bundle"]).exits(2).says("it still reads problems/p/table");
}

#[test]
fn only_a_real_import_of_a_local_file_stops_a_bundle() {
    if !has(&["node"]) {
        return;
    }
    let quoting = "/*\nconst v = require('./v')\n*/\nconsole.log(\"require('./v')\".length - 11)";
    bundled(&problem(&[("a.js", quoting)]), "a.js");
    let unseen = "if (process.argv.length > 9) require(\n'./lib/v'\n)\nconsole.log(3)";
    problem(&[("a.js", unseen), ("lib/v.js", "")]).run(&["bundle"]).exits(2).says("./lib/v");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_wrong_solution_is_bundled_only_when_that_is_asked_for() {
    let site = Site::with_sums();
    site.file("problems/p/a.sh", "echo 3");
    let ran = site.run(&["bundle"]).exits(1).says("expected `4`, got `3`");
    assert_eq!(ran.stdout, "");
    site.run(&["bundle", "--no-judge"]).exits(0).says("echo 3\n").says("was not judged");
    site.file("alone.sh", "echo 5").run(&["bundle", "alone.sh"]).exits(0).says("echo 5\n");
    site.file("alone.sh", "if").run(&["bundle", "alone.sh"]).exits(1).says("CE");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn only_an_earlier_bundle_is_overwritten() {
    let site = Site::with_sums();
    for _ in 0..2 {
        assert_eq!(site.run(&["bundle", "--output", "send.sh"]).exits(0).stdout, "");
    }
    assert_eq!(site.read("send.sh"), site.run(&["bundle"]).stdout);
    site.run(&["bundle", "--output", "problems/p/a.sh"]).exits(2).says("is not an earlier bundle");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_desktops_own_tool_takes_a_copy() {
    let site = Site::with_sums();
    site.script("bin/xclip", "cat > copied")
        .shell("DISPLAY=none PATH=$PWD/bin:$PATH \"$0\" bundle --copy")
        .exits(0)
        .says("copied with xclip");
    assert_eq!(site.read("copied"), site.run(&["bundle"]).stdout);
}
