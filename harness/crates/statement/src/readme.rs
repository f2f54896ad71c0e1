//! The examples in a statement that a tool saved as Markdown or HTML.

use harness_base::text::{Syntax, tokens};
use serde::de::IgnoredAny;

use super::answer_rules::answer_rules;
use super::arguments::{is_call, one_per_line};
use super::examples::{self, Block};
use super::markup::{Page, Table};
use crate::AnswerRules;

/// What Programmers puts above its table of examples, and at the head of its last column.
const TABLE_CAPTION: &str = "입출력";
const RESULT_HEADS: [&str; 3] = ["result", "return", "answer"];
/// A table with this first cell is one example, with a row for each argument.
const PARAMETER_HEAD: &str = "매개변수";
/// Such a column numbers or explains the examples.
const REMARK_HEADS: [&str; 3] = ["예제", "no", "설명"];

pub struct Readme {
    /// Each input with its answer, or else why there are none.
    pub examples: Result<Vec<(String, Option<String>)>, &'static str>,
    pub rules: AnswerRules,
}

impl Readme {
    /// `source` gives a solution's text, whose parameters may be in another order than a table's columns.
    pub fn read(markup: &str, source: impl Fn() -> String) -> Self {
        let page = Page::read(markup);
        let examples = match page.tables.iter().find_map(|table| examples_in_table(table, &source))
        {
            Some(examples) => Ok(examples),
            None => examples_in_text(&page),
        };
        Self { examples, rules: answer_rules(&page.text) }
    }
}

fn examples_in_text(page: &Page) -> Result<Vec<(String, Option<String>)>, &'static str> {
    const NONE: &str = "it has no example with an `Input` and an `Output`";
    let blocks = examples::parse(&page.text)
        .map_err(|error| if error.is_empty { NONE } else { error.cause })?;
    let is_preformatted =
        |block: &Block| page.preformatted.binary_search(&block.first_line).is_ok();
    let has_samples = blocks.iter().any(|(input, _)| input.is_sample);
    let has_number = |block: &Block| {
        block
            .text
            .split(|c: char| c.is_whitespace() || "[,]".contains(c))
            .any(|word| word.parse::<i128>().is_ok())
    };
    // The same headings also stand over prose that describes the input and the output.
    let example = |(input, answer): (Block, Option<Block>)| {
        if is_call(&input.text) {
            return Some((input.text, answer.map(|answer| answer.text)));
        }
        let is_data =
            |block: &Block| is_preformatted(block) || one_per_line(block.text.as_bytes()).is_ok();
        answer
            .filter(|answer| {
                input.is_sample || (!has_samples && (has_number(&input) || has_number(answer)))
            })
            .filter(|answer| is_data(&input) && is_data(answer))
            .map(|answer| (input.text, Some(answer.text)))
    };
    Some(Vec::from_iter(blocks.into_iter().filter_map(example)))
        .filter(|found| !found.is_empty())
        .ok_or(NONE)
}

/// A row for each example, with a column for each argument and one for the result.
fn examples_in_table(
    Table { caption, rows }: &Table,
    source: impl Fn() -> String,
) -> Option<Vec<(String, Option<String>)>> {
    let column = |index: usize| {
        rows[1..].iter().map(|row| row.get(index).cloned().unwrap_or_default()).collect()
    };
    let is_upright = rows.first()?.first()?.trim() == PARAMETER_HEAD;
    let rows = if is_upright { &vec![column(0), column(1)] } else { rows };
    let (head, rows) = rows.split_first()?;
    let names = head.iter().map(|name| name.trim().replace(|c: char| !c.is_alphanumeric(), "_"));
    let mut columns: Vec<(usize, String)> =
        names.enumerate().filter(|(_, name)| !REMARK_HEADS.contains(&name.as_str())).collect();
    let (result, result_name) = columns.pop()?;
    let is_result = RESULT_HEADS.contains(&result_name.to_lowercase().as_str());
    let is_examples = caption.contains(TABLE_CAPTION)
        || (is_result && caption.to_lowercase().contains("example"));
    (is_examples && !caption.contains("설명") && !columns.is_empty() && !rows.is_empty())
        .then_some(())?;

    let source = source();
    let words = tokens(&source, Syntax::C);
    let start =
        words.array_windows().position(|pair| *pair == ["solution", "("]).unwrap_or(words.len());
    let parameter = |name: &str| {
        words[start..].iter().take_while(|&&word| word != ")").position(|&word| word == name)
    };
    if columns.iter().all(|(_, name)| parameter(name).is_some()) {
        columns.sort_by_key(|(_, name)| parameter(name));
    }
    let example = |row: &Vec<String>| {
        let argument =
            |(column, name): &(usize, String)| format!("{name} = {}\n", as_json(&row[*column]));
        (row.len() == head.len())
            .then(|| (columns.iter().map(argument).collect(), Some(as_json(&row[result]))))
    };
    rows.iter().map(example).collect()
}

/// A cell is mostly JSON, but may be written as in Python, or be a string with no quotes.
fn as_json(cell: &str) -> String {
    let cell = cell.replace('\u{a0}', " ").trim().to_owned();
    let requoted = cell.replace(['\'', '‘', '’', '“', '”'], "\"");
    let is_json = |text: &String| serde_json::from_str::<IgnoredAny>(text).is_ok();
    let spellings = [
        cell.clone(),
        requoted,
        cell.replace("True", "true").replace("False", "false"),
        without_group_commas(&cell),
    ];
    spellings.into_iter().find(is_json).unwrap_or_else(|| {
        match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => serde_json::Value::from(inner).to_string(),
            None if cell.starts_with('[') => cell,
            None => serde_json::Value::from(cell).to_string(),
        }
    })
}

/// `1081` for `1,081`. Any other text stays as it is.
fn without_group_commas(cell: &str) -> String {
    let is_grouped =
        cell.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    if is_grouped { cell.replace(',', "") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn examples(markup: &str) -> Vec<(String, String)> {
        let found = Readme::read(markup, || "def solution(b, a): pass".to_owned())
            .examples
            .unwrap_or_default();
        found
            .into_iter()
            .map(|(input, answer)| (input.trim().to_owned(), answer.unwrap()))
            .collect()
    }

    #[test]
    fn every_way_to_write_an_example_gives_the_same_text() {
        for markup in [
            "<h2>T</h2><p>x</p>\n<pre>\n\n<b>Input:</b> p = &quot;a*b*&lt;&quot;\n<b>Output:</b> 2\n</pre><p>More.</p>",
            "<div><p><b>Input:</b>&nbsp;<span>p = \"a*b*&lt;\"</span></p>\n<p>Output: 2</p><p>As it is.</p></div>",
            "**Example 1:**\n\n```\nInput: p = \"a*b*<\"\nOutput: 2\n```\nMore.",
            "- **Input:** p = \"a*b*<\"\n- **Output:** `2`",
            "**示例 1：**\n```\n输入：p = \"a*b*<\"\n输出：2\n解释：x\n```",
            "# T\n\n<h5>입출력 예</h5>\n<table><tr><th>p</th><th>result</th></tr><tr><td>'a*b*&lt;'</td><td>2</td></tr></table>",
            "### 입출력 예\n\n|p|return|\n|-|-|\n|a*b*<|2|",
        ] {
            assert_eq!(examples(markup), [("p = \"a*b*<\"".into(), "2".into())], "{markup}");
        }
    }

    #[test]
    fn a_tables_columns_are_the_parameters_of_their_names() {
        let table = "입출력 예\n\n|예제|a|b|answer|설명|\n|-|-|-|-|-|\n|1|2|3|5|2 + 3|";
        assert_eq!(examples(table), [("b = 3\na = 2".into(), "5".into())]);
        let upright = "입출력 예\n\n|매개변수|값|\n|-|-|\n|n|1,081|\n|출력|1,2|";
        assert_eq!(examples(upright), [("n = 1081".into(), "\"1,2\"".into())]);
    }

    #[test]
    fn a_description_of_the_input_is_no_example() {
        let format = "## Input\n```\nN M\n```\n## Output\nPrint the sum.\n";
        assert_eq!(examples(format), []);
        let format = "## Input\n```\nA B\n```\n## Output\n```\nA+B\n```\n";
        assert_eq!(examples(format), []);
        let sample = "## Sample Input 1 (large) Copy\n```\na b\n\nc\n```\nA note.\n## Sample Output 1\n```\nYes\n```\nWhy.";
        assert_eq!(examples(&format!("{format}{sample}")), [("a b\n\nc".into(), "Yes".into())]);
    }
}
