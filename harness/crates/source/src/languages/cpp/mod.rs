//! C++. It is outlined and bundled as C is, by the code in [`super::c`].

mod driver;

use super::{BuiltInLanguage, Bundler, Driver, Linking, SourceEncoding, c};
use crate::outline::{FileWords, Grammar};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.cpp",
    template: include_str!("template/main.cpp"),
    grammar: &GRAMMAR,
    linking: Linking::Headers,
    encoding: SourceEncoding::Bytes,
    comment_sign: "//",
    bundler: Some(Bundler::new(|file, text, _| c::bundle::bundle(file, text))),
    driver: Some(Driver::new(driver::assemble)),
};

pub static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    outline: |text| c::outline::outline(text, &GRAMMAR),
    literals: &["string_literal", "raw_string_literal", "char_literal"],
    interpolations: &[],
    branches: &["if_statement", "conditional_expression", "try_statement"],
    entry_points: &["main"],
    input: &[
        "cin",
        "stdin",
        "scanf",
        "scanf_s",
        "gets",
        "getchar",
        "getchar_unlocked",
        "read ( 0",
        "STDIN_FILENO",
    ],
    // Many pasted classes have the first, to look faster. The others only keep a console window open.
    not_input: &["cin . tie", "; cin . get ( ) ;", "; getchar ( ) ;"],
    test_frameworks: &["gtest/", "catch2/", "doctest", "boost/test/"],
    files: FileWords {
        opening_calls: &["open", "open64", "stat", "access", "ifstream", "wifstream", "fstream"],
        writing_calls: &["ofstream"],
        ..c::FILE_WORDS
    },
};
