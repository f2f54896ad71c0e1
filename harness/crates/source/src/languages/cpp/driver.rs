//! Assembles the driver for a C++ source. It includes the source as a header, and its templates
//! deduce the types.

use anyhow::Result;
use harness_model::{Signature, TextFile};

use crate::function::classes::{Field, FieldType, ProvidedClass};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};
use crate::languages::c::included::{lines_including_copy, with_included_copy};

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut solution = source.provided_code(embedded_text!("cpp": "provided.h"), define_class);
    solution += &lines_including_copy(source);
    solution.extend(source.passed_classes().map(describe_class));

    let mut files = embedded_files!("cpp": "main.cpp", "harness_driver.h", "harness_json.h");
    files.push(TextFile::new("calls.h", drive_statement(source)));
    files.push(TextFile::new("solution.h", solution));
    Ok(with_included_copy(files, source))
}

/// The statement that starts the driver, such as
/// `harness_driver::drive<Solution, ListNode>({{"sort", &Solution::sort}});`.
fn drive_statement(source: &PastedSource<'_>) -> String {
    let class = source.target.class.as_str();
    // A free function needs no object, so any class will do for one.
    let mut classes = vec![if class.is_empty() { "std::monostate" } else { class }];
    for passed in source.passed_classes() {
        classes.push(passed.name);
    }
    let methods: Vec<String> =
        source.target.methods.iter().map(|method| named_pointer(class, method)).collect();
    format!("harness_driver::drive<{}>({{{}}});\n", classes.join(", "), methods.join(", "))
}

/// A method's name and a pointer to it. An overload is picked by its number of parameters.
fn named_pointer(class: &str, method: &Signature) -> String {
    let name = &method.symbol;
    if method.is_overloaded && !class.is_empty() {
        let count = method.parameters.len();
        format!("{{{name:?}, harness_driver::with_{count}(&{class}::{name})}}")
    } else {
        format!("{{{name:?}, &{class}::{name}}}")
    }
}

/// A `struct` with the class's fields, and a constructor in which each of them is optional.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut members = Vec::new();
    let mut parameters = Vec::new();
    let mut initialisers = Vec::new();
    for Field { name, field_type } in class.fields {
        let type_name = match field_type {
            FieldType::Integer => "int".to_owned(),
            FieldType::Boolean => "bool".to_owned(),
            FieldType::Integers => "vector<int>".to_owned(),
            FieldType::Link => format!("{class_name}*"),
            FieldType::Links => format!("vector<{class_name}*>"),
        };
        members.push(format!("{type_name} {name};"));
        parameters.push(format!("{type_name} {name} = {{}}"));
        initialisers.push(format!("{name}({name})"));
    }
    let constructor =
        format!("{class_name}({}) : {} {{}}", parameters.join(", "), initialisers.join(", "));
    format!("struct {class_name} {{ {} {constructor} }};\n", members.join(" "))
}

/// The specialisation that tells the driver's templates a class's name and fields.
fn describe_class(class: ProvidedClass) -> String {
    let name = class.name;
    let pointers: String =
        class.fields.iter().map(|field| format!(", &{name}::{}", field.name)).collect();
    format!(
        "template <> constexpr auto harness_driver::description<{name}> = std::tuple({name:?}{pointers});\n"
    )
}
