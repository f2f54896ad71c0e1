//! Rust: the driver includes a copy of the source, and the compiler infers the types.

use super::FunctionLanguage;
use crate::function::braced::BracedLanguage;
use crate::function::driver::{DriverFiles, PastedSource, embedded};
use crate::function::outline::Outline;
use crate::model::Callee;
use crate::text::Syntax;

pub const RUST: FunctionLanguage = FunctionLanguage::new("rs", outline, driver);

fn outline(source: &str) -> Outline<'_> {
    let language = BracedLanguage {
        syntax: Syntax::Rust,
        class_keywords: &["impl"],
        main_is_a_method: false,
        is_public: |words, _| words.contains(&"pub"),
    };
    Outline::of_braced(source, &language)
}

fn driver(source: &PastedSource<'_>) -> DriverFiles {
    let class = source.class;
    let calls = if source.is_design {
        let methods = source.list_methods(|Callee { name, .. }| {
            format!("harness_driver::method({name:?}, {class}::{name})")
        });
        format!("harness_driver::design({class}::new, vec![{methods}])")
    } else {
        let owner = if class.is_empty() { "crate" } else { class };
        let method = source.list_methods(|Callee { name, .. }| format!("{owner}::{name}"));
        format!("harness_driver::call({method})")
    };
    let copy = format!("user/{}", source.file_name);
    let mut files =
        embedded!("rust": "main.rs", "harness_driver.rs", "harness_json.rs", "harness_nodes.rs");
    files.extend([
        ("calls.rs".to_owned(), calls),
        ("solution.rs".to_owned(), format!("include!({copy:?});")),
        (
            copy.clone(),
            without_inner_attributes(source.text).replace("fn main()", "fn unused_main()"),
        ),
    ]);
    DriverFiles { files, copy: Some(copy), ..DriverFiles::default() }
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
