//! JUnit XML: a suite for each problem, and a test for each case of each solution.

use std::fmt::Write;

use harness_model::{ProblemResult, Report, Verdict};

use crate::Writer;
use crate::evidence::{cause, has_own_cause, plain_evidence};
use crate::markup::xml;
use crate::summary::label;

pub const WRITER: Writer = Writer {
    name: Some("junit"),
    extension: Some("xml"),
    mark: MARK,
    ..Writer::for_run_report(|run, _| report(run))
};

const MARK: &str = "<testsuites name=\"harness\"";

struct JunitTest {
    class: String,
    name: String,
    seconds: f64,
    /// The child element's name, type, message and content. A pass or an expected failure has no
    /// such element.
    outcome: Option<(&'static str, String, String, String)>,
}

fn tests_of(problem: &ProblemResult) -> Vec<JunitTest> {
    let mut tests = Vec::new();
    let element = |verdict| if verdict == Verdict::Je { "error" } else { "failure" };
    for solution in &problem.solutions {
        let class = label(&problem.name, &solution.name);
        for case in &solution.cases {
            let fails = case.verdict != Verdict::Ac && !solution.ok;
            let outcome = fails.then(|| {
                (
                    element(case.verdict),
                    case.verdict.to_string(),
                    case.message.clone().unwrap_or_default(),
                    plain_evidence(case),
                )
            });
            tests.push(JunitTest {
                class: class.clone(),
                name: case.name.clone(),
                seconds: case.wall_ms / 1000.0,
                outcome,
            });
        }
        // A failure that no case shows, such as CE, needs a test of its own.
        if solution.cases.is_empty() || (!solution.ok && has_own_cause(solution)) {
            let outcome = (!solution.ok).then(|| {
                (
                    element(solution.verdict),
                    solution.verdict.to_string(),
                    cause(solution),
                    solution.message.clone().unwrap_or_default(),
                )
            });
            tests.push(JunitTest { class, name: solution.name.clone(), seconds: 0.0, outcome });
        }
    }
    let own = problem
        .error
        .as_deref()
        .map(|error| ("error", error))
        .or(problem.skipped.as_ref().map(|skip| ("skipped", skip.reason())));
    tests.extend(own.map(|(element, message)| note(&problem.name, element, message)));
    tests
}

/// Each solution's score and those of its subtasks, as the properties of a suite.
fn properties(problem: &ProblemResult) -> String {
    let mut text = String::new();
    for solution in &problem.solutions {
        let groups = solution.groups.iter().map(|group| {
            (format!("{} {}", solution.name, group.name), group.score, group.max_score)
        });
        for (subject, score, most) in
            [(solution.name.clone(), solution.score, solution.max_score)].into_iter().chain(groups)
        {
            for (kind, value) in [("score", score), ("max_score", most)] {
                text.extend(value.map(|value| {
                    format!(
                        "      <property name=\"{kind} {}\" value=\"{value}\"/>\n",
                        xml(&subject)
                    )
                }));
            }
        }
    }
    if text.is_empty() { text } else { format!("    <properties>\n{text}    </properties>\n") }
}

fn note(name: &str, element: &'static str, message: &str) -> JunitTest {
    JunitTest {
        class: name.to_owned(),
        name: name.to_owned(),
        seconds: 0.0,
        outcome: Some((element, String::new(), message.to_owned(), String::new())),
    }
}

fn totals<'a>(tests: impl Iterator<Item = &'a JunitTest> + Clone) -> String {
    let count = |element| {
        tests
            .clone()
            .filter(|test| test.outcome.as_ref().is_some_and(|outcome| outcome.0 == element))
            .count()
    };
    let seconds = tests.clone().fold(0.0, |sum, test| sum + test.seconds);
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{seconds:.3}\"",
        tests.clone().count(),
        count("failure"),
        count("error"),
        count("skipped")
    )
}

pub fn report(report: &Report) -> String {
    let mut suites: Vec<(&str, Vec<JunitTest>)> =
        report.problems.iter().map(|problem| (problem.name.as_str(), tests_of(problem))).collect();
    let errors = report
        .errors
        .iter()
        .map(String::as_str)
        .chain(report.interrupted.then_some("the run was interrupted"));
    suites.extend(
        Some(("harness", errors.map(|error| note("harness", "error", error)).collect::<Vec<_>>()))
            .filter(|(_, tests)| !tests.is_empty()),
    );

    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{MARK} {}>\n",
        totals(suites.iter().flat_map(|(_, tests)| tests))
    );
    for (index, (name, tests)) in suites.iter().enumerate() {
        _ = writeln!(text, "  <testsuite name=\"{}\" {}>", xml(name), totals(tests.iter()));
        text.extend(report.problems.get(index).map(properties));
        for JunitTest { class, name, seconds, outcome } in tests {
            _ = write!(
                text,
                "    <testcase classname=\"{}\" name=\"{}\" time=\"{seconds:.3}\"",
                xml(class),
                xml(name)
            );
            _ = match outcome {
                None => writeln!(text, "/>"),
                Some((element, kind, message, content)) => {
                    let kind =
                        if kind.is_empty() { String::new() } else { format!(" type=\"{kind}\"") };
                    writeln!(
                        text,
                        ">\n      <{element}{kind} message=\"{}\">{}</{element}>\n    </testcase>",
                        xml(message),
                        xml(content)
                    )
                }
            };
        }
        text += "  </testsuite>\n";
    }
    text + "</testsuites>\n"
}
