//! The labels, figures and totals of a run, as every format words them.

use std::collections::BTreeSet;
use std::time::Duration;

use harness_base::text::{counted, visible, visible_message, visible_name};
use harness_base::units::{Bytes, show_duration};
use harness_model::{
    CaseResult, HelperInUse, ProblemResult, ProblemStatus, Report, Role, SolutionResult, Verdict,
    WorkspaceBinary,
};

use super::style::{BAD, GOOD, NOTICE, column_width, paint};

/// A pass that uses more than this share of a limit may fail on another machine.
const NEAR_LIMIT: f64 = 0.8;

pub const WALL_JUDGED: &str = "judged by wall time, as CPU time could not be read";

/// A solution is named only where its problem's name does not say which it is.
pub fn label(problem: &str, solution: &str) -> String {
    visible_name(&if WorkspaceBinary::name_for(problem) == solution {
        problem.to_owned()
    } else {
        format!("{problem} {solution}")
    })
}

/// A message for a row.
pub fn one_line(message: &str) -> String {
    visible_message(message).replace('\n', "\\n").replace('\t', "\\t")
}

/// The width of the column of labels, given each problem's name with its solutions' names. These
/// are known before judging, so rows can be printed as they finish.
pub fn label_width<'a>(
    problems: impl Iterator<Item = (&'a str, impl Iterator<Item = &'a str>)>,
) -> usize {
    column_width(problems.flat_map(|(problem, solutions)| {
        solutions.map(move |solution| label(problem, solution)).chain([visible_name(problem)])
    }))
}

/// A solution that had no answer to be judged by has only been run.
pub fn verdict_word(solution: &SolutionResult) -> &'static str {
    if solution.has_no_verdict() { "RAN" } else { solution.verdict.name() }
}

/// How many cases passed, and the worst time and memory.
pub fn figures(solution: &SolutionResult) -> Option<[String; 3]> {
    let (slowest, largest) = worst(solution)?;
    let passed =
        format!("{}/{}", solution.cases.len() - solution.failures().count(), solution.cases.len());
    Some([passed, show_duration(cpu(slowest)), Bytes::from_kib(largest.memory_kib).to_string()])
}

pub fn remarks(solution: &SolutionResult) -> Vec<String> {
    let references: BTreeSet<&str> =
        solution.cases.iter().filter_map(|case| case.answer_from.as_deref()).collect();
    let supplied = solution.cases.iter().filter(|case| case.answer_from.is_some()).count();
    let reused = solution.cases.iter().filter(|case| case.cached).count();
    let unanswered = solution.unanswered.len();
    let remarks = [
        solution.unsolved.then(|| "unsolved".to_owned()),
        // A compiler that says no more than this was most likely stopped at a limit.
        solution.message.clone().filter(|message| solution.unsolved && !message.contains('\n')),
        (unanswered > 0).then(|| format!("{} with no answer", counted(unanswered, "case"))),
        solution.unmet.clone().or_else(|| expectation_remark(solution)),
        (supplied > 0).then(|| {
            format!(
                "{} from {}",
                counted(supplied, "answer"),
                Vec::from_iter(references).join(", ")
            )
        }),
        (reused > 0).then(|| format!("{reused} reused")),
    ];
    remarks.into_iter().flatten().collect()
}

fn expectation_remark(
    SolutionResult { expected, ok, score, .. }: &SolutionResult,
) -> Option<String> {
    // Where any verdict will do, it is the score that something is expected of.
    let is_of_the_score = expected.verdicts == Verdict::OF_CASES;
    match (expected.allows_failing(), ok) {
        (true, true) if !is_of_the_score || score.is_some() => Some("as expected".to_owned()),
        (true, false) if !is_of_the_score => Some(format!("expected {expected}")),
        _ => None,
    }
}

/// Such as `checker check.cpp; generator a.py, b.py`. A `correct` is left out, as it is judged too
/// and so is named already.
pub fn helpers(problem: &ProblemResult) -> Option<String> {
    let by_role = problem
        .helpers
        .chunk_by(|a, b| a.role == b.role)
        .filter(|same| same[0].role != Role::Correct);
    let describe = |same: &[HelperInUse]| {
        let names: Vec<&str> = same.iter().map(|helper| helper.name.as_str()).collect();
        format!("{} {}", same[0].role.name(), names.join(", "))
    };
    Some(visible_name(
        &by_role.map(describe).chain(problem.notes.iter().cloned()).collect::<Vec<_>>().join("; "),
    ))
    .filter(|text| !text.is_empty())
}

fn cpu(case: &CaseResult) -> Duration {
    Duration::try_from_secs_f64(case.cpu_ms / 1000.0).unwrap_or_default()
}

/// The cases with the most time and the most memory.
fn worst(solution: &SolutionResult) -> Option<(&CaseResult, &CaseResult)> {
    solution
        .cases
        .iter()
        .max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
        .zip(solution.cases.iter().max_by_key(|case| case.memory_kib))
}

pub fn near_limit_warnings(problem: &ProblemResult) -> Vec<String> {
    let mut warnings = Vec::new();
    for solution in problem.solutions.iter().filter(|solution| solution.verdict == Verdict::Ac) {
        let Some((slowest, largest)) = worst(solution) else { continue };
        let mut warn = |what, used: String, limit: String, case: &CaseResult| {
            let label = label(&problem.name, &solution.name);
            warnings.push(format!(
                "{label} is near the {what} limit: {used} of {limit} on case {}",
                visible(&case.name)
            ));
        };
        if slowest.cpu_ms > NEAR_LIMIT * solution.time_limit_ms as f64 {
            warn(
                "time",
                show_duration(cpu(slowest)),
                show_duration(Duration::from_millis(solution.time_limit_ms)),
                slowest,
            );
        }
        if largest.memory_kib as f64 > NEAR_LIMIT * solution.memory_limit_kib as f64 {
            let size = |kib| Bytes::from_kib(kib).to_string();
            warn("memory", size(largest.memory_kib), size(solution.memory_limit_kib), largest);
        }
    }
    warnings
}

pub fn totals(report: &Report, elapsed: Option<Duration>) -> String {
    let summary = report.summary();
    let problems = counted(summary.problems, "problem");
    let mut parts = vec![match summary.failed {
        0 if summary.passed == summary.problems => paint(GOOD, format!("{problems} passed")),
        0 => format!("{} of {problems} passed", summary.passed),
        failed => paint(BAD, format!("{failed} of {problems} failed")),
    }];
    let is_unsolved = |problem: &&ProblemResult| {
        problem.status() == ProblemStatus::Failed
            && problem.solutions.iter().all(|solution| solution.ok || solution.unsolved)
    };
    if let unsolved @ 1.. = report.problems.iter().filter(is_unsolved).count() {
        parts[0] += &format!(" ({unsolved} unsolved)");
    }
    parts.extend((summary.errors > 0).then(|| paint(BAD, counted(summary.errors, "error"))));
    parts.extend(
        (summary.skipped > 0).then(|| paint(NOTICE, format!("{} skipped", summary.skipped))),
    );
    parts.push(counted(summary.cases, "case"));
    parts.extend(elapsed.map(|elapsed| format!("{:.1} s", elapsed.as_secs_f64())));
    let is_wall_judged = report.solutions().flat_map(|it| &it.cases).any(|case| case.wall_judged);
    parts.extend(is_wall_judged.then(|| paint(NOTICE, WALL_JUDGED)));
    parts.extend(report.interrupted.then(|| paint(NOTICE, "interrupted")));
    parts.join(", ")
}
