//! Cuts a statement into sentences, and sorts them by the part of the page that they stand in.

use std::iter;

use unicode_normalization::UnicodeNormalization;

use super::phrases::Phrases;
use crate::reader::Statement;
use crate::reader::page::END_OF_BLOCK;

/// A longer line is an example's data, and is passed over.
const LONGEST_PROSE_BYTES: usize = 10_000;
/// A heading that is known by its words has at most this many bytes.
const LONGEST_LABEL_BYTES: usize = 20;
/// A heading that is not known by its words has at most this many bytes.
const LONGEST_TITLE_BYTES: usize = 50;

/// The headings that are known by all that stands before their colon, but for a number.
const HEADINGS: [(Heading, Phrases); 7] = [
    (
        Heading::Description,
        Phrases("description, problem, problem statement, problem description, 题目, 题目描述"),
    ),
    (
        Heading::Example,
        Phrases(
            "example, examples, sample, input, output, sample input, sample output, 示例, 样例, 例子, 输入, 输出",
        ),
    ),
    (Heading::Explanation, Phrases("解释, 说明, 解析")),
    (Heading::Note, Phrases("note, notes, 注意, 注")),
    (
        Heading::Constraints,
        Phrases("constraints, constraint, 提示, 限制, 约束, 约束条件, 数据范围"),
    ),
    (Heading::Aside, Phrases("tip, tips, bonus, challenge, 进阶, 拓展, 扩展")),
    (
        Heading::Editorial,
        Phrases(
            "solution, solutions, my solution, editorial, approach, my approach, intuition, \
             algorithm, idea, my notes, discussion, 解法, 题解, 方法, 思路, 解题思路",
        ),
    ),
];
/// The headings that are known by their first words, with or without a colon.
const HEADING_STARTS: [(Heading, Phrases); 2] = [
    (Heading::Explanation, Phrases("explanation, explanations")),
    (Heading::Aside, Phrases("follow up, follow-up, followup, hint, hints, 提示1, 提示2, 提示3")),
];
/// A sentence that begins with one of these is an example within the description.
const ILLUSTRATION: Phrases = Phrases(
    "for example, for instance, e.g, in example, in the example, in this example, 例如, 比如, 举个例子",
);

/// A statement's sentences, in lower case and with single spaces. Hints, follow-up questions and
/// editorials are left out.
#[derive(Default)]
pub(super) struct Sentences {
    /// The description, and the constraints and notes after the examples. Only these may loosen a
    /// comparison.
    pub(super) rules: Vec<String>,
    /// The examples with their explanations, and any text under a heading that is not known.
    pub(super) remarks: Vec<String>,
    /// How many of the first rules are the section that describes the output.
    output_count: usize,
}

/// A sentence that may loosen a comparison.
#[derive(Clone, Copy)]
pub(super) struct Rule<'s> {
    pub(super) text: &'s str,
    /// Whether it stands in the description of the output, and so need not name its subject.
    pub(super) is_of_output: bool,
}

impl Sentences {
    /// Goes by the statement's sections, if one describes the output. A function's statement has no such
    /// section, and may give a rule in a note among its examples, so its plain text is read in order.
    pub(super) fn of(statement: &Statement, plain_text: &str) -> Self {
        if statement.output.is_empty() {
            return Self::in_order(plain_text);
        }
        let mut rules = sentences_of_section(&statement.output);
        let output_count = rules.len();
        rules.extend(sentences_of_section(&statement.story));
        rules.extend(sentences_of_section(&statement.constraints));
        Self { rules, remarks: sentences_of_section(&statement.notes), output_count }
    }

    fn in_order(statement: &str) -> Self {
        let mut reader = Reader::default();
        let mut starts_paragraph = true;
        for line in unwrapped_lines(statement) {
            if reader.part == Part::Closing && (line == END_OF_BLOCK || is_title(&line)) {
                reader.part = Part::Unknown;
            }
            for sentence in sentences_in(&line) {
                reader.read(sentence, starts_paragraph);
                starts_paragraph = false;
            }
            starts_paragraph = line.trim().is_empty();
            if reader.part == Part::Editorial && reader.has_seen_example {
                break;
            }
        }
        reader.sentences.rules.append(&mut reader.closing);
        reader.sentences
    }

    pub(super) fn describe_output(&self) -> bool {
        self.output_count > 0
    }

    pub(super) fn each_rule(&self) -> impl Iterator<Item = Rule<'_>> {
        let numbered = self.rules.iter().enumerate();
        numbered.map(|(index, text)| Rule { text, is_of_output: index < self.output_count })
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().chain(&self.remarks).map(String::as_str)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Description,
    Example,
    Explanation,
    Note,
    Constraints,
    /// A hint or a follow-up question.
    Aside,
    Editorial,
}

impl Heading {
    /// The heading that a line or a sentence is, or begins with.
    fn of(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let label = text.split(':').next().unwrap_or_default().to_lowercase();
        if label.is_empty() {
            return None;
        }
        if let Some((heading, _)) = HEADING_STARTS.iter().find(|(_, words)| words.begin(&label)) {
            return Some(*heading);
        }
        let label = label.trim_end_matches(|c: char| !c.is_alphabetic() || "一二三四".contains(c));
        if label.len() > LONGEST_LABEL_BYTES {
            return None;
        }
        let (heading, _) = HEADINGS.iter().find(|(_, labels)| labels.include(label))?;
        Some(*heading)
    }
}

/// The part of a page that a sentence stands in.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Description,
    Example,
    Explanation,
    /// The constraints, or a note that follows an example.
    Closing,
    /// What follows the closing part under a heading that is not known.
    Unknown,
    Aside,
    Editorial,
}

#[derive(Default)]
struct Reader {
    sentences: Sentences,
    part: Part,
    has_seen_example: bool,
    /// The closing part so far. If another example follows, it was only about the last one.
    closing: Vec<String>,
}

impl Reader {
    fn read(&mut self, sentence: String, starts_paragraph: bool) {
        if let Some(heading) = Heading::of(&sentence) {
            self.part = self.part_under(heading, starts_paragraph);
        }
        match self.part {
            Part::Description | Part::Closing if ILLUSTRATION.begin(&sentence) => {
                self.sentences.remarks.push(sentence);
            }
            Part::Description => self.sentences.rules.push(sentence),
            Part::Closing => self.closing.push(sentence),
            Part::Example | Part::Explanation => {
                self.has_seen_example = true;
                self.sentences.remarks.append(&mut self.closing);
                self.sentences.remarks.push(sentence);
            }
            Part::Unknown => {
                self.sentences.rules.append(&mut self.closing);
                self.sentences.remarks.push(sentence);
            }
            Part::Aside | Part::Editorial => self.sentences.rules.append(&mut self.closing),
        }
    }

    fn part_under(&self, heading: Heading, starts_paragraph: bool) -> Part {
        match (self.part, heading) {
            (_, Heading::Description) if !self.has_seen_example => Part::Description,
            (Part::Editorial, _) | (_, Heading::Editorial) => Part::Editorial,
            (_, Heading::Example) => Part::Example,
            (_, Heading::Explanation) => Part::Explanation,
            (_, Heading::Aside) => Part::Aside,
            (Part::Description, Heading::Constraints) => Part::Description,
            (_, Heading::Constraints) | (Part::Example, Heading::Note) => Part::Closing,
            (Part::Explanation, Heading::Note) if starts_paragraph => Part::Closing,
            (part, Heading::Note | Heading::Description) => part,
        }
    }
}

/// Whether a line looks like a heading that is not known, such as `How I solved it`.
fn is_title(line: &str) -> bool {
    let is_short = !line.is_empty() && line.len() <= LONGEST_TITLE_BYTES;
    let is_constraint = line.contains(['<', '>', '=', '≤', '[']) || line.starts_with('-');
    let is_sentence = line.ends_with(['.', '。']) || line.starts_with(char::is_lowercase);
    is_short && !is_constraint && !is_sentence && Heading::of(line).is_none()
}

/// The statement's lines in plain form. A sentence that was wrapped is on one line again.
fn unwrapped_lines(statement: &str) -> impl Iterator<Item = String> {
    let prose = statement.lines().filter(|line| line.len() <= LONGEST_PROSE_BYTES);
    let mut lines = prose.map(plain_form).peekable();
    iter::from_fn(move || {
        let mut line = lines.next()?;
        while let Some(rest) = lines.next_if(|next| is_wrapped(&line, next)) {
            line.push(' ');
            line.push_str(&rest);
        }
        Some(line)
    })
}

/// Whether the next line goes on with this line's sentence.
fn is_wrapped(line: &str, next: &str) -> bool {
    let is_prose = |text: &str| !text.contains(['<', '=']);
    let is_bare_heading = || !line.contains(": ") && Heading::of(line).is_some();
    line.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ',')
        && line.len() <= LONGEST_PROSE_BYTES
        && next.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
        && is_prose(line)
        && is_prose(next)
        && !is_bare_heading()
        && Heading::of(next).is_none()
}

/// A line without emphasis, with ASCII in place of full-width and raised characters, and with
/// single spaces. Next to a Chinese or Japanese character there is no space at all.
fn plain_form(line: &str) -> String {
    if line.is_empty() || line == END_OF_BLOCK {
        return line.to_owned();
    }
    let line: String =
        if line.is_ascii() { line.to_owned() } else { line.replace('．', "。").nfkc().collect() };
    let line = line.replace("<sup>", "^").replace("</sup>", "").replace("10**", "10^");
    let line = line.replace(['−', '–'], "-").replace('’', "'");
    let line = line.replace("**", "").replace(['`', '$', '\u{200b}'], "");

    let is_unspaced = |c: char| matches!(c, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}');
    let mut plain = String::new();
    for word in line.split_whitespace() {
        if !plain.is_empty() && !plain.ends_with(is_unspaced) && !word.starts_with(is_unspaced) {
            plain.push(' ');
        }
        // A star that stands alone is a sign of multiplication.
        plain.push_str(if word == "*" { word } else { word.trim_matches(['*', '_']) });
    }
    plain
}

fn sentences_of_section(section: &str) -> Vec<String> {
    unwrapped_lines(section).flat_map(|line| sentences_in(&line)).collect()
}

fn sentences_in(line: &str) -> Vec<String> {
    let line = line.to_lowercase().replace("e.g. ", "e.g ").replace("i.e. ", "i.e ");
    let pieces = line.split(". ").flat_map(|piece| piece.split(['。', '!', '?']));
    let sentences = pieces.map(|piece| piece.trim().trim_end_matches('.'));
    sentences.filter(|sentence| !sentence.is_empty()).map(str::to_owned).collect()
}
