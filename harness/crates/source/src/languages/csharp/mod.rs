//! C#.

mod driver;
mod outline;

use super::{BuiltInLanguage, Driver, Linking, SourceEncoding};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "csharp",
    extensions: &["cs"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.cs",
    template: include_str!("template/main.cs"),
    grammar: &GRAMMAR,
    linking: Linking::Names,
    encoding: SourceEncoding::Utf8,
    comment_sign: "//",
    bundler: None,
    driver: Some(Driver { can_call_functions: false, ..Driver::new(driver::assemble) }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c_sharp::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, outline::add_declarations),
    literals: &[
        "string_literal",
        "verbatim_string_literal",
        "raw_string_literal",
        "interpolated_string_expression",
        "character_literal",
    ],
    interpolations: &["interpolation"],
    branches: &["if_statement", "conditional_expression", "try_statement"],
    entry_points: &["void Main (", "int Main (", "Task Main (", "> Main ("],
    input: &["ReadLine", "Console . Read", "Console . In", "OpenStandardInput"],
    // These only keep a console window open.
    not_input: &["; Console . ReadLine ( ) ;", "; Console . Read ( ) ;"],
    test_frameworks: &["Xunit", "NUnit", "Microsoft.VisualStudio.TestTools"],
    files: FileWords {
        opening_calls: &["File .", "FileInfo", "FileStream", "StreamReader"],
        opening_functions: &[],
        writing_calls: &["StreamWriter"],
        untraceable: &["Process . Start", "Directory ."],
        standard_input: &["Console . OpenStandardInput"],
        arguments: &["args"],
    },
};
