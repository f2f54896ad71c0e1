//! Assembles the driver for a TypeScript source. A copy of the source is compiled to a module,
//! which JavaScript's driver then runs.

use anyhow::Result;
use harness_model::{ObjectKind, TextFile};

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};
use crate::languages::javascript::driver::{callables_expression, runtime_files};

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let declarations =
        source.provided_code(embedded_text!("typescript": "provided.d.ts"), declare_class);
    let copy = format!("user/{}", source.copy_name("ts"));
    let module = format!("./{}", copy.trim_end_matches(".ts"));

    let mut files = embedded_files!("typescript": "main.ts");
    files.extend(runtime_files(source));
    files.push(TextFile::new("provided.d.ts", declarations));
    files.push(TextFile::new(
        "solution.ts",
        format!("export {{ harnessCalls }} from {module:?};\n"),
    ));
    files.push(TextFile::new(&copy, text_of_copy(source)));
    Ok(DriverFiles { files, copy: Some(copy), ..DriverFiles::default() })
}

/// The source, followed by an export of what the driver is to call.
fn text_of_copy(source: &PastedSource<'_>) -> String {
    let callables = callables_expression(source);
    let mut text = format!("{}\n;export const harnessCalls = {callables};\n", source.outline.text);
    // In this source, `Iterator` means LeetCode's class and not the language's own interface.
    if source.target.objects.contains(&ObjectKind::Iterator) && !source.outline.defines("Iterator")
    {
        text += "type Iterator<T = number> = IntegerIterator;\n";
    }
    text
}

/// The declaration of a class that JavaScript's driver defines.
fn declare_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut members = String::new();
    let mut parameters = String::new();
    for Field { name, field_type } in class.fields {
        let type_name = match field_type {
            FieldType::Integer => "number".to_owned(),
            FieldType::Boolean => "boolean".to_owned(),
            FieldType::Integers => "number[]".to_owned(),
            FieldType::Link => format!("{class_name} | null"),
            FieldType::Links => format!("{class_name}[]"),
        };
        members += &format!("{name}: {type_name}; ");
        parameters += &format!("{name}?: {type_name}, ");
    }
    let mut text =
        format!("declare class {class_name} {{ {members}constructor({parameters}); }}\n");
    // LeetCode's newer templates have `_Node`, since browsers have a `Node`.
    if class_name == "Node" {
        text += "declare class _Node extends Node {}\n";
    }
    text
}
