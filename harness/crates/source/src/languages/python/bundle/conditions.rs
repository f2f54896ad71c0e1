//! Finds the code of a Python source that runs only under `LOCAL`, which a judge does not set.
//!
//! The value of a condition on the judge is an `Option<bool>`, which is `None` if it is not known.

use std::ops::Range;

use super::text_of;
use crate::outline::tree::{Node, children, field, fields, find_all};

const MARK: &str = "LOCAL";
/// The functions that give something false if they are asked for a `LOCAL` that is not there.
const ASKING_FUNCTIONS: [&str; 8] =
    ["getenv", "get", "getattr", "hasattr", "exists", "isfile", "bool", "int"];
/// The names by which a script reaches its surroundings. A string `"LOCAL"` that is compared with
/// anything else may be a word of the input.
const SURROUNDINGS: [&str; 7] = ["environ", "getenv", "argv", "globals", "vars", "dir", "builtins"];
/// The literals that mean "not set".
const UNSET_VALUES: [&str; 7] = ["None", "False", "0", "''", "\"\"", "'0'", "\"0\""];
/// A part of a condition that lies deeper than this counts as unknown, which bounds the recursion.
const DEEPEST_CONDITION: usize = 32;

/// Where the branches of `if` statements lie that a judge never takes.
pub fn local_code(root: Node<'_>, text: &str) -> Vec<Range<usize>> {
    let judge = Judge { text };
    let mut spans = Vec::new();
    for statement in find_all(root, &["if_statement"]) {
        let mut has_been_taken = false;
        for branch in [statement].into_iter().chain(fields(statement, "alternative")) {
            // An `else` has no condition.
            let holds = field(branch, "condition").and_then(|condition| judge.value(condition, 0));
            let body = field(branch, "consequence").or_else(|| field(branch, "body"));
            if has_been_taken || holds == Some(false) {
                spans.extend(body.map(|body| body.byte_range()));
            }
            has_been_taken |= holds == Some(true);
        }
    }
    spans
}

/// Evaluates a source's conditions as they are on a judge.
struct Judge<'a> {
    text: &'a str,
}

impl Judge<'_> {
    fn value(&self, condition: Node<'_>, depth: usize) -> Option<bool> {
        if depth > DEEPEST_CONDITION {
            return None;
        }
        let value_of = |name: &str| self.value(field(condition, name)?, depth + 1);
        match condition.kind() {
            "parenthesized_expression" => self.value(*children(condition).first()?, depth + 1),
            "not_operator" => Some(!value_of("argument")?),
            "boolean_operator" => {
                // One true side decides an `or`, and one false side decides an `and`.
                let deciding = field(condition, "operator")?.kind() == "or";
                let sides = [value_of("left"), value_of("right")];
                if sides.contains(&Some(deciding)) {
                    return Some(deciding);
                }
                if sides.contains(&None) { None } else { Some(!deciding) }
            }
            "comparison_operator" => self.comparison(condition),
            _ if self.is_local_flag(condition, depth) => Some(false),
            _ => None,
        }
    }

    /// The value of a comparison such as `"LOCAL" in os.environ` or `os.getenv("LOCAL") == "1"`.
    fn comparison(&self, comparison: Node<'_>) -> Option<bool> {
        let [left, right] = children(comparison)[..] else { return None };
        let operator = field(comparison, "operators")?.kind();
        let is_negated = match operator {
            "==" | "is" | "in" => false,
            "!=" | "is not" | "not in" => true,
            _ => return None,
        };
        for (one, other) in [(left, right), (right, left)] {
            if self.is_mark(one) && self.reaches_surroundings(other) {
                return Some(is_negated);
            }
            if self.is_local_flag(one, 0) {
                return Some(self.equals_unset_flag(one, other)? != is_negated);
            }
        }
        None
    }

    /// Whether a flag that is not set is equal to a literal.
    fn equals_unset_flag(&self, flag: Node<'_>, literal: Node<'_>) -> Option<bool> {
        match literal.kind() {
            // Only a bare `getenv("LOCAL")` is sure to give `None`, and not `False` or a default.
            "none" if self.asks_with_no_default(flag) => Some(true),
            "true" | "string" | "integer" if !self.is_unset_value(literal) => Some(false),
            _ => None,
        }
    }

    fn asks_with_no_default(&self, flag: Node<'_>) -> bool {
        let arguments = field(flag, "arguments").map(children).unwrap_or_default();
        matches!(arguments[..], [name] if self.is_mark(name))
    }

    /// Whether an expression is `LOCAL`, `settings.LOCAL`, or a call such as `os.getenv("LOCAL")`.
    fn is_local_flag(&self, expression: Node<'_>, depth: usize) -> bool {
        if expression.kind() != "call" {
            return self.last_name(expression) == MARK;
        }
        let Some(function) = field(expression, "function") else { return false };
        if depth > DEEPEST_CONDITION || !ASKING_FUNCTIONS.contains(&self.last_name(function)) {
            return false;
        }
        let arguments = field(expression, "arguments").map(children).unwrap_or_default();
        let is_asked_for = |argument: &Node<'_>| {
            self.is_mark(*argument) || self.is_local_flag(*argument, depth + 1)
        };
        let Some(index) = arguments.iter().position(is_asked_for) else { return false };
        arguments[index + 1..].iter().all(|&default| self.is_unset_value(default))
    }

    /// `b` for `a.b`, and the whole text of any other node.
    fn last_name(&self, node: Node<'_>) -> &str {
        text_of(field(node, "attribute").unwrap_or(node), self.text)
    }

    /// Whether a node is the string `"LOCAL"`.
    fn is_mark(&self, node: Node<'_>) -> bool {
        let parts = children(node);
        let is_mark = |content: Node<'_>| text_of(content, self.text) == MARK;
        node.kind() == "string" && matches!(parts[..], [_, content, _] if is_mark(content))
    }

    fn is_unset_value(&self, node: Node<'_>) -> bool {
        UNSET_VALUES.contains(&text_of(node, self.text))
    }

    fn reaches_surroundings(&self, expression: Node<'_>) -> bool {
        let names = find_all(expression, &["identifier"]);
        names.iter().any(|&name| SURROUNDINGS.contains(&text_of(name, self.text)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::GRAMMAR;
    use super::*;

    #[test]
    fn only_local_itself_decides_a_condition() {
        for (condition, expected) in [
            ("LOCAL", Some(false)),
            ("settings.LOCAL and n > 1", Some(false)),
            ("not (LOCAL)", Some(true)),
            ("os.environ.get('LOCAL', '0') == '1'", Some(false)),
            ("int(os.getenv(\"LOCAL\", 0))", Some(false)),
            ("os.getenv('LOCAL') is not None", Some(false)),
            ("'LOCAL' not in os.environ", Some(true)),
            ("sys.argv[-1] == 'LOCAL'", Some(false)),
            ("LOCAL or n > 1", None),
            ("n > LOCAL_LIMIT", None),
            ("n > LOCAL", None),
            ("IS_LOCAL", None),
            ("os.getenv('LOCALE')", None),
            ("os.getenv('LOCAL', '1')", None),
            ("command == 'LOCAL'", None),
            ("n > 1 # LOCAL\n", None),
        ] {
            let text = format!("({condition})");
            let tree = GRAMMAR.parse(&text).unwrap();
            let expression = find_all(tree.root_node(), &["parenthesized_expression"])[0];
            assert_eq!(Judge { text: &text }.value(expression, 0), expected, "{condition}");
        }
    }
}
