//! A problem with many cases has its solutions linked statically too, which changes no verdict.

use crate::support::{Site, has};

/// It prints `STATIC` or `DYNAMIC`, by how it was linked, unless its input is `1`.
const C: &str = "#include <stdio.h>
#include <sys/auxv.h>
int main(void) { printf(\"%d\\n\", getchar() == '1' ? 1 : getauxval(AT_BASE) ? DYNAMIC : STATIC); MORE }";

/// The program [`C`] with its blanks filled in. `more` are statements to run after it has printed.
fn c_that_prints(when_static: u8, when_dynamic: u8, more: &str) -> String {
    C.replace("STATIC", &when_static.to_string())
        .replace("DYNAMIC", &when_dynamic.to_string())
        .replace("MORE", more)
}

/// The harness runs one case in so many with the ordinary build, even if it has a static one.
const ORDINARY_BUILD_EVERY: usize = 31;

/// A problem whose answers are all 1. The input is 1 in the cases that always get the ordinary build,
/// and 0 in the others.
fn with_cases(count: usize) -> Site {
    let site = Site::new();
    for case in 0..count {
        let input = if case % ORDINARY_BUILD_EVERY == 0 { "1\n" } else { "0\n" };
        site.case("p", &case.to_string(), input, "1\n");
    }
    site.file("problems/p/problem.toml", "time-limit = 20");
    site
}

/// Whether programs can be linked statically here.
fn can_link() -> bool {
    cfg!(target_os = "linux") && has(&["gcc"])
}

#[test]
fn a_static_build_is_used_from_500_cases_and_never_under_debug() {
    if !can_link() {
        return;
    }
    let site = with_cases(499);
    site.file("problems/p/a.c", c_that_prints(1, 0, "")).run(&["--fail-fast"]).exits(1);
    site.case("p", "last", "0\n", "1\n").run(&[]).exits(0);
    site.run(&["--fail-fast", "--debug"]).exits(1);

    std::fs::remove_file(site.path("problems/p/a.c")).unwrap();
    let rust =
        "fn main() { let is_kept = std::io::read_to_string(std::io::stdin()).unwrap() == \"1\\n\";
        println!(\"{}\", (is_kept || cfg!(target_feature = \"crt-static\")) as u8) }";
    site.file("problems/p/a.rs", rust).run(&[]).exits(0);
}

#[test]
fn the_ordinary_build_decides_whatever_the_static_one_fails() {
    if !can_link() {
        return;
    }
    let site = with_cases(500);
    site.file("problems/p/a.c", c_that_prints(0, 1, "")).run(&[]).exits(0);
    site.file("problems/p/a.c", c_that_prints(7, 8, ""));
    site.run(&["--fail-fast"]).exits(1).says("got `8`").never_says("got `7`");
    // The linker warns that this call needs shared libraries, so the static build is dropped.
    let look_up = "extern void *getpwuid(unsigned); getpwuid(0);";
    site.file("problems/p/a.c", c_that_prints(1, 0, look_up));
    site.run(&["--fail-fast"]).exits(1).says("WA").never_says("CE");
}

#[test]
fn a_failure_that_the_static_build_hides_is_still_found() {
    if can_link() {
        let site = with_cases(500);
        site.case("p", "62", "0\n", "1\n").file("problems/p/a.c", c_that_prints(1, 0, ""));
        // Cases 0 to 61 pass, and after that only the 14 that cannot fail.
        site.run(&["-j1"]).exits(1).says("76/500").says("case 62");
    }
}
