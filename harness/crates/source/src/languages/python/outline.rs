//! Finds the classes, functions and methods of a Python source. The types come from annotations, or
//! from the docstring of LeetCode's older template.

use harness_base::text::{Syntax, span_of, tokens};
use harness_model::ElementType;

use crate::function::entry::indent_of;
use crate::function::outline::{Method, Outline, is_word, nesting};
use crate::function::parameters::{ParameterStyle, spelled, spelled_between};
use crate::function::types::read_type;

/// The top-level classes and functions of a source, and the methods of those classes.
pub fn outline(source: &str) -> Outline<'_> {
    let tokens = tokens(source, Syntax::Python);
    let mut outline = Outline { has_entry_point: reads_stdin(&tokens), ..Outline::default() };
    for block in blocks(source, &tokens) {
        match block {
            ["class", name, body @ ..] => {
                outline.classes.push(name);
                let first_line =
                    body.iter().position(|word| indent_of(word, source).is_some() && is_word(word));
                let members = blocks(source, &body[first_line.unwrap_or(body.len())..]);
                outline.methods.extend(
                    members.into_iter().filter_map(|member| function(source, name, member)),
                );
            }
            _ => outline.methods.extend(function(source, "", block)),
        }
    }
    outline
}

/// Splits tokens into statements, each with all that is indented below it. A new one begins at
/// each line that is indented no further than the first.
fn blocks<'t, 'a>(source: &'a str, tokens: &'t [&'a str]) -> Vec<&'t [&'a str]> {
    let (outer, mut depth) =
        (tokens.first().and_then(|first| indent_of(first, source)).unwrap_or(0), 0);
    let goes_on = |before: &&str, word: &&str| {
        depth += nesting(before);
        (depth > 0 && !matches!(*word, "def" | "class"))
            || indent_of(word, source).is_none_or(|indent| indent > outer)
    };
    tokens.chunk_by(goes_on).collect()
}

/// Reads a block as a method of `class`, or as a free function if that is empty. Returns `None`
/// unless the block is a `def`.
fn function<'a>(source: &'a str, class: &'a str, block: &[&'a str]) -> Option<Method<'a>> {
    let ["def", name, ..] = block else { return None };
    let mut method = Method::new(class, name);
    (method.is_public, method.is_constructor) =
        (class.is_empty() || !name.starts_with('_'), *name == "__init__");
    let bracket = block.iter().position(|&word| word == "(").unwrap_or(block.len());
    let rest = method.read_parameters(source, &block[bracket..], ParameterStyle::Colon);
    // The object's parameter may have any name.
    let is_static = source[..span_of(block[0], source).start].trim_end().ends_with("@staticmethod");
    if !class.is_empty() && !is_static && !method.has_receiver && !method.parameters.is_empty() {
        method.parameters.remove(0);
    }
    let Some(colon) = rest.iter().position(|&word| word == ":") else { return Some(method) };
    if let ["-", arrow, ..] = rest[..colon] {
        method.result = spelled_between(source, arrow, rest[colon]);
    }
    method.body = rest[colon + 1..].to_vec();
    let end = method.body.first().map_or(source.len(), |first| span_of(first, source).start);
    let docstring = &source[span_of(rest[colon], source).end..end];
    for parameter in method.parameters.iter_mut().filter(|it| it.spelling.is_empty()) {
        parameter.spelling = documented(docstring, &format!(":type {}:", parameter.name), source);
    }
    if method.result.is_empty() {
        method.result = documented(docstring, ":rtype:", source);
    }
    if method.result.is_empty() && !returns_a_value(source, &method.body) {
        method.result = "None".to_owned();
    }
    Some(method)
}

/// The type that a docstring gives after a tag such as `:rtype:`, or an empty string. Nothing
/// checks a docstring, so an unknown type counts only if the source declares a class of that
/// name, be it in a comment.
fn documented(docstring: &str, tag: &str, source: &str) -> String {
    let after = docstring.split_once(tag).map_or("", |(_, after)| after.trim_start_matches(' '));
    let spelling = spelled(
        after
            .split(|c: char| !c.is_alphanumeric() && !"_[]".contains(c))
            .next()
            .unwrap_or_default(),
    );
    match read_type(&spelling, source).element {
        ElementType::Other(name) if !source.contains(&format!("class {name}")) => String::new(),
        _ => spelling,
    }
}

/// Whether a function's body yields, or returns a value. What a function inside the body returns
/// does not count.
fn returns_a_value(source: &str, body: &[&str]) -> bool {
    let mut inner_indent = None;
    body.iter().any(|&word| {
        if let Some(indent) = indent_of(word, source).filter(|_| is_word(word)) {
            inner_indent =
                inner_indent.filter(|&inner| indent > inner).or((word == "def").then_some(indent));
        }
        let after = source[span_of(word, source).end..].trim_start_matches([' ', '\t']);
        let has_value = !after.is_empty() && !after.starts_with(['\n', '\r', '#', ';']);
        inner_indent.is_none() && (word == "yield" || (word == "return" && has_value))
    })
}

/// Whether the tokens read the standard input. That marks a whole program, since a script has no
/// `main` to go by.
fn reads_stdin(tokens: &[&str]) -> bool {
    tokens.contains(&"stdin")
        || tokens.array_windows().any(|&[a, b, c]| {
            [a, b, c] == ["open", "(", "0"] || (b == "input" && c == "(" && a != "." && a != "def")
        })
}
