//! What `harness doctor` found.

use std::fmt::Write;

use super::style::{GOOD, NOTICE, STRONG, column_width, pad, paint};
use crate::text::{visible, visible_lines};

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
