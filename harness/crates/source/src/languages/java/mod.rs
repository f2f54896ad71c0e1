//! Java: the driver is compiled beside a copy of the source, and finds the method by reflection.

pub mod bundle;
pub mod classes;

use anyhow::Result;
use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::Outline;

pub const JAVA: FunctionLanguage = FunctionLanguage {
    can_call_functions: false,
    ..FunctionLanguage::new("java", outline, driver)
};

/// The usual imports. They share the source's first line, so that line numbers stay the user's.
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; \
    import java.util.regex.*; import java.math.*; import java.text.*; import java.time.*; import java.time.format.*; \
    import java.time.temporal.*; import java.io.*; ";

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class"],
        entry_method: Some("main"),
        is_public: |words, _| words.contains(&"public"),
    };
    language.outline(source)
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut files = embedded!("java": "HarnessDriver.java", "HarnessJson.java");
    files.extend(source.missing_classes().map(|it| (format!("{}.java", it.name), definition(it))));
    files.push(("Provided.java".to_owned(), source.provided(embedded_text!("java/Provided.java"))));
    let copy = format!("user/{}", source.copy_name("java"));
    files.push((copy.clone(), format!("{IMPORTS}{}", as_copied(source))));
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        main_class: Some("HarnessDriver".to_owned()),
        preamble: IMPORTS,
        ..DriverFiles::default()
    })
}

/// Blanks the package and each `public` before a top-level class, which would tie the file to a
/// name and a folder, and the import of JavaFX's `Pair`, for which one is provided.
fn as_copied(source: &PastedSource<'_>) -> String {
    let mut depth = 0;
    let publics = source.tokens.iter().copied().filter(|&word| {
        depth += i32::from(word == "{") - i32::from(word == "}");
        word == "public" && depth == 0
    });
    let pair = source.text.matches("import javafx.util.Pair;");
    source.without(publics.chain(pair).chain(source.package_line()))
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let (mut text, mut parameters, mut assignments) =
        (format!("class {name} {{\n{name}() {{}}\n"), Vec::new(), String::new());
    for (field, field_type) in fields {
        let list = " = new java.util.ArrayList<>()";
        let (spelling, initial) = match field_type {
            FieldType::Integer => ("int".to_owned(), ""),
            FieldType::Boolean => ("boolean".to_owned(), ""),
            FieldType::Integers => ("java.util.List<Integer>".to_owned(), list),
            FieldType::Link => (name.to_owned(), ""),
            FieldType::Links => (format!("java.util.List<{name}>"), list),
        };
        parameters.push(format!("{spelling} {field}"));
        assignments += &format!(" this.{field} = {field};");
        text += &format!(
            "{spelling} {field}{initial};\n{name}({}) {{{assignments} }}\n",
            parameters.join(", ")
        );
    }
    text + "}\n"
}
