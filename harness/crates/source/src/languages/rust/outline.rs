//! Finds the types, functions, methods and modules of a Rust source. Each `impl` of no trait counts as
//! a class.

use crate::outline::tree::{Node, child_of_kind, children, field, find_all, is_comment, members};
use crate::outline::{Method, Outline};

const FUNCTION: &str = "function_item";
const MODULE: &str = "mod_item";
const MACRO_CALL: &str = "macro_invocation";

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &["expression_statement"]) {
        match member.kind() {
            FUNCTION => outline.methods.extend(function(outline, "", member)),
            "impl_item" if field(member, "trait").is_none() => add_class(outline, member),
            // A macro may define `main`, and a `use` may bring it in.
            MACRO_CALL => outline.doubt_start(),
            "use_declaration" if outline.tokens_in(member.byte_range()).contains(&"main") => {
                outline.doubt_start()
            }
            _ => {}
        }
    }
    let kinds = ["struct_item", "enum_item", "union_item", "type_item", MODULE, MACRO_CALL];
    for item in find_all(root, &kinds) {
        match item.kind() {
            MODULE | MACRO_CALL => {
                if let Some(path) = imported_path(outline, item) {
                    outline.add_import(item, path, true);
                }
            }
            _ => outline.add_type(item, false),
        }
        if item.kind() == "type_item" {
            outline.add_alias(field(item, "name"), field(item, "type"));
        }
    }
}

/// The name or the path of the file that a `mod name;` or an `include!` brings in.
fn imported_path<'a>(outline: &Outline<'a>, item: Node<'_>) -> Option<&'a str> {
    if item.kind() == MACRO_CALL {
        let is_include = outline.field_text(item, "macro") == Some("include");
        return if is_include { only_string(outline, item) } else { None };
    }
    if field(item, "body").is_some() {
        return None;
    }
    let mut given = attributes(item).into_iter().filter_map(|it| given_path(outline, it));
    given.next().or(outline.field_text(item, "name"))
}

/// The string that is a macro's only argument.
fn only_string<'a>(outline: &Outline<'a>, call: Node<'_>) -> Option<&'a str> {
    let [argument] = children(child_of_kind(call, "token_tree")?)[..] else { return None };
    outline.string_in(argument)
}

/// The attributes of an item, the nearest first. The tree has them beside the item, and not in it.
fn attributes(item: Node<'_>) -> Vec<Node<'_>> {
    let mut attributes = Vec::new();
    let mut before = item.prev_sibling();
    while let Some(node) = before {
        if node.kind() == "attribute_item" {
            attributes.push(node);
        } else if !is_comment(node) {
            break;
        }
        before = node.prev_sibling();
    }
    attributes
}

/// The path of an attribute such as `#[path = "a.rs"]`.
fn given_path<'a>(outline: &Outline<'a>, attribute: Node<'_>) -> Option<&'a str> {
    let ["#", "[", "path", "=", path, "]"] = outline.tokens_in(attribute.byte_range()) else {
        return None;
    };
    Some(outline.literal(path)?.content)
}

fn add_class(outline: &mut Outline<'_>, block: Node<'_>) {
    let Some(&class) = outline.tokens_of(field(block, "type")).first() else { return };
    let Some(body) = field(block, "body") else { return };
    outline.classes.push(class);
    for member in members(body, &[]) {
        if member.kind() == FUNCTION
            && let Some(mut method) = function(outline, class, member)
        {
            method.is_public = child_of_kind(member, "visibility_modifier").is_some();
            method.is_constructor = method.name == "new";
            outline.methods.push(method);
        }
    }
}

fn function<'a>(outline: &Outline<'a>, class: &'a str, node: Node<'_>) -> Option<Method<'a>> {
    let mut method = Method::new(class, outline.field_text(node, "name")?);
    for parameter in children(field(node, "parameters")?) {
        match outline.field_text(parameter, "pattern") {
            Some("self") => method.has_receiver = true,
            Some(name) => method.add_parameter(name, outline.spelling_of(field(parameter, "type"))),
            None => method.has_receiver |= parameter.kind() == "self_parameter",
        }
    }
    method.result = match field(node, "return_type") {
        None => "void".to_owned(),
        result => outline.spelling_of(result),
    };
    method.body = outline.tokens_of(field(node, "body"));
    Some(method)
}
