//! Assembles the driver for a Python source. It loads the source where it lies, so no copy is made.

use anyhow::Result;
use harness_model::TextFile;

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.provided_code(embedded_text!("python": "provided.py"), define_class);
    let mut files =
        embedded_files!("python": "driver.py", "harness_driver.py", "harness_imports.py");
    files.push(TextFile::new("provided.py", provided));
    Ok(DriverFiles {
        files,
        arguments: vec![source.target.class.clone()],
        ..DriverFiles::default()
    })
}

/// A class whose `__init__` takes its fields, each with a default.
fn define_class(class: ProvidedClass) -> String {
    let mut parameters = String::new();
    let mut body = String::new();
    for Field { name, field_type } in class.fields {
        let default = match field_type {
            FieldType::Integer => "0",
            FieldType::Boolean => "False",
            FieldType::Link | FieldType::Integers | FieldType::Links => "None",
        };
        let value = match field_type {
            // A list as the default would be shared by every object.
            FieldType::Integers | FieldType::Links => format!("[] if {name} is None else {name}"),
            _ => name.to_string(),
        };
        parameters += &format!(", {name}={default}");
        body += &format!("        self.{name} = {value}\n");
    }
    format!("class {}:\n    def __init__(self{parameters}):\n{body}", class.name)
}
