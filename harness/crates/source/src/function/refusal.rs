//! Refuses, before it is built, a source that needs something of LeetCode's which no driver has.
//! Its failure would otherwise be blamed on the solution.

use harness_model::DeclaredParameter;

use super::classes::{api_methods, class_of, is_hidden_function};
use super::driver::PastedSource;
use crate::outline::Outline;
use crate::outline::spelling::{fold_name, words_in};

/// After one of these tokens, a name and a bracket declare a function or call a method.
const NOT_BEFORE_A_FREE_CALL: [&str; 7] = ["def", "fn", "fun", "func", "function", "int", "."];

/// Why no driver can run the source, if there is such a reason.
pub fn reason_to_refuse(source: &PastedSource<'_>) -> Option<String> {
    for class in source.passed_classes() {
        if class.has_methods && source.outline.defines(class.name) {
            return Some(format!(
                "it defines `{}` itself, so the harness cannot make one; remove that definition",
                class.name
            ));
        }
    }
    for parameter in source.target.signatures().flat_map(|signature| &signature.parameters) {
        if let Some(method) = unknown_api_method(parameter, &source.outline.tokens) {
            return Some(format!("the API `{method}` is not supported"));
        }
    }
    let function = unknown_hidden_function(&source.outline)?;
    Some(format!("the API `{function}` is not supported"))
}

/// The first method that the source calls on a parameter such as an `ArrayReader`, and that the
/// drivers' class lacks. It is given as `ArrayReader.query`.
fn unknown_api_method(parameter: &DeclaredParameter, tokens: &[&str]) -> Option<String> {
    let kind = parameter.value_type.object()?;
    let known_methods = api_methods(kind)?;
    for &[owner, dot, method, bracket] in tokens.array_windows() {
        let is_call = owner == parameter.name && dot == "." && bracket == "(";
        if is_call && !known_methods.contains(&fold_name(method).as_str()) {
            return Some(format!("{}.{method}", class_of(kind).name));
        }
    }
    None
}

/// The first hidden function that the source calls and that no driver has. A template's comment
/// announces such a function, as in "The rand7 API is already defined for you".
fn unknown_hidden_function<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    for comment in &outline.comments {
        if !comment.contains("API") {
            continue;
        }
        let words: Vec<&str> = words_in(comment).collect();
        for &[name, next] in words.array_windows() {
            if next == "API"
                && !is_hidden_function(name)
                && is_called_but_not_defined(name, &outline.tokens)
            {
                return Some(name);
            }
        }
    }
    None
}

/// Whether the name is called, and only ever as a free function that the source does not declare.
fn is_called_but_not_defined(name: &str, tokens: &[&str]) -> bool {
    let mut is_called = false;
    for &[before, word, after] in tokens.array_windows() {
        if word == name && after == "(" {
            if NOT_BEFORE_A_FREE_CALL.contains(&before) {
                return false;
            }
            is_called = true;
        }
    }
    is_called
}
