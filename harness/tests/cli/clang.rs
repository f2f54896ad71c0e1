//! C and C++ with the tools of a Mac: Clang and libc++, under the names of GCC.

use std::env;

use crate::support::{Ran, Site, has, skip};

const SUM: &str = "#include <bits/stdc++.h>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b; }";

/// A root to [`run`] Clang and libc++ in. `None` if those are not installed.
fn mac() -> Option<Site> {
    if !has(&["clang++"]) {
        return None;
    }
    let site = Site::new();
    site.file("harness.toml", "time-limit = 60\ncompile-time-limit = '300s'");
    let probe = site.shell("echo '#include <new>' | clang++ -stdlib=libc++ -E -x c++ -");
    if probe.code != 0 {
        skip("libc++ is not installed");
        return None;
    }
    Some(site)
}

/// Runs the harness with the wrappers first on `PATH`.
fn run(site: &Site, args: &[&str]) -> Ran {
    let path = format!("{WRAPPERS}:{}", env::var("PATH").unwrap());
    Ran::of(site.command().env("PATH", path).args(args))
}

/// The scripts that are called `gcc` and `g++`, and run Clang.
const WRAPPERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/clang");

fn verdicts(site: &Site) -> Vec<String> {
    run(site, &["--format=json"]).verdicts()
}

#[test]
fn the_template_and_a_pasted_class_pass() {
    let Some(site) = mac() else { return };
    run(&site, &["new", "echo", "--lang", "cpp"]).exits(0);
    let class = "class Solution { public: int top(vector<int>& v) { return *max_element(v.begin(), v.end()); } };";
    site.case("echo", "1", "5", "5")
        .file("problems/pasted/a.cpp", class)
        .file("problems/pasted/examples.txt", "Input: v = [1,7,2]\nOutput: 7");
    assert_eq!(verdicts(&site), ["main.cpp AC", "a.cpp AC"]);
}

#[test]
fn what_only_gcc_takes_has_the_same_value() {
    let Some(site) = mac() else { return };
    let source = r#"#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> v(3, 1);
    random_shuffle(v.begin(), v.end());
    register int narrowed{v.size()};
    static_assert(__lg(1024) == 10);
    cout << __gcd(12, 18) << ' ' << std::__gcd(4LL, -6LL) << ' ' << gcd(4, -6) << ' ' << __lg(1LL << 40)
         << ' ' << (int)__lg((__int128)1 << 100) << ' ' << narrowed;
}"#;
    let own_gcd = "#include <bits/stdc++.h>\nusing namespace std;
int __gcd(int, int) { return 6; }\nint main() { cout << __gcd(1, 1) << \" -2 2 40 100 3\"; }";
    site.case("p", "1", "", "6 -2 2 40 100 3")
        .files("problems/p", &[("a.cpp", source), ("own.cpp", own_gcd)]);
    run(&site, &[]).exits(0);
}

#[test]
fn a_part_of_gccs_library_is_missing_and_is_no_compile_error() {
    let Some(site) = mac() else { return };
    let tree = "#include <ext/pb_ds/assoc_container.hpp>\nint main() {}";
    let bitset = "#include <bitset>\nint main() { return std::bitset<9>()._Find_first(); }";
    site.case("p", "1", "", "");
    for (source, name) in [(tree, "ext/pb_ds/assoc_container.hpp"), (bitset, "_Find_first")] {
        site.file("problems/p/a.cpp", source);
        run(&site, &[]).exits(2).says(&format!("needs GCC for `{name}`")).says("brew install gcc");
    }
    site.file("problems/p/a.cpp", "#include <vectr>\nint main() {}");
    assert_eq!(verdicts(&site), ["a.cpp CE"]);
}

#[test]
fn an_extension_of_gccs_gets_a_hint() {
    let Some(site) = mac() else { return };
    site.case("p", "1", "", "")
        .file("problems/p/a.cpp", "int main(int n, char**) { int a[n] = {1}; }");
    run(&site, &[]).exits(1).says("something that needs GCC");
}

#[test]
fn the_precompiled_header_never_changes_a_programs_meaning() {
    let Some(site) = mac() else { return };
    let macro_first =
        "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(false); std::cout << 3; }";
    let only_named = "// #include <bits/stdc++.h>\nint main() { std::cout << 3; }";
    let through_header = "#include \"all.h\"\nint main() { std::cout << 3; }";
    site.case("p", "1", "", "3").files(
        "problems/p",
        &[
            ("a.cpp", macro_first),
            ("b.cpp", only_named),
            ("c.cpp", through_header),
            ("all.h", "#include <bits/stdc++.h>"),
        ],
    );
    assert_eq!(verdicts(&site), ["a.cpp AC", "b.cpp CE", "c.cpp AC"]);
}

#[test]
fn a_header_that_is_installed_later_takes_the_supplied_ones_place() {
    let Some(site) = mac() else { return };
    let source = "#include <bits/stdc++.h>\n#ifndef VALUE\n#define VALUE 1\n#endif\nint main() { printf(\"%d\", VALUE); }";
    let flags = format!("-isystem {}", site.path(".system").display());
    let settings = site.read("harness.toml");
    site.file("harness.toml", format!("{settings}\n[languages.cpp]\nflags = '{flags}'"))
        .case("p", "1", "", "2")
        .file("problems/p/a.cpp", source);
    assert_eq!(verdicts(&site), ["a.cpp WA"]);
    site.file(".system/bits/stdc++.h", "#include <stdio.h>\n#define VALUE 2");
    assert_eq!(verdicts(&site), ["a.cpp AC"]);
}

#[test]
fn a_bundle_keeps_the_include_and_is_proved() {
    let Some(site) = mac() else { return };
    site.case("p", "1", "1 2", "3").file("problems/p/a.cpp", SUM);
    run(&site, &["bundle", "p", "--output", "sent.cpp"]).exits(0).says("it passes 1 case");
    assert!(site.read("sent.cpp").contains(SUM));
}

#[test]
fn a_pasted_class_takes_reals() {
    let Some(site) = mac() else { return };
    let class = "class Solution { public: double f(vector<double>& v, float x) { return v[0] + v[1] + x; } };";
    site.file("problems/p/a.cpp", class)
        .file("problems/p/examples.txt", "Input: v = [1.5,-2e1], x = 3\nOutput: -15.5");
    assert_eq!(verdicts(&site), ["a.cpp AC"]);
}

#[test]
fn a_crash_has_its_cause() {
    let Some(site) = mac() else { return };
    site.case("p", "1", "", "")
        .file("problems/p/a.cpp", "#include <vector>\nint main() { std::vector<int>().at(1); }");
    let case = run(&site, &["--format=json"]).exits(1).cases().remove(0);
    assert!(case["message"].as_str().unwrap().contains("std::out_of_range"), "{case:#}");
}

#[test]
fn a_standard_gets_the_name_that_the_compiler_knows() {
    if !has(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\nint main() { printf(\"%d\", __cplusplus > 201703L); }";
    // This compiler is from before the standard of 2020 had its number.
    let compiler =
        "case \"$*\" in *-std=c++20*) echo 'no -std=c++20' >&2; exit 1;; esac\nexec g++ \"$@\"";
    let row = "[languages.cpp]\ncompile = '.bin/g++ -std=c++20 {source} -o {binary}'";
    let site = Site::new();
    site.script(".bin/g++", compiler)
        .file("harness.toml", format!("time-limit = 60\n{row}"))
        .case("p", "1", "", "1")
        .file("problems/p/a.cpp", source);
    site.run(&[]).exits(0);
}
