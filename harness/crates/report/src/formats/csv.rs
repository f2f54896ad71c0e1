//! The score table of `grade`, for a spreadsheet.

use harness_base::text::visible;
use harness_model::GradeReport;

use crate::Writer;

pub const WRITER: Writer = Writer {
    name: Some("csv"),
    extension: Some("csv"),
    mark: "entrant,",
    grade: Some(table),
    ..Writer::EMPTY
};

/// A spreadsheet takes a cell that begins with one of these for a formula. Some take the full-width
/// forms so too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// In some countries a spreadsheet splits cells at `;`, so that is quoted like a comma.
fn text_cell(text: &str) -> String {
    let text = visible(text);
    let text =
        if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text };
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A score that could not be worked out is an empty cell.
fn table(report: &GradeReport) -> String {
    let problems =
        String::from_iter(report.problems.iter().map(|problem| text_cell(&problem.name) + ","));
    let rows = report.entrants.iter().map(|entrant| {
        let scores = entrant
            .results
            .iter()
            .map(|grade| grade.score.map_or_else(String::new, |it| it.to_string()) + ",");
        format!("{},{}{}\n", text_cell(&entrant.name), String::from_iter(scores), entrant.total)
    });
    format!("entrant,{problems}total\n{}", String::from_iter(rows))
}
