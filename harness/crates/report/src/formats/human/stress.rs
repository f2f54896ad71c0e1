//! The terminal report of `stress`.

use std::fmt::Write;

use harness_base::text::{counted, visible};
use harness_base::units::Bytes;
use harness_model::StressReport;

use crate::StressNotes;
use crate::evidence::{evidence, field};
use crate::style::{BAD, GOOD, STRONG, paint};
use crate::summary::label;

pub fn report(report: &StressReport, notes: &StressNotes<'_>) -> String {
    let StressNotes { problem, saved_as, may_be_illegal, repro, elapsed } = notes;
    let size = |bytes: usize| Bytes(bytes as u64);
    let effort = format!(
        "{}{}{}, {:.1} s{}",
        counted(report.runs as usize, "run"),
        if report.extra_inputs > 0 {
            format!(" and {}", counted(report.extra_inputs as usize, "extra input"))
        } else {
            String::new()
        },
        if report.discarded > 0 {
            format!(", {} discarded", report.discarded)
        } else {
            String::new()
        },
        elapsed.as_secs_f64(),
        if report.interrupted { ", interrupted" } else { "" }
    );
    let mut text = String::new();
    if let Some(failure) = &report.failure {
        let origin = failure.case.as_ref().map_or_else(
            || format!("seed {}", failure.seed),
            |case| format!("case {}", visible(case)),
        );
        let title = paint(STRONG, format!("{}, {origin}", label(problem, &failure.solution)));
        _ = writeln!(
            text,
            "{}  {title}: {}",
            paint(BAD, failure.verdict),
            failure.message.as_deref().unwrap_or_default()
        );
        text += &failure.details.as_deref().map(evidence).unwrap_or_default();
        if *may_be_illegal {
            let keep = if saved_as.is_some() { "" } else { "; --save keeps it" };
            text += &field(
                "caution",
                &[format!("this input may be illegal, so check it against the constraints{keep}")],
            );
        }
        text += &(field("saved", saved_as.as_ref().map(visible).as_slice())
            + &field("again", std::slice::from_ref(repro)));
        let shrunk = if failure.original_bytes > failure.input.len() {
            format!(
                ", shrunk from {} to {}",
                size(failure.original_bytes),
                size(failure.input.len())
            )
        } else {
            String::new()
        };
        _ = writeln!(text, "\n{}{shrunk}, {effort}", paint(BAD, "counterexample found"));
    } else {
        _ = writeln!(
            text,
            "{} on inputs of up to {}, {effort}",
            paint(GOOD, "no counterexample"),
            size(report.largest_input_bytes)
        );
    }
    if !report.has_reference {
        text += "answers were not checked: there is no separate `brute` or `correct` source to compare with\n";
    } else if let Some(bytes) = report.unchecked_from_bytes.filter(|_| report.failure.is_none()) {
        _ = writeln!(
            text,
            "answers were checked in {} of them: from {} of input, the reference is too slow",
            report.checked,
            size(bytes)
        );
    }
    text
}
