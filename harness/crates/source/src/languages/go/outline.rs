//! Finds the types, functions, methods and imports of a Go source. Each `type` counts as a class.

use crate::function::classes::is_hidden_function;
use crate::outline::spelling::is_word;
use crate::outline::tree::{Node, children, field, fields, find_all, members};
use crate::outline::{Method, Outline};

/// The name of the function that makes the object of a design problem.
pub const CONSTRUCTOR: &str = "Constructor";

/// These hold one top-level declaration, or several in brackets.
const WRAPPERS: [&str; 6] = [
    "import_declaration",
    "import_spec_list",
    "type_declaration",
    "var_declaration",
    "var_spec_list",
    "const_declaration",
];
const FUNCTION_LITERAL: &str = "func_literal";

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &WRAPPERS) {
        let name = outline.field_text(member, "name");
        match member.kind() {
            "package_clause" => outline.package = Some(outline.text_of(member)),
            "import_spec" => add_import(outline, member),
            "type_spec" => outline.classes.extend(name),
            "type_alias" => outline.add_alias(field(member, "name"), field(member, "type")),
            "method_declaration" => outline.methods.extend(method(outline, member)),
            // Every file may have an `init`, and nothing can call one.
            "function_declaration" if name == Some("init") => continue,
            "function_declaration" => outline.methods.extend(function(outline, name, member)),
            "var_spec" => {
                let value = field(member, "value").and_then(|values| values.named_child(0));
                if let Some(value) = value.filter(|value| value.kind() == FUNCTION_LITERAL) {
                    outline.methods.extend(function(outline, name, value));
                }
            }
            _ => {}
        }
        if !matches!(member.kind(), "method_declaration" | "import_spec") {
            for declared in fields(member, "name") {
                outline.globals.push(outline.text_of(declared));
            }
        }
    }
    outline.globals.retain(|&name| is_word(name) && name != "_");
    for definition in find_all(root, &["type_spec", "type_alias"]) {
        outline.add_type(definition, false);
    }
}

fn add_import(outline: &mut Outline<'_>, import: Node<'_>) {
    if let Some(path) = field(import, "path").and_then(|path| outline.string_in(path)) {
        outline.add_import(import, path, path.starts_with('.'));
    }
}

fn method<'a>(outline: &Outline<'a>, node: Node<'_>) -> Option<Method<'a>> {
    let mut method = function(outline, outline.field_text(node, "name"), node)?;
    method.class = type_name_in(outline, field(node, "receiver")?)?;
    method.has_receiver = true;
    Some(method)
}

fn function<'a>(
    outline: &Outline<'a>,
    name: Option<&'a str>,
    node: Node<'_>,
) -> Option<Method<'a>> {
    let mut method = Method::new("", name?);
    method.body = outline.tokens_of(field(node, "body"));
    read_signature(outline, &mut method, node);
    if method.name == CONSTRUCTOR
        && let Some(result) = field(node, "result")
        && let Some(class) = type_name_in(outline, result)
    {
        method.class = class;
        method.is_constructor = true;
    }
    // LeetCode may have a function take a hidden one, such as `knows`, and return the real solution.
    if let [only] = &method.parameters[..]
        && is_hidden_function(only.name)
        && let Some(inner) = returned_function(node)
    {
        method.is_curried = true;
        read_signature(outline, &mut method, inner);
    }
    Some(method)
}

/// Sets the method's parameters and result to those of a function's node.
fn read_signature<'a>(outline: &Outline<'a>, method: &mut Method<'a>, node: Node<'_>) {
    method.parameters.clear();
    for group in field(node, "parameters").map_or(Vec::new(), children) {
        let spelling = outline.spelling_of(field(group, "type"));
        let names = fields(group, "name");
        if names.is_empty() {
            method.add_parameter("", spelling.clone());
        }
        for name in names {
            method.add_parameter(outline.text_of(name), spelling.clone());
        }
    }
    method.result = match field(node, "result") {
        None => "void".to_owned(),
        Some(list) if list.kind() == "parameter_list" => {
            let types = children(list).into_iter().map(|result| field(result, "type"));
            types.map(|node| outline.spelling_of(node)).collect::<Vec<String>>().join(" , ")
        }
        result => outline.spelling_of(result),
    };
}

fn returned_function(function: Node<'_>) -> Option<Node<'_>> {
    let returns = find_all(function, &["return_statement"]);
    let mut values = returns.into_iter().flat_map(|node| members(node, &["expression_list"]));
    values.find(|value| value.kind() == FUNCTION_LITERAL)
}

/// The `T` of a receiver such as `(this *T)`, or of a result.
fn type_name_in<'a>(outline: &Outline<'a>, node: Node<'_>) -> Option<&'a str> {
    let names = find_all(node, &["type_identifier"]);
    Some(outline.text_of(*names.first()?))
}
