//! Assembles the driver for a Kotlin source. It is compiled beside a copy of the source, and finds
//! the method by reflection.

use anyhow::Result;
use harness_model::TextFile;

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

/// The imports that a pasted source takes for granted. They share the source's first line, so that
/// line numbers stay the user's.
const IMPORTS: &str = "import java.util.*; import java.math.BigInteger; import kotlin.math.*; ";

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.provided_code(embedded_text!("kotlin": "Provided.kt"), define_class);
    let copy = format!("user/{}", source.copy_name("kt"));

    let mut files = embedded_files!("kotlin": "HarnessDriver.kt", "HarnessJson.kt");
    files.push(TextFile::new("Provided.kt", provided));
    files.push(TextFile::new(&copy, text_of_copy(source)));
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        preamble: IMPORTS,
        ..DriverFiles::default()
    })
}

/// The source with the usual imports, in no package, and with no `main`.
fn text_of_copy(source: &PastedSource<'_>) -> String {
    let mut blanked = Vec::new();
    // The base class that provides a hidden function has no method for the solution's to override.
    if source.hidden_function().is_some() {
        for &[modifier, _fun, name] in source.outline.tokens.array_windows() {
            if modifier == "override"
                && source.target.methods.iter().any(|method| method.symbol == name)
            {
                blanked.push(modifier);
            }
        }
    }
    format!("{IMPORTS}{}", source.text_to_copy(&blanked))
}

/// A class whose constructor declares its fields, each with a default.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut parameters = Vec::new();
    for &Field { name, field_type } in class.fields {
        parameters.push(match field_type {
            // The name `val` is a keyword, and needs the backticks.
            FieldType::Integer => format!("var `{name}`: Int = 0"),
            FieldType::Boolean => format!("var `{name}`: Boolean = false"),
            FieldType::Integers => format!("var {name}: List<Int> = listOf()"),
            FieldType::Link => format!("var {name}: {class_name}? = null"),
            // LeetCode lets a solution assign any list to the children, and add to the neighbours.
            FieldType::Links if name == "children" => {
                format!("var {name}: List<{class_name}?> = listOf()")
            }
            FieldType::Links => format!("var {name}: ArrayList<{class_name}?> = ArrayList()"),
        });
    }
    format!("class {class_name}({})\n", parameters.join(", "))
}
