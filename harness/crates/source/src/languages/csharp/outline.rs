//! Finds the classes, methods and `using`s of a C# source.

use crate::outline::tree::{Node, child_of_kind, children, field, find_all, members};
use crate::outline::{Method, Outline, SpelledParameter, Start};

/// These hold top-level declarations.
const WRAPPERS: [&str; 5] = [
    "namespace_declaration",
    "file_scoped_namespace_declaration",
    "declaration_list",
    "preproc_if",
    "preproc_else",
];
const TYPES: [&str; 5] = [
    "class_declaration",
    "struct_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
];

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &WRAPPERS) {
        match member.kind() {
            "using_directive" => add_using(outline, member),
            "class_declaration" => add_class(outline, member),
            // A syntax error can make a method look like a statement of the top level.
            "global_statement" if !outline.has_errors => outline.start = Start::EntryPoint,
            _ => {}
        }
        if TYPES.contains(&member.kind()) {
            outline.globals.extend(outline.field_text(member, "name"));
        }
    }
    for definition in find_all(root, &TYPES) {
        outline.add_type(definition, child_of_kind(definition, "base_list").is_some());
    }
    add_conditional_code(outline);
}

fn add_using(outline: &mut Outline<'_>, using: Node<'_>) {
    let Some(used) = children(using).pop() else { return };
    outline.add_import(using, outline.text_of(used), false);
    if child_of_kind(using, "=").is_some() {
        outline.add_alias(field(using, "name"), Some(used));
    }
}

fn add_class(outline: &mut Outline<'_>, class: Node<'_>) {
    let Some(name) = outline.field_text(class, "name") else { return };
    outline.classes.push(name);
    let Some(body) = field(class, "body") else { return };
    for member in members(body, &WRAPPERS) {
        if matches!(member.kind(), "method_declaration" | "constructor_declaration") {
            outline.methods.extend(method(outline, name, member));
        }
    }
}

fn method<'a>(outline: &Outline<'a>, class: &'a str, node: Node<'_>) -> Option<Method<'a>> {
    let name = field(node, "name")?;
    let mut method = Method::new(class, outline.text_of(name));
    method.is_public = outline.tokens_in(node.start_byte()..name.start_byte()).contains(&"public");
    method.is_constructor = node.kind() == "constructor_declaration";
    method.result = outline.spelling_of(field(node, "returns"));
    method.body = outline.tokens_of(field(node, "body"));

    let list = field(node, "parameters")?;
    // A `params` array has no node of its own, so its type and name are fields of the list.
    for parameter in children(list).into_iter().filter(|it| it.kind() == "parameter").chain([list])
    {
        let Some(name) = outline.field_text(parameter, "name") else { continue };
        method.parameters.push(SpelledParameter {
            name,
            spelling: outline.spelling_of(field(parameter, "type")),
            is_optional: child_of_kind(parameter, "=").is_some(),
        });
    }
    Some(method)
}

/// Notes the code between each `#if` and its `#endif`, which are often not in one node.
fn add_conditional_code(outline: &mut Outline<'_>) {
    let mut open_ifs = Vec::new();
    for &[token, next] in outline.tokens.array_windows() {
        let keyword = if token == "#" { Some(next) } else { token.strip_prefix('#') };
        match keyword.map(str::trim) {
            Some("if") => open_ifs.push(outline.start_of(token)),
            Some("endif") if let Some(start) = open_ifs.pop() => {
                outline.branches.push(start..outline.start_of(token));
            }
            _ => {}
        }
    }
}
