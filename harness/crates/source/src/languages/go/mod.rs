//! Go.

mod copy;
mod driver;
mod outline;

use super::{BuiltInLanguage, Driver, Linking, SourceEncoding};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "go",
    extensions: &["go"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.go",
    template: include_str!("template/main.go"),
    grammar: &GRAMMAR,
    linking: Linking::Names,
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: None,
    driver: Some(Driver { has_free_functions: true, ..Driver::new(driver::assemble) }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_go::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    literals: &["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    interpolations: &[],
    branches: &["if_statement"],
    entry_points: &["func main ("],
    input: &["Stdin", "Scan", "Scanf", "Scanln"],
    not_input: &[],
    test_frameworks: &["testing"],
    files: FileWords {
        opening_calls: &[". Open", ". OpenFile", ". ReadFile", ". Stat"],
        writing_calls: &[". Create", ". WriteFile"],
        untraceable: &["exec . Command", ". ReadDir", ". DirFS", ". Chdir"],
        arguments: &["os . Args"],
        ..FileWords::NONE
    },
};
