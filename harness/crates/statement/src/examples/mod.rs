//! Finds the examples in a pasted statement, or in a file that leetgo keeps.

mod heading;

use std::fmt;

use crate::answer::without_prose;
use crate::arguments::is_call;
use heading::{Heading, HeadingKind, mentions_sample};

/// Why the examples of a text cannot be read. It is displayed as `LINE: cause`.
#[derive(Debug)]
pub struct StatementError {
    pub(crate) line: usize,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    NoExamples,
    ExampleWithoutInput,
    OutputWithoutInput,
}

impl Cause {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::NoExamples => "there is no line that begins with `Input:`",
            Self::ExampleWithoutInput => "this example has no line that begins with `Input:`",
            Self::OutputWithoutInput => "`Output` has no `Input` before it",
        }
    }
}

impl fmt::Display for StatementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause.message())
    }
}

/// The input or the answer of an example.
#[derive(Debug, PartialEq)]
pub struct Block {
    /// The number of the line that has the block's heading, from 1.
    pub line: usize,
    /// The number of the line on which the block's text begins.
    pub(crate) first_line: usize,
    /// What stands after the heading, up to the next one.
    pub text: String,
    /// Whether a heading calls it a sample or an example. If not, it may describe the format.
    pub(crate) is_sample: bool,
}

impl Block {
    fn push_line(&mut self, number: usize, line: &str) {
        if self.text.trim().is_empty() {
            self.first_line = number;
        }
        self.text.push('\n');
        self.text.push_str(line);
    }

    /// Drops the empty lines before the text, and all whitespace after it.
    fn trim(&mut self) {
        self.text = self.text.trim_start_matches('\n').trim_end().to_owned();
    }
}

/// Finds the examples of a text. It is an error if a text that is not blank has none.
pub fn parse(text: &str) -> Result<Vec<Example>, StatementError> {
    // A browser's copy has no-break spaces and zero-width spaces.
    let text = text.replace('\u{a0}', " ").replace('\u{200b}', "");
    let mut reader = ExampleReader::default();
    for (number, line) in (1..).zip(text.lines()) {
        reader.read_line(number, line)?;
    }
    if reader.examples.is_empty() && !text.trim().is_empty() {
        return Err(StatementError { line: 1, cause: Cause::NoExamples });
    }
    reader.check_no_input_is_awaited()?;

    let mut examples = reader.examples;
    for example in &mut examples {
        example.keep_only_data();
    }
    Ok(examples)
}

/// One example of a statement.
#[derive(Debug)]
pub struct Example {
    /// What stands under its `Input` heading.
    pub input: Block,
    /// What stands under its `Output` heading, if anything does.
    pub answer: Option<Block>,
}

impl Example {
    /// Drops surrounding blank lines, a blank answer, and the prose after a call or its result.
    fn keep_only_data(&mut self) {
        self.input.trim();
        if let Some(answer) = &mut self.answer {
            answer.trim();
        }
        self.answer.take_if(|answer| answer.text.is_empty());

        if is_call(&self.input.text) {
            self.input.text.truncate(end_of_arguments(&self.input.text));
            if let Some(answer) = &mut self.answer {
                answer.text = without_prose(&answer.text).to_owned();
            }
        }
    }
}

/// Collects examples from the lines of a statement, one line at a time.
#[derive(Default)]
struct ExampleReader {
    examples: Vec<Example>,
    /// Whether the last heading was an `Input` or an `Output`, so that further lines belong to it.
    is_in_block: bool,
    /// Whether there has been an `Example` heading.
    has_reached_examples: bool,
    /// Whether the lines belong to a follow-up example, which lasts until the next `Example`.
    is_in_follow_up: bool,
    /// The line of an `Example 2:` whose input has not come yet.
    example_awaiting_input: Option<usize>,
}

impl ExampleReader {
    fn read_line(&mut self, number: usize, line: &str) -> Result<(), StatementError> {
        let Some(heading) = Heading::parse(line) else {
            self.continue_block(number, line);
            return Ok(());
        };
        if self.is_in_follow_up && heading.kind != HeadingKind::Example {
            return Ok(());
        }
        self.is_in_follow_up = heading.kind == HeadingKind::FollowUp;
        self.is_in_block = matches!(heading.kind, HeadingKind::Input | HeadingKind::Output);

        match heading.kind {
            HeadingKind::Example => self.start_example(number, line, heading)?,
            HeadingKind::Input => self.start_input(self.new_block(number, line, heading)),
            HeadingKind::Output => self.start_answer(self.new_block(number, line, heading))?,
            HeadingKind::FollowUp | HeadingKind::Prose => {}
        }
        Ok(())
    }

    /// Adds a line that is no heading to the open input or answer, if there is one.
    fn continue_block(&mut self, number: usize, line: &str) {
        if self.is_in_block
            && let Some(example) = self.examples.last_mut()
        {
            let block = example.answer.as_mut().unwrap_or(&mut example.input);
            block.push_line(number, line);
        }
    }

    fn start_example(
        &mut self,
        number: usize,
        line: &str,
        heading: Heading<'_>,
    ) -> Result<(), StatementError> {
        // A call with no result in the text before `Example 1:` only illustrates that text.
        if !self.has_reached_examples && line.ends_with("1:") {
            self.examples
                .retain(|example| example.answer.is_some() || !is_call(&example.input.text));
        }
        self.has_reached_examples = true;

        // Only a numbered heading with nothing after it is sure to have an input under it.
        if heading.rest.is_empty() && line.contains(char::is_numeric) {
            self.check_no_input_is_awaited()?;
            self.example_awaiting_input = Some(number);
        }
        Ok(())
    }

    fn new_block(&self, number: usize, line: &str, heading: Heading<'_>) -> Block {
        Block {
            line: number,
            first_line: number,
            text: heading.rest.to_owned(),
            is_sample: self.has_reached_examples || mentions_sample(line),
        }
    }

    fn start_input(&mut self, input: Block) {
        self.example_awaiting_input = None;
        self.examples.push(Example { input, answer: None });
    }

    fn start_answer(&mut self, answer: Block) -> Result<(), StatementError> {
        match self.examples.last_mut() {
            Some(example) if example.answer.is_none() => {
                example.answer = Some(answer);
                Ok(())
            }
            _ => Err(StatementError { line: answer.line, cause: Cause::OutputWithoutInput }),
        }
    }

    fn check_no_input_is_awaited(&self) -> Result<(), StatementError> {
        match self.example_awaiting_input {
            Some(line) => Err(StatementError { line, cause: Cause::ExampleWithoutInput }),
            None => Ok(()),
        }
    }
}

/// The offset of the first blank line that a sentence follows, or else the length of the input.
fn end_of_arguments(input: &str) -> usize {
    for (offset, _) in input.match_indices("\n\n") {
        if begins_with_sentence(&input[offset..]) {
            return offset;
        }
    }
    input.len()
}

fn begins_with_sentence(text: &str) -> bool {
    let line = text.trim_start().lines().next().unwrap_or_default();
    line.starts_with(char::is_alphabetic) && line.contains(' ') && !is_call(line)
}

#[cfg(test)]
mod tests {
    use harness_base::testing::seeded;
    use proptest::prelude::*;

    use super::*;

    /// The input and the answer of each example.
    fn texts(text: &str) -> Vec<(String, Option<String>)> {
        parse(text)
            .unwrap()
            .into_iter()
            .map(|example| (example.input.text, example.answer.map(|answer| answer.text)))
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
            let mut statement = String::new();
            let mut expected = Vec::new();
            for [input, answer] in examples {
                statement += &format!("Example 1:\nInput{gap}{input}\nOUTPUT{gap}{answer}\n{prose}\n");
                expected.push((input, Some(answer)));
            }
            prop_assert_eq!(texts(&statement), expected);
        }
    }
}
