//! The examples in a statement that a tool saved as Markdown or HTML.

mod table;

use crate::answer_rules::{AnswerRules, answer_rules};
use crate::arguments::{is_call, to_json_lines};
use crate::examples::{self, Block, Cause, Example};
use crate::markup::Page;

const NO_EXAMPLES: &str = "it has no example with an `Input` and an `Output`";

/// One example of a saved statement.
pub struct ExampleText {
    /// What a solution is given.
    pub input: String,
    /// What it must give back, if the example says.
    pub answer: Option<String>,
}

/// What a saved statement gives to judge by.
pub struct Readme {
    /// The examples, or else why there are none.
    pub examples: Result<Vec<ExampleText>, &'static str>,
    /// What the statement says of other answers than those of its examples.
    pub rules: AnswerRules,
}

impl Readme {
    /// Takes the examples from the first table that has any, or else from the text.
    ///
    /// `source` gives the text of a solution, and is called only if there is such a table. The
    /// solution's parameters may be in another order than the table's columns.
    pub fn read(markup: &str, source: impl Fn() -> String) -> Self {
        let page = Page::read(markup);
        let from_table = page.tables.iter().find_map(|found| table::examples(found, &source));
        let examples = match from_table {
            Some(examples) => Ok(examples),
            None => examples_in_text(&page),
        };
        Self { examples, rules: answer_rules(&page.text) }
    }
}

/// The examples under the page's `Input` and `Output` headings, or else why there are none.
fn examples_in_text(page: &Page) -> Result<Vec<ExampleText>, &'static str> {
    let found = match examples::parse(&page.text) {
        Ok(found) => found,
        Err(error) if error.cause == Cause::NoExamples => return Err(NO_EXAMPLES),
        Err(error) => return Err(error.cause.message()),
    };
    let has_samples = found.iter().any(|example| example.input.is_sample);

    let mut examples = Vec::new();
    for Example { input, answer } in found {
        if is_call(&input.text) {
            let answer = answer.map(|answer| answer.text);
            examples.push(ExampleText { input: input.text, answer });
            continue;
        }
        // `Input` and `Output` also head prose that describes the format. If the page calls some
        // blocks samples, only those are examples. Otherwise an example must have a number in it.
        let Some(answer) = answer else { continue };
        let is_example =
            if has_samples { input.is_sample } else { has_number(&input) || has_number(&answer) };
        if is_example && is_data(&input, page) && is_data(&answer, page) {
            examples.push(ExampleText { input: input.text, answer: Some(answer.text) });
        }
    }
    if examples.is_empty() { Err(NO_EXAMPLES) } else { Ok(examples) }
}

fn has_number(block: &Block) -> bool {
    let mut words = block.text.split(|c: char| c.is_whitespace() || "[,]".contains(c));
    words.any(|word| word.parse::<i128>().is_ok())
}

/// Whether a block is preformatted or holds only JSON values, and so is not prose.
fn is_data(block: &Block, page: &Page) -> bool {
    page.is_preformatted(block.first_line) || to_json_lines(block.text.as_bytes()).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The input and the answer of each example, for a solution whose parameters are `b` and `a`.
    fn examples(markup: &str) -> Vec<(String, String)> {
        let found = Readme::read(markup, || "def solution(b, a): pass".to_owned())
            .examples
            .unwrap_or_default();
        found
            .into_iter()
            .map(|example| (example.input.trim().to_owned(), example.answer.unwrap()))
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
