//! Finds the classes, functions and methods of a Kotlin source.

use harness_base::text::{Syntax, tokens};

use crate::function::outline::{Method, Outline, is_word, nesting, split_group};
use crate::function::parameters::ParameterStyle;

/// The words that begin a declaration. One ends where the next begins, since Kotlin needs no
/// semicolons.
const STARTS: [&str; 9] =
    ["fun", "class", "val", "var", "init", "constructor", "object", "private", "override"];

/// The top-level classes and functions of a source, and the methods of those classes.
pub fn outline(source: &str) -> Outline<'_> {
    let mut outline = Outline::default();
    read_block(source, "", &tokens(source, Syntax::C), &mut outline);
    outline
}

/// Adds the declarations among `tokens` to the outline. They are the body of `class`, or the
/// whole source if that is empty.
fn read_block<'a>(source: &'a str, class: &'a str, tokens: &[&'a str], outline: &mut Outline<'a>) {
    let (mut depth, mut is_private) = (0, false);
    let starts = tokens.chunk_by(|before, word| {
        depth += nesting(before);
        depth > 0 || !STARTS.contains(word) || *before == ":"
    });
    for declaration in starts {
        let bracket = declaration.iter().position(|&word| word == "(");
        let block = declaration.iter().position(|&word| word == "{");
        match (declaration, bracket) {
            (["class", name, ..], _) if class.is_empty() && is_word(name) => {
                outline.classes.push(name);
                if bracket == Some(2) {
                    let mut constructor =
                        Method { is_constructor: true, ..Method::new(name, name) };
                    constructor.read_parameters(source, &declaration[2..], ParameterStyle::Colon);
                    outline.methods.push(constructor);
                }
                let body = block.map_or(&[][..], |at| split_group(&declaration[at..]).0);
                read_block(source, name, body.get(1..).unwrap_or_default(), outline);
            }
            (["fun", ..], Some(bracket)) => {
                let mut method = Method {
                    is_public: !is_private,
                    ..Method::new(class, declaration[bracket - 1])
                };
                let rest =
                    method.read_parameters(source, &declaration[bracket..], ParameterStyle::Colon);
                let (result, body) = rest
                    .split_at(rest.iter().position(|word| matches!(*word, "{" | "=")).unwrap_or(0));
                method.result = match (result, body) {
                    ([":", result @ ..], _) => result.join(" "),
                    (_, ["{", ..]) => "Unit".to_owned(),
                    _ => String::new(),
                };
                method.body =
                    if body.starts_with(&["{"]) { split_group(body).0 } else { body }.to_vec();
                outline.has_entry_point |= method.name == "main";
                // An extension of another type cannot be called on the class.
                outline
                    .methods
                    .extend((declaration[bracket.saturating_sub(2)] != ".").then_some(method));
            }
            _ => {}
        }
        is_private = declaration[0] == "private";
    }
}
