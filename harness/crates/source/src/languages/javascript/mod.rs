//! JavaScript. TypeScript builds on its outline and its driver.

pub mod driver;
pub mod outline;

use super::{BuiltInLanguage, Driver, Linking, SourceEncoding, Typing};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "javascript",
    extensions: &["js", "cjs", "mjs"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.js",
    template: include_str!("template/main.js"),
    grammar: &GRAMMAR,
    linking: Linking::Modules(IMPORT_WORDS),
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: None,
    driver: Some(Driver {
        typing: Typing::Commented,
        has_free_functions: true,
        ..Driver::new(driver::assemble)
    }),
};

pub const IMPORT_WORDS: &[&str] = &["require", "import", "from"];

pub const GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    outline: |text| Outline::read(text, LANGUAGE.grammar, outline::add_declarations),
    literals: &["string", "template_string", "regex"],
    interpolations: &["template_substitution"],
    branches: &["if_statement", "ternary_expression", "try_statement"],
    entry_points: &["console", "stdout", "print (", "writeSync", "writeFileSync", "require . main"],
    input: &["stdin", "readFileSync", "readSync", "readline"],
    not_input: &[],
    test_frameworks: &["node:test", "@jest/", "vitest", "mocha"],
    files: FileWords {
        opening_calls: &["readFileSync", "createReadStream"],
        writing_calls: &["writeFileSync", "createWriteStream"],
        ..FileWords::NONE
    },
};
