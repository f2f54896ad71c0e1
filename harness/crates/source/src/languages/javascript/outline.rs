//! Finds the classes, functions, methods and imports of a source in JavaScript or TypeScript. A type
//! that a declaration lacks comes from its JSDoc comment.

use crate::function::classes::is_hidden_function;
use crate::outline::script::TopLevel;
use crate::outline::spelling::spelled;
use crate::outline::tree::{Node, child_of_kind, children, field, find_all, members};
use crate::outline::{Method, Outline, SpelledParameter, TypeDefinition};

/// These hold the declarations and the assignments of the top level.
const WRAPPERS: [&str; 4] =
    ["export_statement", "variable_declaration", "lexical_declaration", "expression_statement"];
const FUNCTIONS: [&str; 6] = [
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "method_definition",
];
const CLASSES: [&str; 3] = ["class_declaration", "abstract_class_declaration", "class"];
const TYPES: [&str; 5] = [
    "class_declaration",
    "abstract_class_declaration",
    "interface_declaration",
    "enum_declaration",
    "type_alias_declaration",
];
/// These run none of the script's own code.
const INERT: [&str; 6] = [
    "import_statement",
    "export_clause",
    "empty_statement",
    "hash_bang_line",
    "string",
    "ambient_declaration",
];

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for definition in find_all(root, &TYPES) {
        outline.add_type(definition, child_of_kind(definition, "class_heritage").is_some());
        if let Some(meaning) = field(definition, "value").filter(|it| it.kind() != "object_type") {
            outline.add_alias(field(definition, "name"), Some(meaning));
        }
    }
    for node in find_all(root, &["import_statement", "export_statement", "call_expression"]) {
        if let Some(path) = imported_path(outline, node) {
            outline.add_import(node, path, path.starts_with('.'));
        }
    }

    let mut top_level = TopLevel::default();
    for statement in members(root, &[]) {
        let comment = comment_before(outline, statement);
        let is_wrapper = WRAPPERS.contains(&statement.kind());
        for member in if is_wrapper { members(statement, &WRAPPERS) } else { vec![statement] } {
            if let Some(name) = add_definition(outline, member, comment) {
                top_level.add_definition(outline, name, member);
            } else if is_run(outline, member) {
                top_level.add_statement(outline, member);
            }
        }
    }
    outline.start = top_level.start(outline);
}

/// The path in an `import`, an `export … from`, or a call of `require` or `import`.
fn imported_path<'a>(outline: &Outline<'a>, node: Node<'_>) -> Option<&'a str> {
    let path = match outline.field_text(node, "function") {
        Some("require" | "import") => *children(field(node, "arguments")?).first()?,
        Some(_) => return None,
        None => field(child_of_kind(node, "import_require_clause").unwrap_or(node), "source")?,
    };
    outline.string_in(path)
}

/// Whether a member of the top level does more than to declare or to export something.
fn is_run(outline: &Outline<'_>, member: Node<'_>) -> bool {
    let is_export = outline.tokens_of(field(member, "left")).contains(&"exports");
    !is_export && !INERT.contains(&member.kind()) && !TYPES.contains(&member.kind())
}

/// Adds the function or the class that a member of the top level defines, if it does. Returns the name
/// by which it is reached, which for a method is that of its class.
fn add_definition<'a>(
    outline: &mut Outline<'a>,
    member: Node<'_>,
    comment: &str,
) -> Option<&'a str> {
    let (target, value) = match member.kind() {
        "variable_declarator" => (field(member, "name")?, field(member, "value")?),
        "assignment_expression" => (field(member, "left")?, field(member, "right")?),
        _ => (field(member, "name")?, member),
    };
    let (class, name) = match *outline.tokens_in(target.byte_range()) {
        [name] => ("", name),
        [class, ".", "prototype", ".", name] => (class, name),
        _ => return None,
    };
    if CLASSES.contains(&value.kind()) {
        add_class(outline, name, value);
        return Some(name);
    }
    let mut method = function(outline, Method::new(class, name), value, comment)?;
    // By custom, a function with such a name is a constructor.
    if class.is_empty() && name.trim_start_matches('_').starts_with(char::is_uppercase) {
        outline.classes.push(name);
        outline.types.push(TypeDefinition { name, has_base: false });
        method.class = name;
        method.is_constructor = true;
    }
    outline.methods.push(method);
    Some(if class.is_empty() { name } else { class })
}

fn add_class<'a>(outline: &mut Outline<'a>, class: &'a str, node: Node<'_>) {
    outline.classes.push(class);
    for member in field(node, "body").map_or(Vec::new(), |body| members(body, &[])) {
        let Some(name) = field(member, "name").or(field(member, "property")) else { continue };
        let modifiers = outline.tokens_in(member.start_byte()..name.start_byte());
        let name = outline.text_of(name);
        let mut method = Method::new(class, name);
        method.is_public = !name.starts_with('#') && !modifiers.contains(&"private");
        method.is_constructor = name == "constructor";
        let value = field(member, "value").unwrap_or(member);
        outline.methods.extend(function(outline, method, value, comment_before(outline, member)));
    }
}

/// Fills in a method from a node, unless that is no function.
fn function<'a>(
    outline: &Outline<'a>,
    mut method: Method<'a>,
    node: Node<'_>,
    comment: &str,
) -> Option<Method<'a>> {
    if !FUNCTIONS.contains(&node.kind()) {
        return None;
    }
    method.body = outline.tokens_of(field(node, "body"));
    read_signature(outline, &mut method, node);
    read_comment(&mut method, comment);
    // LeetCode has `solution(isBadVersion)` return the real solution.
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
fn read_signature<'a>(outline: &Outline<'a>, method: &mut Method<'a>, function: Node<'_>) {
    let type_after_colon = |annotation: Node<'_>| outline.spelling_of(children(annotation).pop());
    method.result = field(function, "return_type").map_or(String::new(), type_after_colon);
    method.parameters.clear();

    let mut nodes = field(function, "parameters").map_or(Vec::new(), children);
    nodes.extend(field(function, "parameter"));
    for node in nodes {
        let pattern = field(node, "pattern").or(field(node, "left")).unwrap_or(node);
        if pattern.kind() == "rest_pattern" {
            method.is_variadic = true;
            continue;
        }
        let has_default = child_of_kind(node, "=").is_some();
        method.parameters.push(SpelledParameter {
            name: if pattern.kind() == "identifier" { outline.text_of(pattern) } else { "" },
            spelling: field(node, "type").map_or(String::new(), type_after_colon),
            is_optional: has_default || node.kind() == "optional_parameter",
        });
    }
}

fn returned_function(function: Node<'_>) -> Option<Node<'_>> {
    let body = field(function, "body")?;
    let mut results = vec![body];
    results.extend(find_all(body, &["return_statement"]).into_iter().flat_map(children));
    results.into_iter().find(|result| FUNCTIONS.contains(&result.kind()))
}

/// The last JSDoc comment between a node and the token before it, or an empty text.
fn comment_before<'a>(outline: &Outline<'a>, node: Node<'_>) -> &'a str {
    let previous_token = outline.tokens_in(0..node.start_byte()).last();
    let from = previous_token.map_or(0, |token| outline.start_of(token));
    let count = outline.comments.partition_point(|it| outline.start_of(it) < node.start_byte());
    let nearest_first = outline.comments[..count].iter().copied().rev();
    let mut between = nearest_first.take_while(|comment| outline.start_of(comment) >= from);
    between.find(|comment| comment.starts_with("/**")).unwrap_or_default()
}

/// A tag of a JSDoc comment, such as `@param {number[]} nums`.
struct Tag<'a> {
    spelling: String,
    name: &'a str,
}

fn tags<'a>(comment: &'a str, keyword: &str) -> Vec<Tag<'a>> {
    let mut tags = Vec::new();
    for rest in comment.split(keyword).skip(1) {
        // The `s` is that of `@returns`.
        if let Some(from_type) = rest.trim_start_matches(['s', ' ']).strip_prefix('{')
            && let Some((written, after)) = from_type.split_once('}')
        {
            let name = after.split_whitespace().next().unwrap_or_default();
            tags.push(Tag { spelling: spelled(written), name });
        }
    }
    tags
}

/// Takes the types that the declaration lacks from its JSDoc comment.
fn read_comment(method: &mut Method<'_>, comment: &str) {
    let parameter_tags = tags(comment, "@param");
    for (index, parameter) in method.parameters.iter_mut().enumerate() {
        let by_name = parameter_tags.iter().find(|tag| tag.name == parameter.name);
        if parameter.spelling.is_empty()
            && let Some(tag) = by_name.or(parameter_tags.get(index))
        {
            parameter.spelling.clone_from(&tag.spelling);
        }
    }
    if !method.result.is_empty() {
        return;
    }
    if let Some(tag) = tags(comment, "@return").into_iter().next() {
        method.result = tag.spelling;
    } else if method.body.starts_with(&["{"]) && !method.body.contains(&"return") {
        method.result = "void".to_owned();
    }
}
