//! A source has one build, which on Linux is static unless that would change what the program does.

use crate::support::{Site, has};

/// C that gives the word for how the program was linked, as `LINKED`.
const PRELUDE: &str = "#include <stdio.h>
#include <sys/auxv.h>
#define LINKED (getauxval(AT_BASE) ? \"dynamic\" : \"static\")
";

fn can_link() -> bool {
    cfg!(target_os = "linux") && has(&["gcc"])
}

/// A problem whose one answer is `linked`, with no solution yet.
fn expecting(linked: &str) -> Site {
    let site = Site::new();
    site.case("p", "1", "1\n", linked).file("problems/p/problem.toml", "time-limit = 60");
    site
}

/// A C program that has these declarations, runs these statements, and prints how it was linked.
fn c_with(declarations: &str, statements: &str) -> String {
    format!("{PRELUDE}{declarations}\nint main(void) {{ {statements} puts(LINKED); }}")
}

#[test]
fn every_command_runs_the_one_static_build() {
    if !can_link() {
        return;
    }
    let site = Site::with_own_cache();
    // This compiler notes each time that it is given the solution.
    let log = site.path(".compiled");
    let note = format!("case \"$*\" in *p/a.c*) echo >> '{}';; esac", log.display());
    site.script(".bin/gcc", &format!("{note}\nexec gcc \"$@\""));
    let row = "[languages.c]\ncompile = '.bin/gcc -O2 -x c {source} -o {binary}'";
    site.file("harness.toml", format!("time-limit = 60\n{row}"));
    for case in 0..520 {
        site.case("p", &case.to_string(), "1\n", "static\n");
    }
    site.file("problems/p/a.c", c_with("", "")).file("problems/p/input.spec", "int(1, 9)");

    site.run(&[]).exits(0).says("520/520");
    site.pipe("1\n", &["try", "p"]).exits(0).says("static");
    site.run(&["stress", "p", "--runs=5", "--no-save", "--no-checked-build"]).exits(0);
    assert_eq!(site.read(".compiled"), "\n");
}

#[test]
fn rust_is_static_too_and_a_sanitized_build_is_not() {
    if !can_link() {
        return;
    }
    let rust = r#"fn main() { if cfg!(target_feature = "crt-static") { print!("static") } }"#;
    expecting("static").file("problems/p/a.rs", rust).run(&[]).exits(0);
    expecting("dynamic").file("problems/p/a.c", c_with("", "")).run(&["--debug"]).exits(0);
}

#[test]
fn a_row_can_ask_for_a_dynamic_program() {
    if can_link() {
        let site = expecting("dynamic");
        site.file("harness.toml", "[languages.c]\nflags = '-pie'");
        site.file("problems/p/a.c", c_with("", "")).run(&[]).exits(0);
    }
}

#[test]
fn a_program_that_would_break_if_it_were_static_is_dynamic() {
    if !can_link() {
        return;
    }
    // The C library's own code calls `strlen` and `qsort`.
    // Clang takes no array of that name, but lets one have it as its symbol.
    let own_strlen =
        c_with("int lengths[9] __asm__(\"strlen\");", "lengths[1] = 1; printf(\"%s\", \"\");");
    let own_qsort = c_with("void qsort(int low, int high) {}", "");
    let users = c_with("#include <pwd.h>", "if (!getpwuid(0)) return 1;");
    let symbols = c_with("#include <dlfcn.h>", "if (!dlsym(0, \"puts\")) return 1;");
    let huge = c_with("char table[3L << 30];", "table[getchar()] = 1;");
    let site = expecting("dynamic");
    site.files(
        "problems/p",
        &[("a.c", &own_strlen), ("b.c", &own_qsort), ("c.c", &users), ("d.c", &symbols)],
    );
    if cfg!(target_arch = "x86_64") {
        site.file("problems/p/e.c", huge);
    }
    site.run(&[]).exits(0);
}

#[test]
fn threads_exceptions_and_locales_work_in_a_static_program() {
    if !can_link() || !has(&["g++"]) {
        return;
    }
    let source = format!(
        "{PRELUDE}#include <locale.h>\n#include <stdlib.h>\n#include <thread>
        int end;
        #ifndef _LIBCPP_VERSION
        int y1;
        #endif
        void print() {{ try {{ throw 1; }} catch (int) {{ puts(LINKED); }} }}
        int main() {{
            if (!setlocale(LC_ALL, \"\") || mblen(\"한\", 3) != 3) return 1;
            std::thread(print).join();
        }}"
    );
    expecting("static").file("problems/p/a.cpp", source).run(&[]).exits(0);
}

#[test]
fn an_error_of_the_compiler_or_the_linker_is_shown_once() {
    if !can_link() {
        return;
    }
    for (source, error) in [
        ("int main(void) { return lost; }", "undeclared"),
        ("int lost(void); int main(void) { return lost(); }", "undefined reference to"),
    ] {
        let ran = expecting("1").file("problems/p/a.c", source).run(&[]).exits(1).says("CE");
        let lines = ran.stdout.lines().filter(|line| line.contains("lost") && line.contains(error));
        assert_eq!(lines.count(), 1, "{}", ran.stdout);
    }
}

#[test]
fn the_warm_server_is_not_hurt_by_a_programs_names_and_passes_arguments_on() {
    if !can_link() {
        return;
    }
    let prelude = "int scanf(const char *, ...), printf(const char *, ...), atoi(const char *);
        long lseek(int, long, int);
        int read[2], write[2], open[2], close[2], fork[2], dup2[2], wait4[2], unlink[2];
        #define IS_WARM (lseek(1, 0, 1) == 0)\n";
    // An ordinary run has a pipe for its stdout. There the solution is wrong, and the generator fails.
    let solution = "int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", IS_WARM ? n : -1); }";
    let generator = "int main(int count, char **words) {
        if (!IS_WARM || atoi(words[1]) == 0) return 1;
        printf(\"%d\\n\", atoi(words[1]));
    }";
    let site = Site::new();
    site.with_shell("time-limit = 60").files(
        "problems/p",
        &[
            ("a.c", &format!("{prelude}{solution}")),
            ("gen.c", &format!("{prelude}{generator}")),
            ("brute.sh", "cat"),
        ],
    );
    site.run(&["stress", "p", "--seed=1", "--runs=9", "--no-save"]).exits(0);
}
