//! Assembles the driver for a JavaScript source. It loads the source where it lies, and a copy
//! serves only to check the syntax.

use anyhow::Result;
use harness_model::TextFile;

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

/// The driver runs the source as a plain script. With this extension, Node checks the copy as one too,
/// whatever a `package.json` says.
const COPY: &str = "user/Solution.cjs";

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut files = runtime_files(source);
    files.push(TextFile::new(COPY, source.outline.text.to_owned()));
    Ok(DriverFiles {
        files,
        copy: Some(COPY.to_owned()),
        arguments: vec![callables_expression(source)],
        ..DriverFiles::default()
    })
}

/// The driver itself, and what LeetCode would define for the source.
pub fn runtime_files(source: &PastedSource<'_>) -> Vec<TextFile> {
    let provided = source.provided_code(embedded_text!("javascript": "provided.cjs"), define_class);
    let mut files = embedded_files!("javascript": "driver.cjs");
    files.push(TextFile::new("provided.cjs", provided));
    files
}

/// An expression that, after the source, gives an object with all that the driver needs from it,
/// such as `({ twoSum })`. The solution's class has the empty name. Any passed class that the
/// source defines itself is there too.
pub fn callables_expression(source: &PastedSource<'_>) -> String {
    let target = source.target;
    let mut properties = Vec::new();
    if target.class.is_empty() {
        for function in &target.methods {
            let name = &function.symbol;
            properties.push(match source.hidden_function() {
                Some(hidden) if function.is_curried => format!("{name}: {name}({hidden})"),
                _ => name.clone(),
            });
        }
    } else {
        properties.push(format!("\"\": {}", target.class));
    }
    for class in source.passed_classes() {
        if source.outline.defines(class.name) {
            properties.push(class.name.to_owned());
        }
    }
    format!("({{ {} }})", properties.join(", "))
}

/// An exported constructor function that takes the class's fields, each with a default.
fn define_class(class: ProvidedClass) -> String {
    let mut parameters = Vec::new();
    let mut body = String::new();
    for Field { name, field_type } in class.fields {
        let default = match field_type {
            FieldType::Integer => "0",
            FieldType::Boolean => "false",
            FieldType::Link => "null",
            FieldType::Integers | FieldType::Links => "[]",
        };
        parameters.push(format!("{name} = {default}"));
        body += &format!("this.{name} = {name}; ");
    }
    // LeetCode's newer templates have `_Node`, since browsers have a `Node`.
    let exports = match class.name {
        "Node" => "exports.Node = exports._Node".to_owned(),
        name => format!("exports.{name}"),
    };
    format!("{exports} = function {}({}) {{ {body}}};\n", class.name, parameters.join(", "))
}
