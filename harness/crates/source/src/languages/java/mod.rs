//! Java.

mod bundle;
pub mod classes;
mod driver;
mod outline;

use super::{BuiltInLanguage, Bundler, Driver, Linking, SourceEncoding};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "java",
    extensions: &["java"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "Main.java",
    template: include_str!("template/Main.java"),
    grammar: &GRAMMAR,
    linking: Linking::Names,
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: Some(Bundler::new(|file, text, _| bundle::bundle(file, text))),
    driver: Some(Driver { can_call_functions: false, ..Driver::new(driver::assemble) }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_java::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    literals: &["string_literal", "character_literal"],
    interpolations: &[],
    branches: &["if_statement", "ternary_expression", "try_statement"],
    entry_points: &["void main ("],
    input: &["System . in", "FileDescriptor . in", "System . console", "readLine", "readln"],
    not_input: &[],
    test_frameworks: &["org.junit", "junit.", "org.testng"],
    files: FILE_WORDS,
};

/// Kotlin has the same library.
pub const FILE_WORDS: FileWords = FileWords {
    opening_calls: &[
        "File",
        "FileReader",
        "FileInputStream",
        "RandomAccessFile",
        "Paths . get",
        "Path . of",
    ],
    opening_functions: &[],
    writing_calls: &["FileWriter", "FileOutputStream", "PrintWriter", "PrintStream"],
    untraceable: &["Files .", "ProcessBuilder", ". exec (", "io . path"],
    standard_input: &["FileDescriptor . in"],
    arguments: &["args"],
};
