//! The folders that atcoder-tools makes.

use serde_json::{Value, json};

use crate::support::{SUM_SH, Site, names};

/// A folder `abc1/A` with one sample and a right solution. `keys` add to those of its
/// `metadata.json`, or replace them.
fn folder(keys: &Value) -> Site {
    let mut metadata = json!({
        "code_filename": "main.sh",
        "sample_in_pattern": "in_*.txt",
        "sample_out_pattern": "out_*.txt",
    });
    metadata.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Site::repository(&[
        ("abc1/A/metadata.json", &metadata.to_string()),
        ("abc1/A/in_1.txt", "1 2"),
        ("abc1/A/out_1.txt", "3"),
        ("abc1/A/main.sh", SUM_SH),
    ])
}

#[test]
fn the_metadata_gives_the_samples_the_limit_and_the_link() {
    let task = json!({"contest": {"contest_id": "abc1"}, "problem_id": "abc1_a"});
    let site = folder(&json!({"timeout_ms": 2500, "problem": task}));
    site.files("abc1/A", &[("in_ex_1.txt", "2 2"), ("out_ex_1.txt", "5"), ("out_notes.txt", "")]);
    let ran = site.json(&["--time-factor", "2"]).exits(1).never_says("own output");
    assert_eq!(ran.case_verdicts(), ["in_1 AC", "in_ex_1 WA"]);
    assert_eq!(ran.problems()[0]["time_limit_ms"], 5000);
    assert_eq!(ran.problems()[0]["url"], "https://atcoder.jp/contests/abc1/tasks/abc1_a");
}

#[test]
fn samples_may_have_other_patterns_and_new_cases_follow_them() {
    let site = folder(&json!({"sample_in_pattern": "q*.txt", "sample_out_pattern": "q*_a.txt"}));
    site.files(
        "abc1/A",
        &[("q1.txt", "2 2"), ("q1_a.txt", "4"), ("gen.sh", "echo 5 6"), ("brute.sh", SUM_SH)],
    );
    site.run(&["gen", "abc1/A", "--save", "1"]).exits(0);
    assert_eq!(site.read("abc1/A/q2_a.txt"), "11\n");
    assert_eq!(names(&site.json(&[]).exits(0).cases()), ["in_1", "q1", "q2"]);
}

#[test]
fn a_decimal_judge_allows_only_its_own_kind_of_error() {
    for (error_type, answer, output, verdict) in [
        ("absolute", "0.01", "0.0105", "AC"),
        ("absolute", "1000.0", "1000.5", "WA"),
        ("relative", "0.01", "0.0105", "WA"),
        ("relative", "1000.0", "1000.5", "AC"),
        ("absolute_or_relative", "0.01", "0.0105", "AC"),
        ("absolute_or_relative", "1000.0", "1000.5", "AC"),
        ("absolute_or_relative", "1000.0", "1002.0", "WA"),
    ] {
        let judge = json!({"judge_type": "decimal", "error_type": error_type, "diff": 0.001});
        let site = folder(&json!({"judge": judge}));
        site.files("abc1/A", &[("out_1.txt", answer), ("main.sh", &format!("echo {output}"))]);
        assert_eq!(site.json(&[]).verdicts(), [format!("main.sh {verdict}")], "{error_type}");
    }
}

#[test]
fn metadata_that_cannot_be_followed_is_named() {
    let negative = json!({"judge_type": "decimal", "error_type": "absolute", "diff": -1});
    for (keys, cause) in [
        (json!({"judge": {"judge_type": "interactive"}}), "there is no interactor"),
        (json!({"judge": {"judge_type": "multisolution"}}), "asks for an output validator"),
        (json!({"judge": {"judge_type": "fuzzy"}}), "unknown variant `fuzzy`"),
        (json!({"judge": negative}), "`-1` is no tolerance"),
        (json!({"timeout_ms": -5}), "timeout_ms"),
        (json!({"sample_in_pattern": "in.txt"}), "must have one `*`"),
    ] {
        folder(&keys).run(&[]).exits(2).says("abc1/A/metadata.json").says(cause);
    }
    let site = folder(&json!({}));
    site.file("abc1/A/metadata.json", "{\"code_filename\": ");
    site.run(&[]).exits(2).says("abc1/A/metadata.json: EOF");
}

#[test]
fn the_usual_names_need_no_metadata() {
    let site = folder(&json!({}));
    site.file("abc1/A/metadata.json", "{\"title\": \"another tool's\"}");
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["in_1 AC"]);
}

#[test]
fn such_a_name_may_still_be_half_of_another_pair() {
    let files = [("p/a.sh", SUM_SH), ("p/input_1.txt", "1 2"), ("p/ans_1.txt", "3")];
    assert_eq!(Site::repository(&files).json(&[]).exits(0).case_verdicts(), ["input_1 AC"]);
}
