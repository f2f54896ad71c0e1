//! What `harness doctor` found.

use std::fmt::Write;

use super::style::{GOOD, NOTICE, STRONG, column_width, pad, paint};
use crate::text::{visible, visible_lines};

pub struct Finding {
    subject: String,
    is_good: bool,
    text: String,
}

impl Finding {
    pub fn of(subject: &str, state: Result<String, String>) -> Self {
        let is_good = state.is_ok();
        let (Ok(text) | Err(text)) = state;
        Self { subject: subject.to_owned(), is_good, text }
    }
}

pub fn human(sections: &[(&str, Vec<Finding>)]) -> String {
    let width = column_width(
        sections.iter().flat_map(|(_, findings)| findings).map(|finding| &finding.subject),
    );
    let mut text = String::new();
    for (title, findings) in sections {
        _ = writeln!(text, "{}{}", if text.is_empty() { "" } else { "\n" }, paint(STRONG, title));
        for Finding { subject, is_good, text: found } in findings {
            let mark = if *is_good { paint(GOOD, "ok") } else { paint(NOTICE, "--") };
            let found = visible_lines(found).replace('\n', &format!("\n{}", " ".repeat(width + 8)));
            _ = writeln!(text, "  {mark}  {}  {found}", pad(&visible(subject), width));
        }
    }
    text
}
