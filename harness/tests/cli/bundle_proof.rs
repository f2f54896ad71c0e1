//! A bundle is proved as the judge would run it: with none of the user's flags, variables and files,
//! and with the source's own bytes.

use std::fs;

use crate::bundling::{bundled, problem};
#[cfg(target_os = "linux")]
use crate::confinement::{FOR_WRITES, has_landlock};
use crate::support::{Ran, Site, has};

const WITHOUT_FLAGS: &str = "without your flags and your other files";

/// A C program that prints this number, after these lines.
fn c_printing(number: &str, head: &str) -> String {
    format!("#include <stdio.h>\n{head}\nint main(void) {{ printf(\"%d\", {number}); }}\n")
}

/// Gives a language's row these keys.
fn set_row(site: &Site, language: &str, keys: &str) {
    site.file("harness.toml", format!("time-factor = 30\n[languages.{language}]\n{keys}"));
}

/// Asserts that the source passes, and that nothing is bundled.
#[track_caller]
fn refused(site: &Site) -> Ran {
    site.run(&[]).exits(0);
    let ran = site.run(&["bundle"]).exits(2);
    assert_eq!(ran.stdout, "");
    ran
}

#[test]
fn a_define_counts_only_if_the_judge_has_it_too() {
    if !has(&["gcc"]) {
        return;
    }
    let site = problem(&[("a.c", &c_printing("THREE", ""))]);
    for row in [
        "flags = '-DTHREE=3'",
        "flags = '-D THREE=3'",
        "compile = 'gcc -DTHREE=3 {source} -o {binary}'",
    ] {
        set_row(&site, "c", row);
        refused(&site).says("does not compile").says(WITHOUT_FLAGS).says("THREE=3`");
        site.run(&["bundle", "--no-judge"]).exits(2).says("`judge-flags` under [languages.c]");
    }
    set_row(&site, "c", "judge-flags = '-DTHREE=3'");
    site.run(&["bundle"]).exits(0).says("it passes 1 case");
}

#[test]
fn a_bundle_that_answers_otherwise_without_a_flag_is_refused() {
    let source = "fn main() { println!(\"{}\", if cfg!(wide) { 3 } else { 4 }) }";
    let site = problem(&[("a.rs", source)]);
    set_row(&site, "rust", "flags = '--cfg wide'");
    refused(&site).says("expected `3`, got `4`").says("it did not get `--cfg`, `wide`");
}

#[test]
fn the_users_standard_stays_and_the_sites_defines_are_added() {
    if !has(&["gcc"]) {
        return;
    }
    let head = "#if __STDC_VERSION__ != 199901L || defined(MINE) == defined(ONLINE_JUDGE)\n#error\n#endif\n\
        #if defined(ONLINE_JUDGE) && !defined(BOJ)\n#error\n#endif";
    let site = problem(&[("a.c", &c_printing("3", head)), ("metadata.yaml", "")]);
    for row in [
        "flags = '-std=c99 -UONLINE_JUDGE -DMINE'",
        "compile = 'gcc -std=c99 -DMINE {source} -o {binary}'",
    ] {
        set_row(&site, "c", row);
        site.run(&["bundle"]).exits(0).says("it passes 1 case");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_users_own_compiler_builds_the_bundle_even_from_the_root() {
    if !has(&["gcc"]) {
        return;
    }
    let site =
        problem(&[("a.c", &c_printing("THREE + ZERO", "#ifndef ZERO\n#define ZERO 0\n#endif"))]);
    // The first is known as a version of GCC, and the second is not known at all.
    for compiler in ["tools/bin/gcc-99", "tools/bin/build"] {
        site.file("tools/share/flags", "-DTHREE=3");
        let flags = site.path("tools/share/flags");
        site.script(compiler, &format!("exec gcc $(cat '{}') \"$@\"", flags.display()));
        set_row(&site, "c", &format!("compile = '{compiler} {{source}} -o {{binary}}'"));
        site.run(&["bundle"]).exits(0).says("it passes 1 case");
    }
    site.file("problems/p/a.c", c_printing("THREE + ZERO + NONE", ""));
    set_row(
        &site,
        "c",
        "compile = 'tools/bin/build -DZERO=0 {source} -o {binary}'\nflags = '-DNONE=0'",
    );
    refused(&site).says("it did not get `-DZERO=0`, `-DNONE=0`");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_library_or_a_forced_header_of_the_users_is_not_given() {
    if !has(&["gcc", "ar"]) {
        return;
    }
    let site = problem(&[("a.c", &c_printing("three()", "int three(void);"))]);
    site.file("lib/three.c", "int three(void) { return 3; }");
    site.file("lib/three.h", "#include \"three.c\"");
    site.shell("cd lib && gcc -c three.c && ar rc libthree.a three.o").exits(0);
    let library = site.path("lib").display().to_string();
    for flags in [format!("-L{library} -lthree"), format!("-include {library}/three.h")] {
        set_row(&site, "c", &format!("flags = '{flags}'"));
        refused(&site).says("undefined").says(WITHOUT_FLAGS);
    }
}

#[test]
fn headers_that_the_judge_has_stay_includes() {
    if !has(&["gcc"]) {
        return;
    }
    let site = problem(&[("a.c", &c_printing("THREE", "#include <contest/three.h>"))]);
    site.file("theirs/contest/three.h", "#define THREE 3");
    set_row(&site, "c", &format!("judge-flags = ['-I{}']", site.path("theirs").display()));
    site.run(&["bundle"]).exits(0).says("#include <contest/three.h>").never_says("#define THREE");
}

#[test]
fn the_compiler_does_not_get_the_users_variables() {
    if !has(&["gcc"]) {
        return;
    }
    // A header in `ext` is taken for the judge's own, and so is not bundled.
    let site = problem(&[("a.c", &c_printing("THREE", "#include <ext/three.h>"))]);
    let headers = site.temp().join("headers");
    site.file(headers.join("ext/three.h"), "#define THREE 3");
    let mut command = site.command();
    command.env("C_INCLUDE_PATH", headers).args(["bundle", "--no-sandbox"]);
    Ran::of(&mut command).exits(2).says("ext/three.h").says("`C_INCLUDE_PATH`");
}

#[test]
fn a_variable_that_is_compiled_into_the_program_is_named() {
    let source = "fn main() { println!(\"{}\", option_env!(\"ANSWER\").unwrap_or(\"3\")) }";
    let site = problem(&[("a.rs", source)]);
    site.run(&["bundle"]).exits(0);
    let mut command = site.command();
    Ran::of(command.env("ANSWER", "3").arg("bundle")).exits(2).says("your variable `ANSWER`");
}

#[test]
fn the_judge_supplies_the_grader_and_its_header() {
    if !has(&["gcc"]) {
        return;
    }
    let site = problem(&[
        ("a.c", "#include \"three.h\"\nint three(void) { return 3; }"),
        ("grader.c", &c_printing("three()", "#include \"three.h\"")),
        ("three.h", "int three(void);"),
    ]);
    site.run(&["bundle"]).exits(0).says("it passes 1 case").never_says("printf");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn installed_packages_stay_within_reach_beside_a_folder_of_the_users() {
    if !has(&["pypy3"]) {
        return;
    }
    let site = problem(&[("a.py", "import installed\nprint(installed.V)")]);
    let home = site.temp().join("home");
    let mut ask = site.command_of("pypy3");
    let packages = Ran::of(ask.env("HOME", &home).args(["-m", "site", "--user-site"])).stdout;
    site.file(format!("{}/installed.py", packages.trim()), "V = 3");
    site.file(home.join(".local/include/mine.h"), "");
    let settings = "time-factor = 30\ninclude = ['~/.local/include']";
    site.file("harness.toml", format!("{settings}\n[languages.python]\nrun = 'pypy3 {{source}}'"));
    Ran::of(site.command().env("HOME", &home).arg("bundle")).exits(0).never_says("V = 3");
}

#[test]
fn a_script_gets_the_users_interpreter_but_not_their_variables_and_flags() {
    if !has(&["python3", "pypy3"]) {
        return;
    }
    let site = problem(&[("a.py", "import __pypy__\nprint(3)")]);
    set_row(&site, "python", "run = 'pypy3 {source}'");
    site.run(&["bundle"]).exits(0);

    site.file("problems/p/a.py", "import os\nprint(os.getenv('THREE'))");
    set_row(&site, "python", "env = ['THREE=3']");
    refused(&site).says("it did not get `THREE=3`");

    site.file("problems/p/a.py", "assert False\nprint(3)");
    set_row(&site, "python", "run = 'python3 -O {source}'");
    refused(&site).says("it did not get `-O`");
}

#[test]
#[cfg(target_os = "linux")]
fn a_data_file_of_a_compiled_program_is_out_of_reach_and_is_named() {
    if !has(&["gcc"]) || !has_landlock(FOR_WRITES) {
        return;
    }
    let site = problem(&[]);
    // One table is in the root, and the other has nothing to do with it.
    for table in [site.path("problems/p/table"), site.temp().join("far/table")] {
        site.file(&table, "3");
        let head = format!(
            "FILE *load(const char *a, const char *b) {{ return fopen(b, a); }}\nchar name[] = {table:?};"
        );
        site.file("problems/p/a.c", c_printing("fgetc(load(\"r\", name)) - '0'", &head));
        refused(&site).says("table`, which the judge will not have");

        let assembly = format!(".data\ntable: .incbin {table:?}\n.text");
        let head = format!("extern char table[];\n__asm__({assembly:?});");
        site.file("problems/p/a.c", c_printing("table[0] - '0'", &head));
        site.run(&["bundle", "--no-judge"]).exits(2).says("does not compile").says("/table");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_data_file_that_the_code_opens_is_named_with_no_run_and_no_sandbox() {
    if !has(&["gcc"]) {
        return;
    }
    let site = problem(&[("table", "3")]);
    let reads = format!("fgetc(fopen({:?}, \"r\")) - '0'", site.path("problems/p/table"));
    site.file("problems/p/a.c", c_printing(&reads, ""));
    for flag in ["--no-judge", "--no-sandbox"] {
        site.run(&["bundle", flag]).exits(2).says("it still reads problems/p/table");
    }

    let function = format!("int table(int n) {{ if (n > 9) return {reads}; return 3; }}");
    site.file("problems/p/a.c", c_printing("table(1)", &function));
    site.run(&["bundle"]).exits(0).says("the bundle may open problems/p/table");
    site.file("problems/p/a.c", c_printing("3", &format!("#ifdef LOCAL\n{function}\n#endif")));
    site.run(&["bundle"]).exits(0).never_says("may open");
}

#[test]
fn a_data_file_of_a_script_is_an_error_even_if_the_cases_pass_without_it() {
    if !has(&["python3", "node"]) {
        return;
    }
    let python = "import os\ntable = os.path.join(os.path.dirname(__file__), 'table')\n\
        print(open(table).read() if os.path.exists(table) else 3)";
    let node = "try { require('fs').readFileSync(__dirname + '/table') } catch {}\nconsole.log(3)";
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().split() != ['3'])";
    for script in [("a.py", python), ("a.js", node)] {
        let site = problem(&[script, ("table", "3")]);
        refused(&site).says("it still reads problems/p/table");
        site.run(&["bundle", "--no-judge"]).exits(2).says("it still reads problems/p/table");
        site.file("problems/p/checker.py", checker);
        refused(&site).says("it still reads problems/p/table");
    }
}

#[test]
fn what_a_checker_reads_is_not_held_against_the_bundle() {
    if !has(&["python3"]) {
        return;
    }
    let checker = "import os, sys\nright = open(os.path.join(os.path.dirname(__file__), 'right')).read()\n\
        sys.exit(open(sys.argv[2]).read().split() != [right])";
    let site = problem(&[("a.py", "print(3)"), ("checker.py", checker), ("right", "3")]);
    bundled(&site, "a.py");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn the_bundle_is_run_from_a_shallow_folder() {
    let site = Site::new();
    site.with_shell("").case("p", "1", "", "deep");
    site.file("problems/p/a.sh", "case $0 in /*/*/*/*) echo deep ;; *) echo shallow ;; esac");
    refused(&site).says("got `shallow`");
}

/// "No" in Russian, in Windows-1251.
const NO_IN_1251: &[u8] = b"\xcd\xe5\xf2";

/// A C source whose answer is the length of a string that is not UTF-8.
fn legacy_source() -> Vec<u8> {
    let head = b"#include <stdio.h>\n#include \"no.h\"\n";
    let main = b"int main(void) { printf(\"%d\", (int) (sizeof NO + sizeof \"\xff\" - 3)); }\n";
    [&head[..], main].concat()
}

fn legacy_problem() -> Site {
    let site = problem(&[]);
    site.file("problems/p/a.c", legacy_source());
    site.file("problems/p/no.h", [b"#define NO \"", NO_IN_1251, b"\"\n"].concat());
    site
}

#[test]
fn bytes_that_are_not_utf_8_reach_stdout_and_a_sealed_file() {
    if !has(&["gcc"]) {
        return;
    }
    let site = legacy_problem();
    for _ in 0..2 {
        site.run(&["bundle", "-o", "problems/p/all.c"])
            .exits(0)
            .says("line 2 of the bundle is not UTF-8");
    }
    let written = fs::read(site.path("problems/p/all.c")).unwrap();
    assert!(written.starts_with(b"#include <stdio.h>\n#define NO \"\xcd\xe5\xf2\"\n"));
    assert_eq!(site.command().arg("bundle").output().unwrap().stdout, written);

    // The seal tells one such byte from another.
    let edited: Vec<u8> =
        written.iter().map(|&byte| if byte == 0xcd { 0xce } else { byte }).collect();
    site.file("edited.c", edited);
    site.run(&["bundle", "-o", "edited.c"]).exits(2).says("no longer as the harness wrote it");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn submit_sends_the_bytes_and_the_clipboard_takes_no_other_program() {
    if !has(&["gcc"]) {
        return;
    }
    let site = legacy_problem();
    site.file("harness.toml", "time-factor = 30\nsubmit-command = 'cp {file} sent'");
    site.run(&["submit"]).exits(0).says("is not UTF-8");
    let sent = fs::read(site.path("sent")).unwrap();
    assert!(sent.windows(NO_IN_1251.len()).any(|bytes| bytes == NO_IN_1251));

    site.script("bin/xclip", "cat > copied");
    let copy = || site.shell("DISPLAY=none PATH=$PWD/bin:$PATH \"$0\" bundle --copy");
    copy().exits(2).says("nothing was copied, as line 2 of the bundle is not UTF-8");
    assert!(!site.path("copied").exists());

    let commented = [b"// ", NO_IN_1251, b"\n", c_printing("3", "").as_bytes()].concat();
    site.file("problems/p/a.c", commented);
    fs::remove_file(site.path("problems/p/no.h")).unwrap();
    copy().exits(0).says("the copy lacks the letters of its comments");
    assert!(site.read("copied").starts_with("// \u{fffd}"));
}
