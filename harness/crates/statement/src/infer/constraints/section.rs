//! Finds the constraints in a statement: under a heading of their own, or in brackets within the
//! description of the input.

use crate::infer::StatementText;

const CONSTRAINTS: [&str; 9] = [
    "constraints",
    "constraint",
    "limits",
    "restrictions",
    "제한",
    "제한사항",
    "제한 사항",
    "制約",
    "提示",
];
const INPUT: [&str; 6] =
    ["input", "input format", "input specification", "the input", "입력", "入力"];
/// A short line that begins with one of these ends a section.
const OTHER_HEADINGS: [&str; 17] = [
    "output",
    "example",
    "sample",
    "follow",
    "note",
    "hint",
    "explanation",
    "scoring",
    "출력",
    "예제",
    "입출력",
    "힌트",
    "出力",
    "入力例",
    "示例",
    "进阶",
    "\x0c",
];
/// What follows one of these holds only for some of the tests.
const SUBTASKS: [&str; 6] = ["subtask", "partial", "서브태스크", "부분 점수", "小課題", "部分点"];
/// A sentence about the input is a constraint if it has one of these.
const CLAIMS: [&str; 9] = [
    "guaranteed",
    "over all test",
    "distinct",
    "increasing",
    "sorted",
    "permutation",
    "connected",
    "보장",
    "서로 다",
];
const COMPARISONS: [&str; 7] = ["<", "≤", "≦", "⩽", "\\le", "\\lt", "≠"];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Input,
    Constraints,
    Other,
}

/// The parts of a statement that say something of the input.
pub struct StatementParts {
    /// The constraints, one a line.
    pub constraint_lines: Vec<String>,
    /// The text that names the parts of the input.
    pub prose: String,
}

/// Sorts a statement's lines by the headings that they stand under.
pub fn split(statement: &StatementText) -> StatementParts {
    let has_heading =
        statement.text.lines().any(|line| heading(line) == Some(Section::Constraints));
    let mut section = if statement.is_all_constraints && !has_heading {
        Section::Constraints
    } else {
        Section::Story
    };
    let mut lines = Vec::new();
    let mut story = String::new();
    let mut input = String::new();
    for line in statement.text.lines() {
        let text = line
            .trim()
            .trim_start_matches(['•', '・', '·'])
            .trim_start_matches("- ")
            .trim_start_matches("* ")
            .trim();
        match (heading(line), section) {
            (Some(Section::Other), Section::Story | Section::Input) if line == "\x0c" => {}
            (Some(Section::Input), _) if !input.trim().is_empty() => section = Section::Other,
            (Some(next), _) => section = next,
            (None, Section::Story) => story.extend([text, "\n"]),
            (None, Section::Input) => {
                input.extend([text, "\n"]);
                lines.extend(in_prose(text));
            }
            (None, Section::Constraints)
                if text.contains(char::is_alphanumeric) && !text.starts_with('#') =>
            {
                lines.push(text.replace('\u{200b}', "").replace('\u{a0}', " "))
            }
            _ => {}
        }
    }
    let prose =
        if input.contains(char::is_alphabetic) && !input.contains(" = ") { input } else { story };
    StatementParts { constraint_lines: lines, prose }
}

fn heading(line: &str) -> Option<Section> {
    let (before, after) = line.split_once([':', '：']).unwrap_or((line, ""));
    let word = before
        .trim_matches(|c: char| (c.is_whitespace() && c != '\x0c') || "#*".contains(c))
        .to_lowercase();
    let is_alone = after.trim_matches(|c: char| c.is_whitespace() || c == '*').is_empty();
    if CONSTRAINTS.contains(&word.as_str()) {
        Some(Section::Constraints)
    } else if word.starts_with("for ") && word.contains('%') && is_alone && before != line {
        Some(if word.contains("100%") { Section::Constraints } else { Section::Other })
    } else if SUBTASKS.iter().any(|subtask| word.starts_with(subtask)) {
        Some(Section::Other)
    } else if INPUT.contains(&word.as_str()) {
        Some(if is_alone { Section::Input } else { Section::Other })
    } else {
        let is_short = word.chars().count() <= 20
            && !COMPARISONS.iter().any(|sign| word.contains(sign))
            && !word.contains(['.', '[', '=']);
        (is_short && OTHER_HEADINGS.iter().any(|other| word.starts_with(other)))
            .then_some(Section::Other)
    }
}

/// The bracketed bounds in a paragraph, and its sentences about a sum or a guarantee.
fn in_prose(paragraph: &str) -> Vec<String> {
    let has_comparison = |text: &str| COMPARISONS.iter().any(|sign| text.contains(sign));
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in paragraph.char_indices() {
        match character {
            '(' => (start, depth) = (if depth == 0 { at + 1 } else { start }, depth + 1),
            ')' if depth > 0 => {
                depth -= 1;
                found.extend(
                    (depth == 0 && has_comparison(&paragraph[start..at]))
                        .then(|| paragraph[start..at].trim_end_matches('\\').to_owned()),
                );
            }
            _ => {}
        }
    }
    let has_brackets = !found.is_empty();
    let is_constraint = |sentence: &&str| {
        CLAIMS.iter().any(|word| sentence.contains(word))
            || (!has_brackets && has_comparison(sentence))
    };
    found.extend(
        paragraph.split(". ").filter(is_constraint).map(|sentence| sentence.trim().to_owned()),
    );
    found
}
