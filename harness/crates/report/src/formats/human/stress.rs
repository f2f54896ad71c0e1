//! The terminal report of `stress`.

use std::fmt::Write;
use std::time::Duration;

use harness_base::text::{clip, counted, visible};
use harness_base::units::{Bytes, show_duration};
use harness_model::{Counterexample, FoundBy, Missing, SlowestInput, StressReport};

use crate::StressNotes;
use crate::evidence::{evidence_after_input, field};
use crate::style::{BAD, GOOD, NOTICE, STRONG, paint};
use crate::summary::label;

/// A list of doubts or guesses shows this many lines, and then says how many more there are.
const MOST_LISTED: usize = 8;
/// A line of an earlier input is clipped to this many characters.
const INPUT_WIDTH: usize = 90;
/// A run that is shorter than this is mostly the start of the program, and its shape says nothing.
const LEAST_NOTABLE_MS: u64 = 5;

/// The counterexample or the all-clear, with how much was tried.
pub(super) fn report(report: &StressReport, notes: &StressNotes<'_>) -> String {
    let effort = effort(report, notes.elapsed);
    let mut text = String::new();
    for warning in &report.warnings {
        _ = writeln!(text, "{} {}", paint(NOTICE, "warning:"), visible(warning));
    }
    if let Some(failure) = &report.failure {
        _ = writeln!(text, "{}\n{}, {effort}", explain(failure, notes), found(failure));
        return text;
    }
    _ = write!(text, "{}, {effort}\n{}", all_clear(report), reservations(report));
    if !report.has_reference {
        text += "answers were not checked, so a wrong idea cannot be seen; \
                 add a brute force, such as brute.py, beside the solution\n";
    }
    text
}

fn found(failure: &Counterexample) -> String {
    let mut text = paint(BAD, "counterexample found");
    if failure.original_bytes > failure.input.len() {
        let before = size(failure.original_bytes);
        let after = size(failure.input.len());
        _ = write!(text, ", shrunk from {before} to {after}");
    }
    text
}

/// How many inputs were compared, and up to what size. With no reference, they were only run.
fn all_clear(report: &StressReport) -> String {
    let style = if report.need_checker > 0 { NOTICE } else { GOOD };
    let (count, largest) = if report.has_reference {
        (report.compared_inputs, report.largest_compared_bytes)
    } else {
        (report.distinct_inputs, report.largest_input_bytes)
    };
    let inputs = counted(count as usize, "different input");
    format!("{} among {inputs} of up to {}", paint(style, "no counterexample"), size(largest))
}

/// What an all-clear does not cover, and what it rests on.
fn reservations(report: &StressReport) -> String {
    let mut text = field("guessed", &listed(&report.guesses));
    let not_understood: Vec<String> =
        report.not_understood.iter().map(|line| format!("not understood: {line}")).collect();
    text += &field("ignored", &listed(&not_understood));
    text += &field("checked", &closer_looks(report));
    if let Some(slowest) = &report.slowest
        && slowest.cpu_ms >= LEAST_NOTABLE_MS
    {
        text += &field("slowest", &[slowest_run(slowest)]);
    }
    if report.untried_shapes > 0 {
        let shapes = counted(report.untried_shapes, "more shape");
        _ = writeln!(text, "a longer search would try the largest input in {shapes}");
    }
    if report.cut_short {
        text += "the time ran out while a program was running, so its input was not judged\n";
    }
    if report.exhausted {
        text += "the search ended early, as it found no more inputs to try\n";
    }
    if report.need_checker > 0 {
        _ = writeln!(
            text,
            "on {} the output differed from the answer and could not be judged, as several answers are right\n{}",
            counted(report.need_checker as usize, "input"),
            Missing::HOW_TO_ADD_CHECKER
        );
    }
    let unanswered =
        report.distinct_inputs.saturating_sub(report.compared_inputs + report.need_checker);
    if let Some(shortest) = report.unchecked_from_bytes
        && unanswered > 0
    {
        _ = writeln!(
            text,
            "the reference is too slow for {}, of {} to {}, so only crashes and limits were checked there",
            counted(unanswered as usize, "more input"),
            size(shortest),
            size(report.largest_input_bytes)
        );
    }
    text
}

/// What was checked besides the answers.
fn closer_looks(report: &StressReport) -> Vec<String> {
    let mut lines = Vec::new();
    if report.checked_build_runs > 0 {
        let runs = counted(report.checked_build_runs as usize, "run");
        lines.push(format!("for overflows and bad indices, in {runs} of a checked build"));
    }
    if report.split_inputs > 0 {
        let inputs = counted(report.split_inputs as usize, "input");
        lines.push(format!("that each test case gives the same output alone, on {inputs}"));
    }
    lines
}

/// Such as `main.cpp took 40 ms of 1 s, on 1.2 MB with sorted values`.
fn slowest_run(slowest: &SlowestInput) -> String {
    format!(
        "{} took {} of {}, on {} with {}",
        visible(&slowest.solution),
        show_duration(Duration::from_millis(slowest.cpu_ms)),
        show_duration(Duration::from_millis(slowest.time_limit_ms)),
        size(slowest.bytes),
        visible(&slowest.shape)
    )
}

/// The counterexample's verdict, doubts and evidence, where it was saved, and how to see it again.
fn explain(failure: &Counterexample, notes: &StressNotes<'_>) -> String {
    let origin = match (&failure.case, &failure.shape) {
        (Some(case), _) => format!("case {}", visible(case)),
        (None, Some(shape)) => format!("on {}", visible(shape)),
        (None, None) => format!("seed {}", failure.seed),
    };
    let title = paint(STRONG, format!("{}, {origin}", label(notes.problem, &failure.solution)));
    let message = failure.message.as_deref().unwrap_or_default();
    let mut text = format!("{}  {title}: {message}\n", paint(BAD, failure.verdict));
    if let Some(earlier) = &failure.earlier_input {
        let lines: Vec<String> = earlier
            .lines()
            .take(MOST_LISTED)
            .map(|line| clip(&visible(line), INPUT_WIDTH))
            .collect();
        text += &field("after", &lines);
    }
    if let Some(details) = &failure.details {
        text += &field("input", &details.input);
    }
    text += &doubts(failure, notes);
    if let Some(details) = &failure.details {
        text += &evidence_after_input(details);
    }
    if let Some(reference) = &failure.reference
        && failure.found_by == FoundBy::Comparison
        && !notes.has_checker
    {
        text += &field("differ", &[one_is_wrong(failure, reference)]);
    }
    if let Some(path) = &notes.saved_as {
        text += &field("saved", &[visible(path)]);
    } else if failure.earlier_input.is_none()
        && (notes.may_be_illegal || !failure.doubts.is_empty() || failure.found_by.is_closer_look())
    {
        text += &field("keep", &["it is not a case yet; --save keeps it".to_owned()]);
    }
    text + &field("again", std::slice::from_ref(&notes.repro))
}

/// The doubts, under a line that says what to make of them.
fn doubts(failure: &Counterexample, notes: &StressNotes<'_>) -> String {
    if failure.doubts.is_empty() {
        return String::new();
    }
    let advice = if notes.may_be_illegal {
        "this input may be illegal, so check it against the statement:"
    } else {
        "the solution may not be at fault:"
    };
    let mut lines = vec![paint(NOTICE, advice)];
    lines.extend(listed(&failure.doubts).iter().map(|doubt| format!("- {doubt}")));
    field("doubts", &lines)
}

fn one_is_wrong(failure: &Counterexample, reference: &str) -> String {
    let solution = visible(&failure.solution);
    let reference = visible(reference);
    format!("{solution} gave the output and {reference} the answer, so one of them is wrong")
}

fn listed(lines: &[String]) -> Vec<String> {
    let mut listed: Vec<String> = lines.iter().take(MOST_LISTED).map(visible).collect();
    if lines.len() > MOST_LISTED {
        listed.push(format!("and {} more, which --format json lists", lines.len() - MOST_LISTED));
    }
    listed
}

/// Such as `1000 runs and 40 extra inputs, 3 discarded, 1.2 s`.
fn effort(report: &StressReport, elapsed: Duration) -> String {
    let mut text = counted(report.runs as usize, "run");
    if report.extra_inputs > 0 {
        _ = write!(text, " and {}", counted(report.extra_inputs as usize, "extra input"));
    }
    if report.discarded > 0 {
        _ = write!(text, ", {} discarded", report.discarded);
    }
    _ = write!(text, ", {:.1} s", elapsed.as_secs_f64());
    if report.interrupted {
        text += ", interrupted";
    }
    text
}

fn size(bytes: usize) -> Bytes {
    Bytes(bytes as u64)
}
