//! What a judging site accepts is built, and what only the site has is no fault of the solution.

use std::fs;

use crate::support::{Ran, Site, has};

const SITES_HAVE: &str = "which some sites have";

/// A root with one problem, whose only case has the input `2` and the answer `3`.
fn problem(name: &str, source: &str) -> Site {
    Site::repository(&[("p/1.in", "2\n"), ("p/1.out", "3\n"), (&format!("p/{name}"), source)])
}

fn set_row(site: &Site, language: &str, keys: &str) {
    site.file("harness.toml", format!("time-factor = 30\n[languages.{language}]\n{keys}"));
}

#[track_caller]
fn gets(site: &Site, verdict: &str) -> Ran {
    let ran = site.json(&[]).exits(if verdict == "AC" { 0 } else { 1 });
    assert_eq!(ran.solutions()[0]["verdict"], verdict);
    ran.never_says(SITES_HAVE)
}

/// Asserts that the solution is not blamed, and that the message has this advice.
#[track_caller]
fn lacks(site: &Site, advice: &str) -> Ran {
    site.run(&[]).exits(2).says(SITES_HAVE).says(advice)
}

#[test]
fn a_rust_program_may_be_in_either_edition() {
    let program = |value: &str| format!("fn main() {{ println!(\"{{}}\", {{ {value} }}); }}");
    let chain = "if let Some(n) = Some(3) && n > 0 { n } else { 0 }";
    let site = problem("a.rs", &program(chain));
    gets(&site, "AC");
    site.run(&["bundle"]).exits(0).says("it passes 1 case").says("builds only with --edition=2024");

    site.file("p/a.rs", program("let gen = 3; gen"));
    site.run(&["bundle"]).exits(0).never_says("edition");
    site.file("p/a.rs", program(&chain.replace("{ n }", "{ missing }")));
    gets(&site, "CE").says("missing").never_says("2024");
}

#[test]
fn typescript_has_the_newer_library_functions() {
    if !has(&["tsc", "node"]) {
        return;
    }
    // Only the compiler sees this function, so that an older Node will do.
    let source = "function unused(a: number[], s: Set<number>): number {
            const odd = Object.groupBy(a.toSorted().toReversed().with(0, 1), (n) => n % 2)[1];
            return odd.findLast((n) => n > 0) + s.union(s).size + new Int32Array(a).toSorted()[0];
        }
        console.log(3);";
    let site = problem("a.ts", source);
    gets(&site, "AC");
    site.file("p/a.ts", "console.log([3].toSortedd());");
    gets(&site, "CE").says("toSortedd");

    // The first statement makes any Node like one that is too old.
    site.file("p/a.ts", "delete Set.prototype.union; console.log(new Set().union(new Set()));");
    lacks(&site, "install Node.js 22");
}

#[test]
fn typescript_runs_with_the_cache_under_a_package_of_modules() {
    if !has(&["tsc", "node"]) {
        return;
    }
    let site = problem("a.ts", "import * as fs from 'fs'; console.log(+fs.readFileSync(0) + 1);");
    site.file("package.json", r#"{"type": "module"}"#);
    Ran::of(site.command().env("HARNESS_CACHE_DIR", site.path(".cache"))).exits(0);
}

#[test]
fn javascript_is_a_script_or_a_module_whatever_a_package_says() {
    if !has(&["node"]) {
        return;
    }
    let sources = [
        "if (require.main === module) console.log(+require('fs').readFileSync(0) + 1);",
        // A module may have neither an octal number nor a variable that is not declared.
        "n = 03; console.log(n);",
        "import fs from 'fs'; console.log(+fs.readFileSync(0) + 1);",
        "console.log(await 3);",
    ];
    for source in sources {
        let site = problem("a.js", source);
        for package in [r#"{"type": "module"}"#, r#"{"type": "commonjs"}"#, "{}"] {
            site.file("package.json", package);
            gets(&site, "AC");
        }
        fs::remove_file(site.path("package.json")).unwrap();
        gets(&site, "AC");
    }

    let site = problem("a.js", "console.log(require('../three.js'));");
    site.file("package.json", r#"{"type": "module"}"#).file("three.js", "module.exports = 3;");
    site.run(&["p"]).exits(0);
    site.file("three.js", "module.exports = 4;").run(&["p", "--changed"]).exits(1);
    site.file("p/a.js", "console.log(3").run(&["p"]).exits(1).says("CE").says("a.js:1");

    site.file("package.json", r#"{"type": "commonjs"}"#);
    site.file("p/a.js", "import fs from 'fs';\nconsole.log(3");
    site.run(&["p"]).exits(1).says("a.js:2").never_says("outside a module");

    let pasted = "var f = function (n) { let package = n; return package; };";
    let site =
        Site::repository(&[("p/examples.txt", "Input: n = 1\nOutput: 1"), ("p/a.js", pasted)]);
    gets(site.file("package.json", r#"{"type": "module"}"#), "AC");
}

#[test]
fn old_c_builds_with_a_compiler_that_refuses_it_at_first() {
    if !has(&["gcc"]) {
        return;
    }
    let source = "f(n) { if (!n) return; return n + 1; }
        main() { int *p = 0; long *q = p; int n = q; printf(\"%d\", f(n + 2)); }";
    let site = problem("a.c", source);
    gets(&site, "AC");
    set_row(&site, "c", "flags = '-Werror'");
    gets(&site, "CE");
    gets(&problem("a.c", "main() { return misspelt(); }"), "CE");

    // This compiler refuses what GCC 14 does, whichever version is installed.
    if cfg!(target_os = "linux") {
        let strict = "case \"$*\" in *-fpermissive*|*--version*) exec gcc -Wno-return-type \"$@\";; esac\n\
                      echo 'a.c:1:16: error: return with no value [-Wreturn-mismatch]' >&2; exit 1";
        site.script("tools/cc14", strict);
        set_row(&site, "c", "compile = 'tools/cc14 {source} -o {binary}'");
        site.run(&["p"]).exits(0);
    }
}

#[test]
fn a_header_that_sites_have_is_asked_for() {
    if !has(&["g++"]) {
        return;
    }
    let program = |header: &str| {
        format!("#include <{header}>\n#include <cstdio>\nint main() {{ std::puts(\"3\"); }}")
    };
    let site = problem("a.cpp", &program("atcoder/dsu"));
    // The system's own folders give way to an empty one, since the machine may have these libraries.
    set_row(&site, "cpp", "flags = '-nostdinc -I.'");
    lacks(&site, "-I/path/to/ac-library").says("a.cpp needs the AtCoder Library");
    site.run(&["bundle"]).exits(2).says("a.cpp needs the AtCoder Library");
    site.file("p/a.cpp", program("boost/rational.hpp"));
    lacks(&site, "libboost-dev");
    site.file("p/a.cpp", program("gmpxx.h"));
    lacks(&site, "libgmp-dev");
    site.file("p/a.cpp", program("atcoder/dsuu"));
    gets(&site, "CE");

    site.file("../sites/atcoder/dsu", "").file("../sites/boost/version.hpp", "");
    set_row(&site, "cpp", &format!("judge-flags = ['-I{}']", site.path("../sites").display()));
    site.file("p/a.cpp", program("atcoder/dsu"));
    gets(&site, "AC");
    site.file("p/a.cpp", program("boost/rationall.hpp"));
    gets(&site, "CE");
    site.file("p/a.cpp", "extern \"C\" void __gmpz_init(); int main() { __gmpz_init(); }");
    lacks(&site, "-lgmpxx -lgmp");
}

#[test]
fn cpp_for_an_older_standard_is_told_which_to_set() {
    if !has(&["g++"]) {
        return;
    }
    let program = |global: &str, body: &str| {
        format!("#include <iostream>\nusing namespace std;\n{global}\nint main() {{ {body} }}")
    };
    let site = problem("a.cpp", &program("int size = 3;", "cout << size;"));
    lacks(&site, "judge-flags = \"-std=gnu++14\"");
    set_row(&site, "cpp", "judge-flags = '-std=gnu++14'");
    gets(&site, "AC");
    set_row(&site, "cpp", "judge-flags = '-std=gnu++17'");
    gets(&site, "CE");

    let reading = program("char s[9];", "cin >> s + 1; cout << 3;");
    lacks(&problem("a.cpp", &reading), "-std=gnu++17");
    gets(&problem("a.cpp", &program("int size = 3;", "cout << size + missing;")), "CE");
}

#[test]
fn a_crate_that_sites_have_is_asked_for() {
    let site = problem("a.rs", "use proconio::input;\nfn main() { input! { n: i32 } }");
    lacks(&site, "cargo add proconio");
    site.file("p/a.rs", "fn main() { ac_library::Dsu::new(1); }");
    lacks(&site, "cargo add ac-library-rs");
    site.file("p/a.rs", "use proconioo::input;\nfn main() { let proconio = 1; }");
    gets(&site, "CE");
}

#[test]
fn a_python_package_that_sites_have_is_asked_for() {
    if !has(&["python3"]) {
        return;
    }
    // `-S` hides whatever packages the machine has.
    let without_packages = |site: &Site| set_row(site, "python", "run = 'python3 -S {source}'");
    let site = problem("a.py", "from sklearn.svm import SVC\nprint(3)");
    without_packages(&site);
    lacks(&site, "pip install scikit-learn");
    site.run(&["try", "p"]).exits(2).says("pip install scikit-learn");
    site.file("p/a.py", "import pypyjit\nprint(3)");
    lacks(&site, "pypy3");
    site.file("p/a.py", "import numpyy\nprint(3)");
    gets(&site, "RE");
    site.file("p/a.py", "try:\n    import numpy\nexcept ImportError:\n    print(1 // 0)");
    gets(&site, "RE");

    let class = "class Solution:\n    def f(self, n): return SortedList([n])[0]";
    let site =
        Site::repository(&[("p/examples.txt", "Input: n = 1\nOutput: 1"), ("p/a.py", class)]);
    without_packages(&site);
    lacks(&site, "pip install sortedcontainers");
}

#[test]
fn a_node_package_that_sites_have_is_asked_for() {
    if !has(&["node"]) {
        return;
    }
    let site = problem("a.js", "require('ac-library-js'); console.log(3);");
    lacks(&site, "npm install ac-library-js");
    site.file("node_modules/ac-library-js/index.js", "").run(&["p"]).exits(0);
    lacks(&problem("a.mjs", "import 'tstl'; console.log(3);"), "npm install tstl");
    gets(&problem("a.js", "require('tstll'); console.log(3);"), "RE");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only glibc is known to misread the format")]
fn the_format_of_windows_gets_a_hint() {
    if !has(&["gcc"]) {
        return;
    }
    let program = |head: &str, format: &str| {
        format!("#include <stdio.h>\n{head}\nint main() {{ printf({format}, 1LL << 32); }}")
    };
    let hint = "`%lld` does so everywhere";
    gets(&problem("a.c", &program("", "\"%I64d\"")), "WA").says(hint);
    gets(&problem("a.c", &program("#define LL \"%I64d\"", "LL")), "WA").says(hint);
    let portable =
        "// %I64d\n#ifdef _WIN32\n#define LL \"%I64d\"\n#else\n#define LL \"%lld\"\n#endif";
    gets(&problem("a.c", &program(portable, "LL")), "WA").never_says(hint);
}

#[test]
fn the_format_of_windows_works_in_a_problem_from_codeforces() {
    if !has(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include \"step.h\"\nenum { I64 = 9 };\n\
        int main() { long long n = -1; scanf(\"%I64d\", &n); printf(\"%1I64d\", n + STEP%I64); }";
    let site = problem("a.c", source);
    site.file("p/problem.toml", "site = 'codeforces'").file("p/step.h", "#define STEP 1");
    gets(&site, "AC");
    site.file("p/step.h", "#define STEP 2");
    gets(&site, "WA").never_says("%lld");
}
