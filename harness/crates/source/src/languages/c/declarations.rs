//! Finds the classes, functions and aliases in the tree of a source in C or C++.

use crate::outline::spelling::spelled;
use crate::outline::tree::{Node, child_of_kind, children, field, fields, find_all, members};
use crate::outline::{Alias, Method, Outline, SpelledParameter};

const CLASSES: [&str; 2] = ["class_specifier", "struct_specifier"];
const TYPES_AND_ALIASES: [&str; 6] = [
    "class_specifier",
    "struct_specifier",
    "union_specifier",
    "enum_specifier",
    "alias_declaration",
    "type_definition",
];
const TEMPLATE: &str = "template_declaration";
const FUNCTION_DECLARATOR: &str = "function_declarator";

pub fn add_declarations(outline: &mut Outline<'_>, root: Node<'_>) {
    for member in members(root, &["linkage_specification", "declaration_list", TEMPLATE]) {
        // A class may be defined as the type of a variable, as in `struct A { … } a;`.
        let class =
            if CLASSES.contains(&member.kind()) { Some(member) } else { field(member, "type") };
        if let Some(class) = class {
            add_class(outline, class);
        }
        add_function(outline, member);
    }
    for node in find_all(root, &TYPES_AND_ALIASES) {
        match node.kind() {
            "alias_declaration" => outline.add_alias(field(node, "name"), field(node, "type")),
            "type_definition" => add_typedef(outline, node),
            // With no body, a type is only announced or used.
            _ if field(node, "body").is_none() => {}
            _ => outline.add_type(node, child_of_kind(node, "base_class_clause").is_some()),
        }
    }
}

fn add_class(outline: &mut Outline<'_>, class: Node<'_>) {
    let Some(name) = outline.field_text(class, "name") else { return };
    let Some(body) = field(class, "body") else { return };
    if !CLASSES.contains(&class.kind()) {
        return;
    }
    outline.classes.push(name);
    let mut is_in_public_section = class.kind() == "struct_specifier";
    for member in members(body, &[]) {
        if member.kind() == "access_specifier" {
            is_in_public_section = outline.text_of(member).starts_with("public");
            continue;
        }
        // A driver cannot take the address of a template.
        let is_template = member.kind() == TEMPLATE;
        let declaration = if is_template { children(member).pop() } else { Some(member) };
        let Some(function) = declaration.and_then(Function::declared_by) else { continue };
        let mut method = function.as_method(outline, name);
        method.is_public = is_in_public_section && !is_template;
        method.is_constructor = method.name == name;
        outline.methods.push(method);
    }
}

/// Adds a free function, or the body of a method that is defined outside its class.
fn add_function(outline: &mut Outline<'_>, definition: Node<'_>) {
    let Some(function) = Function::declared_by(definition) else { return };
    if function.body().is_none() {
        return;
    }
    let method = function.as_method(outline, "");
    let Some(class) = outline.field_text(function.name, "scope") else {
        outline.methods.push(method);
        return;
    };
    let name = outline.field_text(function.name, "name");
    for declared in &mut outline.methods {
        if declared.class == class && Some(declared.name) == name {
            declared.body.extend(&method.body);
        }
    }
}

fn add_typedef(outline: &mut Outline<'_>, typedef: Node<'_>) {
    let Some(base) = field(typedef, "type") else { return };
    // `typedef struct { … } MinStack` defines a type, and is no alias of another.
    if field(base, "body").is_some() {
        return;
    }
    for declarator in fields(typedef, "declarator") {
        let Some(name) = declared_name(declarator) else { continue };
        let around_name = spelling_without(outline, declarator, Some(name), declarator.end_byte());
        let spelling = spelled(&format!("{} {around_name}", outline.spelling_of(Some(base))));
        outline.aliases.push(Alias { name: outline.text_of(name), spelling });
    }
}

/// The nodes of a function's declaration or definition.
struct Function<'t> {
    declaration: Node<'t>,
    /// The name with the parameters after it.
    declarator: Node<'t>,
    name: Node<'t>,
}

impl<'t> Function<'t> {
    /// Returns `None` for a variable, an operator or a destructor.
    fn declared_by(declaration: Node<'t>) -> Option<Self> {
        let mut declarator = field(declaration, "declarator")?;
        while declarator.kind() != FUNCTION_DECLARATOR {
            declarator = inner_declarator(declarator)?;
        }
        let name = field(declarator, "declarator")?;
        if name.kind().ends_with("identifier") {
            Some(Self { declaration, declarator, name })
        } else {
            None
        }
    }

    /// The grammar takes the braces of `int f() {};` for an initialiser.
    fn body(&self) -> Option<Node<'t>> {
        let initialiser = field(self.declaration, "declarator").and_then(|it| field(it, "value"));
        let body = field(self.declaration, "body").or(field(self.declaration, "default_value"));
        body.or(initialiser).filter(|body| child_of_kind(*body, "{").is_some())
    }

    fn as_method<'a>(&self, outline: &Outline<'a>, class: &'a str) -> Method<'a> {
        let mut method = Method::new(class, outline.text_of(self.name));
        if let Some(trailing) = child_of_kind(self.declarator, "trailing_return_type") {
            method.result = outline.spelling_of(children(trailing).pop());
        } else if let Some(base) = field(self.declaration, "type") {
            let tokens = outline.tokens_in(base.start_byte()..self.name.start_byte());
            method.result = spelled(&tokens.join(" "));
        }
        let parameters = field(self.declarator, "parameters").map_or(Vec::new(), children);
        method.parameters = parameters.into_iter().map(|node| parameter(outline, node)).collect();
        method.parameters.retain(|parameter| parameter.spelling != "void");
        method.body = outline.tokens_of(self.body());
        method
    }
}

fn parameter<'a>(outline: &Outline<'a>, node: Node<'_>) -> SpelledParameter<'a> {
    let name = field(node, "declarator").and_then(declared_name);
    let equals_sign = child_of_kind(node, "=");
    let end = equals_sign.map_or(node.end_byte(), |sign| sign.start_byte());
    SpelledParameter {
        name: name.map_or("", |name| outline.text_of(name)),
        spelling: spelling_without(outline, node, name, end),
        is_optional: equals_sign.is_some(),
    }
}

/// The spelling of a node up to `end`, without the name that it declares. A type may stand on both
/// sides of that name, as in `int a[]`.
fn spelling_without(
    outline: &Outline<'_>,
    node: Node<'_>,
    name: Option<Node<'_>>,
    end: usize,
) -> String {
    let gap = name.map_or(end..end, |name| name.byte_range());
    let before = outline.tokens_in(node.start_byte()..gap.start).join(" ");
    let after = outline.tokens_in(gap.end..end).join(" ");
    spelled(&format!("{before} {after}"))
}

/// The name within a declarator such as `*a[3]`, unless it has none.
fn declared_name(mut declarator: Node<'_>) -> Option<Node<'_>> {
    while declarator.kind().ends_with("_declarator") {
        declarator = inner_declarator(declarator)?;
    }
    Some(declarator)
}

fn inner_declarator(declarator: Node<'_>) -> Option<Node<'_>> {
    match declarator.kind() {
        "reference_declarator" | "parenthesized_declarator" | "variadic_declarator" => {
            children(declarator).pop()
        }
        _ => field(declarator, "declarator"),
    }
}
