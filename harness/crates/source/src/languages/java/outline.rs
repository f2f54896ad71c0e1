//! Finds the classes, methods and imports of a Java source.

use crate::outline::tree::{Node, child_of_kind, children, field, find_all, members};
use crate::outline::{Method, Outline};

pub const TYPES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
pub const METHOD: &str = "method_declaration";
const CONSTRUCTOR: &str = "constructor_declaration";

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &[]) {
        match member.kind() {
            "package_declaration" => outline.package = Some(outline.text_of(member)),
            "import_declaration" => {
                if let Some(&path) = children(member).first() {
                    outline.add_import(member, outline.text_of(path), false);
                }
            }
            "class_declaration" => add_class(outline, member),
            _ => {}
        }
        if TYPES.contains(&member.kind()) {
            outline.globals.extend(outline.field_text(member, "name"));
        }
    }
    for definition in find_all(root, &TYPES) {
        outline.add_type(definition, field(definition, "superclass").is_some());
    }
}

/// The token of a declaration's modifier, such as `public`, if it has that one.
pub fn modifier<'t>(declaration: Node<'t>, word: &str) -> Option<Node<'t>> {
    child_of_kind(child_of_kind(declaration, "modifiers")?, word)
}

fn add_class(outline: &mut Outline<'_>, class: Node<'_>) {
    let Some(name) = outline.field_text(class, "name") else { return };
    let Some(body) = field(class, "body") else { return };
    outline.classes.push(name);
    for member in members(body, &[]) {
        if matches!(member.kind(), METHOD | CONSTRUCTOR) {
            outline.methods.extend(method(outline, name, member));
        }
    }
}

fn method<'a>(outline: &Outline<'a>, class: &'a str, node: Node<'_>) -> Option<Method<'a>> {
    let mut method = Method::new(class, outline.field_text(node, "name")?);
    method.is_public = modifier(node, "public").is_some();
    method.is_constructor = node.kind() == CONSTRUCTOR;
    method.result = declared_type(outline, node);
    method.body = outline.tokens_of(field(node, "body"));
    for parameter in children(field(node, "parameters")?) {
        if let Some(name) = outline.field_text(parameter, "name") {
            method.add_parameter(name, declared_type(outline, parameter));
        } else if let [.., element, declarator] = children(parameter)[..] {
            // This is one such as `int... values`.
            let spelling = outline.spelling_of(Some(element)) + " [ ]";
            method.add_parameter(outline.text_of(declarator), spelling);
        }
    }
    Some(method)
}

/// The type of a method or a parameter. Its brackets may come after the name, as in `int a[]`.
fn declared_type(outline: &Outline<'_>, node: Node<'_>) -> String {
    let base = outline.spelling_of(field(node, "type"));
    let brackets = outline.spelling_of(field(node, "dimensions"));
    format!("{base} {brackets}").trim_end().to_owned()
}
