//! Recognises the lines that head a part of a statement, such as `Input:` and `Example 2:`.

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

impl HeadingKind {
    /// Whether it heads one of the two halves of an example.
    pub(super) fn is_half(self) -> bool {
        matches!(self, Self::Input | Self::Output)
    }
}

/// The labels of each kind of heading, in lower case.
const LABELS: [(HeadingKind, &[&str]); 5] = [
    (HeadingKind::FollowUp, &["follow-up example", "follow up example"]),
    (
        HeadingKind::Input,
        &[
            "input",
            "sample input",
            "example input",
            "입력",
            "예제 입력",
            "入力例",
            "输入",
            "输入样例",
            "样例输入",
            "test input",
        ],
    ),
    (
        HeadingKind::Output,
        &[
            "output",
            "sample output",
            "example output",
            "출력",
            "예제 출력",
            "出力例",
            "输出",
            "输出样例",
            "样例输出",
            "test output",
            "expected output",
            "expected",
            "expected answer",
            "correct answer",
        ],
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
/// The most bytes before a heading's colon, with a remark such as `(for the second subtask)`.
const LONGEST_HEADING: usize = 70;
/// A label with fewer letters than this must be spelt exactly.
const SHORTEST_MISSPELT_LABEL: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Heading<'t> {
    pub(super) kind: HeadingKind,
    /// The text after the colon.
    pub(super) rest: &'t str,
    pub(super) style: Style,
    /// Whether it calls an answer the expected one.
    pub(super) says_expected: bool,
}

/// How a heading is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) has_colon: bool,
    pub(super) initial: Initial,
    is_indented: bool,
    is_numbered: bool,
    pub(super) mentions_sample: bool,
}

/// The first letter of a heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Initial {
    Capital,
    Small,
    /// Its script has no capitals, as Korean has none.
    Caseless,
}

impl Style {
    /// `label` is the text before the colon, or the whole line if that has none.
    fn of(label: &str, has_colon: bool) -> Self {
        let initial = match label.chars().find(|c| c.is_alphabetic()) {
            Some(letter) if letter.is_uppercase() => Initial::Capital,
            Some(letter) if letter.is_lowercase() => Initial::Small,
            _ => Initial::Caseless,
        };
        Self {
            has_colon,
            initial,
            is_indented: label.starts_with(char::is_whitespace),
            is_numbered: label.contains(char::is_numeric),
            mentions_sample: mentions_sample(label),
        }
    }

    /// Whether it has more of a heading than one word: a colon, or a word such as "sample".
    pub(super) fn is_marked(self) -> bool {
        self.has_colon || self.mentions_sample
    }

    /// Whether it has no colon, and is in small letters or in another script than `other`.
    pub(super) fn is_plain_beside(self, other: Self) -> bool {
        let has_plain_letters = match self.initial {
            Initial::Capital => false,
            Initial::Small => true,
            Initial::Caseless => other.initial != Initial::Caseless,
        };
        has_plain_letters && !self.has_colon
    }
}

impl<'t> Heading<'t> {
    /// Returns `None` if the line is no heading. A heading that is alone on its line needs no
    /// colon.
    pub(super) fn parse(line: &'t str) -> Option<Self> {
        let (before_colon, after_colon) = line.split_once([':', '：']).unwrap_or((line, ""));
        // Most lines are prose or numbers, and every line of a statement is asked.
        if before_colon.len() > LONGEST_HEADING || !before_colon.contains(char::is_alphabetic) {
            return None;
        }
        let label = bare_label(before_colon);
        let kind = match kind_of_label(&label) {
            Some(kind) => kind,
            None if may_be_misspelt(line, &label) => kind_of_misspelt_label(&label)?,
            None => return None,
        };
        // The stars of `**Output:** 3` close the label, and those of `Output:**` are the answer.
        let is_bold = before_colon.trim_start().starts_with('*');
        let rest = if is_bold { after_colon.trim_start_matches('*') } else { after_colon };
        let has_colon = before_colon.len() < line.len();
        Some(Self {
            kind,
            rest: without_repeated_label(rest.trim(), &label),
            style: Style::of(before_colon, has_colon),
            says_expected: label.starts_with("expected") || label.starts_with("correct"),
        })
    }

    /// Whether it has the style of `half`, which heads an input or an answer. `Sample Input 1` sets
    /// the words for the halves only, so `Explanation` is written like it, and `Output` is not.
    pub(super) fn is_written_like(self, half: Heading<'_>) -> bool {
        if self.kind.is_half() {
            return self.style == half.style;
        }
        self.style.has_colon == half.style.has_colon
            && self.style.initial == half.style.initial
            && self.style.is_indented == half.style.is_indented
    }
}

/// One of the two halves of an example.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reader) enum Half {
    Input,
    Answer,
}

/// A line that heads a half, as a site's page writes it.
pub(in crate::reader) struct HeadingOfHalf {
    pub(in crate::reader) half: Half,
    /// Whether it calls its block a sample, as `Sample Input 1` does and `Input` does not.
    pub(in crate::reader) names_sample: bool,
}

/// Returns `None` unless the line heads an input or an answer, and has no colon.
pub(in crate::reader) fn heading_of_half(line: &str) -> Option<HeadingOfHalf> {
    if !line.starts_with(char::is_alphabetic) || line.contains([':', '：']) {
        return None;
    }
    let heading = Heading::parse(line)?;
    if heading.says_expected {
        return None;
    }
    let half = match heading.kind {
        HeadingKind::Input => Half::Input,
        HeadingKind::Output => Half::Answer,
        _ => return None,
    };
    Some(HeadingOfHalf { half, names_sample: heading.style.mentions_sample })
}

/// Whether the text has a word such as "sample" or "example", in any letter case.
fn mentions_sample(text: &str) -> bool {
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
