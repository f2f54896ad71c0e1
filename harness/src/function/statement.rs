//! Finds the examples in a pasted statement, or in a file that leetgo keeps.

use std::fmt;

/// Headings whose text belongs to no case.
const PROSE: [&str; 7] =
    ["example", "explanation", "constraints", "note", "notes", "follow up", "follow-up"];

#[derive(Debug)]
pub struct StatementError {
    pub line: usize,
    cause: &'static str,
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
    pub text: String,
}

/// Returns each input with its answer, if it has one.
pub fn parse(text: &str) -> Result<Vec<(Block, Option<Block>)>, StatementError> {
    let text = text.replace('\u{a0}', " ").replace('\u{200b}', "");
    let mut examples: Vec<(Block, Option<Block>)> = Vec::new();
    let mut is_prose = true;
    // The line of an `Example 2:` whose input has not come yet.
    let mut awaited = None;
    for (line, content) in (1..).zip(text.lines()) {
        let heading = heading(content);
        match &heading {
            Some((word, "")) if word == "example" && content.contains(char::is_numeric) => {
                awaited.replace(line).map_or(Ok(()), no_input)?;
            }
            Some((word, _)) if word == "input" => awaited = None,
            _ => {}
        }
        let block = |rest: &str| Block { line, text: rest.to_owned() };
        match (heading.as_ref().map(|(word, rest)| (word.as_str(), *rest)), examples.last_mut()) {
            (Some(("input", rest)), _) => examples.push((block(rest), None)),
            (Some(("output", rest)), Some((_, answer @ None))) => *answer = Some(block(rest)),
            (Some(("output", _)), _) => {
                return Err(StatementError { line, cause: "`Output` has no `Input` before it" });
            }
            (None, Some((input, answer))) if !is_prose => {
                answer.as_mut().unwrap_or(input).text.extend(["\n", content])
            }
            _ => {}
        }
        is_prose = heading.map_or(is_prose, |(word, _)| PROSE.contains(&word.as_str()));
    }
    if examples.is_empty() && !text.trim().is_empty() {
        return Err(StatementError {
            line: 1,
            cause: "there is no line that begins with `Input:`",
        });
    }
    awaited.map_or(Ok(()), no_input)?;
    for (input, answer) in &mut examples {
        for block in [input].into_iter().chain(answer.as_mut()) {
            block.text = block.text.trim_start_matches('\n').trim_end().to_owned();
        }
        answer.take_if(|answer| answer.text.is_empty());
    }
    Ok(examples)
}

fn no_input(line: usize) -> Result<(), StatementError> {
    Err(StatementError { line, cause: "this example has no line that begins with `Input:`" })
}

/// If the line is a heading, returns its word in lower case and the text after its colon. A heading
/// that is alone on its line needs no colon.
fn heading(line: &str) -> Option<(String, &str)> {
    let (word, rest) = line.split_once(':').unwrap_or((line, ""));
    let word = word
        .trim_matches(|c: char| c.is_whitespace() || c == '*')
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
        .to_lowercase();
    (word == "input" || word == "output" || PROSE.contains(&word.as_str()))
        .then(|| (word, rest.trim_start_matches('*').trim()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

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
            parse("Input: 1\nOutput: 2\nExample 2:\nInptu: 3\nOuput: 4").unwrap_err().to_string(),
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
