//! Finds the classes, functions and methods of a source in JavaScript or TypeScript. A type that a
//! declaration lacks comes from its JSDoc comment.

use harness_base::text::{Syntax, span_of, tokens};

use crate::function::entry::reads_stdin;
use crate::function::outline::{Method, Outline, SpelledParameter, is_word, nesting, split_group};
use crate::function::parameters::{ParameterStyle, spelled};

/// The body of an arrow function that has no braces ends before one of these tokens.
const STARTS: [&str; 7] = [";", "var", "let", "const", "function", "class", "console"];

/// The top-level classes and functions of a source, and the methods of those classes. A source
/// that prints, exports or reads its input counts as having an entry point.
pub fn outline(source: &str) -> Outline<'_> {
    let tokens = tokens(source, Syntax::JavaScript);
    let acts = ["console", "stdout", "exports", "export"].iter().any(|word| tokens.contains(word));
    let mut outline =
        Outline { has_entry_point: acts || reads_stdin(&tokens), ..Outline::default() };
    read_block(source, "", &tokens, &mut outline);
    outline
}

/// Adds the declarations among `tokens` to the outline. They are the body of `class` with its
/// braces, or the whole source if `class` is empty.
fn read_block<'a>(source: &'a str, class: &'a str, tokens: &[&'a str], outline: &mut Outline<'a>) {
    // Where the text after the last declaration begins, since that holds the next one's comment.
    let (mut rest, mut comments_from) = (
        tokens,
        tokens.first().filter(|_| !class.is_empty()).map_or(0, |it| span_of(it, source).start),
    );
    rest = if class.is_empty() { rest } else { &rest[1..] };
    while let [first, ..] = rest {
        let before = &tokens[..tokens.len() - rest.len()];
        let found = match rest {
            ["class", name, ..] if class.is_empty() && is_word(name) => {
                let body =
                    rest.iter().position(|&word| word == "{").map(|at| split_group(&rest[at..]));
                outline.classes.push(name);
                body.inspect(|(body, _)| read_block(source, name, body, outline));
                rest = body.map_or(&[], |(_, after)| after);
                continue;
            }
            ["function", name, from_bracket @ ..] if is_word(name) => Some((*name, from_bracket)),
            [name, "=", "function", named, after @ ..] if is_word(name) => {
                Some((*name, if is_word(named) { after } else { &rest[3..] }))
            }
            [name, "=", value @ ..]
                if is_word(name) && is_arrow(value) && !before.ends_with(&["type"]) =>
            {
                Some((*name, value))
            }
            [name, "(" | "<", ..]
                if is_word(name)
                    && !class.is_empty()
                    && !matches!(before, [.., "=" | "new" | "." | ":"]) =>
            {
                Some((*name, &rest[1..]))
            }
            _ => None,
        };
        let Some((name, from_bracket)) = found else {
            rest = split_group(rest).1;
            continue;
        };
        let mut method = match before {
            [.., owner, ".", "prototype", "."] => Method::new(owner, name),
            // By custom, a function with such a name is a constructor.
            _ if class.is_empty()
                && name.trim_start_matches('_').starts_with(char::is_uppercase) =>
            {
                outline.classes.push(name);
                Method { is_constructor: true, ..Method::new(name, name) }
            }
            _ => Method { is_constructor: name == "constructor", ..Method::new(class, name) },
        };
        method.is_public = !matches!(before, [.., "private" | "#"]);
        rest = read_function(source, &mut method, from_bracket);
        read_comment(&mut method, &source[comments_from..span_of(first, source).start]);
        method.uncurry(source, ParameterStyle::Colon);
        comments_from = span_of(tokens[tokens.len() - rest.len() - 1], source).end;
        outline.methods.push(method);
    }
}

/// Whether the tokens after a `=` begin an arrow function.
fn is_arrow(value: &[&str]) -> bool {
    let value = &value
        [value.iter().position(|&word| word == "(").filter(|_| value[0] == "<").unwrap_or(0)..];
    let (parameters, after) = split_group(value);
    after.starts_with(&["=", ">"]) || (parameters.starts_with(&["("]) && after.starts_with(&[":"]))
}

/// Reads a function's parameters, result and body from the tokens after its name. Returns the
/// tokens after the function.
fn read_function<'t, 'a>(
    source: &'a str,
    method: &mut Method<'a>,
    tokens: &'t [&'a str],
) -> &'t [&'a str] {
    let mut rest = match tokens {
        [name, "=", ">", ..] => {
            method.parameters.push(SpelledParameter { name, ..SpelledParameter::default() });
            &tokens[1..]
        }
        _ => {
            let bracket = tokens.iter().position(|&word| word == "(").unwrap_or(tokens.len());
            method.read_parameters(source, &tokens[bracket..], ParameterStyle::Colon)
        }
    };
    if let [":", result @ ..] = rest {
        rest = split_group(result).1;
        while !matches!(rest, [] | ["{" | ";", ..] | ["=", ">", ..]) {
            rest = split_group(rest).1;
        }
        method.result = result[..result.len() - rest.len()].join(" ");
    }
    let body = rest.strip_prefix(&["=", ">"]).unwrap_or(rest);
    let (mut depth, is_block) = (0, body.starts_with(&["{"]));
    let end = body.iter().position(|word| {
        depth += nesting(word);
        depth < 0 || (depth == 0 && STARTS.contains(word))
    });
    let (body, rest) =
        if is_block { split_group(body) } else { body.split_at(end.unwrap_or(body.len())) };
    method.body = body.to_vec();
    rest
}

/// Takes the types that the declaration lacks from the last JSDoc comment in `before`, which is
/// the text before the function.
fn read_comment(method: &mut Method<'_>, before: &str) {
    let comment = before.rsplit_once("/**").and_then(|(_, comment)| comment.split_once("*/"));
    let comment =
        comment.filter(|(_, after)| !after.contains(['}', ';'])).map_or("", |(comment, _)| comment);
    let tagged = |tag: &'static str| {
        comment.split(tag).skip(1).filter_map(|rest| {
            let (spelling, after) =
                rest.trim_start_matches(['s', ' ']).strip_prefix('{')?.split_once('}')?;
            Some((spelled(spelling), after.split_whitespace().next().unwrap_or_default()))
        })
    };
    for (index, parameter) in
        method.parameters.iter_mut().enumerate().filter(|(_, it)| it.spelling.is_empty())
    {
        let tag = tagged("@param")
            .find(|(_, name)| *name == parameter.name)
            .or_else(|| tagged("@param").nth(index));
        parameter.spelling = tag.map(|(spelling, _)| spelling).unwrap_or_default();
    }
    if method.result.is_empty() {
        let is_void = method.body.starts_with(&["{"]) && !method.body.contains(&"return");
        let otherwise = || if is_void { "void" } else { "" }.to_owned();
        method.result = tagged("@return").next().map_or_else(otherwise, |(spelling, _)| spelling);
    }
}
