//! Does what LaTeX does before it sets a text: drops the comments, and expands the text's own macros.

use std::collections::HashMap;

const DEFINING_COMMANDS: [&str; 3] = ["newcommand", "renewcommand", "def"];
/// Macros matter because they hold bounds, as `\maxn` may. One of more bytes than this is dropped,
/// so that a short text cannot expand to a huge one.
const LONGEST_MACRO: usize = 100;

/// The text without comments and definitions, and with the value of each macro that takes no arguments.
pub(super) fn expanded(latex: &str) -> String {
    let text = without_comments(latex);
    let mut macros: HashMap<&str, &str> = HashMap::new();
    let mut expanded = String::new();
    let mut rest = text.as_str();
    while let Some((before, name, after)) = split_at_command(rest) {
        expanded += before;
        rest = after;
        if DEFINING_COMMANDS.contains(&name)
            && let Some(definition) = Definition::read(after)
        {
            if !definition.takes_arguments && definition.body.len() <= LONGEST_MACRO {
                macros.insert(definition.name, definition.body);
            }
            rest = definition.rest;
        } else if let Some(body) = macros.get(name) {
            expanded += body;
        } else {
            expanded.push('\\');
            expanded += name;
        }
    }
    expanded + rest
}

/// The content of the braces that a text begins with, and what follows them. Braces that are never
/// closed hold all of the text.
pub(super) fn split_argument(text: &str) -> Option<(&str, &str)> {
    let inner = text.trim_start().strip_prefix('{')?;
    let mut depth = 0usize;
    let mut is_escaped = false;
    for (offset, character) in inner.char_indices() {
        match character {
            _ if is_escaped => {}
            '{' => depth += 1,
            '}' if depth == 0 => return Some((&inner[..offset], &inner[offset + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    Some((inner, ""))
}

struct Definition<'t> {
    name: &'t str,
    takes_arguments: bool,
    body: &'t str,
    /// The text after the definition.
    rest: &'t str,
}

impl<'t> Definition<'t> {
    /// Reads `{\name}{body}` or `\name{body}`. A count such as `[2]` may stand before the body.
    fn read(text: &'t str) -> Option<Self> {
        let at_name = text.strip_prefix('{').unwrap_or(text);
        let (name, after_name) = split_name(at_name.strip_prefix('\\')?);
        let after_name = after_name.strip_prefix('}').unwrap_or(after_name);
        let at_body = after_name.trim_start_matches(|c: char| "[]#".contains(c) || c.is_numeric());
        let (body, rest) = split_argument(at_body)?;
        Some(Self { name, takes_arguments: at_body.len() < after_name.len(), body, rest })
    }
}

/// The text before the first command, the name of that command, and the text after it.
fn split_at_command(text: &str) -> Option<(&str, &str, &str)> {
    let (before, command) = text.split_once('\\')?;
    let (name, after) = split_name(command);
    Some((before, name, after))
}

/// Splits the text after a backslash at the end of the command's name, which is letters or one sign.
pub(super) fn split_name(text: &str) -> (&str, &str) {
    let mut length = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if length == 0 {
        length = text.chars().next().map_or(0, char::len_utf8);
    }
    text.split_at(length)
}

/// The text without comments, and without the spaces that would hide a blank line.
fn without_comments(latex: &str) -> String {
    let mut text = String::new();
    for line in latex.lines() {
        let code = before_comment(line);
        // A line that is only a comment does not end its paragraph.
        if code.len() == line.len() || !code.trim().is_empty() {
            text += code.trim_end();
            text.push('\n');
        }
    }
    text
}

fn before_comment(line: &str) -> &str {
    let mut rest = line;
    while let Some(offset) = rest.find(['%', '\\']) {
        if rest[offset..].starts_with('%') {
            return &line[..line.len() - rest.len() + offset];
        }
        let (name, after) = split_name(&rest[offset + 1..]);
        rest = after;
        if name == "verb"
            && let Some(delimiter) = after.chars().next()
        {
            let code = &after[delimiter.len_utf8()..];
            rest = code.split_once(delimiter).map_or("", |(_, after_code)| after_code);
        }
    }
    line
}
