//! Assembles the driver for a C source. C has neither templates nor reflection, so each call, and a
//! description of each type, is written out. `embedded/harness_driver.h` declares what they use.

use anyhow::{Result, bail};
use harness_model::{ElementType, Signature, TextFile, ValueType};

use super::included::{lines_including_copy, with_included_copy};
use super::sizes::{ParameterUse, base_type, parameter_uses};
use super::{GRAMMAR, outline};
use crate::function::classes::{Field, FieldType, ProvidedClass, class_of};
use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};
use crate::outline::Method;
use crate::outline::spelling::capitalised;

const POINTER_SIZE: &str = "sizeof(void*)";

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let mut solution = source.provided_code(embedded_text!("c": "provided.h"), define_class);
    solution += &lines_including_copy(source);

    let mut files = embedded_files!("c": "main.c", "harness_driver.c", "harness_driver.h");
    files.push(TextFile::new("calls.h", calls_header(source)?));
    files.push(TextFile::new("solution.h", solution));
    Ok(with_included_copy(files, source))
}

/// The text of `calls.h`: a table of the passed classes, and a function that makes the current
/// call.
fn calls_header(source: &PastedSource<'_>) -> Result<String> {
    let mut text = "static const struct harness_class harness_classes[] = {\n".to_owned();
    text.extend(source.passed_classes().map(describe_class));
    text += "{0}};\n\n";

    text += "static void harness_call(void) {\nstatic void* harness_object;\n";
    // A `Signature` leaves out parameters such as `numsSize`, so the source's functions are read
    // again with all their parameters.
    let functions = outline::outline(source.outline.text, &GRAMMAR).methods;
    let function_of =
        |signature: &Signature| functions.iter().find(|function| function.name == signature.symbol);
    for method in &source.target.methods {
        if let Some(function) = function_of(method) {
            text += &method_branch(method, function)?;
        }
    }
    for constructor in &source.target.constructors {
        if let Some(function) = function_of(constructor) {
            text += &constructor_branch(constructor, function)?;
        }
    }
    Ok(text + "(void)harness_object;\n}\n")
}

/// The `if` that calls a method when the driver is asked to, and writes its result.
fn method_branch(signature: &Signature, function: &Method<'_>) -> Result<String> {
    let call = write_call(signature, function)?;
    let result = driver_type(&signature.result)?;
    let assignment = match result.member {
        NO_MEMBER => String::new(),
        POINTER_MEMBER => "harness_result.pointer = (void*)".to_owned(),
        member => format!("harness_result.{member} = "),
    };
    Ok(branch(&signature.symbol, &call, &assignment, &result))
}

/// The `if` that calls a constructor and keeps the object. The driver asks for it by the empty
/// name.
fn constructor_branch(signature: &Signature, function: &Method<'_>) -> Result<String> {
    let call = write_call(signature, function)?;
    let void = driver_type(&ValueType { element: ElementType::Nothing, ..ValueType::default() })?;
    Ok(branch("", &call, "harness_object = ", &void))
}

fn branch(name: &str, call: &WrittenCall, assignment: &str, result: &DriverType) -> String {
    let mut text = format!("if (harness_calls({name:?})) {{\n");
    text += "struct harness_value harness_result = {0};\n";
    text += &call.argument_reads;
    text += &format!("{assignment}{};\n", call.expression);
    text += &format!("harness_finish(harness_result, {});\n", result.description);
    text + "}\n"
}

/// The C code for one call.
struct WrittenCall {
    /// The statements that read the arguments into `harness_1`, `harness_2` and so on.
    argument_reads: String,
    /// Such as `twoSum(harness_1.pointer, harness_1.size)`.
    expression: String,
}

fn write_call(signature: &Signature, function: &Method<'_>) -> Result<WrittenCall> {
    let mut argument_reads = String::new();
    let mut arguments = Vec::new();
    // The number of the latest value that was read. A size belongs to that value.
    let mut number = 0;
    for parameter_use in parameter_uses(&function.parameters, signature.has_receiver) {
        let argument = match parameter_use {
            ParameterUse::Object => "harness_object".to_owned(),
            ParameterUse::Argument => {
                let declared = driver_type(&signature.parameters[number].value_type)?;
                number += 1;
                argument_reads += &format!(
                    "struct harness_value harness_{number} = harness_argument({});\n",
                    declared.description
                );
                format!("harness_{number}.{}", declared.member)
            }
            ParameterUse::Size => format!("harness_{number}.size"),
            ParameterUse::RowSizes => format!("harness_{number}.row_sizes"),
            ParameterUse::ResultSize => "&harness_result.size".to_owned(),
            ParameterUse::ResultRowSizes => "&harness_result.row_sizes".to_owned(),
        };
        arguments.push(argument);
    }
    let expression = format!("{}({})", signature.symbol, arguments.join(", "));
    Ok(WrittenCall { argument_reads, expression })
}

/// A type as the driver knows it.
struct DriverType {
    /// A literal of `struct harness_type`.
    description: String,
    /// The member of a `struct harness_value` that holds such a value.
    member: &'static str,
}

const POINTER_MEMBER: &str = "pointer";
/// The member for `void`.
const NO_MEMBER: &str = "";

fn driver_type(declared: &ValueType) -> Result<DriverType> {
    let spelling = &declared.spelling;
    let base = base_type(spelling);
    let own_size = format!("sizeof({base})");
    let is_unsigned = spelling.contains("unsigned") || spelling.starts_with("uint");
    // The letter tells the driver how to read and write an element, such as `n` for a node.
    let (letter, element_size, element_member) = match &declared.element {
        ElementType::Integer if is_unsigned => ('u', own_size.as_str(), "integer"),
        ElementType::Integer => ('i', own_size.as_str(), "integer"),
        ElementType::Real => ('r', own_size.as_str(), "real"),
        ElementType::Boolean => ('b', own_size.as_str(), "integer"),
        ElementType::Character => ('c', "1", "integer"),
        ElementType::Text => ('s', POINTER_SIZE, POINTER_MEMBER),
        ElementType::Object(_) => ('n', POINTER_SIZE, POINTER_MEMBER),
        ElementType::Nothing => ('v', "0", NO_MEMBER),
        _ => bail!("the type `{}` is not supported", base.trim_start_matches("struct ")),
    };
    let class = match declared.object() {
        Some(kind) => class_of(kind).name,
        None => "",
    };
    let depth = declared.depth;
    Ok(DriverType {
        description: format!(
            "(struct harness_type){{'{letter}', {element_size}, {depth}, {class:?}}}"
        ),
        member: if depth > 0 { POINTER_MEMBER } else { element_member },
    })
}

/// The field that counts the elements of another, such as `numChildren` for `children`.
fn count_field(field: &str) -> String {
    format!("num{}", capitalised(field))
}

/// The `struct` that LeetCode has for a class.
fn define_class(class: ProvidedClass) -> String {
    let class_name = class.name;
    let mut members = String::new();
    for Field { name, field_type } in class.fields {
        let count = count_field(name);
        members += &match field_type {
            FieldType::Integer => format!("int {name}; "),
            FieldType::Boolean => format!("bool {name}; "),
            FieldType::Integers => format!("int {count}; int* {name}; "),
            FieldType::Link => format!("struct {class_name}* {name}; "),
            FieldType::Links => format!("int {count}; struct {class_name}** {name}; "),
        };
    }
    format!("struct {class_name} {{ {members}}};\n")
}

/// The `struct harness_class` that tells the driver a class's size and fields.
fn describe_class(class: ProvidedClass) -> String {
    let name = class.name;
    let count = class.fields.len();
    let fields: String = class.fields.iter().map(|field| describe_field(name, field)).collect();
    format!("{{{name:?}, sizeof(struct {name}), {count}, {{{fields}}}}},\n")
}

/// The `struct harness_field` that tells the driver a field's type and place.
fn describe_field(class: &str, field: &Field) -> String {
    let (letter, element_size) = match field.field_type {
        FieldType::Integer | FieldType::Integers => ('i', "4"),
        FieldType::Boolean => ('b', "1"),
        FieldType::Link | FieldType::Links => ('n', POINTER_SIZE),
    };
    let offset_of = |member: &str| format!("offsetof(struct {class}, {member})");
    let is_array = matches!(field.field_type, FieldType::Integers | FieldType::Links);
    let depth = if is_array { 1 } else { 0 };
    let offset = offset_of(field.name);
    let count_offset = if is_array { offset_of(&count_field(field.name)) } else { "0".to_owned() };
    format!("{{{{'{letter}', {element_size}, {depth}, {class:?}}}, {offset}, {count_offset}}}, ")
}
