//! Kotlin.

mod driver;
mod outline;

use super::{BuiltInLanguage, Driver, Linking, SourceEncoding, java};
use crate::outline::{Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "kotlin",
    extensions: &["kt"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.kt",
    template: include_str!("template/main.kt"),
    grammar: &GRAMMAR,
    linking: Linking::Names,
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: None,
    driver: Some(Driver { can_call_functions: false, ..Driver::new(driver::assemble) }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_kotlin_sg::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    literals: &["string_literal", "character_literal"],
    interpolations: &["interpolated_expression", "interpolated_identifier"],
    branches: &["if_expression", "try_expression"],
    entry_points: &["fun main ("],
    input: &["readLine", "readln", "readlnOrNull", "System . `in`"],
    not_input: &[],
    test_frameworks: &["org.junit", "kotlin.test", "io.kotest"],
    files: java::FILE_WORDS,
};
