//! TypeScript. It is outlined as JavaScript is, and has its own driver.

mod driver;

use super::javascript::{self, outline};
use super::{BuiltInLanguage, Driver, Linking, SourceEncoding, Typing};
use crate::outline::{Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "typescript",
    extensions: &["ts"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.ts",
    template: include_str!("template/main.ts"),
    grammar: &GRAMMAR,
    linking: Linking::CopiedModules(javascript::IMPORT_WORDS),
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: None,
    driver: Some(Driver {
        typing: Typing::Annotated,
        has_free_functions: true,
        ..Driver::new(driver::assemble)
    }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    ..javascript::GRAMMAR
};
