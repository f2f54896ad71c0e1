//! Tells which of the blocks under `Input` and `Output` are a statement's samples.

mod table;

use super::copy::is_prose;
use super::examples::{self, Block, Cause, Example, Found, StatementError, quote};
use super::page::{Outline, Page};
use crate::arguments::{is_call, to_json_lines};

/// A block with one of these describes a format, unless a heading calls it a sample.
const SIGNS_OF_A_FORMAT: [&str; 4] = [" <= ", "≤", " ... ", "…"];

/// One example of a statement.
#[derive(Clone, Debug, PartialEq)]
pub struct ExampleText {
    /// What a solution is given.
    pub input: String,
    /// What it must give back, if the example says.
    pub answer: Option<String>,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) examples: Vec<ExampleText>,
    pub(super) unread: Vec<Unread>,
}

/// A part of a statement that may be an example, and is not among its examples.
#[derive(Clone, Debug)]
pub struct Unread {
    /// Where it is and what is wrong, in words that can follow "as".
    pub reason: String,
    /// Whether it is surely meant as an example. If not, it may be only prose.
    pub is_error: bool,
    /// Whether it has an input and an output, of which it is only unclear where they end.
    pub is_whole_sample: bool,
}

impl Unread {
    fn of_error(error: &StatementError) -> Self {
        let reason = match error.cause {
            Cause::HeadingOrData => format!(
                "the line `{}` may be a heading or a part of a sample; give each input and each \
                 output a block of code of its own",
                error.quote
            ),
            cause => format!("at `{}`, {}", error.quote, cause.message()),
        };
        let is_whole_sample =
            matches!(error.cause, Cause::HeadingOrData | Cause::ProseOrData | Cause::SeveralBoxes);
        Self { reason, is_error: true, is_whole_sample }
    }

    fn of_input(input: &Block, fault: &str) -> Self {
        let reason = format!("the example that begins with `{}` {fault}", quote(&input.text));
        Self { reason, is_error: false, is_whole_sample: false }
    }
}

impl Samples {
    /// Takes the examples from the first table that has any, or else from the text.
    pub(super) fn of_page(page: &Page, parameters: impl Fn() -> Vec<String>) -> Self {
        let mut samples = match table::examples_in(&page.tables, parameters) {
            Some(examples) => Self { examples, unread: Vec::new() },
            None => Self::among(examples::find(&page.text, &page.outline), is_boxed_or_json),
        };
        if samples.examples.is_empty() && page.tables.iter().any(table::has_input_and_output) {
            let reason = "a table with the columns `Input` and `Output` is not read".to_owned();
            samples.unread.push(Unread { reason, is_error: false, is_whole_sample: false });
        }
        samples
    }

    pub(super) fn of_boxes(examples: Vec<Example>) -> Self {
        Self::among(Found { examples, errors: Vec::new() }, is_boxed_or_json)
    }

    /// Plain text has no boxes, so there a block is data unless it has a sentence.
    pub(super) fn of_typed_text(text: &str) -> Self {
        let found = examples::find(text, &Outline::default());
        Self::among(found, |block| !block.text.lines().any(is_prose))
    }

    /// Keeps those of the found examples that are samples. `is_data` tells a block from prose.
    fn among(found: Found, is_data: fn(&Block) -> bool) -> Self {
        let Found { examples, errors } = found;
        let mut samples = Self::default();
        for error in &errors {
            // A page with no `Input` at all has no examples, and its `Output` heads something else.
            if !examples.is_empty() || error.cause != Cause::OutputWithoutInput {
                samples.unread.push(Unread::of_error(error));
            }
        }
        let has_samples = examples.iter().any(|example| example.input.is_sample);
        for example in examples {
            match (Nature::of(&example, has_samples, is_data), &example.doubt) {
                (Nature::Description, _) => {}
                (_, Some(doubt)) => samples.unread.push(Unread::of_error(doubt)),
                (Nature::Unusable(fault), None) => {
                    samples.unread.push(Unread::of_input(&example.input, fault));
                }
                (Nature::Example, None) => {
                    let answer = example.answer.map(|answer| answer.text);
                    samples.examples.push(ExampleText { input: example.input.text, answer });
                }
            }
        }
        samples
    }
}

/// What stands under an `Input` and its `Output`. Those words also head a description of the format.
enum Nature {
    Example,
    Description,
    /// It may be meant as an example. The text says what stands against that.
    Unusable(&'static str),
}

impl Nature {
    /// `has_samples` tells whether the page calls some blocks samples. Only those are then examples.
    fn of(example: &Example, has_samples: bool, is_data: fn(&Block) -> bool) -> Self {
        let input = &example.input;
        if is_call(&input.text) {
            return Self::Example;
        }
        if has_samples && !input.is_sample {
            return Self::Description;
        }
        // What is left of a sample that may have been cut short shows nothing of its nature.
        if example.doubt.is_some() && input.is_preformatted {
            return Self::Example;
        }
        let Some(answer) = &example.answer else {
            let is_meant = input.is_sample && !input.is_blank();
            return if is_meant { Self::Unusable("has no `Output`") } else { Self::Description };
        };
        // A template has both boxes empty.
        if input.is_blank() && answer.is_blank() {
            return Self::Description;
        }
        match (input.is_sample, is_data(input) && is_data(answer)) {
            (true, true) => Self::Example,
            (true, false) => Self::Unusable("is not in blocks of code"),
            (false, false) => Self::Description,
            (false, true) if looks_like_format(input, answer) => {
                Self::Unusable("may only describe the format; if not, head it `Sample Input`")
            }
            (false, true) => Self::Example,
        }
    }
}

fn looks_like_format(input: &Block, answer: &Block) -> bool {
    let has_sign = SIGNS_OF_A_FORMAT.iter().any(|sign| input.text.contains(sign));
    has_sign || !(has_number(input) || has_number(answer))
}

fn has_number(block: &Block) -> bool {
    let mut words = block.text.split(|c: char| c.is_whitespace() || "[,]".contains(c));
    words.any(|word| word.parse::<i128>().is_ok())
}

/// Whether a block is preformatted or holds only JSON values, and so is not prose.
fn is_boxed_or_json(block: &Block) -> bool {
    block.is_preformatted || to_json_lines(block.text.as_bytes()).is_ok()
}

#[cfg(test)]
mod tests {
    use crate::{Form, Statement};

    /// The input and the answer of each example, for a solution whose parameters are `b` and `a`.
    fn examples(markup: &str) -> Vec<(String, String)> {
        let trimmed =
            |(input, answer): (String, String)| (input.trim().into(), answer.trim().into());
        exact_examples(markup).into_iter().map(trimmed).collect()
    }

    fn exact_examples(markup: &str) -> Vec<(String, String)> {
        let found =
            Statement::read_for(markup, Form::Markup, || vec!["b".to_owned(), "a".to_owned()])
                .examples;
        found.into_iter().map(|example| (example.input, example.answer.unwrap())).collect()
    }

    fn reasons(markup: &str) -> Vec<String> {
        Statement::read(markup, Form::Markup)
            .unread
            .into_iter()
            .map(|unread| unread.reason)
            .collect()
    }

    #[test]
    fn every_line_of_a_box_is_data() {
        let lines = [
            "note",
            "Note:",
            "Input",
            "Input: 1",
            "Output",
            "Output: 2",
            "Sample Output 1",
            "Example 2:",
            "Explanation: it is so",
            "Constraints:",
            "Follow-up example",
            "# x",
            "## Output",
            "출력",
            "예제 입력 1",
            "输出：3",
            "解释",
            "",
            "  a ",
            "**a** _b_",
            "<b> &amp;",
            "`a` \\* [b](c)",
            "```",
            "<pre>",
            "x = 1\n\nprint x",
        ];
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
        for line in lines {
            for data in
                [format!("a\n{line}\nb\n"), format!("{line}\nb\n"), format!("a\n\n{line}\n")]
            {
                let mut boxes = vec![
                    format!("````text\n{data}````"),
                    format!("<pre>\n{}</pre>", escaped(&data)),
                    format!("<div><pre>\n{}</pre></div>", escaped(&data)),
                ];
                // An indented block cannot begin or end with a blank line.
                if data.trim_matches('\n').len() + 1 == data.len() {
                    boxes.push(data.lines().map(|line| format!("    {line}\n")).collect());
                }
                for (sample, title) in boxes.iter().zip(["<h1>T</h1>", "# T", "# T", "# T"]) {
                    let markup = format!(
                        "{title}\n\n## Sample Input\n\n{sample}\n\n## Sample Output\n\n{sample}\n\nWhy."
                    );
                    assert_eq!(exact_examples(&markup), [(data.clone(), data.clone())], "{markup}");
                }
            }
        }
    }

    #[test]
    fn a_box_may_have_an_element_for_each_line() {
        let markup = "<p>Examples</p><div><div>Input</div><pre><div>2</div><div>note</div></pre></div>\
            <div><div>Output</div><pre>\nnote<br>1\n  </pre></div>";
        assert_eq!(exact_examples(markup), [("2\nnote\n".into(), "note\n1\n".into())]);
    }

    #[test]
    fn a_box_with_its_own_headings_is_read_as_plain_text() {
        let markup = |word| format!("Example 1:\n```\nInput:\n{word}\nb\nOutput:\n{word}\n```");
        assert_eq!(examples(&markup("note")), [("note\nb".into(), "note".into())]);
        assert_eq!(examples(&markup("Note:")), []);
        assert!(reasons(&markup("Note:"))[0].contains("`Note:` may be a heading"));
    }

    #[test]
    fn a_sample_that_is_not_read_is_named_and_prose_is_not() {
        let sample = "## Sample Input\na b\n## Sample Output\nc";
        assert_eq!(
            reasons(sample),
            ["the example that begins with `a b` is not in blocks of code"]
        );
        assert!(reasons("|Input|Output|\n|-|-|\n|1|2|")[0].contains("table"));
        for prose in [
            "## Input\nTwo numbers.\n## Constraints\nSmall.\n## Output\nTheir sum.",
            "## Output\nTheir sum.",
            "## Sample Input\n```\n```\n## Sample Output\n```\n```",
            "```\nclass A:\n    input: int\n    output: 1\n```",
        ] {
            assert!(reasons(prose).is_empty() && examples(prose).is_empty(), "{prose}");
        }
    }

    #[test]
    fn a_second_sample_under_the_same_headings_is_named_and_a_drawing_is_not() {
        let page = |more_input: &str| {
            format!(
                "## Sample Input\n```\n1\n```\n{more_input}## Sample Output\n```\n2\n```\n```\n4\n```"
            )
        };
        assert!(reasons(&page("```\n3\n```\n"))[0].contains("several samples share one heading"));
        assert!(reasons(&page("")).is_empty());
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
        assert_eq!(examples(&format!("{upright}\n\n{upright}")).len(), 2);
        let words = "입출력 예\n\n|s|result|\n|-|-|\n|Output|설명|";
        assert_eq!(examples(words), [("s = \"Output\"".into(), "\"설명\"".into())]);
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
