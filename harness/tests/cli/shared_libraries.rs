//! A user's own libraries: programs find them as their compilers did, and the cache follows them.

use std::fs;

use crate::confinement::{FOR_WRITES, has_landlock};
use crate::support::{Ran, Site, eventually, has};

/// It prints what the library gives.
const MAIN: &str =
    "#include <stdio.h>\nint value(void);\nint main(void) { printf(\"%d\\n\", value()); }";
/// It prints its seed and what the library gives.
const GENERATOR: &str = "#include <stdio.h>\nint value(void);\n\
    int main(int count, char **words) { printf(\"%s %d\\n\", words[1], value()); }";
/// The variables by which the linker and the loader find `.lib`, from the root.
const PATHS: &str = "LIBRARY_PATH=.lib LD_LIBRARY_PATH=.first:.lib";

fn can_run() -> bool {
    cfg!(target_os = "linux") && has(&["gcc", "ar"])
}

/// A problem whose answer is 1, with this solution, and C's row with these flags.
fn problem(name: &str, source: &str, flags: &str) -> Site {
    let site = Site::with_own_cache();
    let flags = flags.replace("ROOT", site.root.to_str().unwrap());
    site.file("harness.toml", format!("time-limit = 60\n[languages.c]\nflags = '{flags}'"));
    site.case("p", "1", "1\n", "1\n").file(format!("problems/p/{name}"), source);
    site
}

/// Builds a shared library, an archive or an object, as its path's extension says.
fn compile(site: &Site, path: &str, source: &str, flags: &str) {
    site.file(".source.c", source);
    fs::create_dir_all(site.path(path).parent().unwrap()).unwrap();
    let command = match path.rsplit('.').next() {
        Some("a") => format!("gcc -c .source.c -o .member.o && ar rc {path} .member.o"),
        Some("o") => format!("gcc -c .source.c -o {path}"),
        _ => format!("gcc -shared -fPIC .source.c -o {path} {flags}"),
    };
    site.shell(&command).exits(0);
}

/// Builds a library whose function `value` returns this number.
fn library(site: &Site, path: &str, value: u8) {
    compile(site, path, &format!("int value(void) {{ return {value}; }}"), "");
}

fn harness(site: &Site, variables: &str, arguments: &str) -> Ran {
    site.shell(&format!("{variables} \"$0\" {arguments}"))
}

/// Asserts that a pass is reused, until `library_path` becomes a library that gives a wrong answer.
#[track_caller]
fn is_followed(site: &Site, variables: &str, library_path: &str) {
    let run = || harness(site, variables, "--changed --format json");
    // Nothing is stored while a file is so new that it may have changed during the run.
    eventually(|| run().exits(0).reused() == [true]);
    library(site, library_path, 2);
    run().exits(1).says("got `2`");
}

#[test]
fn every_kind_of_program_gets_the_library_path() {
    if !can_run() {
        return;
    }
    let site = problem("a.c", MAIN, "-lvalue");
    library(&site, ".lib/libvalue.so", 1);
    site.file("problems/p/gen.c", GENERATOR).file("problems/p/brute.c", MAIN);
    site.shell("gcc problems/p/a.c -o .built -L.lib -lvalue").exits(0);
    for arguments in ["", "--command ./.built", "try p < /dev/null", "stress p --runs=3"] {
        harness(&site, PATHS, arguments).exits(0);
    }
}

#[test]
fn an_entrant_can_use_a_library_in_the_root_but_read_nothing_beside_it() {
    if !can_run() || !has_landlock(FOR_WRITES) {
        return;
    }
    let site = problem("a.c", MAIN, "-lvalue");
    library(&site, ".lib/libvalue.so", 1);
    let secret = site.file(".lib/answer", "1").path(".lib/answer");
    let reader = format!(
        "#include <stdio.h>\nint main(void) {{ putchar(fgetc(fopen({secret:?}, \"r\"))); }}"
    );
    site.file("class/ann/p.c", MAIN).file("class/bob/p.c", reader);
    harness(&site, PATHS, "grade class --format csv").says("ann,100,100").says("bob,0,0");
}

#[test]
fn a_library_that_the_loader_lacks_is_a_judge_error() {
    if !can_run() {
        return;
    }
    let site = problem("a.c", MAIN, "-LROOT/.lib -lvalue");
    library(&site, ".lib/libvalue.so", 1);
    let ran = site.json(&[]).exits(2).says("libvalue.so").says("LD_LIBRARY_PATH");
    assert_eq!(ran.verdicts(), ["a.c JE"]);
    site.pipe("", &["try", "p"]).exits(2).says("libvalue.so");

    // Clang would link the library even to a program that does not use it.
    site.file("harness.toml", "time-limit = 60");
    site.file("problems/p/a.c", "int main(void) { return 127; }");
    assert_eq!(site.json(&[]).exits(1).verdicts(), ["a.c RE"]);
}

#[test]
fn the_folders_that_cargo_run_adds_are_not_passed_on() {
    if !can_run() {
        return;
    }
    let source = "#include <stdio.h>\n#include <stdlib.h>
        int main(void) { puts(getenv(\"LD_LIBRARY_PATH\") ? \"0\" : \"1\"); }";
    let site = problem("a.c", source, "");
    eventually(|| {
        harness(&site, "env -u LD_LIBRARY_PATH -u CARGO", "--changed").stdout.contains("1 reused")
    });
    let added = "CARGO=cargo LD_LIBRARY_PATH=\"$(dirname \"$0\")/deps:/rust/lib/rustlib/any/lib\"";
    harness(&site, added, "--changed").exits(0).says("1 reused");
}

#[test]
fn a_shared_library_is_followed_however_it_is_found() {
    if !can_run() {
        return;
    }
    for (flags, variables, changed) in [
        ("-lvalue", PATHS, ".lib/libvalue.so"),
        ("-lvalue", PATHS, ".first/libvalue.so"),
        ("-LROOT/.lib -lvalue -Wl,-rpath,ROOT/.first:ROOT/.lib", "", ".first/libvalue.so"),
        ("ROOT/.lib/libvalue.so", "", ".lib/libvalue.so"),
    ] {
        let site = problem("a.c", MAIN, flags);
        library(&site, ".lib/libvalue.so", 1);
        is_followed(&site, variables, changed);
    }
}

#[test]
fn a_library_of_a_library_is_followed_and_so_is_that_of_a_command() {
    if !can_run() {
        return;
    }
    let site = problem("a.c", &MAIN.replace("value", "outer"), "");
    library(&site, ".lib/deep/libvalue.so", 1);
    let outer = "int value(void); int outer(void) { return value(); }";
    compile(&site, ".lib/libouter.so", outer, "-L.lib/deep -lvalue '-Wl,-rpath,$ORIGIN/deep'");
    site.shell("gcc problems/p/a.c -o .built -L.lib -louter").exits(0);

    let run = || harness(&site, PATHS, "--changed --format json --command ./.built");
    eventually(|| run().exits(0).reused() == [true]);
    library(&site, ".lib/deep/libvalue.so", 2);
    run().exits(1).says("got `2`");
}

#[test]
fn an_archive_or_an_object_that_the_linker_read_is_followed() {
    if !can_run() {
        return;
    }
    let rust = "#[link(name = \"value\")] extern \"C\" { fn value() -> i32; }
        fn main() { println!(\"{}\", unsafe { value() }) }";
    for (name, source, flags, file) in [
        ("a.c", MAIN, "-lvalue", ".lib/libvalue.a"),
        ("a.c", MAIN, "ROOT/.lib/value.o", ".lib/value.o"),
        ("a.c", MAIN, "-Wl,-LROOT/.other,-lvalue", ".other/libvalue.a"),
        ("a.rs", rust, "", ".lib/libvalue.a"),
        ("a.rs", rust, "", ".lib/libvalue.so"),
    ] {
        let site = problem(name, source, flags);
        library(&site, file, 1);
        is_followed(&site, PATHS, file);
    }
}

#[test]
fn a_references_answer_is_made_again_when_its_library_changes() {
    if !can_run() {
        return;
    }
    let site = problem("a.c", "int puts(const char *); int main(void) { puts(\"1\"); }", "-lvalue");
    site.file("problems/p/brute.c", MAIN).file("problems/p/in/2.txt", "2\n");
    library(&site, ".lib/libvalue.so", 1);
    library(&site, ".first/libvalue.so", 1);
    fs::remove_file(site.path("problems/p/out/1.txt")).unwrap();
    harness(&site, PATHS, "").exits(0);
    harness(&site, PATHS, "").exits(0);
    library(&site, ".first/libvalue.so", 2);
    harness(&site, PATHS, "").exits(1).says("expected `2`");
}

#[test]
fn a_script_that_loads_native_code_follows_it_or_is_not_reused() {
    if !can_run() || !has(&["python3"]) {
        return;
    }
    let site = problem("a.py", "import ctypes\nprint(ctypes.CDLL('libvalue.so').value())", "");
    library(&site, ".lib/libvalue.so", 1);
    for _ in 0..2 {
        harness(&site, PATHS, "--changed").exits(0).never_says("reused");
    }

    // This module prints as it is loaded, and so needs none of Python's headers.
    let module = "#include <stdio.h>\n#include <stdlib.h>\nint value(void);
        void PyInit_native(void) { printf(\"%d\\n\", value()); exit(0); }";
    compile(&site, "problems/p/native.so", module, "-L.lib -lvalue");
    site.file("problems/p/a.py", "import native");
    is_followed(&site, PATHS, ".lib/libvalue.so");
}

#[test]
fn a_workspace_binary_follows_the_libraries_of_its_build_script() {
    if !can_run() {
        return;
    }
    let main = "extern \"C\" { fn value() -> i32; }
        fn main() { println!(\"{}\", unsafe { value() }) }";
    let script = "fn main() {
        println!(\"cargo:rustc-link-search=native=.lib\ncargo:rustc-link-lib=value\");
    }";
    let manifest =
        "[package]\nname = 'solutions'\nversion = '0.1.0'\nedition = '2021'\n[workspace]";
    for file in [".lib/libvalue.a", ".lib/libvalue.so"] {
        let site = Site::with_own_cache();
        site.case("p", "1", "1\n", "1\n").file("harness.toml", "time-limit = 60");
        site.files(".", &[("Cargo.toml", manifest), ("build.rs", script), ("src/bin/p.rs", main)]);
        library(&site, file, 1);
        is_followed(&site, "LD_LIBRARY_PATH=.lib", file);
    }
}
