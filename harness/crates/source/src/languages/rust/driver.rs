//! Assembles the driver for a Rust source. It includes a copy of the source, and the compiler
//! infers the types.

use anyhow::Result;
use harness_model::{CallTarget, ObjectKind, Signature, TextFile};

use crate::function::driver::{DriverFiles, PastedSource, embedded_files, embedded_text};

pub fn assemble(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let provided = source.needed_sections(embedded_text!("rust": "provided.rs"));
    let copy = format!("user/{}", source.file_name);

    let mut files = embedded_files!(
        "rust": "main.rs", "harness_driver.rs", "harness_json.rs", "harness_nodes.rs"
    );
    files.push(TextFile::new("calls.rs", calls_block(source.target)));
    files.push(TextFile::new("provided.rs", provided));
    files.push(TextFile::new("solution.rs", solution_file(&copy, source.target)));
    files.push(TextFile::new(&copy, text_of_copy(&source.text_to_copy(&[]))));
    Ok(DriverFiles { files, copy: Some(copy), ..DriverFiles::default() })
}

/// The file that includes the copy, and teaches the driver the nodes that are passed.
fn solution_file(copy: &str, target: &CallTarget) -> String {
    let mut text = format!("include!({copy:?});\n");
    for kind in &target.objects {
        match kind {
            ObjectKind::List => text += "pass_lists!();\n",
            ObjectKind::Tree => text += "pass_trees!();\n",
            _ => {}
        }
    }
    text
}

/// The source with each `//!` and `#![…]` commented out. Those may only begin a
/// file, and so cannot be included.
fn text_of_copy(source: &str) -> String {
    let mut text = String::new();
    for line in source.split_inclusive('\n') {
        if line.starts_with("//!") || line.starts_with("#![") {
            text += "// ";
        }
        text += line;
    }
    text
}

/// The block that runs the driver, with an arm of a `match` for each name that may be called.
fn calls_block(target: &CallTarget) -> String {
    let owner = if target.class.is_empty() { "crate" } else { &target.class };
    let mut text = "{\nlet mut object = None;\n".to_owned();
    text += "harness_driver::drive(|call| match call.name {\n";
    text += &constructor_arm(owner, target);
    for method in &target.methods {
        text += &method_arm(owner, method);
    }
    text += "_ => Err(\"there is no such method\".into()),\n";
    text + "})\n}\n"
}

/// The arm for the empty name, which makes the object. With no `new`, that is an empty struct, or
/// `()` if no method takes `self`.
fn constructor_arm(owner: &str, target: &CallTarget) -> String {
    let mut argument_reads = String::new();
    let object = if let Some(constructor) = target.constructors.first() {
        let call = write_call(owner, constructor);
        argument_reads = call.argument_reads;
        call.expression
    } else if target.methods.iter().any(|method| method.has_receiver) {
        format!("{owner} {{}}")
    } else {
        "()".to_owned()
    };
    format!("\"\" => {{ {argument_reads}object = Some({object}); call.finish(&(), &()) }}\n")
}

/// The arm that calls a method and writes its result. The method may be `unsafe`.
fn method_arm(owner: &str, method: &Signature) -> String {
    let name = &method.symbol;
    let WrittenCall { argument_reads, expression, changed_argument } = write_call(owner, method);
    format!(
        "{name:?} => {{ {argument_reads}let result = unsafe {{ {expression} }}; \
         call.finish(&result, &{changed_argument}) }}\n"
    )
}

/// The Rust code for one call.
struct WrittenCall {
    /// The statements that read the arguments into `a0`, `a1` and so on.
    argument_reads: String,
    /// Such as `Solution::rotate(&mut a0, a1)`.
    expression: String,
    /// What the driver writes as the first argument after the call: `a0` if the method could change
    /// it, and otherwise `()`.
    changed_argument: &'static str,
}

fn write_call(owner: &str, method: &Signature) -> WrittenCall {
    let mut argument_reads = String::new();
    let mut arguments = Vec::new();
    let mut changed_argument = "()";
    if method.has_receiver {
        arguments.push("object.as_mut().unwrap()".to_owned());
    }
    for (index, parameter) in method.parameters.iter().enumerate() {
        let words: Vec<&str> = parameter.value_type.spelling.split(' ').collect();
        let (borrow, borrowed_type) = match words.as_slice() {
            ["&", "mut", rest @ ..] => ("&mut ", rest),
            ["&", rest @ ..] => ("&", rest),
            owned => ("", owned),
        };
        // A variable cannot be a slice or a `str`, so it is told which type owns one.
        let annotation = match borrowed_type {
            ["[", ..] => ": Vec<_>",
            ["str"] => ": String",
            _ => "",
        };
        argument_reads += &format!("let mut a{index}{annotation} = call.argument({index})?; ");
        arguments.push(format!("{borrow}a{index}"));
        if index == 0 && borrow == "&mut " {
            changed_argument = "a0";
        }
    }
    let expression = format!("{owner}::{}({})", method.symbol, arguments.join(", "));
    WrittenCall { argument_reads, expression, changed_argument }
}
