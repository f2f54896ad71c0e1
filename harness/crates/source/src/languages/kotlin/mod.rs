//! Kotlin: the driver is compiled beside a copy of the source, and finds the method by reflection.

use anyhow::Result;
use harness_base::text::{Syntax, tokens};

use super::FunctionLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::{Method, Outline, is_word, nesting, split_group};
use crate::function::parameters::ParameterStyle;

pub const KOTLIN: FunctionLanguage =
    FunctionLanguage { can_call_functions: false, ..FunctionLanguage::new("kt", outline, driver) };

/// They share the source's first line, so that line numbers stay the user's.
const IMPORTS: &str = "import java.util.*; import java.math.BigInteger; import kotlin.math.*; ";
/// A declaration ends where the next begins, since Kotlin needs no semicolons.
const STARTS: [&str; 9] =
    ["fun", "class", "val", "var", "init", "constructor", "object", "private", "override"];

fn outline(source: &str) -> Outline<'_> {
    let mut outline = Outline::default();
    read_block(source, "", &tokens(source, Syntax::C), &mut outline);
    outline
}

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

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut provided = source.provided(embedded_text!("kotlin/Provided.kt"));
    provided.extend(source.missing_classes().map(definition));
    // The provided base class has no method for the solution's to override.
    let overrides = source.tokens.array_windows().filter(|[word, _, name]| {
        *word == "override"
            && source.hidden_function().is_some()
            && source.target.methods.iter().any(|it| it.symbol == *name)
    });
    let text = source.without(overrides.map(|[word, ..]| *word).chain(source.package_line()));
    let copy = format!("user/{}", source.copy_name("kt"));
    let mut files = embedded!("kotlin": "HarnessDriver.kt", "HarnessJson.kt");
    files.extend([
        ("Provided.kt".to_owned(), provided),
        (copy.clone(), format!("{IMPORTS}{}", text.replace("fun main(", "fun main_("))),
    ]);
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        preamble: IMPORTS,
        ..DriverFiles::default()
    })
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let parameters = fields.iter().map(|&(field, field_type)| match field_type {
        FieldType::Integer => format!("var `{field}`: Int = 0"),
        FieldType::Boolean => format!("var `{field}`: Boolean = false"),
        FieldType::Integers => format!("var {field}: List<Int> = listOf()"),
        FieldType::Link => format!("var {field}: {name}? = null"),
        // LeetCode lets a solution add to the neighbours, and assign any list to the children.
        FieldType::Links if field == "children" => format!("var {field}: List<{name}?> = listOf()"),
        FieldType::Links => format!("var {field}: ArrayList<{name}?> = ArrayList()"),
    });
    format!("class {name}({})\n", Vec::from_iter(parameters).join(", "))
}
