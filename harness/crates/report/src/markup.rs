//! Keeps any text plain inside XML, HTML, Markdown or a workflow's log.

use std::ffi::OsStr;
use std::path::Path;

use harness_base::text::{visible, visible_lines};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// The bytes to escape in a file's path, and in a whole address, which keeps its own syntax.
const ESCAPED_IN_PATH: AsciiSet =
    NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');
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

/// For XML and HTML, in content or in an attribute. XML has no way to hold most control
/// characters, so they become visible escapes first.
pub fn xml(text: &str) -> String {
    visible_lines(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// One line of Markdown, also in a table. Character references stop even GitHub's mentions and
/// bare links from forming.
pub fn markdown(text: &str) -> String {
    let escape = |c: char| {
        if c.is_ascii_punctuation() && !",./-'\"?;%+=".contains(c) {
            format!("&#{};", u32::from(c))
        } else {
            c.to_string()
        }
    };
    visible(text).chars().map(escape).collect::<String>().replace("www.", "www&#46;")
}

/// A block of Markdown code, behind a fence longer than any in the text.
pub fn fenced(text: &str) -> String {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", visible_lines(text.trim_end()))
}

/// Escapes a link's address. Only HTTP and HTTPS are allowed, because another scheme may run code.
pub fn address(url: &str) -> Option<String> {
    (url.starts_with("https://") || url.starts_with("http://"))
        .then(|| percent_encode(url.as_bytes(), &ESCAPED_IN_URL).to_string())
}

/// The address of a file or a folder, from the page that links to it.
pub fn relative_address(path: &Path) -> String {
    let encoded =
        |name: &OsStr| percent_encode(name.as_encoded_bytes(), &ESCAPED_IN_PATH).to_string();
    let names = Vec::from_iter(path.iter().map(encoded));
    if names.is_empty() { ".".to_owned() } else { names.join("/").replacen("//", "/", 1) }
}

/// Escapes workflow commands, because a GitHub runner acts on a line that begins with `::`, and on
/// `##[` anywhere. The escapes are JSON's, so a JSON report keeps its meaning.
pub fn without_commands(text: &str) -> String {
    let defuse = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen(':', "\\u003a", 1)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').map(defuse).collect::<String>().replace("##[", "##\\u005b")
}
