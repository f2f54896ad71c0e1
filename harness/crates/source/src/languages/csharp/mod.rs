//! C#: the driver is compiled beside a copy of the source, and finds the method by reflection.

use anyhow::Result;
use harness_base::text::Syntax;

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::classes::{FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::Outline;

pub const CSHARP: FunctionLanguage =
    FunctionLanguage { can_call_functions: false, ..FunctionLanguage::new("cs", outline, driver) };

const USINGS: &str = "using System; using System.Collections; using System.Collections.Generic; using System.Linq; \
    using System.Numerics; using System.Text; using System.Text.RegularExpressions;\n#line 1\n";

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::C,
        class_keywords: &["class"],
        entry_method: Some("Main"),
        is_public: |words, _| words.contains(&"public"),
    };
    language.outline(source)
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut provided = source.provided(embedded_text!("csharp/Provided.cs"));
    provided.extend(source.missing_classes().map(definition));
    let copy = format!("user/{}", source.copy_name("cs"));
    let mut files = embedded!("csharp": "HarnessDriver.cs", "HarnessJson.cs");
    files.extend([
        ("Provided.cs".to_owned(), provided),
        (copy.clone(), format!("{USINGS}{}", source.text.replace(" Main(", " Main_("))),
    ]);
    Ok(DriverFiles {
        files,
        copy: Some(copy),
        arguments: vec![source.target.class.clone()],
        ..DriverFiles::default()
    })
}

fn definition(ProvidedClass { name, fields, .. }: ProvidedClass) -> String {
    let (mut members, mut parameters, mut assignments) = (String::new(), Vec::new(), String::new());
    for (field, field_type) in fields {
        let (spelling, otherwise) = match field_type {
            FieldType::Integer => ("int".to_owned(), String::new()),
            FieldType::Boolean => ("bool".to_owned(), String::new()),
            FieldType::Integers => ("IList<int>".to_owned(), " ?? new List<int>()".to_owned()),
            FieldType::Link => (name.to_owned(), String::new()),
            FieldType::Links => (format!("IList<{name}>"), format!(" ?? new List<{name}>()")),
        };
        members += &format!("public {spelling} {field}; ");
        parameters.push(format!("{spelling} {field} = default({spelling})"));
        assignments += &format!("this.{field} = {field}{otherwise}; ");
    }
    format!(
        "public class {name} {{ {members}public {name}({}) {{ {assignments}}} }}\n",
        parameters.join(", ")
    )
}
