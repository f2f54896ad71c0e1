//! Recognises the lines that head a part of a statement, such as `Input:` and `Example 2:`.

use crate::markup::END_OF_BLOCK;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum HeadingKind {
    Input,
    Output,
    Example,
    /// An example for a follow-up question, whose function has another signature.
    FollowUp,
    /// An explanation or the like, whose text belongs to no example.
    Prose,
}

/// The labels of each kind of heading, in lower case.
const LABELS: [(HeadingKind, &[&str]); 5] = [
    (HeadingKind::FollowUp, &["follow-up example", "follow up example"]),
    (
        HeadingKind::Input,
        &["input", "sample input", "example input", "입력", "예제 입력", "入力例", "输入"],
    ),
    (
        HeadingKind::Output,
        &["output", "sample output", "example output", "출력", "예제 출력", "出力例", "输出"],
    ),
    (HeadingKind::Example, &["example", "examples", "示例"]),
    (
        HeadingKind::Prose,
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

/// A label with one of these words marks sample data, and so is not over a description of the
/// format.
const SAMPLE_WORDS: [&str; 4] = ["sample", "example", "예제", "例"];
/// A text of this many bytes or more is never taken for a misspelt label.
const TOO_LONG_FOR_A_LABEL: usize = 20;
/// A label with fewer letters than this must be spelt exactly.
const SHORTEST_MISSPELT_LABEL: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Heading<'t> {
    pub(super) kind: HeadingKind,
    /// The text after the colon.
    pub(super) rest: &'t str,
}

impl<'t> Heading<'t> {
    /// Returns `None` if the line is no heading. A heading that is alone on its line needs no
    /// colon.
    pub(super) fn parse(line: &'t str) -> Option<Self> {
        if line == END_OF_BLOCK {
            return Some(Self { kind: HeadingKind::Prose, rest: "" });
        }
        let (before_colon, after_colon) = line.split_once([':', '：']).unwrap_or((line, ""));
        let label = bare_label(before_colon);
        let kind = match kind_of_label(&label) {
            Some(kind) => kind,
            None if may_be_misspelt(line, &label) => kind_of_misspelt_label(&label)?,
            None => return None,
        };
        let rest = after_colon.trim_start_matches('*').trim();
        Some(Self { kind, rest: without_repeated_label(rest, &label) })
    }
}

/// Whether the text has a word such as "sample" or "example", in any letter case.
pub(super) fn mentions_sample(text: &str) -> bool {
    let text = text.to_lowercase();
    SAMPLE_WORDS.iter().any(|word| text.contains(word))
}

/// The label in lower case, without its number and decoration: `**Sample Input #2**` gives
/// `sample input`.
fn bare_label(text: &str) -> String {
    let text = if mentions_sample(text) { without_remark(text) } else { text };
    text.trim_matches(|c: char| c.is_whitespace() || c == '*')
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#')
        .to_lowercase()
}

/// Drops what a page may put after a sample's label: a remark in brackets, or the text of its
/// "Copy" button.
fn without_remark(label: &str) -> &str {
    let before_bracket = label.split('(').next().unwrap_or(label);
    before_bracket.trim().trim_end_matches("Copy").trim_end_matches("복사")
}

fn kind_of_label(label: &str) -> Option<HeadingKind> {
    let (kind, _) = LABELS.iter().find(|(_, labels)| labels.contains(&label))?;
    Some(*kind)
}

/// Whether a line could be a heading with a typing slip. It must show that it is a heading by a
/// capital and a colon. A plural such as `Inputs:` is another word, not a slip.
fn may_be_misspelt(line: &str, label: &str) -> bool {
    label.len() < TOO_LONG_FOR_A_LABEL
        && line.contains(':')
        && line.starts_with(char::is_uppercase)
        && !label.ends_with('s')
}

/// The kind of the English label that is one slip away, as `input` is from `inptu`.
fn kind_of_misspelt_label(label: &str) -> Option<HeadingKind> {
    let is_near = |known: &&str| {
        known.is_ascii()
            && known.len() >= SHORTEST_MISSPELT_LABEL
            && strsim::osa_distance(known, label) == 1
    };
    let (kind, _) = LABELS.iter().find(|(_, labels)| labels.iter().any(is_near))?;
    Some(*kind)
}

/// Drops the second label of a line such as `Output: Output: 5`.
fn without_repeated_label<'t>(rest: &'t str, label: &str) -> &'t str {
    match rest.split_once(':') {
        Some((repeated, value)) if repeated.eq_ignore_ascii_case(label) => value.trim(),
        _ => rest,
    }
}
