//! Finds the examples in a pasted statement, or in a file that leetgo keeps.
//!
//! A *box* is a `<pre>` or a block of code. The box under an `Input` or an `Output` is data, whatever
//! words it has. In plain text, the module `boundary` tells a heading from a line of a sample.

mod boundary;
mod heading;
mod line;

use std::{fmt, mem};

use harness_base::text::{clip, visible};

use super::copy::{Copied, is_button};
use crate::answer::without_prose;
use crate::arguments::is_call;
use crate::is_json;
use crate::reader::page::Outline;
use boundary::{Boundary, OpenBlock, Reading, is_sentence};
pub(super) use heading::{Half, heading_of_half};
use heading::{Heading, HeadingKind, Initial};
use line::{Line, begin_with_box, lines_of};

/// A message quotes at most this much of a line.
const LONGEST_QUOTE: usize = 40;

/// Why the examples of a text cannot be read. It is displayed as `LINE: cause`.
#[derive(Debug)]
pub struct StatementError {
    pub(crate) line: usize,
    /// The text of that line, fit to be printed.
    pub(crate) quote: String,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    NoExamples,
    ExampleWithoutInput,
    OutputWithoutInput,
    HeadingOrData,
    ProseOrData,
    SeveralBoxes,
}

impl Cause {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::NoExamples => "there is no line that begins with `Input:`",
            Self::ExampleWithoutInput => "this example has no line that begins with `Input:`",
            Self::OutputWithoutInput => "`Output` has no `Input` before it",
            Self::HeadingOrData => {
                "this line may be a heading or a part of the sample; delete it with its text, or \
                 move the sample to files of its own"
            }
            Self::ProseOrData => {
                "this line may be a part of the answer or explain it; delete the explanation, or \
                 move the sample to files of its own"
            }
            Self::SeveralBoxes => "several samples share one heading; give each its own",
        }
    }
}

impl StatementError {
    fn at(line: &Line<'_>, cause: Cause) -> Self {
        Self { line: line.number, quote: quote(line.text), cause }
    }
}

impl fmt::Display for StatementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.cause.message())
    }
}

/// The first line of a text, as a message shows it.
pub(crate) fn quote(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    clip(&visible(line), LONGEST_QUOTE)
}

/// The input or the answer of an example.
#[derive(Debug, PartialEq)]
pub struct Block {
    /// The number of the line that has the block's heading, from 1.
    pub line: usize,
    /// What stands after the heading, up to the next one.
    pub text: String,
    /// Whether a heading calls it a sample or an example. If not, it may describe the format.
    pub(crate) is_sample: bool,
    /// Whether its text begins in a box.
    pub(crate) is_preformatted: bool,
    /// Whether it is the whole of one box, so that every character is data.
    is_whole_box: bool,
    /// Whether its text begins on the line of its heading, as in `Output: 3`.
    is_inline: bool,
}

impl Block {
    /// The data of a sample whose box is known.
    fn of_box(line: usize, data: &str) -> Self {
        let text = if data.is_empty() { String::new() } else { format!("{data}\n") };
        Self {
            line,
            text,
            is_sample: true,
            is_preformatted: true,
            is_whole_box: true,
            is_inline: false,
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_end().is_empty()
    }

    fn push_line(&mut self, line: &Line<'_>) {
        if !line.is_blank() && self.is_blank() {
            self.is_preformatted = line.is_in_box;
        }
        self.text.push('\n');
        self.text.push_str(line.text);
    }

    fn fill_with_box(&mut self, lines: &[Line<'_>]) {
        self.text.clear();
        for line in lines {
            self.text.push_str(line.text);
            self.text.push('\n');
        }
        self.is_preformatted = true;
        self.is_whole_box = true;
    }

    /// Drops the text from this offset on. A whole program may read `x = 5` too, so text that stands
    /// below its heading is cut only if a sentence follows.
    fn drop_prose_from(&mut self, offset: usize) {
        let is_prose = self.is_inline || self.text[offset..].lines().any(is_sentence);
        if is_prose && !self.is_whole_box {
            self.text.truncate(offset);
        }
    }

    /// Drops the empty lines before plain text, and all whitespace after it.
    fn trim(&mut self) {
        if !self.is_whole_box {
            self.text = self.text.trim_start_matches('\n').trim_end().to_owned();
        }
    }
}

/// Finds the examples of a plain text. It is an error if a text that is not blank has none, or if
/// it is not clear where one of them ends.
pub fn parse(text: &str) -> Result<Vec<Example>, StatementError> {
    let Found { mut examples, mut errors } = match Copied::read(text) {
        Some(copied) => Found { examples: copied.examples, errors: Vec::new() },
        None => find(text, &Outline::default()),
    };
    errors.extend(examples.iter_mut().filter_map(|example| example.doubt.take()));
    if let Some(first) = errors.into_iter().min_by_key(|error| error.line) {
        return Err(first);
    }
    if examples.is_empty() && !text.trim().is_empty() {
        return Err(StatementError { line: 1, quote: String::new(), cause: Cause::NoExamples });
    }
    Ok(examples)
}

/// All that could be read of a text.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) examples: Vec<Example>,
    /// The faults that belong to none of those examples.
    pub(crate) errors: Vec<StatementError>,
}

/// Finds the examples of a text whose markup has this outline.
pub(crate) fn find(text: &str, outline: &Outline) -> Found {
    // A browser's copy has no-break spaces and zero-width spaces.
    let text = text.replace('\u{a0}', " ").replace('\u{200b}', "");
    let lines = lines_of(&text, outline);
    let mut reader = ExampleReader::default();
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        let used = reader.read_next(rest);
        rest = &rest[used..];
    }
    reader.note_missing_input();

    let mut found = reader.found;
    for example in &mut found.examples {
        example.keep_only_data();
    }
    found
}

/// One example of a statement.
#[derive(Debug)]
pub struct Example {
    /// What stands under its `Input` heading.
    pub input: Block,
    /// What stands under its `Output` heading, if anything does.
    pub answer: Option<Block>,
    /// The first line at which it may have been cut short.
    pub(crate) doubt: Option<StatementError>,
}

impl Example {
    /// A sample whose heading is on this line.
    pub(super) fn with_input(line: usize, data: &str) -> Self {
        Self { input: Block::of_box(line, data), answer: None, doubt: None }
    }

    pub(super) fn set_answer(&mut self, line: usize, data: &str) {
        self.answer = Some(Block::of_box(line, data));
    }

    /// Notes that the line with this number and text may still be a part of the answer.
    pub(super) fn doubt_end(&mut self, line: usize, text: &str) {
        self.doubt = Some(StatementError { line, quote: quote(text), cause: Cause::ProseOrData });
    }

    /// Drops surrounding blank lines, a blank answer, and the prose after a call or its result.
    fn keep_only_data(&mut self) {
        self.input.trim();
        if let Some(answer) = &mut self.answer {
            answer.trim();
        }
        self.answer.take_if(|answer| answer.text.is_empty() && !answer.is_whole_box);

        if !is_call(&self.input.text) {
            return;
        }
        self.input.drop_prose_from(end_of_arguments(&self.input.text));
        if let Some(answer) = &mut self.answer {
            answer.drop_prose_from(without_prose(&answer.text).len());
        }
    }

    /// The half that was begun last.
    fn last_block(&mut self) -> &mut Block {
        self.answer.as_mut().unwrap_or(&mut self.input)
    }
}

/// Collects examples from the lines of a statement.
#[derive(Default)]
struct ExampleReader<'t> {
    found: Found,
    /// The last half of the last example, for as long as further lines belong to it.
    open_block: Option<OpenBlock<'t>>,
    /// The heading of the last example's input.
    input_heading: Option<Heading<'t>>,
    /// Whether a further box has followed that of the last example's input.
    has_second_input_box: bool,
    follows_blank_line: bool,
    /// Whether there has been an `Example` heading.
    has_reached_examples: bool,
    /// Whether the lines belong to a follow-up example, which lasts until the next `Example`.
    is_in_follow_up: bool,
    /// The error for an `Example 2:` whose input has not come yet.
    missing_input: Option<StatementError>,
}

impl<'t> ExampleReader<'t> {
    /// Reads the first of the lines, or the box that begins there. Returns how many lines it used.
    fn read_next(&mut self, lines: &[Line<'t>]) -> usize {
        if let Some(length) = lines[0].box_length {
            let (in_box, after_box) = lines.split_at(length);
            if self.read_box_as_data(in_box, after_box) && length > 0 {
                return length;
            }
        }
        self.read_line(&lines[0], &lines[1..]);
        self.follows_blank_line = lines[0].is_blank();
        1
    }

    /// Reads a box in which no line is a heading. Returns `false`, and reads nothing, if the box has
    /// headings of its own, as LeetCode's have.
    fn read_box_as_data(&mut self, in_box: &[Line<'t>], after_box: &[Line<'t>]) -> bool {
        let Some(open) = self.open_block else {
            if has_own_headings(in_box) {
                return false;
            }
            self.note_further_box(in_box);
            return true;
        };
        if !self.awaits_text() {
            if has_own_headings(in_box) {
                return false;
            }
            in_box.iter().for_each(|line| self.continue_block(line));
            return true;
        }
        if open.heading.kind == HeadingKind::Input && holds_its_own_answer(in_box, after_box) {
            return false;
        }
        if let Some(example) = self.found.examples.last_mut() {
            example.last_block().fill_with_box(in_box);
        }
        self.open_block = None;
        true
    }

    /// A box that no heading awaits is usually a drawing. But one after the input and another after the
    /// answer may well be a second sample.
    fn note_further_box(&mut self, in_box: &[Line<'t>]) {
        let Some(example) = self.found.examples.last() else { return };
        if example.answer.is_none() {
            self.has_second_input_box = example.input.is_sample && example.input.is_whole_box;
        } else if mem::take(&mut self.has_second_input_box)
            && let Some(line) = in_box.first()
        {
            self.found.errors.push(StatementError::at(line, Cause::SeveralBoxes));
        }
    }

    fn read_line(&mut self, line: &Line<'t>, later_lines: &[Line<'t>]) {
        if line.ends_block() {
            // A page may put a heading in one `<div>`, and its box in the next.
            if !self.awaits_text() || !begin_with_box(later_lines) {
                self.open_block = None;
            }
            return;
        }
        if is_button(line.text) && !line.is_in_box && begin_with_box(later_lines) {
            return;
        }
        let Some(heading) = line.heading else {
            self.continue_block(line);
            return;
        };
        match self.reading_of(line, heading, later_lines) {
            Reading::Data => self.continue_block(line),
            Reading::Heading => self.read_heading(line, heading),
            Reading::Unclear => {
                self.doubt_last_example(line, Cause::HeadingOrData);
                self.read_heading(line, heading);
                // What seems to be a new example may be the rest of the last one.
                if line.is_in_box {
                    self.doubt_last_example(line, Cause::HeadingOrData);
                }
            }
        }
    }

    /// Whether a line that looks like a heading is one.
    fn reading_of(&self, line: &Line<'t>, candidate: Heading<'t>, later: &[Line<'t>]) -> Reading {
        let Some(example) = self.found.examples.last() else { return Reading::Heading };
        if candidate.says_expected && example.answer.is_some() {
            let corrects_it = self.corrects_answer(example, candidate, later);
            return if corrects_it { Reading::Heading } else { Reading::Data };
        }
        let Some(block) = self.open_block else { return Reading::Heading };
        let heads_box = !line.is_in_box && begin_with_box(later);
        if line.is_title || heads_box || line.box_length.is_some() {
            return Reading::Heading;
        }
        let begins_with_value = block.input_heading.rest.starts_with(['[', '"']);
        let boundary = Boundary {
            candidate,
            block,
            block_has_text: !self.awaits_text(),
            is_call: begins_with_value || is_call(&example.input.text),
            has_example_headings: self.has_reached_examples,
            follows_blank_line: self.follows_blank_line,
            later_lines: later,
        };
        boundary.reading()
    }

    /// Whether a heading such as `Expected` gives the example's true answer. Where a judge shows a failure,
    /// that comes straight after an `Output`, which is what the solution gave.
    fn corrects_answer(
        &self,
        example: &Example,
        expected: Heading<'t>,
        later: &[Line<'t>],
    ) -> bool {
        if expected.rest.is_empty() && begin_with_box(later) {
            return true;
        }
        let has_result = expected.rest.is_empty() || is_json(expected.rest);
        self.open_block.is_some() && is_call(&example.input.text) && has_result
    }

    fn read_heading(&mut self, line: &Line<'t>, heading: Heading<'t>) {
        if self.is_in_follow_up && heading.kind != HeadingKind::Example {
            return;
        }
        self.is_in_follow_up = heading.kind == HeadingKind::FollowUp;
        match heading.kind {
            HeadingKind::Input => self.start_input(line, heading),
            HeadingKind::Output => self.start_answer(line, heading),
            HeadingKind::Example => self.start_example(line, heading),
            HeadingKind::FollowUp | HeadingKind::Prose => self.open_block = None,
        }
    }

    /// Whether a block is open, and has no text yet.
    fn awaits_text(&self) -> bool {
        let Some(example) = self.found.examples.last() else { return false };
        self.open_block.is_some() && example.answer.as_ref().unwrap_or(&example.input).is_blank()
    }

    /// Adds a line that is no heading to the open input or answer, if there is one.
    fn continue_block(&mut self, line: &Line<'_>) {
        if self.open_block.is_some()
            && let Some(example) = self.found.examples.last_mut()
        {
            example.last_block().push_line(line);
        }
    }

    fn doubt_last_example(&mut self, line: &Line<'_>, cause: Cause) {
        if let Some(example) = self.found.examples.last_mut() {
            example.doubt.get_or_insert_with(|| StatementError::at(line, cause));
        }
    }

    fn start_example(&mut self, line: &Line<'_>, heading: Heading<'_>) {
        self.open_block = None;
        // A call with no result in the text before `Example 1:` only illustrates that text.
        if !self.has_reached_examples && line.text.ends_with("1:") {
            self.found
                .examples
                .retain(|example| example.answer.is_some() || !is_call(&example.input.text));
        }
        self.has_reached_examples = true;

        // Only a numbered heading with nothing after it is sure to have an input under it.
        if heading.rest.is_empty() && line.text.contains(char::is_numeric) {
            self.note_missing_input();
            self.missing_input = Some(StatementError::at(line, Cause::ExampleWithoutInput));
        }
    }

    fn new_block(&self, line: &Line<'_>, heading: Heading<'_>) -> Block {
        Block {
            line: line.number,
            text: heading.rest.to_owned(),
            is_sample: self.has_reached_examples || heading.style.mentions_sample,
            is_preformatted: line.is_in_box,
            is_whole_box: false,
            is_inline: !heading.rest.is_empty(),
        }
    }

    fn start_input(&mut self, line: &Line<'_>, heading: Heading<'t>) {
        self.missing_input = None;
        self.has_second_input_box = false;
        let input = self.new_block(line, heading);
        self.found.examples.push(Example { input, answer: None, doubt: None });
        self.input_heading = Some(heading);
        self.open_block = Some(OpenBlock { heading, input_heading: heading });
    }

    fn start_answer(&mut self, line: &Line<'_>, heading: Heading<'t>) {
        let answer = self.new_block(line, heading);
        if let Some(example) = self.found.examples.last_mut()
            && (example.answer.is_none() || heading.says_expected)
            && let Some(input_heading) = self.input_heading
        {
            example.answer = Some(answer);
            self.open_block = Some(OpenBlock { heading, input_heading });
        } else if self.open_block.take().is_some() {
            // Either this `Output` or the one before it may be a line of the sample.
            self.doubt_last_example(line, Cause::OutputWithoutInput);
        } else {
            self.found.errors.push(StatementError::at(line, Cause::OutputWithoutInput));
        }
    }

    fn note_missing_input(&mut self) {
        self.found.errors.extend(self.missing_input.take());
    }
}

/// Whether a box that no heading awaits is an example with its headings. If not, it is code or a
/// drawing, in which a line such as `input: str` means nothing.
fn has_own_headings(in_box: &[Line<'_>]) -> bool {
    let first = in_box.iter().find(|line| !line.is_blank());
    if first.is_some_and(|line| line.heading.is_some()) {
        return true;
    }
    let mut headings = in_box.iter().filter_map(|line| line.heading);
    headings.any(|heading| heading.kind.is_half() && heading.style.initial != Initial::Small)
}

/// Whether the box under an `Input` heading has the example's `Output` too. That is so only if no
/// `Output` follows the box.
fn holds_its_own_answer(in_box: &[Line<'_>], after_box: &[Line<'_>]) -> bool {
    if !in_box.iter().any(|line| line.looks_like(HeadingKind::Output)) {
        return false;
    }
    let outside_boxes = after_box.iter().filter(|line| !line.is_in_box);
    let mut kinds = outside_boxes.filter_map(|line| line.heading).map(|heading| heading.kind);
    kinds.find(|kind| kind.is_half()) != Some(HeadingKind::Output)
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
    fn the_expected_result_of_a_failure_is_its_answer() {
        for panel in
            ["Input\nn =\n3\nOutput\n6\nExpected\n9", "Input: n = 3\nOutput: 6\nExpected: 9"]
        {
            assert_eq!(texts(panel)[0].1, Some("9".into()), "{panel}");
        }
        let with_remark = "Input: n = 3\nOutput: 9\n\nExpected: O(n) time";
        assert_eq!(texts(with_remark)[0].1, Some("9".into()));
        let explained = "Input: n = 3\nOutput: 9\nExplanation:\nexpected: [1,2]";
        assert_eq!(texts(explained)[0].1, Some("9".into()));
        let as_data = "Input:\n3\nOutput:\nActual: 2\nExpected: 3";
        assert_eq!(texts(as_data)[0].1, Some("Actual: 2\nExpected: 3".into()));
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

    #[test]
    fn a_word_that_is_not_written_like_the_headings_is_data() {
        let words = [
            "note",
            "input",
            "output",
            "example 2",
            "explanation",
            "constraints",
            "# x",
            "출력",
            "输入",
            "入力例 1",
            "Note",
            "Output",
            "Input",
            "Example 2",
            "note: x",
            "  Output:",
            "**",
        ];
        for word in words {
            for (input, output) in [("Input:", "Output:"), ("Sample Input 1:", "Sample Output 1:")]
            {
                let data = format!("a\n{word}\nb");
                let statement = format!("{input}\n{data}\n{output}\n{data}\n\n").repeat(2);
                assert_eq!(texts(&statement), vec![(data.clone(), Some(data)); 2], "{statement}");
            }
        }
        let like_a_call = "Input:\nx = 5\n\nprint x\nOutput:\n5\nnote";
        assert_eq!(texts(like_a_call), [("x = 5\n\nprint x".into(), Some("5\nnote".into()))]);
        assert_eq!(texts("Input:*\nOutput:**"), [("*".into(), Some("**".into()))]);
    }

    #[test]
    fn a_line_that_may_be_a_heading_or_data_is_an_error() {
        for (statement, line) in [
            ("Input:\na\nNote: b\nc\nOutput:\n1", 3),
            ("Input:\n1\nOutput:\na\nNote:\nb", 5),
            ("Input\n1\nOutput\na\nExplanation\nb", 5),
            ("Input\n2\nInput\nb\nOutput\n1", 3),
            ("input\n1\noutput\nnote\nb", 4),
            ("예제 입력 1\n1\n예제 출력 1\n가\n提示\n나", 5),
            ("Input:\n1\nOutput:\nOutput:\n2", 4),
        ] {
            assert_eq!(parse(statement).unwrap_err().line, line, "{statement}");
        }
    }

    #[test]
    fn the_prose_after_a_programs_sample_is_left_out() {
        for statement in [
            "Examples\nInput\n1 2\nOutput\nYES\nNote\nIn the first example it is so.",
            "Input:\n1 2\nOutput:\nYES\nExplanation: 1 is less than 2",
            "Input:\n1 2\nOutput\nYES\n\nExplanation\nIt is so.",
            "输入：\n1 2\n输出：\nYES\n解释：因为一比二更小",
        ] {
            assert_eq!(texts(statement), [("1 2".into(), Some("YES".into()))], "{statement}");
        }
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
