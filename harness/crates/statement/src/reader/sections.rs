//! Sorts a statement's paragraphs by the headings that they stand under.

use super::Statement;
use super::copy::is_prose;
use super::paragraphs::{Kind, Paragraph};
use crate::arguments::is_call;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Samples,
    Notes,
    /// Subtasks, solutions and whatever else says nothing of every test.
    Other,
}

/// The headings of each section, in lower case.
const HEADINGS: [(Section, &[&str]); 6] = [
    (
        Section::Story,
        &[
            "problem statement",
            "statement",
            "problem",
            "description",
            "problem description",
            "문제",
            "문제 설명",
            "問題文",
            "题目描述",
        ],
    ),
    (
        Section::Input,
        &[
            "input",
            "inputs",
            "input format",
            "input specification",
            "the input",
            "indata",
            "입력",
            "입력 형식",
            "入力",
            "输入",
            "输入格式",
        ],
    ),
    (
        Section::Constraints,
        &[
            "constraints",
            "constraint",
            "limits",
            "restrictions",
            "제한",
            "제한사항",
            "제한 사항",
            "制約",
            "提示",
            "数据范围",
        ],
    ),
    (
        Section::Output,
        &[
            "output",
            "outputs",
            "output format",
            "output specification",
            "the output",
            "utdata",
            "출력",
            "출력 형식",
            "出力",
            "输出",
            "输出格式",
        ],
    ),
    (
        Section::Notes,
        &[
            "note",
            "notes",
            "hint",
            "hints",
            "explanation",
            "힌트",
            "노트",
            "注記",
            "解释",
            "说明",
            "说明/提示",
        ],
    ),
    (Section::Other, &["scoring", "interaction", "poängsättning", "출처", "알고리즘 분류"]),
];
/// A short line that begins with one of these is a heading too.
const BEGINNINGS: [(Section, &[&str]); 2] = [
    (
        Section::Samples,
        &["example", "sample", "예제", "입출력", "入力例", "出力例", "示例", "样例", "输入样例"],
    ),
    (
        Section::Other,
        &["follow", "进阶", "subtask", "partial", "서브태스크", "부분 점수", "小課題", "部分点"],
    ),
];
/// The most characters that such a line has before its colon.
const LONGEST_HEADING: usize = 20;
/// A longer text is not even compared with the headings.
const LONGEST_LABEL_BYTES: usize = 80;
/// A line with one of these is a constraint or a sentence, however it begins.
const NOT_IN_A_HEADING: [char; 6] = ['<', '≤', '\\', '.', '[', '='];
/// The level of a heading that the markup does not make a title. Every title ranks above it.
const LOWEST_LEVEL: u8 = u8::MAX;

struct Heading<'p> {
    section: Section,
    /// The text after the colon.
    rest: &'p str,
}

impl<'p> Heading<'p> {
    fn of(paragraph: &'p Paragraph) -> Option<Self> {
        Self::parse(&paragraph.text, paragraph.kind)
    }

    fn parse(text: &'p str, kind: Kind) -> Option<Self> {
        let (label, rest) = text.split_once([':', '：']).unwrap_or((text, ""));
        let has_colon = label.len() < text.len();
        if label.len() > LONGEST_LABEL_BYTES {
            return None;
        }
        let label = label.trim_matches([' ', '#', '*']).to_lowercase();
        let rest = rest.trim_matches([' ', '*']);
        if kind == Kind::Block && !has_colon {
            return None;
        }
        // This is how some sites head their subtasks: `For 30% of the tests:`.
        if label.starts_with("for ") && label.contains('%') && has_colon && rest.is_empty() {
            let section =
                if label.contains("100%") { Section::Constraints } else { Section::Other };
            return Some(Self { section, rest });
        }
        Some(Self { section: section_of(&label)?, rest })
    }
}

fn section_of(label: &str) -> Option<Section> {
    for (section, headings) in HEADINGS {
        if headings.contains(&label) {
            return Some(section);
        }
    }
    // The points of a subtask may follow in brackets.
    let label = label.split('(').next().unwrap_or(label).trim_end();
    if label.chars().count() > LONGEST_HEADING || label.contains(NOT_IN_A_HEADING) {
        return None;
    }
    for (section, beginnings) in BEGINNINGS {
        if beginnings.iter().any(|beginning| label.starts_with(beginning)) {
            return Some(section);
        }
    }
    None
}

/// Whether a line of plain text is a heading, and nothing else.
pub(super) fn is_heading(line: &str) -> bool {
    line.len() <= LONGEST_LABEL_BYTES
        && Heading::parse(line.trim(), Kind::Prose).is_some_and(|heading| heading.rest.is_empty())
}

pub(super) fn has_constraints_heading(paragraphs: &[Paragraph]) -> bool {
    let mut headings = paragraphs.iter().filter_map(Heading::of);
    headings.any(|heading| heading.section == Section::Constraints)
}

/// Fills in the statement's sections. What comes before any heading belongs to `first`.
pub(super) fn fill(statement: &mut Statement, paragraphs: &[Paragraph], first: Section) {
    let mut sorter = Sorter { statement, section: first, level: None, has_story: false };
    for (index, paragraph) in paragraphs.iter().enumerate() {
        sorter.read(paragraph, paragraphs.get(index + 1));
    }
}

struct Sorter<'s> {
    statement: &'s mut Statement,
    section: Section,
    /// The level of the section's heading, if it has one.
    level: Option<u8>,
    /// Whether the story has had its heading.
    has_story: bool,
}

impl Sorter<'_> {
    fn read(&mut self, paragraph: &Paragraph, next: Option<&Paragraph>) {
        let level = match paragraph.kind {
            Kind::Title(level) => level,
            Kind::Prose | Kind::Block => LOWEST_LEVEL,
        };
        if let Some(heading) = Heading::of(paragraph) {
            self.read_heading(&heading, level, next);
        } else if level == LOWEST_LEVEL {
            self.add(&paragraph.text, paragraph.kind);
        } else if self.section != Section::Story && self.level.is_some_and(|own| level <= own) {
            self.section = Section::Other;
        }
    }

    fn read_heading(&mut self, heading: &Heading<'_>, level: u8, next: Option<&Paragraph>) {
        // A remark such as `Note: the graph is simple.` does not end the section that it is in.
        let is_remark = heading.section == Section::Notes && !heading.rest.is_empty();
        if is_remark && matches!(self.section, Section::Story | Section::Input | Section::Output) {
            self.add(heading.rest, Kind::Prose);
            return;
        }
        let first_line = match next {
            Some(next) if heading.rest.is_empty() => &next.text,
            _ => heading.rest,
        };
        let is_half = matches!(heading.section, Section::Input | Section::Output);
        self.section = if is_half { self.half(heading, first_line) } else { heading.section };
        self.level = Some(level);
        // What stands above the story's own heading is the page's menus, or the points for the problem.
        if heading.section == Section::Story && !self.statement.describes_input() && !self.has_story
        {
            self.statement.story.clear();
            self.has_story = true;
        }
        self.add(heading.rest, Kind::Prose);
    }

    /// The section that an `Input` or an `Output` opens. Those words also head the halves of a sample.
    fn half(&self, heading: &Heading<'_>, first_line: &str) -> Section {
        let is_data = !first_line.contains(char::is_alphabetic)
            || is_call(first_line)
            || first_line.starts_with(['[', '"']);
        if self.section == Section::Samples || is_data {
            return Section::Samples;
        }
        let so_far = match heading.section {
            Section::Input => &self.statement.input,
            _ => &self.statement.output,
        };
        if so_far.is_empty() { heading.section } else { Section::Other }
    }

    fn add(&mut self, text: &str, kind: Kind) {
        let is_explanation = kind == Kind::Prose && is_prose(text) && !is_call(text);
        let is_comment = text.starts_with('#');
        let statement = &mut *self.statement;
        let section = match self.section {
            Section::Story => &mut statement.story,
            Section::Input => &mut statement.input,
            Section::Constraints if !is_comment => &mut statement.constraints,
            Section::Output => &mut statement.output,
            Section::Notes => &mut statement.notes,
            Section::Samples if is_explanation => &mut statement.notes,
            _ => return,
        };
        if text.is_empty() {
            return;
        }
        if kind == Kind::Block {
            section.push('\t');
        }
        section.push_str(text);
        section.push('\n');
    }
}
