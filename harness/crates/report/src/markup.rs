//! Escapes text so that it cannot act as markup in XML, HTML, Markdown or a GitHub workflow's log.

use std::fmt::Write;
use std::path::Path;

use harness_base::text::{visible, visible_lines};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// The bytes to escape in a file's path.
const ESCAPED_IN_PATH: AsciiSet =
    NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

/// The bytes to escape in a whole URL, which keeps the characters of its own syntax.
const ESCAPED_IN_URL: AsciiSet = ESCAPED_IN_PATH
    .remove(b'~')
    .remove(b':')
    .remove(b'?')
    .remove(b'#')
    .remove(b'&')
    .remove(b'=')
    .remove(b'%')
    .remove(b'+')
    .remove(b',');

/// The punctuation that needs no escape within a line of Markdown.
const PLAIN_IN_MARKDOWN: &str = ",./-'\"?;%+=";

/// Markdown takes no fewer backticks than this for a fence.
const SHORTEST_FENCE: usize = 3;

/// Escapes text for the content or an attribute of an XML or HTML element. XML has no way to hold
/// most control characters, so they become visible escapes first.
pub(crate) fn escape_xml(text: &str) -> String {
    visible_lines(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Escapes text for one line of Markdown, or a cell of a table. It uses character references, such
/// as `&#64;` for `@`, because they stop even GitHub's mentions and bare links from forming.
pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        if character.is_ascii_punctuation() && !PLAIN_IN_MARKDOWN.contains(character) {
            _ = write!(escaped, "&#{};", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped.replace("www.", "www&#46;")
}

/// A Markdown code block. Its fence is longer than any run of backticks in the text, so that the
/// text cannot end it.
pub(crate) fn code_block(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(SHORTEST_FENCE.max(longest_run + 1));
    format!("{fence}text\n{}\n{fence}\n", visible_lines(text.trim_end()))
}

/// Escapes a URL for a link. Returns `None` unless it is HTTP or HTTPS, because another scheme may
/// run code.
pub(crate) fn escape_web_url(url: &str) -> Option<String> {
    if !url.starts_with("https://") && !url.starts_with("http://") {
        return None;
    }
    Some(percent_encode(url.as_bytes(), &ESCAPED_IN_URL).to_string())
}

/// The URL for a link to a file or a folder, given its path from the page that holds the link.
pub(crate) fn url_of_path(path: &Path) -> String {
    let names: Vec<String> = path
        .iter()
        .map(|name| percent_encode(name.as_encoded_bytes(), &ESCAPED_IN_PATH).to_string())
        .collect();
    if names.is_empty() {
        return ".".to_owned();
    }
    // The first name of an absolute path is `/`, which joining doubles.
    names.join("/").replacen("//", "/", 1)
}

/// Escapes workflow commands, because a GitHub runner acts on a line that begins with `::`, and on
/// `##[` anywhere. The escapes are JSON's, so a JSON report keeps its meaning.
pub(crate) fn escape_workflow_commands(text: &str) -> String {
    let mut escaped = String::new();
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("::") {
            escaped += &line.replacen(':', "\\u003a", 1);
        } else {
            escaped += line;
        }
    }
    escaped.replace("##[", "##\\u005b")
}
