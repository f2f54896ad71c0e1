//! Assembles the driver for a Go source. It is compiled beside a copy of the source, and calls its
//! functions by reflection.

use anyhow::Result;
use harness_model::TextFile;

use super::copy::text_of_copy;
use super::outline::CONSTRUCTOR;
use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};
use crate::outline::spelling::capitalised;

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.provided_code(embedded_text!("go": "provided.go"), define_class);
    // Go gives a meaning to what follows an underscore in a file's name, as in `a_test.go`. A name
    // that begins with a dot or a dash would be taken for a hidden file or a flag.
    let name = source.copy_name("go").replace('_', "-");
    let copy = name.trim_start_matches(['.', '-']).to_owned();

    let mut files = embedded_files!("go": "harness_main.go", "harness_json.go");
    files.push(TextFile::new("harness_calls.go", calls_file(source)));
    files.push(TextFile::new("harness_provided.go", provided));
    files.push(TextFile::new(&copy, text_of_copy(source)));
    Ok(DriverFiles { files, copy: Some(copy), ..DriverFiles::default() })
}

/// The file with `main`, which gives the driver a map from names to functions, and an object of
/// each passed class. The constructor has the empty name.
fn calls_file(source: &PastedSource<'_>) -> String {
    let target = source.target;
    let class = &target.class;
    let mut text = "package main\n\nfunc main() {\nharnessRun(map[string]interface{}{\n".to_owned();
    if !class.is_empty() {
        let constructor = if target.constructors.is_empty() {
            format!("func() *{class} {{ return new({class}) }}")
        } else {
            CONSTRUCTOR.to_owned()
        };
        text += &format!("\"\": {constructor},\n");
    }
    for method in &target.methods {
        let name = &method.symbol;
        let function = match source.hidden_function() {
            Some(hidden) if method.is_curried => format!("{name}({hidden})"),
            _ if class.is_empty() => name.clone(),
            _ => format!("(*{class}).{name}"),
        };
        text += &format!("{name:?}: {function},\n");
    }
    text += "}";
    for passed in source.passed_classes() {
        text += &format!(", {}{{}}", passed.name);
    }
    text + ")\n}\n"
}

/// A `struct` with the class's fields, which have capital letters in Go.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut members = String::new();
    for Field { name, field_type } in class.fields {
        let type_name = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "bool".to_owned(),
            FieldType::Integers => "[]int".to_owned(),
            FieldType::Link => format!("*{class_name}"),
            FieldType::Links => format!("[]*{class_name}"),
        };
        members += &format!("{} {type_name}; ", capitalised(name));
    }
    format!("type {class_name} struct {{ {members}}}\n")
}
