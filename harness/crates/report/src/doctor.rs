//! The report of `harness doctor`, which checks the machine's compilers, limits and measurements.

use std::fmt::Write;

use harness_base::text::{visible, visible_lines};
use harness_base::units::{Bytes, show_duration};
use harness_exec::{KnownLoad, Usage};

use crate::style::{GOOD, NOTICE, STRONG, column_width, pad, paint};

/// A measured peak of memory counts as right if it is within this much of the known one. Two runs of
/// one program differ in the pages of code that they touch.
const MEMORY_SPREAD: Bytes = Bytes::from_mb(4);

/// A measured CPU time counts as wrong if it is below this share of the known one. The system counts
/// it in ticks of a clock, so it may fall a little short.
const LEAST_SHARE_OF_CPU_TIME: f64 = 0.85;

/// One row: a language, a limit or a folder, and what was found out about it.
pub struct Check {
    /// What was checked, such as `memory`.
    pub subject: String,
    /// Whether it works as it should.
    pub is_good: bool,
    /// What was found. It may have several lines.
    pub text: String,
}

impl Check {
    /// A row for something that works.
    pub fn good(subject: &str, text: String) -> Self {
        Self { subject: subject.to_owned(), is_good: true, text }
    }

    /// A row for something that is missing or does not work in full.
    pub fn bad(subject: &str, text: String) -> Self {
        Self { subject: subject.to_owned(), is_good: false, text }
    }
}

/// Checks the harness's figures for a program whose time and memory are known.
pub fn measurements(load: &KnownLoad) -> Vec<Check> {
    vec![
        check_cpu_time(&load.usage),
        check_memory("memory", load.usage.memory, "memory figures cannot be trusted here"),
        check_memory(
            "last peak",
            load.memory_at_exit,
            "a peak just before a program ends is missed here",
        ),
    ]
}

fn check_cpu_time(usage: &Usage) -> Check {
    let subject = "CPU time";
    if usage.lacks_cpu_time {
        return Check::bad(subject, "it cannot be read here, so wall time is judged".to_owned());
    }
    let least = KnownLoad::CPU.mul_f64(LEAST_SHARE_OF_CPU_TIME);
    // The program also sleeps. Half of that time leaves room for the cost of exiting, and still
    // catches a clock that counts sleep as CPU time.
    let too_much = KnownLoad::CPU + KnownLoad::SLEEP / 2;
    let text = describe_measurement(&show_duration(KnownLoad::CPU), &show_duration(usage.cpu));
    if (least..too_much).contains(&usage.cpu) {
        Check::good(subject, text)
    } else {
        Check::bad(subject, format!("{text}: times cannot be trusted here"))
    }
}

/// `consequence` tells the user what it means if the measured `peak` is wrong.
fn check_memory(subject: &str, peak: Bytes, consequence: &str) -> Check {
    let text = describe_measurement(&KnownLoad::MEMORY.to_string(), &peak.to_string());
    if peak.0.abs_diff(KnownLoad::MEMORY.0) <= MEMORY_SPREAD.0 {
        Check::good(subject, text)
    } else {
        Check::bad(subject, format!("{text}: {consequence}"))
    }
}

fn describe_measurement(known: &str, measured: &str) -> String {
    format!("a program that used {known} was measured at {measured}")
}

/// The checks under one heading.
pub struct Section {
    /// The heading, such as `Languages`.
    pub title: &'static str,
    /// A row of the report for each.
    pub checks: Vec<Check>,
}

/// The report for a terminal.
pub fn terminal_report(sections: &[Section]) -> String {
    let all_checks = sections.iter().flat_map(|section| &section.checks);
    let subject_width = column_width(all_checks.map(|check| &check.subject));
    let mut text = String::new();
    for Section { title, checks } in sections {
        if !text.is_empty() {
            text.push('\n');
        }
        _ = writeln!(text, "{}", paint(STRONG, title));
        for check in checks {
            text += &row(check, subject_width);
        }
    }
    text
}

fn row(check: &Check, subject_width: usize) -> String {
    let mark = if check.is_good { paint(GOOD, "ok") } else { paint(NOTICE, "--") };
    let subject = pad(&visible(&check.subject), subject_width);
    // Further lines of the text begin below its first.
    let next_line = format!("\n      {}  ", " ".repeat(subject_width));
    let found = visible_lines(&check.text).replace('\n', &next_line);
    format!("  {mark}  {subject}  {found}\n")
}
