//! C, and what C++ shares with it: the outline, the way that a driver includes the source, and
//! bundles.

pub mod bundle;
mod declarations;
mod driver;
pub mod included;
pub mod outline;
mod preprocessor;
mod sizes;

use super::{BuiltInLanguage, Bundler, Driver, Linking, SourceEncoding};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "c",
    extensions: &["c"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.c",
    template: include_str!("template/main.c"),
    grammar: &GRAMMAR,
    linking: Linking::Headers,
    encoding: SourceEncoding::Bytes,
    comment_sign: "//",
    bundler: Some(Bundler::new(|file, text, _| bundle::bundle(file, text))),
    driver: Some(Driver { has_free_functions: true, ..Driver::new(driver::assemble) }),
};

pub static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c::LANGUAGE.into(),
    outline: outline_with_classes,
    literals: &["string_literal", "char_literal"],
    interpolations: &[],
    branches: &["if_statement", "conditional_expression"],
    entry_points: &["main"],
    input: &[
        "stdin",
        "scanf",
        "scanf_s",
        "gets",
        "getchar",
        "getchar_unlocked",
        "read ( 0",
        "STDIN_FILENO",
    ],
    // This only keeps a console window open.
    not_input: &["; getchar ( ) ;"],
    test_frameworks: &["criterion/", "cmocka.h"],
    files: FILE_WORDS,
};

/// C++ adds its streams to these. Its `filesystem` is here, so that the list stands once.
pub const FILE_WORDS: FileWords = FileWords {
    opening_calls: &["open", "open64", "stat", "access"],
    opening_functions: &["fopen", "fopen64", "freopen"],
    untraceable: &[
        "system (",
        "popen",
        "execl",
        "execlp",
        "execv",
        "execvp",
        "execve",
        "posix_spawn",
        "openat",
        "opendir",
        "chdir",
        "fopen_s",
        "freopen_s",
        "filesystem",
    ],
    arguments: &["argv", "args"],
    ..FileWords::NONE
};

fn outline_with_classes(text: &str) -> Outline<'_> {
    let mut outline = outline::outline(text, &GRAMMAR);
    sizes::read_as_classes_and_lists(&mut outline);
    outline
}
