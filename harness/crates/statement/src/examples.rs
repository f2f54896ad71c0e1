//! Finds the examples in a pasted statement, or in a file that leetgo keeps.

use std::fmt;

use super::answer::without_prose;
use super::arguments::is_call;

/// A line of only this ends an input or an answer, as the end of a box does on a page.
pub(super) const END_OF_BLOCK: &str = "\x0c";

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Input,
    Output,
    Example,
    /// Its examples are for another signature.
    FollowUp,
    /// Its text belongs to no case.
    Prose,
}

const HEADINGS: [(Heading, &[&str]); 5] = [
    (Heading::FollowUp, &["follow-up example", "follow up example"]),
    (
        Heading::Input,
        &["input", "sample input", "example input", "입력", "예제 입력", "入力例", "输入"],
    ),
    (
        Heading::Output,
        &["output", "sample output", "example output", "출력", "예제 출력", "出力例", "输出"],
    ),
    (Heading::Example, &["example", "examples", "示例"]),
    (
        Heading::Prose,
        &[
            "explanation",
            "constraints",
            "note",
            "notes",
            "follow up",
            "follow-up",
            "解释",
            "说明",
            "提示",
        ],
    ),
];

const LONGEST_HEADING: usize = 20;

const SAMPLE_WORDS: [&str; 4] = ["sample", "example", "예제", "例"];

#[derive(Debug)]
pub struct StatementError {
    pub line: usize,
    pub(super) cause: &'static str,
    /// Whether the text has no example at all.
    pub(super) is_empty: bool,
}

impl StatementError {
    fn at(line: usize, cause: &'static str) -> Self {
        Self { line, cause, is_empty: false }
    }
}

impl fmt::Display for StatementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause)
    }
}

/// An input or an answer, and the line of its heading.
#[derive(Debug, PartialEq)]
pub struct Block {
    pub line: usize,
    /// The line on which its text begins.
    pub(super) first_line: usize,
    pub text: String,
    /// Whether it is said to be a sample or an example, and so is no description of the format.
    pub(super) is_sample: bool,
}

/// Returns each input with its answer, if it has one.
pub fn parse(text: &str) -> Result<Vec<(Block, Option<Block>)>, StatementError> {
    let text = text.replace('\u{a0}', " ").replace('\u{200b}', "");
    let mut examples: Vec<(Block, Option<Block>)> = Vec::new();
    let (mut is_prose, mut is_in_examples, mut is_follow_up) = (true, false, false);
    // The line of an `Example 2:` whose input has not come yet.
    let mut awaited = None;
    for (line, content) in (1..).zip(text.lines()) {
        let heading = heading(content);
        let is_example = matches!(heading, Some((Heading::Example, _)));
        is_follow_up =
            matches!(heading, Some((Heading::FollowUp, _))) || (is_follow_up && !is_example);
        if is_follow_up {
            continue;
        }
        // A call with no result in the text before the examples only illustrates that text.
        if is_example && !is_in_examples && content.ends_with("1:") {
            examples.retain(|(input, answer)| answer.is_some() || !is_call(&input.text));
        }
        is_in_examples |= is_example;
        let is_sample = is_in_examples
            || SAMPLE_WORDS
                .iter()
                .any(|word| heading.is_some() && content.to_lowercase().contains(word));
        let block = |rest: &str| Block { line, first_line: line, text: rest.to_owned(), is_sample };
        match (heading, examples.last_mut()) {
            (Some((Heading::Example, "")), _) if content.contains(char::is_numeric) => {
                awaited.replace(line).map_or(Ok(()), no_input)?;
            }
            (Some((Heading::Input, rest)), _) => {
                awaited = None;
                examples.push((block(rest), None));
            }
            (Some((Heading::Output, rest)), Some((_, answer @ None))) => {
                *answer = Some(block(rest))
            }
            (Some((Heading::Output, _)), _) => {
                return Err(StatementError::at(line, "`Output` has no `Input` before it"));
            }
            (None, Some((input, answer))) if !is_prose => {
                let block = answer.as_mut().unwrap_or(input);
                if block.text.trim().is_empty() {
                    block.first_line = line;
                }
                block.text.extend(["\n", content]);
            }
            _ => {}
        }
        is_prose =
            heading.map_or(is_prose, |(kind, _)| matches!(kind, Heading::Example | Heading::Prose));
    }
    if examples.is_empty() && !text.trim().is_empty() {
        let error = StatementError::at(1, "there is no line that begins with `Input:`");
        return Err(StatementError { is_empty: true, ..error });
    }
    awaited.map_or(Ok(()), no_input)?;
    for (input, answer) in &mut examples {
        for block in [&mut *input].into_iter().chain(answer.as_mut()) {
            block.text = block.text.trim_start_matches('\n').trim_end().to_owned();
        }
        answer.take_if(|answer| answer.text.is_empty());
        if is_call(&input.text) {
            input.text.truncate(arguments_end(&input.text));
            answer
                .iter_mut()
                .for_each(|answer| answer.text = without_prose(&answer.text).to_owned());
        }
    }
    Ok(examples)
}

/// Where the arguments end, if a blank line and then a sentence follow them.
fn arguments_end(input: &str) -> usize {
    let is_sentence = |text: &str| {
        let line = text.trim_start().lines().next().unwrap_or_default();
        line.starts_with(char::is_alphabetic) && line.contains(' ') && !is_call(line)
    };
    let mut gaps = input.match_indices("\n\n").map(|(at, _)| at);
    gaps.find(|&at| is_sentence(&input[at..])).unwrap_or(input.len())
}

fn no_input(line: usize) -> Result<(), StatementError> {
    Err(StatementError::at(line, "this example has no line that begins with `Input:`"))
}

/// If the line is a heading, returns its kind and the text after its colon. A heading that is alone
/// on its line needs no colon.
fn heading(line: &str) -> Option<(Heading, &str)> {
    if line == END_OF_BLOCK {
        return Some((Heading::Prose, ""));
    }
    let (word, rest) = line.split_once([':', '：']).unwrap_or((line, ""));
    // A sample's heading may have a remark, or the label of the page's button, after it.
    let is_sample = SAMPLE_WORDS.iter().any(|sample| word.to_lowercase().contains(sample));
    let word = if is_sample {
        word.split('(').next()?.trim().trim_end_matches("Copy").trim_end_matches("복사")
    } else {
        word
    };
    let word = word
        .trim_matches(|c: char| c.is_whitespace() || c == '*')
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#')
        .to_lowercase();
    // A slip of one letter is forgiven where a colon shows that the word is a heading.
    let is_near = |known: &&str| {
        known.is_ascii() && known.len() > 4 && strsim::osa_distance(known, &word) == 1
    };
    let may_be_misspelt = word.len() < LONGEST_HEADING
        && line.contains(':')
        && line.starts_with(char::is_uppercase)
        && !word.ends_with('s');
    let (kind, _) =
        HEADINGS.iter().find(|(_, words)| words.contains(&word.as_str())).or_else(|| {
            HEADINGS.iter().find(|(_, words)| may_be_misspelt && words.iter().any(is_near))
        })?;
    let rest = rest.trim_start_matches('*').trim();
    // The label may stand twice.
    let again = rest.split_once(':').filter(|(label, _)| label.eq_ignore_ascii_case(&word));
    Some((*kind, again.map_or(rest, |(_, rest)| rest.trim())))
}

#[cfg(test)]
mod tests {
    use harness_base::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    fn texts(text: &str) -> Vec<(String, Option<String>)> {
        parse(text)
            .unwrap()
            .into_iter()
            .map(|(input, answer)| (input.text, answer.map(|answer| answer.text)))
            .collect()
    }

    #[test]
    fn a_statement_keeps_only_its_examples() {
        let statement = "Find the input.\n\nExample 1:\n\nInput:\u{a0}grid = [[1],\n  [2]]\nOutput: 3\nExplanation: one\nand two\n\nExample\u{a0}2:\nInput\n[\"A\"]\n[[]]\nOutput\n[null]\n\nConstraints:\n1 <= n";
        assert_eq!(
            texts(statement),
            [
                ("grid = [[1],\n  [2]]".into(), Some("3".into())),
                ("[\"A\"]\n[[]]".into(), Some("[null]".into()))
            ]
        );
    }

    #[test]
    fn slips_in_headings_are_forgiven() {
        let statement = "Inptu: n = 1\nOuput: 2\nExplaination: 3\nInput: n = 4\n\nSo it is.\nOutput: Output: 5\nStep\tn\n1\t5";
        assert_eq!(
            texts(statement),
            [("n = 1".into(), Some("2".into())), ("n = 4".into(), Some("5".into()))]
        );
    }

    #[test]
    fn an_illustration_and_a_follow_up_are_no_examples() {
        let statement = "Input: n = 9\nis one.\nExample 1:\nInput: n = 1\nOutput: 2\nFollow-up Example:\nInput: n = 1, k = 2\nOutput: 3";
        assert_eq!(texts(statement), [("n = 1".into(), Some("2".into()))]);
    }

    #[test]
    fn leetgo_may_leave_an_output_empty() {
        assert_eq!(
            texts("input:\n1\n2\noutput:\n3\n\ninput:\n4\noutput:\n\n"),
            [("1\n2".into(), Some("3".into())), ("4".into(), None)]
        );
    }

    #[test]
    fn text_that_would_be_lost_is_an_error() {
        assert_eq!(
            parse("Input: 1\nOutput: 2\nOutput: 3").unwrap_err().to_string(),
            "3: `Output` has no `Input` before it"
        );
        assert!(parse("[1,2]\n3").is_err());
        assert_eq!(
            parse("Input: 1\nOutput: 2\nExample 2:\nGiven: 3\nResult: 4").unwrap_err().to_string(),
            "3: this example has no line that begins with `Input:`"
        );
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_examples_come_back_from_a_statement(
            examples in prop::collection::vec(["x = [0-9,\\[\\]]{1,9}(\n\"[a-z:가]{0,5}\")?", "[0-9]{1,3}"], 1..4),
            gap in prop::sample::select(vec![": ", ":\u{a0}", ":\n", "\n"]),
            prose in "(Explanation: [a-z ]{0,9}\n[0-9]{0,3})?",
        ) {
            let block = |[input, answer]: &[String; 2]| format!("Example 1:\nInput{gap}{input}\nOUTPUT{gap}{answer}\n{prose}\n");
            let expected: Vec<_> = examples.iter().map(|[input, answer]| (input.clone(), Some(answer.clone()))).collect();
            prop_assert_eq!(texts(&examples.iter().map(block).collect::<String>()), expected);
        }
    }
}
