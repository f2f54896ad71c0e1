//! Finds the classes, functions, methods and imports of a Kotlin source. Its grammar names hardly any
//! fields, so the parts of a declaration are found by their kinds.

use crate::outline::tree::{Node, child_of_kind, children, field, find_all, members};
use crate::outline::{Method, Outline, TypeDefinition};

const CLASS: &str = "class_declaration";
const OBJECT: &str = "object_declaration";
const FUNCTION: &str = "function_declaration";

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &["import_list"]) {
        match member.kind() {
            "package_header" => outline.package = package(outline, member),
            "import_header" => {
                if let Some(path) = child_of_kind(member, "identifier") {
                    outline.add_import(member, outline.text_of(path), false);
                }
            }
            "type_alias" => {
                outline.add_alias(child_of_kind(member, "type_identifier"), children(member).pop());
            }
            CLASS => add_class(outline, member),
            FUNCTION => outline.methods.extend(function(outline, "", member)),
            _ => {}
        }
        outline.globals.extend(declared_name(outline, member));
    }
    for definition in find_all(root, &[CLASS, OBJECT]) {
        let Some(name) = declared_name(outline, definition) else { continue };
        let has_base = child_of_kind(definition, "delegation_specifier").is_some();
        outline.types.push(TypeDefinition { name, has_base });
    }
}

/// The statement up to the end of the package's name. Its node may have comments after that.
fn package<'a>(outline: &Outline<'a>, header: Node<'_>) -> Option<&'a str> {
    let last = child_of_kind(header, ";").or(child_of_kind(header, "identifier"))?;
    outline.text.get(header.start_byte()..last.end_byte())
}

fn declared_name<'a>(outline: &Outline<'a>, declaration: Node<'_>) -> Option<&'a str> {
    let name = match declaration.kind() {
        CLASS | OBJECT | "type_alias" => child_of_kind(declaration, "type_identifier")?,
        FUNCTION => child_of_kind(declaration, "simple_identifier")?,
        "property_declaration" => {
            child_of_kind(declaration, "variable_declaration")?.named_child(0)?
        }
        // The grammar takes `object A { … }` on one line for an expression.
        "infix_expression" => child_of_kind(declaration, "object_literal")?.next_named_sibling()?,
        _ => return None,
    };
    Some(outline.text_of(name).trim_matches('`')).filter(|name| !name.is_empty())
}

fn add_class(outline: &mut Outline<'_>, class: Node<'_>) {
    let Some(name) = declared_name(outline, class) else { return };
    outline.classes.push(name);
    for member in members(class, &["class_body"]) {
        let parameters = match member.kind() {
            "primary_constructor" => Some(member),
            "secondary_constructor" => child_of_kind(member, "function_value_parameters"),
            _ => None,
        };
        if let Some(parameters) = parameters {
            let mut constructor = Method { is_constructor: true, ..Method::new(name, name) };
            add_parameters(outline, &mut constructor, parameters);
            outline.methods.push(constructor);
        } else if member.kind() == FUNCTION {
            outline.methods.extend(function(outline, name, member));
        }
    }
}

/// Returns `None` for an extension of another type, which cannot be called on the class.
fn function<'a>(outline: &Outline<'a>, class: &'a str, node: Node<'_>) -> Option<Method<'a>> {
    if field(node, "receiver").is_some() {
        return None;
    }
    let mut method = Method::new(class, declared_name(outline, node)?);
    method.is_public = !outline.tokens_of(child_of_kind(node, "modifiers")).contains(&"private");
    add_parameters(outline, &mut method, child_of_kind(node, "function_value_parameters")?);
    method.body = outline.tokens_of(child_of_kind(node, "function_body"));
    method.result = outline.spelling_of(declared_type(node));
    if method.result.is_empty() && method.body.starts_with(&["{"]) {
        method.result = "Unit".to_owned();
    }
    Some(method)
}

fn add_parameters<'a>(outline: &Outline<'a>, method: &mut Method<'a>, list: Node<'_>) {
    for part in list.children(&mut list.walk()) {
        if matches!(part.kind(), "parameter" | "class_parameter")
            && let Some(name) = child_of_kind(part, "simple_identifier")
        {
            let spelling = outline.spelling_of(declared_type(part));
            method.add_parameter(outline.text_of(name).trim_matches('`'), spelling);
        }
        // A function's default follows the parameter's node, and a constructor's lies within it.
        if (part.kind() == "=" || child_of_kind(part, "=").is_some())
            && let Some(parameter) = method.parameters.last_mut()
        {
            parameter.is_optional = true;
        }
    }
}

/// The type after the colon of a function or a parameter.
fn declared_type(node: Node<'_>) -> Option<Node<'_>> {
    let colon = child_of_kind(node, ":")?;
    children(node).into_iter().find(|child| child.start_byte() >= colon.end_byte())
}
