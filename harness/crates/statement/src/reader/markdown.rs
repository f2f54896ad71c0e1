//! Turns Markdown into HTML, and keeps the parser away from samples and formulas.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::formulas;
use super::html::SOFT_BREAK;

const FENCES: [&str; 2] = ["```", "~~~"];
/// How the titles begin that Markdown has over the parts of a statement.
const TITLE_MARKS: [&str; 2] = ["## ", "### "];
const SIGNS_OF_MARKUP: [&str; 15] = [
    "</p", "</div>", "</li>", "</code>", "</h", "<sup>", "<br", "&lt;", "](", ":**", "\n```",
    "\n## ", "\n### ", "\n> ", "**\n",
];
/// The characters that Markdown may give a meaning to in a formula, or in the text of a `<pre>`.
const MARKDOWN_CHARACTERS: &str = "\n*_`\\[|";

/// Whether a fence or a title of Markdown stands outside the text's `<pre>` elements.
pub(super) fn has_markdown_lines(markup: &str) -> bool {
    let is_marked =
        |line: &str| FENCES.iter().chain(&TITLE_MARKS).any(|mark| line.starts_with(mark));
    markup.lines().any(is_marked) && with_pre_elements_escaped(markup).lines().any(is_marked)
}

/// The text without the settings that a site generator wants between two `---` at its top.
pub(super) fn without_front_matter(text: &str) -> &str {
    let Some(after_rule) = text.strip_prefix("---\n") else { return text };
    let has_key = after_rule.starts_with(|c: char| c.is_ascii_lowercase());
    match after_rule.split_once("\n---\n") {
        Some((settings, rest)) if has_key && settings.contains(": ") => rest,
        _ => text,
    }
}

/// Whether the text has a `<pre>`, a fence or an indented block.
pub(super) fn has_boxes(text: &str) -> bool {
    ["</pre", "\n```", "\n~~~", "\n\n    ", "\n\n\t"].iter().any(|sign| text.contains(sign))
}

/// Whether the text has any sign of Markdown or HTML.
pub(super) fn has_markup(text: &str) -> bool {
    SIGNS_OF_MARKUP.iter().any(|sign| text.contains(sign)) || text.starts_with("##")
}

/// The Markdown with the text of each `<pre>` written so that the parser leaves it alone. In
/// `<div><pre>`, a blank line would otherwise end the HTML, and a later `# x` would be a title.
fn with_pre_elements_escaped(markdown: &str) -> String {
    let lower_case = markdown.to_ascii_lowercase();
    if !lower_case.contains("<pre") {
        return markdown.to_owned();
    }
    let mut code = ranges_of_code(markdown, 0);
    let mut escaped = String::new();
    let mut copied = 0;
    for (start, _) in lower_case.match_indices("<pre") {
        let next_code = code.get(code.partition_point(|range| range.end <= start));
        if start < copied || next_code.is_some_and(|range| range.contains(&start)) {
            continue;
        }
        let Some(length) = lower_case[start..].find("</pre>") else { break };
        escaped += &markdown[copied..start];
        copied = start + length;
        push_escaped_html(&markdown[start..copied], &mut escaped);
        // A fence in the `<pre>` opens no block of code, though the parser took it so.
        if FENCES.iter().any(|fence| markdown[start..copied].contains(fence)) {
            code = ranges_of_code(markdown, copied);
        }
    }
    escaped + &markdown[copied..]
}

/// Where the Markdown has code from this offset on. In code, `<pre>` is no tag.
fn ranges_of_code(markdown: &str, offset: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (event, range) in Parser::new(&markdown[offset..]).into_offset_iter() {
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
            ranges.push(offset + range.start..offset + range.end);
        }
    }
    ranges
}

/// Appends HTML, with a character reference for each of Markdown's characters outside its tags.
fn push_escaped_html(html: &str, out: &mut String) {
    let mut is_in_tag = false;
    for (offset, character) in html.char_indices() {
        if character == '<' {
            let after = &html[offset + 1..];
            is_in_tag = after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        } else if character == '>' {
            is_in_tag = false;
        }
        if !is_in_tag && MARKDOWN_CHARACTERS.contains(character) {
            _ = write!(out, "&#{};", u32::from(character));
        } else {
            out.push(character);
        }
    }
}

/// The Markdown with each formula written so that the parser leaves it alone.
fn with_formulas_escaped(markdown: &str) -> String {
    if !markdown.contains('$') && !markdown.contains("\\(") {
        return markdown.to_owned();
    }
    let mut escaped = String::new();
    let mut copied = 0;
    for code in ranges_of_code(markdown, 0) {
        push_with_formulas_escaped(&markdown[copied..code.start], &mut escaped);
        escaped += &markdown[code.clone()];
        copied = code.end;
    }
    push_with_formulas_escaped(&markdown[copied..], &mut escaped);
    escaped
}

fn push_with_formulas_escaped(prose: &str, out: &mut String) {
    let mut copied = 0;
    for formula in formulas::find(prose) {
        *out += &prose[copied..formula.whole.start];
        for character in prose[formula.whole.clone()].chars() {
            if character == '<' || MARKDOWN_CHARACTERS.contains(character) {
                _ = write!(out, "&#{};", u32::from(character));
            } else {
                out.push(character);
            }
        }
        copied = formula.whole.end;
    }
    *out += &prose[copied..];
}

/// Converts Markdown to HTML, but keeps a single `*` and any `_` as text. They are more likely part
/// of an example than emphasis.
pub(super) fn to_html(markdown: &str) -> String {
    let markdown = &with_formulas_escaped(&with_pre_elements_escaped(markdown));
    let mut events = Vec::new();
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        let opens_box = matches!(event, Event::Start(Tag::CodeBlock(_)));
        if event == Event::SoftBreak {
            events.push(Event::InlineHtml(format!("<{SOFT_BREAK}>").into()));
        }
        events.push(keep_emphasis_mark(event, markdown, range));
        // The line break that opens a box is not shown, so a blank first line needs one before it.
        if opens_box {
            events.push(Event::Text("\n".into()));
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, with_named_fences_headed(events).into_iter());
    html
}

/// Gives the fences that are named `input1`, `output1` and so on the headings of samples. Each output
/// is moved to its input, since a statement may have all its inputs first.
fn with_named_fences_headed(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut outputs: HashMap<u32, Range<usize>> = HashMap::new();
    let mut inputs: HashSet<u32> = HashSet::new();
    for (start, event) in events.iter().enumerate() {
        inputs.extend(number_of_fence(event, "input"));
        if let Some(number) = number_of_fence(event, "output") {
            outputs.entry(number).or_insert_with(|| fence_at(&events, start));
        }
    }
    if inputs.is_empty() {
        return events;
    }
    let mut headed = Vec::new();
    let mut next = 0;
    while let Some(event) = events.get(next) {
        if let Some(number) = number_of_fence(event, "input") {
            let input = fence_at(&events, next);
            next = input.end;
            // A drawing in a sample's explanation may have the name of that sample's fence again.
            if let Some(output) = outputs.remove(&number) {
                headed.push(Event::Html("<h3>Sample Input</h3>".into()));
                headed.extend_from_slice(&events[input]);
                headed.push(Event::Html("<h3>Sample Output</h3>".into()));
                headed.extend_from_slice(&events[output]);
            }
        } else if number_of_fence(event, "output").is_some_and(|number| inputs.contains(&number)) {
            next = fence_at(&events, next).end;
        } else {
            headed.push(event.clone());
            next += 1;
        }
    }
    headed
}

/// The 2 of a fence that is named `input2`, for the word `input`. A `|` and options may follow it.
fn number_of_fence(event: &Event<'_>, word: &str) -> Option<u32> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) = event else { return None };
    name.strip_prefix(word)?.split('|').next()?.parse().ok()
}

/// The events of the fence that begins at this index.
fn fence_at(events: &[Event<'_>], start: usize) -> Range<usize> {
    let length = events[start..].iter().position(|event| *event == Event::End(TagEnd::CodeBlock));
    start..length.map_or(events.len(), |length| start + length + 1)
}

/// Turns the start or end of `*a*`, `_a_` or `__a__` back into its mark. `range` is the part of
/// `markdown` that the event came from.
fn keep_emphasis_mark<'m>(event: Event<'m>, markdown: &'m str, range: Range<usize>) -> Event<'m> {
    match event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
            Event::Text(markdown[range][..1].into())
        }
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong)
            if markdown[range.start..].starts_with('_') =>
        {
            Event::Text("__".into())
        }
        other => other,
    }
}
