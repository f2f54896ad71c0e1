//! Finds the samples in the copy of a whole page, where only their headings still show them.

use super::twins::{MOST_SIGNS, has_twins, length_of_twin};
use super::{is_asian, is_prose};
use crate::reader::examples::{Example, Half, heading_of_half};

/// The words on the buttons that copy a sample.
const BUTTONS: [&str; 4] = ["Copy", "복사", "复制", "コピー"];
/// The headings under which Codeforces calls its samples only `Input` and `Output`.
const EXAMPLES: [&str; 3] = ["example", "examples", "输入输出样例"];
/// What the sites have after the last sample: headings, and the first lines of their pages' feet.
const AFTER_SAMPLES: [&str; 15] = [
    "Note",
    "Notes",
    "Hint",
    "힌트",
    "노트",
    "출처",
    "비슷한 문제",
    "알고리즘 분류",
    "채점 및 기타 정보",
    "说明/提示",
    "Rule",
    "ルール",
    "Language",
    "言語",
    "Source Code",
];
/// What a browser copies in place of the images of AtCoder.
const IMAGES: [&str; 4] = ["Figure", "figure", "image", "図"];
const FOOT_OF_CODEFORCES: &str = "Codeforces (c)";

pub(in crate::reader) fn is_button(line: &str) -> bool {
    BUTTONS.contains(&line.trim())
}

/// The copy of a page, taken apart.
pub(in crate::reader) struct Copied {
    pub(in crate::reader) examples: Vec<Example>,
    /// The text without the samples' data.
    pub(in crate::reader) prose: String,
    has_twins: bool,
}

/// The heading of a sample's input or answer.
struct SampleHeading {
    /// The index of its line.
    index: usize,
    half: Half,
    style: Style,
    has_button: bool,
}

/// The site that heads its samples in this way. That tells what may follow an answer.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `Sample Output 1` or `出力例 1`, which an explanation often follows with no heading.
    AtCoder,
    /// `예제 출력 1`, which one seldom follows. The answer itself may have sentences.
    Boj,
    /// `Output`, which none follows.
    Codeforces,
}

impl Copied {
    /// Returns `None` unless the text has samples, and before them a description of the input or a
    /// button. Samples that were typed have other rules.
    pub(in crate::reader) fn read(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.lines().collect();
        let headings = sample_headings(&lines);
        let SampleHeading { index: first, has_button, .. } = *headings.first()?;
        let describes_input = lines[..first]
            .iter()
            .any(|line| heading_of_half(line).is_some_and(|heading| heading.half == Half::Input));
        let has_prose = lines[..first].iter().any(|line| is_prose(line));
        if !(has_button || describes_input && has_prose) {
            return None;
        }

        let prose = lines[..first].join("\n");
        let mut copied =
            Self { examples: Vec::new(), prose, has_twins: has_twins(&lines[..first]) };
        for (number, heading) in headings.iter().enumerate() {
            let next = headings.get(number + 1);
            let end = next.map_or(lines.len(), |next| next.index);
            copied.add_half(heading, &lines[heading.index + 1..end], next.is_none());
        }
        Some(copied)
    }

    /// `lines` are all that stands between the heading and the next one.
    fn add_half(&mut self, heading: &SampleHeading, lines: &[&str], is_last: bool) {
        let lead = lines.iter().take_while(|line| line.trim().is_empty() || is_button(line));
        let start = lead.count();
        let lines = &lines[start..];
        let end = if heading.half == Half::Input {
            End::Sure(lines.len())
        } else {
            end_of_answer(if is_last { before_foot(lines) } else { lines }, heading.style, is_last)
        };
        let (End::Sure(mut length) | End::Unclear(mut length)) = end;
        if self.has_twins && heading.style == Style::AtCoder {
            length = before_twin(lines, length);
        }
        let data = lines[..length].join("\n").replace('\u{a0}', " ");
        let data = data.trim_end_matches(['\n', ' ']);
        let line = heading.index + 1;
        if heading.half == Half::Input {
            self.examples.push(Example::with_input(line, data));
        } else if let Some(example) = self.examples.last_mut() {
            example.set_answer(line, data);
            if let End::Unclear(_) = end {
                example.doubt_end(line + start + length + 1, lines[length]);
            }
        }
        self.prose += "\nSample\n";
        self.prose += &lines[length..].join("\n");
    }
}

/// The headings of the samples. Inputs and answers take turns, so a line out of turn is data.
fn sample_headings(lines: &[&str]) -> Vec<SampleHeading> {
    let mut headings: Vec<SampleHeading> = Vec::new();
    let mut is_under_examples = false;
    for (index, line) in lines.iter().enumerate() {
        is_under_examples |= EXAMPLES.iter().any(|word| line.trim().eq_ignore_ascii_case(word));
        let label = without_button(line);
        let Some(heading) = heading_of_half(label) else { continue };
        let is_sample = heading.names_sample || is_under_examples || label != line.trim();
        let style = match heading.names_sample {
            true if label.contains("예제") => Style::Boj,
            true => Style::AtCoder,
            false => Style::Codeforces,
        };
        let next_line = lines[index + 1..].iter().take(2).find(|line| !line.trim().is_empty());
        let has_button = label != line.trim() || next_line.is_some_and(|line| is_button(line));
        // A sample may have the word `Output` too, but not its button.
        let is_like_others = headings.first().is_none_or(|first| {
            first.style == style && (has_button || !first.has_button || heading.names_sample)
        });
        let is_in_turn = headings.last().map_or(Half::Answer, |last| last.half) != heading.half;
        if is_sample && is_like_others && is_in_turn {
            headings.push(SampleHeading { index, half: heading.half, style, has_button });
        }
    }
    headings
}

/// The line without the word of a button at its end.
fn without_button(line: &str) -> &str {
    let line = line.trim();
    BUTTONS.iter().find_map(|button| line.strip_suffix(button)).unwrap_or(line)
}

/// How many of the lines under an answer's heading are the answer.
#[derive(Clone, Copy)]
enum End {
    Sure(usize),
    /// The next line may be a part of the answer, or the start of its explanation.
    Unclear(usize),
}

/// The lines of a page before its foot. They begin with the last answer.
fn before_foot<'l>(lines: &'l [&'l str]) -> &'l [&'l str] {
    let ends_samples =
        |line: &&str| AFTER_SAMPLES.contains(&line.trim()) || line.starts_with(FOOT_OF_CODEFORCES);
    match lines.iter().skip(1).position(ends_samples) {
        Some(index) => &lines[..=index],
        None => lines,
    }
}

/// A browser puts no blank line between a box and the paragraph that explains it, but one after that
/// paragraph. So the explanation is known by its words.
fn end_of_answer(lines: &[&str], style: Style, is_last: bool) -> End {
    let Some(&first) = lines.first() else { return End::Sure(0) };
    if style == Style::AtCoder && first.ends_with(' ') && lines.len() > 1 {
        return End::Unclear(0);
    }
    let last_blank = lines.iter().rposition(|line| line.trim().is_empty());
    for (index, &line) in lines.iter().enumerate().skip(1) {
        let follows_blank = lines[index - 1].trim().is_empty();
        // After the last sample, a person may have added notes.
        if line.trim().is_empty() || style == Style::Codeforces && !(follows_blank && is_last) {
            continue;
        }
        let is_in_paragraph = last_blank.is_some_and(|blank| blank > index);
        let is_sentence = is_prose(line) && (is_in_paragraph || follows_blank || is_last);
        let has_other_signs = line.contains(is_sign_of_page) && first.is_ascii();
        match style {
            _ if has_other_signs => return End::Sure(index),
            Style::AtCoder if is_explanation_on_atcoder(line, first) => return End::Sure(index),
            _ if !is_sentence || has_same_start(line, first) => {}
            Style::AtCoder if !is_prose(first) => return End::Sure(index),
            _ if follows_blank && !is_prose(first) && !first.contains(char::is_alphabetic) => {
                return End::Sure(index);
            }
            Style::AtCoder => return End::Unclear(index),
            Style::Boj if is_in_paragraph && line.ends_with('.') => return End::Unclear(index),
            Style::Boj | Style::Codeforces => {}
        }
    }
    End::Sure(lines.len())
}

/// Whether it is a letter of an Asian script, or a sign that only a formula has.
fn is_sign_of_page(character: char) -> bool {
    is_asian(character) || "−×≤→…⋯$\u{200b}".contains(character)
}

/// No answer on AtCoder has a space at the end of a line, as the text before a formula or an exponent has.
fn is_explanation_on_atcoder(line: &str, first: &str) -> bool {
    let is_formula = line.contains(['=', ',']) && !first.contains(['=', ',']);
    let is_sentence =
        line.ends_with(['.', ':']) && line.contains(' ') && line.contains(char::is_lowercase);
    line.ends_with(' ') || is_formula || is_sentence && !is_prose(first) || IMAGES.contains(&line)
}

/// Whether two lines begin with the same word, as the lines of one answer often do.
fn has_same_start(line: &str, first: &str) -> bool {
    line.split(' ').next() == first.split(' ').next()
}

/// Moves the end of an answer back to before the hidden twin of the formula that its explanation begins with.
fn before_twin(lines: &[&str], end: usize) -> usize {
    let is_twin = |start: &usize| {
        length_of_twin(&lines[*start..]).is_some_and(|length| start + length >= end)
    };
    if end == lines.len() {
        return end;
    }
    (end.saturating_sub(MOST_SIGNS).max(1)..end).find(is_twin).unwrap_or(end)
}
