//! Things that are not files, and names that tools trip on.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::support::{Ran, SUM, Site, has};
use crate::system::symlink;

#[test]
fn pipes_and_broken_links_in_place_of_files_are_named() {
    for file in ["in/1.txt", "out/1.txt", "problem.toml", "b.sh", "input.spec"] {
        for (make, says) in [
            ("mkfifo", "is not a regular file"),
            ("ln -s nowhere", "is a broken link"),
            ("ln -s \"$PWD/$path\"", "is a broken link"),
        ] {
            Site::with_sums()
                .shell(&format!("path=problems/p/{file}; rm -f $path; {make} $path; $0"))
                .exits(2)
                .says(&format!("problems/p/{file} {says}"));
        }
    }
    let site = Site::with_sums();
    symlink("nowhere", site.path("problems/p/notes"));
    site.run(&[]).exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn the_command_to_run_again_works_for_any_name() {
    for name in [
        &b"it's \"x\""[..],
        b"$HOME `id` !",
        b"two\nlines",
        b"-dash",
        b"bad\xff\xfe",
        b"back\\slash*",
        b"list",
    ] {
        let site = Site::new();
        let name = OsStr::from_bytes(name);
        let problem = site.path("problems").join(name);
        // The case and the solutions have the odd name too.
        let named = |folder: &str, extension: &str| {
            let file_name = [name, OsStr::new(extension)].join(OsStr::new("."));
            problem.join(folder).join(file_name)
        };
        site.with_shell("")
            .file(named("in", "txt"), "1")
            .file(named("out", "txt"), "2")
            .file(named("", "sh"), "echo 1")
            .file(named("", "ok.sh"), "echo 2");
        site.file(problem.join("in/0"), "")
            .file(problem.join("out/0"), "1")
            .file(problem.join("ok.sh"), "read n; echo $((n + 1))");
        let printed = site.run(&[]).exits(1).stdout;
        let line = printed
            .lines()
            .filter_map(|line| line.strip_prefix("  again     harness"))
            .find(|line| !line.contains("ok.sh"))
            .unwrap();
        let again = site.shell(&format!("\"$0\" {line}")).exits(1).stdout;
        assert!(again.contains("expected `2`, got `1`"), "{again}");
        assert!(again.contains("1 of 1 problem failed, 1 case"), "{again}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_path_that_a_compiler_refuses_is_no_compile_error() {
    if !has(&["node"]) {
        return;
    }
    for name in [&b"bad\xff"[..], b"back\\slash"] {
        let site = Site::with_own_cache();
        let folder = site.path("problems").join(OsStr::from_bytes(name));
        for (file, content) in [
            ("in", "1 2"),
            ("out", "3"),
            ("a.rs", SUM),
            ("b.js", "console.log(3)"),
            ("broken.rs", "fn main() { nothing }"),
        ] {
            site.file(folder.join(file), content);
        }
        let ran = site.json(&["--time-limit", "20"]).says("cannot find value `nothing`");
        assert_eq!(ran.verdicts(), ["a.rs AC", "b.js AC", "broken.rs CE"]);
    }
    Ran::of(Site::new().solved("p").command().env("HARNESS_CACHE_DIR", "a,b"))
        .exits(2)
        .says("a,b as the cache");
}

#[test]
fn a_broken_link_in_place_of_a_folder_loses_no_case_silently() {
    for link in [
        "p/tests",
        "p/data/secret",
        "kattis/data/secret",
        "kattis/submissions",
        "group/two",
        "1. A",
    ] {
        let site = Site::with_sums();
        site.files(
            "problems/kattis",
            &[
                ("problem.yaml", ""),
                ("data/sample/1.in", "1 2"),
                ("data/sample/1.ans", "3"),
                ("a.sh", "echo 3"),
            ],
        );
        // The first run shows that a broken link with another name does no harm.
        let line = format!(
            "cd problems; mkdir -p p/data group; ln -s nowhere README.md; $0 || exit; \
            ln -s nowhere '{link}'; $0"
        );
        site.shell(&line).exits(2).says(&format!("{link} is a broken link"));
    }
}

#[test]
fn a_korean_path_compiles_in_any_locale() {
    if !has(&["javac"]) {
        return;
    }
    let site = Site::with_own_cache();
    let source = "class 답 { public static void main(String[] a) { System.out.println(3); } }";
    site.case("불", "1", "1 2", "3").file("problems/불/답.java", source);
    Ran::of(site.command().env("LC_ALL", "C").args(["--time-limit", "20"])).exits(0);
}
