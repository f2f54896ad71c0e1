//! The score table, and then what a teacher may have to look into.

use std::fmt::Write;

use harness_base::text::{clip, counted, visible_name};
use harness_model::{Grade, GradeReport, Points, Remark, RemarkKind, Verdict};

use crate::style::{BAD, FAINT, NOTICE, STRONG, column_width, pad, paint};
use crate::summary::one_line;

const LONGEST_NAME: usize = 40;

/// A score, with the verdict that cost it the rest.
fn cell(grade: &Grade) -> String {
    let score = grade.score.map_or_else(|| "?".to_owned(), |score| score.to_string());
    match grade.verdict {
        None if grade.score.is_some() && grade.message.is_none() => "-".to_owned(),
        None | Some(Verdict::Ac) => score,
        Some(verdict) => format!("{verdict} {score}"),
    }
}

pub fn table(report: &GradeReport) -> String {
    if report.entrants.is_empty() {
        return String::new();
    }
    let name = |name: &str| clip(&visible_name(name), LONGEST_NAME);
    let heads = report.problems.iter().map(|problem| name(&problem.name));
    let mosts = || report.problems.iter().map(|problem| problem.max_score);
    let most = |most: Option<Points>| most.map_or_else(String::new, |most| most.to_string());
    let mut rows = vec![Vec::from_iter(
        ["entrant".to_owned()].into_iter().chain(heads).chain(["total".to_owned()]),
    )];
    rows.push(
        ["out of".to_owned()].into_iter().chain(mosts().chain([mosts().sum()]).map(most)).collect(),
    );
    rows.extend(report.entrants.iter().map(|entrant| {
        let cells = entrant.results.iter().map(cell).chain([entrant.total.to_string()]);
        [name(&entrant.name)].into_iter().chain(cells).collect()
    }));
    let widths = Vec::from_iter(
        (0..rows[0].len()).map(|column| column_width(rows.iter().map(|row| &row[column]))),
    );
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let to_the_right = |(cell, width): (&String, &usize)| {
            format!("  {}{cell}", " ".repeat(width.saturating_sub(column_width([cell]))))
        };
        let line = pad(&row[0], widths[0])
            + &String::from_iter(row.iter().zip(&widths).skip(1).map(to_the_right));
        let line = line.trim_end();
        _ = writeln!(
            text,
            "{}",
            match index {
                0 => paint(STRONG, line),
                1 => paint(FAINT, line),
                _ => line.to_owned(),
            }
        );
    }
    let remarks = remarks(report);
    let counts = format!(
        "{} on {}",
        counted(report.entrants.len(), "entrant"),
        counted(report.problems.len(), "problem")
    );
    let state = match (report.interrupted, report.is_complete()) {
        (true, _) => format!(", {}", paint(NOTICE, "interrupted")),
        (_, false) => format!(", {}", paint(BAD, "and not all could be judged")),
        _ => String::new(),
    };
    let mut grades = report.entrants.iter().flat_map(|entrant| &entrant.results);
    let hint = grades
        .any(|grade| grade.verdict.is_some_and(|verdict| verdict != Verdict::Ac))
        .then(|| paint(FAINT, "; --report FILE.html gives the cause of each failure"));
    let gap = if remarks.is_empty() { "" } else { "\n" };
    format!("{text}\n{remarks}{gap}{counts}{state}{}\n", hint.unwrap_or_default())
}

fn remarks(report: &GradeReport) -> String {
    let line = |Remark { kind, subject, message }| {
        let word = match kind {
            RemarkKind::ProblemError => paint(BAD, " ERR"),
            RemarkKind::JudgeError => paint(BAD, "  JE"),
            RemarkKind::Note => paint(NOTICE, "NOTE"),
        };
        format!("{word}  {}: {}\n", visible_name(&subject), clip(&one_line(message), 300))
    };
    report.remarks().into_iter().map(line).collect()
}
