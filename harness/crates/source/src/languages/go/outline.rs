//! Finds the types, functions and methods of a Go source.

use harness_base::text::{Syntax, tokens};

use crate::function::outline::{Method, Outline, is_word, nesting, split_group};
use crate::function::parameters::ParameterStyle;

/// The name of the function that makes the object of a design problem.
pub const CONSTRUCTOR: &str = "Constructor";

/// The top-level declarations of a source. Each `type` counts as a class.
pub fn outline(source: &str) -> Outline<'_> {
    let (tokens, mut outline) = (tokens(source, Syntax::JavaScript), Outline::default());
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let (class, name, from_name) = match rest {
            ["type", name, ..] if is_word(name) => {
                outline.classes.push(name);
                ("", "", &rest[2..])
            }
            [name, "=", "func", "(", ..] => ("", *name, &rest[3..]),
            ["func", "(", ..] => match split_group(&rest[1..]) {
                ([.., class, _], [name, after @ ..])
                    if after.starts_with(&["("]) && *name != "func" =>
                {
                    (*class, *name, after)
                }
                (_, after) => ("", "", after),
            },
            ["func", name, "[", ..] => ("", *name, split_group(&rest[2..]).1),
            ["func", name, after @ ..] => ("", *name, after),
            _ => ("", "", split_group(rest).1),
        };
        rest = from_name;
        if is_word(name) {
            rest = read_function(source, Method::new(class, name), rest, &mut outline);
        }
    }
    outline
}

/// Reads a function's parameters, result and body, and adds it to the outline unless it is the
/// package's `init`. Returns the tokens after the function.
fn read_function<'t, 'a>(
    source: &'a str,
    mut method: Method<'a>,
    from_bracket: &'t [&'a str],
    outline: &mut Outline<'a>,
) -> &'t [&'a str] {
    let after = method.read_parameters(source, from_bracket, ParameterStyle::NameFirst);
    let mut depth = 0;
    let block = after.iter().enumerate().position(|(at, &word)| {
        depth += nesting(word);
        word == "{" && depth == 1 && !matches!(after[..at], [.., "interface" | "struct"])
    });
    let (result, rest) = after.split_at(block.unwrap_or(0));
    let (body, rest) = if block.is_some() { split_group(rest) } else { (&[][..], rest) };
    let result = match result {
        ["(", name, named @ .., ")"] if is_word(name) && !named.is_empty() => named,
        ["(", unnamed @ .., ")"] => unnamed,
        _ => result,
    };
    method.result = if result.is_empty() { "void".to_owned() } else { result.join(" ") };
    (method.body, method.has_receiver) = (body.to_vec(), !method.class.is_empty());
    if let (CONSTRUCTOR, [.., class]) = (method.name, result) {
        (method.class, method.is_constructor) = (class, true);
    }
    method.uncurry(source, ParameterStyle::NameFirst);
    outline.has_entry_point |= method.name == "main";
    outline.methods.extend((method.name != "init" || method.has_receiver).then_some(method));
    rest
}
