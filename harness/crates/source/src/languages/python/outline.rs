//! Finds the classes, functions, methods and imports of a Python source. The types come from
//! annotations, or from the docstring of LeetCode's older template.

use std::ops::Range;

use harness_base::text::span_of;
use harness_model::ElementType;

use super::GRAMMAR;
use crate::function::types::read_type;
use crate::outline::script::TopLevel;
use crate::outline::spelling::spelled;
use crate::outline::tree::{Node, blanked, child_of_kind, children, field, fields, members, walk};
use crate::outline::{Import, Method, Outline, SpelledParameter};

const FUNCTION: &str = "function_definition";
const CLASS: &str = "class_definition";
const DECORATED: &str = "decorated_definition";
const STATEMENT: &str = "expression_statement";
const IMPORTS: [&str; 3] = ["import_statement", "import_from_statement", "future_import_statement"];

pub fn outline(text: &str) -> Outline<'_> {
    let first = Outline::read(text, &GRAMMAR, add_declarations);
    if !first.has_errors {
        return first;
    }
    // The grammar ends a block at a line that is indented less, even between brackets.
    let mut misread = gaps_between_brackets(&first);
    // In `def f(a) -> int: a[0] = 1`, it takes `int: a[0]` for one type.
    misread.extend(results_of_one_liners(&first));
    let second = Outline::read_copy(text, &blanked(text, &misread), &GRAMMAR, add_declarations);
    if second.has_errors {
        return first;
    }
    Outline { tokens: first.tokens, literals: first.literals, comments: first.comments, ..second }
}

/// The `-> int` of each function whose body begins on the line of its colon.
fn results_of_one_liners(outline: &Outline<'_>) -> Vec<Range<usize>> {
    let mut results = Vec::new();
    let mut arrow = None;
    let mut depth: usize = 0;
    for &[token, next] in outline.tokens.array_windows() {
        match token {
            "->" => arrow = Some(outline.start_of(token)),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            ":" if depth == 0 => {
                let colon = outline.start_of(token);
                if let Some(start) = arrow.take()
                    && !outline.text[colon..outline.start_of(next)].contains('\n')
                {
                    results.push(start..colon);
                }
            }
            _ => {}
        }
    }
    results
}

/// What lies between two tokens while a bracket is open: spaces, newlines and comments.
fn gaps_between_brackets(outline: &Outline<'_>) -> Vec<Range<usize>> {
    let mut gaps = Vec::new();
    let mut depth: usize = 0;
    let mut end = 0;
    for &token in &outline.tokens {
        let span = span_of(token, outline.text);
        // The code in an f-string follows the token of the whole string, and lies within it.
        if span.start < end {
            continue;
        }
        if depth > 0 {
            gaps.push(end..span.start);
        }
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        end = span.end;
    }
    gaps
}

fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    walk(root, |node| {
        match node.kind() {
            CLASS => outline.add_type(node, field(node, "superclasses").is_some()),
            STATEMENT if is_docstring(node) => outline.comments.push(outline.text_of(node)),
            kind if IMPORTS.contains(&kind) => add_imports(outline, node),
            _ => {}
        }
        // No statement lies within another of this kind.
        node.kind() != STATEMENT
    });
    outline.comments.sort_by_key(|comment| comment.as_ptr());

    let mut top_level = TopLevel::default();
    for member in members(root, &[DECORATED, STATEMENT]) {
        match (member.kind(), outline.field_text(member, "name")) {
            (CLASS, Some(name)) => {
                add_class(outline, name, member);
                top_level.add_definition(outline, name, member);
            }
            (FUNCTION, Some(name)) => {
                outline.methods.extend(function(outline, "", member));
                top_level.add_definition(outline, name, member);
            }
            ("assignment" | "type_alias_statement", _) => {
                add_assignment(outline, &mut top_level, member)
            }
            ("string" | "decorator", _) => {}
            (kind, _) if IMPORTS.contains(&kind) => {}
            _ => top_level.add_statement(outline, member),
        }
    }
    outline.start = top_level.start(outline);
}

/// Whether a statement is only a string, which does nothing.
fn is_docstring(statement: Node<'_>) -> bool {
    statement.kind() == STATEMENT
        && matches!(children(statement)[..], [only] if only.kind() == "string")
}

fn add_imports(outline: &mut Outline<'_>, statement: Node<'_>) {
    let mut names = Vec::new();
    for imported in fields(statement, "name") {
        // In `a as b`, the `a` is a field of its own.
        names.push(outline.text_of(field(imported, "name").unwrap_or(imported)));
    }
    if let Some(path) = outline.field_text(statement, "module_name") {
        let statement = outline.text_of(statement);
        outline.imports.push(Import { statement, path, names, is_local: path.starts_with('.') });
    } else if statement.kind() == "import_statement" {
        for path in names {
            outline.add_import(statement, path, false);
        }
    }
}

/// An assignment may define a function by `lambda`, or give a type a name.
fn add_assignment<'a>(outline: &mut Outline<'a>, top_level: &mut TopLevel<'a>, node: Node<'_>) {
    let value = field(node, "right");
    match (outline.field_text(node, "left"), value.map(|value| value.kind())) {
        (Some(name), Some("lambda")) => top_level.add_definition(outline, name, node),
        (_, Some("identifier" | "subscript" | "string" | "type" | "binary_operator")) => {
            outline.add_alias(field(node, "left"), value);
            top_level.add_statement(outline, node);
        }
        _ => top_level.add_statement(outline, node),
    }
}

fn add_class<'a>(outline: &mut Outline<'a>, name: &'a str, class: Node<'_>) {
    outline.classes.push(name);
    let Some(body) = field(class, "body") else { return };
    let mut is_static = false;
    for member in members(body, &[DECORATED]) {
        if member.kind() == "decorator" {
            is_static |= outline.tokens_in(member.byte_range()) == ["@", "staticmethod"];
            continue;
        }
        if let Some(mut method) = function(outline, name, member) {
            // The object's parameter may have any name.
            if !is_static && !method.has_receiver && !method.parameters.is_empty() {
                method.parameters.remove(0);
            }
            outline.methods.push(method);
        }
        is_static = false;
    }
}

/// Reads a `def` as a method of `class`, or as a free function if that is empty.
fn function<'a>(outline: &Outline<'a>, class: &'a str, node: Node<'_>) -> Option<Method<'a>> {
    if node.kind() != FUNCTION {
        return None;
    }
    let mut method = Method::new(class, outline.field_text(node, "name")?);
    method.is_public = class.is_empty() || !method.name.starts_with('_');
    method.is_constructor = method.name == "__init__";

    let mut docstring = "";
    for statement in field(node, "body").map_or(Vec::new(), children) {
        if !is_docstring(statement) {
            method.body.extend(outline.tokens_in(statement.byte_range()));
        } else if docstring.is_empty() {
            docstring = outline.text_of(statement);
        }
    }
    for (index, node) in children(field(node, "parameters")?).into_iter().enumerate() {
        // An annotated parameter with no default has no field for its name.
        let name = field(node, "name").or(node.named_child(0)).unwrap_or(node);
        let is_starred = outline.text_of(node).starts_with('*');
        match outline.text_of(name) {
            "*" | "/" => {}
            _ if is_starred => method.is_variadic = true,
            "self" | "cls" if index == 0 => method.has_receiver = true,
            name => method.parameters.push(parameter(outline, name, node, docstring)),
        }
    }

    method.result = annotated_result(outline, node).unwrap_or_default();
    if method.result.is_empty() {
        method.result = documented(outline, docstring, ":rtype:");
    }
    if method.result.is_empty() && !returns_a_value(node) {
        method.result = "None".to_owned();
    }
    Some(method)
}

/// The type after a function's arrow. If that was blanked for the parser, only the text has it.
fn annotated_result(outline: &Outline<'_>, function: Node<'_>) -> Option<String> {
    if let Some(annotation) = field(function, "return_type") {
        return Some(outline.spelling_of(Some(annotation)));
    }
    let start = field(function, "parameters")?.end_byte();
    let end = child_of_kind(function, ":")?.start_byte();
    let (_, annotation) = outline.text.get(start..end)?.split_once("->")?;
    Some(spelled(annotation))
}

fn parameter<'a>(
    outline: &Outline<'a>,
    name: &'a str,
    node: Node<'_>,
    docstring: &str,
) -> SpelledParameter<'a> {
    let spelling = match field(node, "type") {
        None => documented(outline, docstring, &format!(":type {name}:")),
        annotation => outline.spelling_of(annotation),
    };
    SpelledParameter { name, spelling, is_optional: field(node, "value").is_some() }
}

/// The type that a docstring gives after a tag such as `:rtype:`, or an empty string. Nothing
/// checks a docstring, so an unknown type counts only if the source declares a class of that
/// name, be it in a comment.
fn documented(outline: &Outline<'_>, docstring: &str, tag: &str) -> String {
    let Some((_, after_tag)) = docstring.split_once(tag) else { return String::new() };
    let ends_type = |c: char| !c.is_alphanumeric() && !"_[]".contains(c);
    let written = after_tag.trim_start_matches(' ').split(ends_type).next().unwrap_or_default();
    let spelling = spelled(written);
    match read_type(&spelling, outline).element {
        ElementType::Other(name) if !outline.text.contains(&format!("class {name}")) => {
            String::new()
        }
        _ => spelling,
    }
}

/// Whether a function yields, or returns a value. What a function inside it does, does not count.
fn returns_a_value(function: Node<'_>) -> bool {
    let mut returns = false;
    walk(function, |node| {
        returns |= node.kind() == "yield";
        returns |= node.kind() == "return_statement" && !children(node).is_empty();
        !returns && (node == function || node.kind() != FUNCTION)
    });
    returns
}
