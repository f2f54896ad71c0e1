//! Rust: the driver includes a copy of the source, and the compiler infers the types.

pub mod bundle;
pub mod cargo;

use anyhow::Result;
use harness_base::text::Syntax;
use harness_model::{ObjectKind, Signature};

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded, embedded_text};
use crate::function::outline::Outline;

pub const RUST: FunctionLanguage = FunctionLanguage::new("rs", outline, driver);

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::Rust,
        class_keywords: &["impl"],
        entry_method: None,
        is_public: |words, _| words.contains(&"pub"),
    };
    language.outline(source)
}

fn driver(source: &PastedSource<'_>) -> Result<DriverFiles> {
    let target = source.target;
    let owner = if target.class.is_empty() { "crate" } else { &target.class };
    let mut calls =
        "{\nlet mut object = None;\nharness_driver::drive(|call| match call.name {\n".to_owned();
    let object = match target.constructors.first() {
        Some(new) => call_of(owner, new),
        None if target.methods.iter().any(|it| it.has_receiver) => {
            (String::new(), format!("{owner} {{}}"), "()")
        }
        None => (String::new(), "()".to_owned(), "()"),
    };
    calls +=
        &format!("\"\" => {{ {}object = Some({}); call.finish(&(), &()) }}\n", object.0, object.1);
    for method in &target.methods {
        let (reads, call, first) = call_of(owner, method);
        calls += &format!(
            "{:?} => {{ {reads}let result = unsafe {{ {call} }}; call.finish(&result, &{first}) }}\n",
            method.symbol
        );
    }
    calls += "_ => Err(\"there is no such method\".into()),\n})\n}\n";
    let passed = String::from_iter(target.objects.iter().map(|kind| match kind {
        ObjectKind::List => "pass_lists!();\n",
        ObjectKind::Tree => "pass_trees!();\n",
        _ => "",
    }));
    let copy = format!("user/{}", source.file_name);
    let mut files =
        embedded!("rust": "main.rs", "harness_driver.rs", "harness_json.rs", "harness_nodes.rs");
    files.extend([
        ("calls.rs".to_owned(), calls),
        ("provided.rs".to_owned(), source.provided(embedded_text!("rust/provided.rs"))),
        ("solution.rs".to_owned(), format!("include!({copy:?});\n{passed}")),
        (
            copy.clone(),
            without_inner_attributes(source.text).replace("fn main()", "fn unused_main()"),
        ),
    ]);
    // LeetCode has the later edition, but many sources were written for the earlier.
    let preferred_flag = Some(["--edition=2021", "--edition=2024"]);
    Ok(DriverFiles { files, copy: Some(copy), preferred_flag, ..DriverFiles::default() })
}

/// The statements that read a method's arguments, its call, and what is left of the first argument.
fn call_of(owner: &str, method: &Signature) -> (String, String, &'static str) {
    let (mut reads, mut first) = (String::new(), "()");
    let mut arguments =
        Vec::from_iter(method.has_receiver.then(|| "object.as_mut().unwrap()".to_owned()));
    for (index, parameter) in method.parameters.iter().enumerate() {
        let words = Vec::from_iter(parameter.value_type.spelling.split(' '));
        let (lent, owned) = match &words[..] {
            ["&", "mut", owned @ ..] => ("&mut ", owned),
            ["&", owned @ ..] => ("&", owned),
            owned => ("", owned),
        };
        let annotation = match owned {
            ["[", ..] => ": Vec<_>",
            ["str"] => ": String",
            _ => "",
        };
        reads += &format!("let mut a{index}{annotation} = call.argument({index})?; ");
        arguments.push(format!("{lent}a{index}"));
        first = if index == 0 && lent == "&mut " { "a0" } else { first };
    }
    (reads, format!("{owner}::{}({})", method.symbol, arguments.join(", ")), first)
}

/// Comments out `//!` and `#![…]`, which may only begin a file and so cannot be included.
fn without_inner_attributes(source: &str) -> String {
    let fix = |line: &str| {
        if line.starts_with("//!") || line.starts_with("#![") {
            format!("// {line}")
        } else {
            line.to_owned()
        }
    };
    source.split_inclusive('\n').map(fix).collect()
}
