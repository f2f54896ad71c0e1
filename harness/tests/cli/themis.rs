//! Tests that are laid out for the judge Themis, with a folder for each.

use crate::import::zip;
use crate::support::{SUM_SH, Site, names};

/// Writes two cases of sums below `folder`, in files such as `Test01/SUM.INP` for the stem `SUM`.
fn add_tests(site: &Site, folder: &str, stem: &str) {
    for (test, input, answer) in [("Test01", "1 2", "3"), ("Test02", "2 2", "4")] {
        site.file(format!("{folder}/{test}/{stem}.INP"), input)
            .file(format!("{folder}/{test}/{stem}.OUT"), answer);
    }
}

#[test]
fn each_numbered_folder_is_a_case() {
    for (input, answer, case) in [
        ("01/SUM.INP", "01/SUM.OUT", "01/SUM"),
        ("Test01/sum.inp", "Test01/sum.out", "Test01/sum"),
        ("TEST-1/SUM.IN", "TEST-1/SUM.OUT", "TEST-1/SUM"),
        ("tests/Test01/SUM.INP", "tests/Test01/SUM.OUT", "Test01/SUM"),
        ("Test01/SUM.INP", "Test01/sum.out", "Test01/SUM"),
        ("SUM.INP", "SUM.OUT", "SUM"),
        ("SUM.INP", "Sum.out", "SUM"),
    ] {
        let site = Site::repository(&[]);
        site.files("p", &[("a.sh", SUM_SH), (input, "1 2\r\n"), (answer, "3\r\n")]);
        let ran = site.json(&[]).exits(0);
        assert_eq!(ran.rows(), ["p a.sh AC"]);
        assert_eq!(names(&ran.cases()), [case]);
        site.file(format!("p/{answer}"), "4").run(&[]).exits(1);
    }
}

#[test]
fn half_a_test_and_the_settings_are_not_passed_over() {
    let site = Site::repository(&[("p/a.sh", SUM_SH), ("p/Test03/SUM.INP", "5 5")]);
    add_tests(&site, "p", "SUM");
    site.file("p/Settings.cfg", "").run(&[]).exits(2).says("no answer for p/Test03/SUM.INP");
    site.file("p/brute.sh", SUM_SH);
    assert_eq!(site.json(&[]).exits(0).says("p/Settings.cfg is not read").cases().len(), 3);
}

#[test]
fn a_zip_of_them_is_imported() {
    let site = Site::new();
    site.with_shell("");
    let files = [
        ("SUM/01/SUM.INP", "1 2"),
        ("SUM/01/SUM.OUT", "3"),
        ("SUM/02/SUM.INP", "2 2"),
        ("SUM/02/SUM.OUT", "5"),
    ];
    zip(&site, &files);
    site.run(&["import", "My Tests.zip", "--name", "p"]).exits(0);
    site.file("problems/p/a.sh", SUM_SH);
    assert_eq!(site.json(&["p"]).exits(1).case_verdicts(), ["01/SUM AC", "02/SUM WA"]);
}

#[test]
fn the_tests_of_several_problems_are_kept_apart() {
    let site = Site::repository(&[]);
    add_tests(&site, "round/test/SUM", "SUM");
    add_tests(&site, "round/test/ADD", "ADD");
    assert_eq!(names(&site.json(&["list"]).problems()), ["round/test/ADD", "round/test/SUM"]);

    site.files("round", &[("SUM.sh", SUM_SH), ("ADD.sh", SUM_SH)]);
    let ran = site.json(&[]).exits(0);
    assert_eq!(ran.rows(), ["round/ADD ADD.sh AC", "round/SUM SUM.sh AC"]);
    assert_eq!(ran.cases().len(), 4);
}

#[test]
fn numbered_problems_and_a_scratch_input_are_no_tests() {
    let site = Site::repository(&[]);
    site.files("set/1", &[("a.sh", SUM_SH), ("SUM.INP", "1 2"), ("SUM.OUT", "3")]);
    site.files("set/2", &[("a.sh", SUM_SH), ("1.in", "1 2"), ("1.out", "3"), ("task.inp", "1")]);
    site.files("set/3", &[("sample.in", "1 2"), ("sample.out", "3")]);
    assert_eq!(names(&site.json(&["list"]).problems()), ["set/1", "set/2", "set/3"]);
    assert_eq!(site.json(&["set/2"]).exits(0).case_verdicts(), ["1 AC"]);
}

#[test]
fn such_inputs_need_no_answers_in_a_folder_of_inputs() {
    let files = [("p/a.sh", SUM_SH), ("p/brute.sh", SUM_SH), ("p/in/1.inp", "1 2")];
    assert_eq!(Site::repository(&files).json(&[]).exits(0).case_verdicts(), ["1 AC"]);
}
