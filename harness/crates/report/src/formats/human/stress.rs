//! The terminal report of `stress`.

use std::fmt::Write;
use std::time::Duration;

use harness_base::text::{counted, visible};
use harness_base::units::Bytes;
use harness_model::{Counterexample, Missing, StressReport};

use crate::StressNotes;
use crate::evidence::{evidence, field};
use crate::style::{BAD, GOOD, NOTICE, STRONG, paint};
use crate::summary::label;

/// The counterexample if there is one, then how much was tried, and then what went unchecked.
pub(super) fn report(report: &StressReport, notes: &StressNotes<'_>) -> String {
    let mut text = String::new();
    match &report.failure {
        Some(failure) => {
            text += &explain(failure, notes);
            _ = write!(text, "\n{}", paint(BAD, "counterexample found"));
            if failure.original_bytes > failure.input.len() {
                let before = size(failure.original_bytes);
                let after = size(failure.input.len());
                _ = write!(text, ", shrunk from {before} to {after}");
            }
        }
        None => {
            let largest = size(report.largest_input_bytes);
            let style = if report.need_checker > 0 { NOTICE } else { GOOD };
            _ = write!(text, "{} on inputs of up to {largest}", paint(style, "no counterexample"));
        }
    }
    _ = writeln!(text, ", {}", effort(report, notes.elapsed));

    if report.failure.is_none() && report.need_checker > 0 {
        _ = writeln!(
            text,
            "on {} the output differed from the answer and could not be judged, as several answers are right\n{}",
            counted(report.need_checker as usize, "input"),
            Missing::HOW_TO_ADD_CHECKER
        );
    }
    if !report.has_reference {
        text += "answers were not checked: \
                 there is no separate `brute` or `correct` source to compare with\n";
    } else if report.failure.is_none()
        && let Some(bytes) = report.unchecked_from_bytes
    {
        _ = writeln!(
            text,
            "answers were checked in {} of them: from {} of input, the reference is too slow",
            report.checked,
            size(bytes)
        );
    }
    text
}

/// The counterexample's verdict and evidence, where it was saved, and how to see it again.
fn explain(failure: &Counterexample, notes: &StressNotes<'_>) -> String {
    let origin = match &failure.case {
        Some(case) => format!("case {}", visible(case)),
        None => format!("seed {}", failure.seed),
    };
    let title = paint(STRONG, format!("{}, {origin}", label(notes.problem, &failure.solution)));
    let message = failure.message.as_deref().unwrap_or_default();
    let mut text = format!("{}  {title}: {message}\n", paint(BAD, failure.verdict));
    if let Some(details) = &failure.details {
        text += &evidence(details);
    }
    if notes.may_be_illegal {
        let mut caution =
            "this input may be illegal, so check it against the constraints".to_owned();
        if notes.saved_as.is_none() {
            caution += "; --save keeps it";
        }
        text += &field("caution", &[caution]);
    }
    if let Some(path) = &notes.saved_as {
        text += &field("saved", &[visible(path)]);
    }
    text + &field("again", std::slice::from_ref(&notes.repro))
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
