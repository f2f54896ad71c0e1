//! Rust, and Cargo's manifests.

pub mod bundle;
pub mod cargo;
mod driver;
mod outline;

use super::{BuiltInLanguage, Bundler, Driver, Linking, SourceEncoding};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "rust",
    extensions: &["rs"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.rs",
    template: include_str!("template/main.rs"),
    grammar: &GRAMMAR,
    linking: Linking::Modules(&["mod", "include", "path"]),
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: Some(Bundler::new(|file, text, _| bundle::bundle_file(&file.path, text))),
    driver: Some(Driver::new(driver::assemble)),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_rust::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    literals: &["string_literal", "raw_string_literal", "char_literal"],
    interpolations: &[],
    branches: &["if_expression"],
    entry_points: &["fn main ("],
    input: &["stdin", "Stdin", "proconio"],
    not_input: &[],
    test_frameworks: &[],
    files: FileWords {
        opening_calls: &["open"],
        opening_functions: &["fs :: read", "fs :: read_to_string"],
        writing_calls: &["File :: create", "fs :: write"],
        untraceable: &[
            "Command :: new",
            "set_current_dir",
            "read_dir",
            ". exists (",
            ". is_file (",
            "fs :: {",
            "fs :: *",
        ],
        standard_input: &[],
        arguments: &["args", "& args"],
    },
};
