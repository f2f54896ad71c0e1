//! TypeScript: a copy of the source is compiled to a module, which JavaScript's driver runs.

use anyhow::Result;
use harness_model::ObjectKind;

use super::{FunctionLanguage, Typing, javascript};
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};

pub const TYPESCRIPT: FunctionLanguage = FunctionLanguage {
    typing: Typing::Annotated,
    has_free_functions: true,
    ..FunctionLanguage::new("ts", javascript::outline, driver)
};

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut declarations = source.provided(embedded_text!("typescript/provided.d.ts"));
    declarations.extend(source.missing_classes().map(declaration));
    let name = source.copy_name("ts");
    let module = format!("./user/{}", name.trim_end_matches(".ts"));
    let mut text = format!(
        "{}\n;export const harnessCalls = {};\n",
        source.text,
        javascript::exported(source)
    );
    if source.target.objects.contains(&ObjectKind::Iterator) && !source.defines("Iterator") {
        text += "type Iterator<T = number> = IntegerIterator;\n";
    }
    let mut files = embedded!("typescript": "main.ts");
    files.extend(javascript::files(source));
    files.extend([
        ("provided.d.ts".to_owned(), declarations),
        ("solution.ts".to_owned(), format!("export {{ harnessCalls }} from {module:?};\n")),
        (format!("user/{name}"), text),
    ]);
    Ok(DriverFiles { files, copy: Some(format!("user/{name}")), ..DriverFiles::default() })
}

fn declaration(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let (mut members, mut parameters) = (String::new(), String::new());
    for (field, field_type) in fields {
        let spelling = match field_type {
            FieldType::Integer => "number".to_owned(),
            FieldType::Boolean => "boolean".to_owned(),
            FieldType::Integers => "number[]".to_owned(),
            FieldType::Link => format!("{name} | null"),
            FieldType::Links => format!("{name}[]"),
        };
        members += &format!("{field}: {spelling}; ");
        parameters += &format!("{field}?: {spelling}, ");
    }
    let alias = if name == "Node" { "declare class _Node extends Node {}\n" } else { "" };
    format!("declare class {name} {{ {members}constructor({parameters}); }}\n{alias}")
}
