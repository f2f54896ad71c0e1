//! The ways in which other tools and sites name and arrange the files of cases.

use crate::support::{ACTOR, SUM_SH, Site, names};

#[test]
fn every_layout_is_taken_as_it_is() {
    for (folder, input, answer, case) in [
        ("oj", "test/sample-1.in", "test/sample-1.out", "sample-1"),
        ("usaco", "1.in", "1.out", "1"),
        ("cp editor", "x.IN", "x.Ans", "x"),
        ("atcoder", "in/x.txt", "out/x.txt", "x"),
        ("library", "in/x.in", "out/x.out", "x"),
        ("hackerrank", "input/input00.txt", "output/output00.txt", "input00"),
        ("polygon", "tests/01", "tests/01.a", "01"),
        ("백준/Bronze/1000.\u{2005}A＋B", "input.txt", "output.txt", "input"),
        ("백준/Gold/14939.\u{2005}불\u{2005}끄기", "Input1.txt", "OUTPUT1.TXT", "input1"),
        ("boj-cli", "testcases/3/input.txt", "testcases/3/output.txt", "3"),
        ("deep", "Data/big/in/1.txt", "Data/big/out/1.txt", "big/1"),
        ("coci", "cases/sum.in.1a", "cases/sum.out.1a", "sum.1a"),
    ] {
        let site = Site::new();
        site.with_shell("").files(
            &format!("problems/{folder}"),
            &[
                (input, "1 2\r\n"),
                (answer, "3"),
                ("A＋B\u{2005}풀이.sh", SUM_SH),
                ("README.md", ""),
            ],
        );
        let ran = site.json(&[]).exits(0);
        assert_eq!(names(&ran.problems()), [folder]);
        assert_eq!(ran.case_verdicts(), [format!("{case} AC")]);
        site.file(format!("problems/{folder}/{answer}"), "4").run(&[]).exits(1);
    }
}

#[test]
fn two_files_that_claim_one_case_are_both_named() {
    for (other, message) in [
        ("1.out.txt", "problems/p/1.out and problems/p/1.out.txt are both the answer"),
        ("test/1.in", "problems/p/1.in and problems/p/test/1.in are both the input"),
    ] {
        Site::new()
            .with_shell("")
            .files("problems/p", &[("1.in", "1 2"), ("1.out", "3"), (other, "3"), ("a.sh", SUM_SH)])
            .run(&[])
            .exits(2)
            .says(message);
    }
}

#[test]
fn samples_may_be_numbered_like_the_tests() {
    let site = Site::new();
    site.with_shell("").files(
        "problems/p",
        &[
            ("samples/1.in", "1 2"),
            ("samples/1.out", "3"),
            ("tests/1.in", "2 2"),
            ("tests/1.out", "4"),
            ("a.sh", SUM_SH),
        ],
    );
    assert_eq!(names(&site.json(&[]).exits(0).cases()), ["1", "samples/1"]);
}

#[test]
fn leftovers_from_running_by_hand_are_not_cases() {
    let site = Site::new();
    site.with_shell("").files(
        "problems/p",
        &[
            ("1.in", "1 2"),
            ("1.out", "3"),
            ("input.txt", "5 5"),
            ("1.in.bak", ""),
            ("a.sh", SUM_SH),
        ],
    );
    std::fs::copy(&*ACTOR, site.path("problems/p/a.out")).unwrap();
    assert_eq!(
        site.json(&[]).exits(0).says("input.txt is half of a case").case_verdicts(),
        ["1 AC"]
    );
}

#[test]
fn scraps_and_names_do_not_hide_the_problems_below() {
    let site = Site::new();
    site.with_shell("").files("problems/set", &[("input.txt", "1"), ("output.txt", "1")]);
    for name in ["set/a", "contest/test", "contest/b"] {
        site.files(
            &format!("problems/{name}"),
            &[("1.in", "1 2"), ("1.out", "3"), ("a.sh", SUM_SH)],
        );
    }
    site.files(
        "problems/unanswered",
        &[("1.in", "1 2"), ("brute.sh", SUM_SH), ("a.sh", "echo 3"), ("lib/util.sh", "")],
    );
    assert_eq!(
        names(&site.json(&[]).exits(0).problems()),
        ["contest/b", "contest/test", "set/a", "unanswered"]
    );
}

#[test]
fn a_compiled_program_answers_no_input_of_nearly_its_name() {
    let site = Site::repository(&[("p/s.sh", SUM_SH), ("p/A.in", "1 2"), ("p/A.ans", "3")]);
    site.file("p/a.inp", "5 5");
    std::fs::copy(&*ACTOR, site.path("p/a.out")).unwrap();
    assert_eq!(site.json(&[]).exits(0).never_says("warning:").case_verdicts(), ["A AC"]);
}
