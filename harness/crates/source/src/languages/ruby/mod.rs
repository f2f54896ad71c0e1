//! Ruby. It has no driver, so its outline needs no methods.

use super::{BuiltInLanguage, Linking, SourceEncoding};
use crate::outline::script::TopLevel;
use crate::outline::tree::{Node, children, field, find_all, members};
use crate::outline::{FileWords, Grammar, Outline};

pub static LANGUAGE: BuiltInLanguage = BuiltInLanguage {
    name: "ruby",
    extensions: &["rb"],
    row: include_str!("row.toml"),
    windows_row: include_str!("windows.toml"),
    template_name: "main.rb",
    template: include_str!("template/main.rb"),
    grammar: &GRAMMAR,
    linking: Linking::Modules(IMPORT_WORDS),
    encoding: SourceEncoding::Declared,
    comment_sign: "#",
    bundler: None,
    driver: None,
};

const IMPORT_WORDS: &[&str] = &["require", "require_relative", "load"];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_ruby::LANGUAGE.into(),
    outline: |text| Outline::read(text, &GRAMMAR, add_declarations),
    literals: &["string", "heredoc_body", "regex", "character", "subshell"],
    interpolations: &["interpolation"],
    branches: &["if", "unless", "if_modifier", "unless_modifier", "conditional", "begin"],
    entry_points: &["puts", "print", "printf", "putc", "$stdout", "STDOUT", "$>", "__FILE__"],
    input: &["gets", "$stdin", "STDIN", "ARGF", "$<", "readline", "readlines"],
    not_input: &[],
    test_frameworks: &["minitest", "rspec", "test/unit"],
    files: FileWords { opening_calls: &["File .", "reopen"], ..FileWords::NONE },
};

fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for call in find_all(root, &["call"]) {
        let method = outline.field_text(call, "method").unwrap_or_default();
        if IMPORT_WORDS.contains(&method)
            && let Some(arguments) = field(call, "arguments")
            && let Some(path) = children(arguments).pop().and_then(|path| outline.string_in(path))
        {
            outline.add_import(call, path, method == "require_relative" || path.starts_with('.'));
        }
    }
    let mut top_level = TopLevel::default();
    for member in members(root, &[]) {
        match (member.kind(), outline.field_text(member, "name")) {
            ("method" | "class" | "module", Some(name)) => {
                top_level.add_definition(outline, name, member)
            }
            _ => top_level.add_statement(outline, member),
        }
    }
    outline.start = top_level.start(outline);
}
