//! Assembles the driver for a Java source. It is compiled beside a copy of the source, and finds
//! the method by reflection.

use anyhow::Result;
use harness_model::TextFile;

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

/// The imports that a pasted source takes for granted. They share the source's first line, so that
/// line numbers stay the user's.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.concurrent.locks.*; import java.util.regex.*; import java.math.*; \
    import java.text.*; import java.time.*; import java.time.format.*; \
    import java.time.temporal.*; import java.io.*; ";
/// The driver provides a `Pair` in the place of JavaFX's.
const JAVAFX_PAIR: &str = "javafx.util.Pair";

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.needed_sections(embedded_text!("java": "Provided.java"));
    let copy = format!("user/{}", source.copy_name("java"));

    let mut files = embedded_files!("java": "HarnessDriver.java", "HarnessJson.java");
    for class in source.missing_classes() {
        files.push(TextFile::new(&format!("{}.java", class.name), define_class(class)));
    }
    files.push(TextFile::new("Provided.java", provided));
    files.push(TextFile::new(&copy, text_of_copy(source)));
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        main_class: Some("HarnessDriver".to_owned()),
        preamble: IMPORTS,
        ..DriverFiles::default()
    })
}

/// The source with the usual imports. Each `public` before a top-level class is blanked, because it
/// would tie the file to a name.
fn text_of_copy(source: &PastedSource<'_>) -> String {
    let mut blanked = top_level_publics(&source.outline.tokens);
    for import in source.outline.imports.iter().filter(|import| import.path == JAVAFX_PAIR) {
        blanked.push(import.statement);
    }
    format!("{IMPORTS}{}", source.text_to_copy(&blanked))
}

/// Each `public` that lies outside all braces.
fn top_level_publics<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut publics = Vec::new();
    let mut depth = 0;
    for &token in tokens {
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => publics.push(token),
            _ => {}
        }
    }
    publics
}

/// A class with these fields. It has a constructor for none of them, one for the first, one for the
/// first two, and so on.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut text = format!("class {class_name} {{\n{class_name}() {{}}\n");
    let mut parameters = Vec::new();
    let mut assignments = String::new();
    for Field { name, field_type } in class.fields {
        let type_name = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "boolean".to_owned(),
            FieldType::Integers => "java.util.List<Integer>".to_owned(),
            FieldType::Link => class_name.to_owned(),
            FieldType::Links => format!("java.util.List<{class_name}>"),
        };
        let initialiser = match field_type {
            FieldType::Integers | FieldType::Links => " = new java.util.ArrayList<>()",
            _ => "",
        };
        text += &format!("{type_name} {name}{initialiser};\n");

        parameters.push(format!("{type_name} {name}"));
        assignments += &format!(" this.{name} = {name};");
        text += &format!("{class_name}({}) {{{assignments} }}\n", parameters.join(", "));
    }
    text + "}\n"
}
