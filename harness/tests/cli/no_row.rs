//! Sources in languages that the language table has no row for.

use crate::support::{SUM_SH, Site, names};

const NO_ROW: &str = "is in a language that the harness has no row for";
const POLYGON: &str = r#"<problem><judging><testset name="tests"><time-limit>1000</time-limit><test-count>1</test-count></testset></judging>
<assets><solutions><solution tag="main"><source path="s/a.pas"/></solution></solutions></assets></problem>"#;

#[test]
fn an_only_solution_is_named_in_every_layout() {
    let plain = [("1.in", "1 2"), ("1.out", "3")];
    let in_test = [("test/1.in", "1 2"), ("test/1.out", "3")];
    let testcase_ac = [("metadata.yaml", ""), ("1.in", "1 2"), ("1.out", "3")];
    let kattis = [("problem.yaml", ""), ("data/secret/1.in", "1 2"), ("data/secret/1.ans", "3")];
    let polygon = [("problem.xml", POLYGON), ("tests/01", "1 2"), ("tests/01.a", "3")];
    for (source, files) in [
        ("main.scm", &plain[..]),
        ("main.awk", &plain),
        ("test/main.hs", &in_test),
        ("correct.swift", &testcase_ac),
        ("submissions/accepted/a.hs", &kattis),
        ("submissions/accepted/a/Main.scala", &kattis),
        ("s/a.pas", &polygon),
    ] {
        let site = Site::repository(&[]);
        site.files("p", files).file(format!("p/{source}"), "");
        let message = format!("p/{source} {NO_ROW}");
        site.run(&[]).exits(2).says(&message);
        site.run(&["try", "p"]).exits(2).says(&message);
    }
}

#[test]
fn no_other_source_is_taken_for_one_that_is_named() {
    let site = Site::with_sums();
    site.file("problems/p/b.hs", "").file("alone.pas", "");
    for command in ["try", "bundle"] {
        site.run(&[command, "problems/p/b.hs"]).exits(2).says(&format!("b.hs {NO_ROW}"));
    }
    site.run(&["alone.pas"]).exits(2).says(&format!("alone.pas {NO_ROW}"));
}

#[test]
fn a_reference_or_a_generator_gets_a_warning() {
    for helper in ["brute.hs", "correct.ml", "gen.pl"] {
        let site = Site::with_sums();
        site.file(format!("problems/p/{helper}"), "");
        site.run(&[])
            .exits(0)
            .says(&format!("{helper} is not used: no language has its extension"));
    }
}

#[test]
fn a_compilers_list_of_dependencies_is_no_source_in_d() {
    let site = Site::repository(&[("p/a.sh", SUM_SH), ("p/1.in", "1 2"), ("p/1.out", "3")]);
    site.file("p/main.d", "main.o: main.c /usr/include/stdio.h");
    assert_eq!(names(&site.json(&[]).exits(0).never_says("main.d").solutions()), ["a.sh"]);
    site.file("p/main.d", "import std.stdio;").run(&[]).exits(2).says("p/main.d is not judged");
}
