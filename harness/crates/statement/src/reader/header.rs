//! Reads what stands above a statement: its title, its limits, and the marks of its site.

use std::time::Duration;

use harness_base::units::{Bytes, parse_size, parse_time_limit};

use super::Statement;
use super::paragraphs::{Kind, Paragraph};
use super::sections::is_heading;

/// What a paragraph with a limit begins with, in lower case.
const TIME_LABELS: [&str; 4] = ["time limit", "実行時間制限", "시간 제한", "时间限制"];
const MEMORY_LABELS: [&str; 4] = ["memory limit", "メモリ制限", "메모리 제한", "内存限制"];
/// How a unit begins, and how a setting writes it.
const TIME_UNITS: [(&str, &str); 5] =
    [("ms", "ms"), ("millis", "ms"), ("s", "s"), ("초", "s"), ("秒", "s")];
const MEMORY_UNITS: [(&str, &str); 7] = [
    ("mb", "MB"),
    ("mib", "MB"),
    ("mega", "MB"),
    ("gb", "GB"),
    ("gib", "GB"),
    ("giga", "GB"),
    ("kb", "KB"),
];
/// The words by which each site states its limits, in lower case.
const SITES: [(&str, &str); 4] = [
    ("time limit per test", "codeforces"),
    ("sec / memory limit:", "atcoder"),
    ("sec / メモリ制限", "atcoder"),
    ("시간 제한 메모리 제한 제출", "boj"),
];
/// What Codeforces has under its limits, without spaces.
const STREAMS: [&str; 7] =
    ["standardinput", "standardoutput", "stdin", "stdout", ".txt", ".in", ".out"];
/// The buttons and badges that the sites put after a title.
const AFTER_TITLE: [&str; 14] = [
    "/",
    "Editorial",
    "解説",
    "부분 성공",
    "성공",
    "실패",
    "다국어",
    "한국어",
    "스페셜 저지",
    "서브태스크",
    "언어 제한",
    "인터랙티브",
    "전체 채점",
    "출처",
];
/// LeetCode has one of these under its title.
const DIFFICULTIES: [&str; 5] = ["Easy", "Medium", "Hard", "Solved", "Attempted"];
const LONGEST_TITLE: usize = 100;

/// Fills in the title, the limits and the site, and removes the paragraphs that gave them.
pub(super) fn take(statement: &mut Statement, paragraphs: &mut Vec<Paragraph>) {
    let Some(start) = paragraphs.iter().position(states_limit) else {
        take_title_of_markup(statement, paragraphs);
        return;
    };
    let mut end = start;
    let mut limits = String::new();
    while let Some(paragraph) = paragraphs.get(end) {
        // A value may stand in the next cell of a table, or on the next line.
        let awaits_value = end > start && !paragraphs[end - 1].text.contains(char::is_numeric);
        if !states_limit(paragraph) && !awaits_value {
            break;
        }
        limits += &paragraph.text.to_lowercase();
        limits += " ";
        end += 1;
    }
    statement.time_limit = time_in(&limits);
    statement.memory_limit = memory_in(&limits);
    if statement.time_limit.is_none() && statement.memory_limit.is_none() {
        take_title_of_markup(statement, paragraphs);
        return;
    }
    statement.site = SITES.iter().find(|(words, _)| limits.contains(words)).map(|(_, site)| *site);
    let streams = &paragraphs[end..end + streams_at(&paragraphs[end..])];
    take_file_names(statement, streams);
    end += streams.len();
    paragraphs.drain(start..end);

    // The title comes right before the limits. On a site's page, the menus come before the title.
    if statement.site.is_none() && start > 1 {
        take_title_of_markup(statement, paragraphs);
        return;
    }
    let mut titles = paragraphs[..start].iter().rev().map(|line| without_badges(&line.text));
    if let Some(title) = titles.find(|title| !title.is_empty() && !title.contains("://"))
        && can_be_title(title)
    {
        statement.title = Some(title.to_owned());
        if !paragraphs[..start].iter().any(|paragraph| is_prose_of_statement(&paragraph.text)) {
            paragraphs.drain(..start);
        }
    }
}

/// Whether a paragraph is longer than a menu or a title has them.
fn is_prose_of_statement(text: &str) -> bool {
    text.ends_with('.') && text.chars().count() > LONGEST_TITLE
}

fn states_limit(paragraph: &Paragraph) -> bool {
    paragraph.kind != Kind::Block && begins_with_limit(&paragraph.text)
}

pub(super) fn begins_with_limit(line: &str) -> bool {
    let text = line.trim_start_matches(['#', '*', ' ']);
    let begins_with = |label: &&str| {
        text.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label))
    };
    TIME_LABELS.iter().chain(&MEMORY_LABELS).any(begins_with)
}

fn time_in(text: &str) -> Option<Duration> {
    parse_time_limit(&first_quantity(text, &TIME_UNITS)?).ok()
}

fn memory_in(text: &str) -> Option<Bytes> {
    parse_size(&first_quantity(text, &MEMORY_UNITS)?).ok()
}

/// The first number that one of the units follows, as a setting writes it: `2s` for `2 seconds`.
fn first_quantity(text: &str, units: &[(&str, &str)]) -> Option<String> {
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let from_number = &rest[start..];
        rest = from_number.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        let number = &from_number[..from_number.len() - rest.len()];
        let after = rest.trim_start_matches([' ', '$']);
        if let Some((_, unit)) = units.iter().find(|(word, _)| after.starts_with(word)) {
            // A comma before three digits groups them, and any other is a decimal point.
            let is_grouped = number.rsplit_once(',').is_some_and(|(_, group)| group.len() == 3);
            return Some(number.replace(',', if is_grouped { "" } else { "." }) + unit);
        }
    }
    None
}

/// How many of the first paragraphs only name the input's and the output's streams.
fn streams_at(paragraphs: &[Paragraph]) -> usize {
    let names_stream = |paragraph: &Paragraph| {
        let text = paragraph.text.replace(' ', "").to_lowercase();
        paragraph.text.matches(' ').count() <= 2 && STREAMS.iter().any(|end| text.ends_with(end))
    };
    let mut count = 0;
    loop {
        count += match &paragraphs[count..] {
            [both, ..] if names_stream(both) => 1,
            [label, value, ..] if is_heading(&label.text) && names_stream(value) => 2,
            _ => return count,
        };
    }
}

/// Reads the `input.txt` and the `output.txt` that may follow the labels "input" and "output".
fn take_file_names(statement: &mut Statement, streams: &[Paragraph]) {
    let lines: Vec<&str> = streams.iter().map(|paragraph| paragraph.text.as_str()).collect();
    let text = lines.join("\n");
    let name_after = |label: &str| {
        let (_, after) = text.split_once(label)?;
        let name = after.trim_start_matches([':', ' ', '\n']).lines().next()?;
        let is_file = name.contains('.')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        if is_file { Some(name.to_owned()) } else { None }
    };
    statement.input_file = name_after("input");
    statement.output_file = name_after("output");
}

/// Takes a title that the markup shows, or that LeetCode's badge follows.
fn take_title_of_markup(statement: &mut Statement, paragraphs: &mut Vec<Paragraph>) {
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let text = paragraph.text.as_str();
        if is_heading(text) {
            continue;
        }
        let is_numbered = text.split_once(". ").is_some_and(|(id, _)| id.parse::<u32>().is_ok());
        let has_badge = paragraphs
            .get(index + 1)
            .is_some_and(|next| DIFFICULTIES.contains(&next.text.as_str()));
        let is_top_title = index == 0 && matches!(paragraph.kind, Kind::Title(_));
        if (is_top_title || is_numbered && has_badge) && can_be_title(text) {
            statement.title = Some(text.to_owned());
            if is_numbered && has_badge {
                statement.site = Some("leetcode");
            }
            paragraphs.drain(..=index);
            return;
        }
    }
}

fn without_badges(mut title: &str) -> &str {
    while let Some(shorter) = AFTER_TITLE.iter().find_map(|badge| title.strip_suffix(badge)) {
        title = shorter.trim_end();
    }
    title
}

fn can_be_title(text: &str) -> bool {
    text.chars().count() <= LONGEST_TITLE && !is_heading(text)
}
