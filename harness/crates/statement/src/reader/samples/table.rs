//! Reads a table of examples, as Programmers writes them: a row for each example, with a column for
//! each argument and a last one for the result.

use super::ExampleText;
use crate::json::{is_json, json_string};
use crate::reader::page::Table;

/// "Input and output", which Programmers puts above its table of examples.
const EXAMPLES_CAPTION: &str = "입출력";
/// "Explanation". A table with this in its caption only explains an example.
const EXPLANATION: &str = "설명";
/// "Parameter". A table with this first cell is one example, with a row for each argument.
const PARAMETER_HEADER: &str = "매개변수";
const RESULT_HEADERS: [&str; 3] = ["result", "return", "answer"];
/// A column with one of these headers numbers or explains the examples.
const REMARK_HEADERS: [&str; 3] = ["예제", "no", EXPLANATION];

struct Column {
    /// The column's place in the table, from 0.
    index: usize,
    /// The column's header, made into the name of a parameter.
    name: String,
}

/// The examples of the first table that has any. If that table is one example, each later table of
/// its kind is another. `parameters` gives the names of a solution's, which set the order of the
/// arguments.
pub(super) fn examples_in(
    tables: &[Table],
    parameters: impl Fn() -> Vec<String>,
) -> Option<Vec<ExampleText>> {
    for (index, table) in tables.iter().enumerate() {
        let Some(mut found) = examples(table, &parameters) else { continue };
        if is_one_example(table) {
            for later in tables[index + 1..].iter().filter(|later| is_one_example(later)) {
                found.extend(examples(later, &parameters).unwrap_or_default());
            }
        }
        return Some(found);
    }
    None
}

/// Whether the table's header has a cell such as `Sample Input`, and one such as `Sample Output`.
pub(super) fn has_input_and_output(table: &Table) -> bool {
    let Some(header) = table.rows.first() else { return false };
    let has_cell_with = |word| header.iter().any(|cell| cell.to_lowercase().contains(word));
    has_cell_with("input") && has_cell_with("output")
}

fn is_one_example(table: &Table) -> bool {
    let first_cell = table.rows.first().and_then(|row| row.first());
    first_cell.is_some_and(|cell| cell.trim() == PARAMETER_HEADER)
}

/// Returns `None` if the table is not one of examples, or if its rows differ in width.
fn examples(table: &Table, parameters: impl Fn() -> Vec<String>) -> Option<Vec<ExampleText>> {
    let rows = if is_one_example(table) { &transposed(&table.rows[1..]) } else { &table.rows };
    let (header, rows) = rows.split_first()?;

    let mut arguments = value_columns(header);
    let result = arguments.pop()?;
    if !is_table_of_examples(&table.caption, &result) || arguments.is_empty() || rows.is_empty() {
        return None;
    }
    sort_as_parameters(&mut arguments, &parameters());

    let mut examples = Vec::new();
    for row in rows {
        if row.len() != header.len() {
            return None;
        }
        let mut input = String::new();
        for argument in &arguments {
            input += &format!("{} = {}\n", argument.name, cell_as_json(&row[argument.index]));
        }
        examples.push(ExampleText { input, answer: Some(cell_as_json(&row[result.index])) });
    }
    Some(examples)
}

/// Turns rows of a name and a value into one row of names and one of values.
fn transposed(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let mut names = Vec::new();
    let mut values = Vec::new();
    for row in rows {
        names.push(row.first().cloned().unwrap_or_default());
        values.push(row.get(1).cloned().unwrap_or_default());
    }
    vec![names, values]
}

/// The columns that hold an argument or the result.
fn value_columns(header: &[String]) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, cell) in header.iter().enumerate() {
        let name = cell.trim().replace(|c: char| !c.is_alphanumeric(), "_");
        if !REMARK_HEADERS.contains(&name.as_str()) {
            columns.push(Column { index, name });
        }
    }
    columns
}

fn is_table_of_examples(caption: &str, last_column: &Column) -> bool {
    if caption.contains(EXPLANATION) {
        return false;
    }
    let has_results = RESULT_HEADERS.contains(&last_column.name.to_lowercase().as_str());
    caption.contains(EXAMPLES_CAPTION)
        || (has_results && caption.to_lowercase().contains("example"))
}

/// Puts the columns in the order of a solution's parameters, if each is named after one of them.
fn sort_as_parameters(columns: &mut [Column], parameters: &[String]) {
    let place_of = |column: &Column| parameters.iter().position(|name| *name == column.name);
    if columns.iter().all(|column| place_of(column).is_some()) {
        columns.sort_by_key(place_of);
    }
}

/// Rewrites a cell as JSON. Most cells are JSON already, but one may be written as in Python, or be
/// a string with no quotes.
fn cell_as_json(cell: &str) -> String {
    let cell = cell.replace('\u{a0}', " ");
    let cell = cell.trim();
    let spellings = [
        cell.to_owned(),
        cell.replace(['\'', '‘', '’', '“', '”'], "\""),
        cell.replace("True", "true").replace("False", "false"),
        without_thousands_commas(cell),
    ];
    if let Some(json) = spellings.into_iter().find(|spelling| is_json(spelling)) {
        return json;
    }
    if let Some(after_quote) = cell.strip_prefix('"')
        && let Some(content) = after_quote.strip_suffix('"')
    {
        return json_string(content);
    }
    // A malformed array is left as it is, so that it does not pass for a string.
    if cell.starts_with('[') { cell.to_owned() } else { json_string(cell) }
}

/// `1081` for `1,081`. Any other text stays as it is.
fn without_thousands_commas(cell: &str) -> String {
    let is_three_digits = |group: &str| group.len() == 3 && group.parse::<u16>().is_ok();
    if cell.split(',').skip(1).all(is_three_digits) {
        cell.replace(',', "")
    } else {
        cell.to_owned()
    }
}
