//! Snapshots of each format, from made-up results so that no timing enters them.

use std::time::Duration;

use harness_compare::{DiffLine, Side};
use harness_model::Verdict::{self, Ac, Ce, Re, Tle, Wa};
use harness_model::{
    CaseResult, Details, Expectation, ProblemResult, Report, Skip, SolutionResult,
};
use insta::assert_snapshot;

use crate::formats::{github, human, json, junit, markdown};
use crate::style::strip_colours;
use crate::{ReproCommand, RunNotes, near_limit_warnings};

/// The width of the longest label in [`mixed`].
const LABEL_WIDTH: usize = 18;

fn pass(name: &str) -> CaseResult {
    CaseResult {
        name: name.into(),
        verdict: Ac,
        cpu_ms: 1.2,
        wall_ms: 1.9,
        wall_judged: false,
        memory_kib: 2048,
        cached: false,
        message: None,
        rerun: false,
        group: None,
        score: None,
        answer_from: None,
        details: None,
    }
}

fn failure(name: &str, verdict: Verdict, message: &str, details: Details) -> CaseResult {
    CaseResult {
        verdict,
        message: Some(message.into()),
        details: Some(Box::new(details)),
        ..pass(name)
    }
}

fn timeout(name: &str) -> CaseResult {
    CaseResult { cpu_ms: 1210.0, ..failure(name, Tle, "too slow", Details::default()) }
}

fn wrong(name: &str) -> CaseResult {
    let diff = vec![
        DiffLine { side: Side::Both, text: "7".into() },
        DiffLine { side: Side::Answer, text: "0".into() },
        DiffLine { side: Side::Output, text: "1".into() },
    ];
    let details = Details { input: vec!["2".into(), "1 <2>".into()], diff, ..Details::default() };
    failure(name, Wa, "line 2, column 1: expected `0`, got `1`", details)
}

/// A solution with the verdict of its first failing case. One with no cases does not compile.
fn solution(name: &str, expected: Verdict, cases: Vec<CaseResult>) -> SolutionResult {
    let verdict = if cases.is_empty() {
        Ce
    } else {
        cases.iter().map(|case| case.verdict).find(|&verdict| verdict != Ac).unwrap_or(Ac)
    };
    let message =
        if verdict == Ce { Some("error: expected `;`\n --> broken.rs:1:9".into()) } else { None };
    SolutionResult {
        unanswered: vec![],
        unsolved: false,
        warnings: vec![],
        name: name.into(),
        file: Some(format!("problems/{name}")),
        verdict,
        expected: Expectation::of(&[expected]),
        unmet: None,
        score: None,
        max_score: None,
        groups: vec![],
        ok: verdict == expected,
        message,
        time_limit_ms: 1000,
        memory_limit_kib: 262_144,
        cases,
    }
}

fn problem(name: &str, solutions: Vec<SolutionResult>) -> ProblemResult {
    ProblemResult {
        name: name.into(),
        time_limit_ms: 1000,
        memory_limit_kib: 262_144,
        solutions,
        ..ProblemResult::default()
    }
}

fn problem_with_no_cases(name: &str) -> ProblemResult {
    ProblemResult { error: Some("no cases".into()), ..problem(name, vec![]) }
}

/// A run with a pass, several kinds of failure, an error and a skipped problem.
fn mixed() -> Report {
    let crash = Details {
        stderr: vec!["out of range".into()],
        hint: Some("try this".into()),
        ..Details::default()
    };
    let problems = vec![
        problem("boj/1000", vec![solution("boj-1000", Ac, vec![pass("1"), pass("2")])]),
        problem(
            "불 끄기",
            vec![
                solution("broken.rs", Ac, vec![]),
                solution(
                    "greedy.rs",
                    Ac,
                    vec![wrong("1"), failure("it's", Re, "exit code 3", crash), pass("3")],
                ),
                solution("lucky.rs", Wa, vec![pass("1")]),
                solution("slow.rs", Tle, vec![timeout("1")]),
            ],
        ),
        problem_with_no_cases("empty"),
        ProblemResult { skipped: Some(Skip::Reason("later".into())), ..problem("hard", vec![]) },
    ];
    Report { problems, ..Report::default() }
}

fn repro() -> ReproCommand {
    ReproCommand {
        program: "harness".into(),
        reserved: vec!["list".into()],
        ..ReproCommand::default()
    }
}

/// All that a run prints to a terminal, without colours.
fn terminal(report: &Report) -> String {
    let mut text = String::new();
    for problem in &report.problems {
        text += &human::rows(problem, LABEL_WIDTH);
    }
    let elapsed = Some(Duration::from_millis(120));
    let notes = RunNotes { repro: &repro(), elapsed, is_verbose: false };
    text += &human::ending(report, &notes);
    strip_colours(&text)
}

#[test]
#[cfg_attr(windows, ignore = "its commands are quoted for a Unix shell")]
fn human() {
    assert_snapshot!(terminal(&mixed()));
}

#[test]
fn json() {
    assert_snapshot!(json::report(&mixed()));
}

#[test]
fn junit() {
    assert_snapshot!(junit::report(&mixed()));
}

#[test]
fn markdown() {
    assert_snapshot!(markdown::report(&mixed()));
}

#[test]
fn github() {
    assert_snapshot!(github::annotations(&mixed(), "practice".as_ref()));
}

#[test]
fn githubs_ten_annotations_go_to_as_many_failing_problems_as_they_can() {
    let mut report = Report::default();
    for _ in 0..20 {
        report.problems.push(problem_with_no_cases("later"));
    }
    for number in 0..8 {
        let solutions = ["a", "b", "c"].map(|file| solution(file, Ac, vec![wrong("1")]));
        report.problems.push(problem(&format!("p{number}"), solutions.into()));
    }
    let text = github::annotations(&report, "".as_ref());
    let titles: Vec<&str> = text.lines().map(|line| line.split("title=").nth(1).unwrap()).collect();
    assert_eq!(titles.len(), 10);
    for (number, title) in titles[..8].iter().enumerate() {
        assert!(title.starts_with(&format!("WA p{number} a::")), "{text}");
    }
    assert_eq!(
        titles[8..],
        ["later::no cases", "harness::35 more errors are in the job's summary"]
    );
}

#[test]
fn json_is_read_back_whole() {
    let text = json::report(&mixed());
    assert_eq!(json::report(&json::read(&text).unwrap()), text);
}

#[test]
fn a_problem_that_was_not_reached_is_read_back_as_such() {
    let written = serde_json::to_value(Skip::NotReached).unwrap();
    assert_eq!(written, Skip::NotReached.reason());
    assert_eq!(serde_json::from_value::<Skip>(written).unwrap(), Skip::NotReached);
}

#[test]
fn a_thousand_failures_stay_short() {
    let cases = (0..1000).map(|name| wrong(&name.to_string())).collect();
    let text = terminal(&Report {
        problems: vec![problem("a", vec![solution("a", Ac, cases)])],
        ..Report::default()
    });
    assert!(text.lines().count() < 60, "{text}");
    assert!(text.contains("and 986 more"), "{text}");
}

#[test]
fn a_pass_near_a_limit_is_warned_of() {
    let near = CaseResult { cpu_ms: 810.0, memory_kib: 250_000, ..pass("big") };
    assert_eq!(
        near_limit_warnings(&problem("a", vec![solution("a", Ac, vec![pass("1"), near])])),
        [
            "a is near the time limit: 810 ms of 1 s on case big",
            "a is near the memory limit: 244.1 MB of 256 MB on case big"
        ]
    );
    assert!(near_limit_warnings(&mixed().problems[0]).is_empty());
}

#[test]
#[cfg_attr(windows, ignore = "its commands are quoted for a Unix shell")]
fn odd_names_are_not_taken_for_commands_or_flags() {
    assert_eq!(repro().command("list", None, Some("-1")), "harness run list --case=-1");
    assert_eq!(
        repro().command("-x", Some("$a.rs"), Some("a\nb")),
        r"harness --solution '$a.rs' --case $'a\012b' -- -x"
    );
}
