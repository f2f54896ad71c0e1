//! What `harness doctor` found.

use std::fmt::Write;

use harness_base::text::{visible, visible_lines};
use harness_base::units::{Bytes, show_duration};
use harness_exec::KnownLoad;

use super::style::{GOOD, NOTICE, STRONG, column_width, pad, paint};

/// Two runs of one program may differ by this much, in the pages of code that they touch.
const MEMORY_SPREAD: Bytes = Bytes::from_mb(4);

/// One row: a language, a limit or a folder, and what was found out about it.
pub struct Check {
    pub subject: String,
    pub is_good: bool,
    pub text: String,
}

impl Check {
    pub fn good(subject: &str, text: String) -> Self {
        Self { subject: subject.to_owned(), is_good: true, text }
    }

    pub fn bad(subject: &str, text: String) -> Self {
        Self { is_good: false, ..Self::good(subject, text) }
    }
}

/// Whether the harness's figures for a program of known time and memory are right.
pub fn measurements(&KnownLoad { usage, memory_at_exit }: &KnownLoad) -> Vec<Check> {
    let row = |subject, is_right, known: String, measured: String, otherwise: &str| {
        let text = format!("a program that used {known} was measured at {measured}");
        if is_right {
            Check::good(subject, text)
        } else {
            Check::bad(subject, format!("{text}: {otherwise}"))
        }
    };
    // Ticks of the clock may fall on either side, and ending takes a little more.
    let is_time_right =
        (KnownLoad::CPU.mul_f64(0.85)..KnownLoad::CPU + KnownLoad::SLEEP / 2).contains(&usage.cpu);
    let is_memory_right = |peak: Bytes| peak.0.abs_diff(KnownLoad::MEMORY.0) <= MEMORY_SPREAD.0;
    let [known, measured] = [KnownLoad::CPU, usage.cpu].map(show_duration);
    let time = if usage.lacks_cpu_time {
        Check::bad("CPU time", "it cannot be read here, so wall time is judged".to_owned())
    } else {
        row("CPU time", is_time_right, known, measured, "times cannot be trusted here")
    };
    let memory = |subject, peak: Bytes, otherwise| {
        row(
            subject,
            is_memory_right(peak),
            KnownLoad::MEMORY.to_string(),
            peak.to_string(),
            otherwise,
        )
    };
    vec![
        time,
        memory("memory", usage.memory, "memory figures cannot be trusted here"),
        memory("last peak", memory_at_exit, "a peak just before a program ends is missed here"),
    ]
}

pub fn human(sections: &[(&str, Vec<Check>)]) -> String {
    let width =
        column_width(sections.iter().flat_map(|(_, checks)| checks).map(|check| &check.subject));
    let mut text = String::new();
    for (title, checks) in sections {
        _ = writeln!(text, "{}{}", if text.is_empty() { "" } else { "\n" }, paint(STRONG, title));
        for Check { subject, is_good, text: found } in checks {
            let mark = if *is_good { paint(GOOD, "ok") } else { paint(NOTICE, "--") };
            let found = visible_lines(found).replace('\n', &format!("\n{}", " ".repeat(width + 8)));
            _ = writeln!(text, "  {mark}  {}  {found}", pad(&visible(subject), width));
        }
    }
    text
}
