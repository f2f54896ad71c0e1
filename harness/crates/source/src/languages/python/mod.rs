//! Python.

mod bundle;
mod driver;
mod imports;
mod outline;
pub mod standard;

use super::{BuiltInLanguage, Bundler, Driver, Linking, SourceEncoding, Typing};
use crate::outline::{FileWords, Grammar};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "python",
    extensions: &["py"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.py",
    template: include_str!("template/main.py"),
    grammar: &GRAMMAR,
    linking: Linking::Modules(&["import"]),
    encoding: SourceEncoding::Declared,
    comment_sign: "#",
    bundler: Some(Bundler { bundle: bundle::bundle, probe: bundle::probe }),
    driver: Some(Driver { typing: Typing::Annotated, ..Driver::new(driver::assemble) }),
};

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_python::LANGUAGE.into(),
    outline: outline::outline,
    literals: &["string"],
    interpolations: &["interpolation"],
    branches: &["if_statement", "conditional_expression", "try_statement"],
    entry_points: &["print", "stdout", ". write", ". writelines", "__name__"],
    input: &[
        "stdin",
        "input (",
        "raw_input",
        "fileinput",
        "open ( 0",
        "fdopen ( 0",
        "read ( 0",
        "open ( \"/dev/stdin\"",
        "open ( '/dev/stdin'",
    ],
    not_input: &["def input (", ". input ("],
    test_frameworks: &["unittest", "pytest"],
    files: FileWords { opening_calls: &["open"], ..FileWords::NONE },
};
