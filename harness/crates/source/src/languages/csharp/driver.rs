//! Assembles the driver for a C# source. It is compiled beside a copy of the source, and finds the
//! method by reflection.

use anyhow::Result;
use harness_model::TextFile;

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

/// The namespaces that a pasted source takes for granted. `#line 1` keeps the user's line numbers.
const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; \
    using System.Linq; using System.Numerics; using System.Text; \
    using System.Text.RegularExpressions;\n#line 1\n";

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.provided_code(embedded_text!("csharp": "Provided.cs"), define_class);
    let copy = format!("user/{}", source.copy_name("cs"));

    let mut files = embedded_files!("csharp": "HarnessDriver.cs", "HarnessJson.cs");
    files.push(TextFile::new("Provided.cs", provided));
    files.push(TextFile::new(&copy, format!("{USINGS}{}", source.text_to_copy(&[]))));
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        ..DriverFiles::default()
    })
}

/// A class with public fields, and a constructor in which each of them is optional. A list that is
/// left out is empty.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut members = String::new();
    let mut parameters = Vec::new();
    let mut assignments = String::new();
    for Field { name, field_type } in class.fields {
        let type_name = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "bool".to_owned(),
            FieldType::Integers => "IList<int>".to_owned(),
            FieldType::Link => class_name.to_owned(),
            FieldType::Links => format!("IList<{class_name}>"),
        };
        let value = match field_type {
            FieldType::Integers => format!("{name} ?? new List<int>()"),
            FieldType::Links => format!("{name} ?? new List<{class_name}>()"),
            _ => name.to_string(),
        };
        members += &format!("public {type_name} {name}; ");
        parameters.push(format!("{type_name} {name} = default({type_name})"));
        assignments += &format!("this.{name} = {value}; ");
    }
    let constructor = format!("public {class_name}({}) {{ {assignments}}}", parameters.join(", "));
    format!("public class {class_name} {{ {members}{constructor} }}\n")
}
