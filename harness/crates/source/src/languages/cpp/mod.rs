//! C++: the driver includes the source as a header, and templates deduce the types.

use anyhow::Result;
use harness_base::text::Syntax;
use harness_model::Signature;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::Outline;

pub const CPP: FunctionLanguage = FunctionLanguage::new("cpp", outline, driver);

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class", "struct"],
        entry_method: None,
        is_public: |words, is_in_public_section| {
            is_in_public_section && !words.contains(&"template")
        },
    };
    language.outline(source)
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let class = &source.target.class;
    let entry = |method: &Signature| {
        let (name, count) = (&method.symbol, method.parameters.len());
        match method.is_overloaded && !class.is_empty() {
            true => format!("{{{name:?}, harness_driver::with_{count}(&{class}::{name})}}"),
            false => format!("{{{name:?}, &{class}::{name}}}"),
        }
    };
    let methods = Vec::from_iter(source.target.methods.iter().map(entry)).join(", ");
    // A function needs no object, so any class will do for one.
    let owner = if class.is_empty() { "std::monostate" } else { class };
    let classes = String::from_iter(source.passed_classes().map(|it| format!(", {}", it.name)));
    let solution = [
        source.provided(embedded_text!("cpp/provided.h")),
        source.missing_classes().map(definition).collect(),
        source.as_included(),
        source.passed_classes().map(description).collect(),
    ];
    let mut files = embedded!("cpp": "main.cpp", "harness_driver.h", "harness_json.h");
    files.extend([
        (
            "calls.h".to_owned(),
            format!("harness_driver::drive<{owner}{classes}>({{{methods}}});\n"),
        ),
        ("solution.h".to_owned(), solution.concat()),
    ]);
    Ok(source.included_in(files))
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let [mut members, mut parameters, mut initialisers] = [const { Vec::new() }; 3];
    for (field, field_type) in fields {
        let spelling = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "bool".to_owned(),
            FieldType::Integers => "vector<int>".to_owned(),
            FieldType::Link => format!("{name}*"),
            FieldType::Links => format!("vector<{name}*>"),
        };
        members.push(format!("{spelling} {field};"));
        parameters.push(format!("{spelling} {field} = {{}}"));
        initialisers.push(format!("{field}({field})"));
    }
    let (members, parameters, initialisers) =
        (members.join(" "), parameters.join(", "), initialisers.join(", "));
    format!("struct {name} {{ {members} {name}({parameters}) : {initialisers} {{}} }};\n")
}

/// Tells the driver's templates of a class and its fields.
fn description(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let fields = String::from_iter(fields.iter().map(|(field, _)| format!(", &{name}::{field}")));
    format!(
        "template <> constexpr auto harness_driver::description<{name}> = std::tuple({name:?}{fields});\n"
    )
}
