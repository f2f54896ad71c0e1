//! Takes a source's tokens, comments and literals from the leaves of its tree.

use super::tree::{Node, Tree, field, is_comment};
use super::{Grammar, Outline};

/// The conditions by which a script asks whether it is the program. Its code always runs there.
const MAIN_GUARDS: [&str; 3] = ["__name__", "require.main", "__FILE__"];
/// The grammars' names for a string's own characters end in one of these.
const CONTENT_KINDS: [&str; 3] = ["content", "fragment", "escape_sequence"];

/// A string, a character or a regular expression.
pub struct Literal<'a> {
    /// All of it, which is also its token.
    pub token: &'a str,
    /// What stands between a string's quotes, with any escapes as they are written.
    pub content: &'a str,
    /// Whether code stands in it, as in `f"{name}.in"`.
    pub has_code: bool,
}

impl<'a> Outline<'a> {
    /// An outline with only the tokens, comments and literals of a text, which may be a fragment. C's
    /// directives are among the tokens.
    pub fn leaves(text: &'a str, grammar: &'static Grammar) -> Self {
        let mut outline = Self::empty(text, grammar);
        if let Some(tree) = grammar.parse(text) {
            outline.add_leaves(&tree);
        }
        outline
    }

    /// Adds what the leaves of a tree give. The tree may be that of a copy of the text in which parts
    /// are blanked.
    pub fn add_leaves(&mut self, tree: &Tree) {
        self.is_parsed = true;
        self.has_errors = tree.root_node().has_error();

        let mut cursor = tree.walk();
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            let kind = if node.is_named() { node.kind() } else { "" };
            let first_child = pending.len();
            if is_comment(node) {
                self.comments.push(self.text_of(node));
            } else if self.grammar.literals.contains(&kind) {
                let is_code = |part: &Node<'_>| self.grammar.interpolations.contains(&part.kind());
                pending.extend(node.children(&mut cursor).filter(is_code));
                self.add_literal(node, pending.len() > first_child);
            } else if node.child_count() > 0 {
                if self.grammar.branches.contains(&kind) {
                    self.add_branches(node);
                }
                pending.extend(node.children(&mut cursor));
            } else if node != tree.root_node() && !self.text_of(node).trim().is_empty() {
                self.tokens.push(self.text_of(node));
            }
            pending[first_child..].reverse();
        }
    }

    /// The literal that a token is, if it is one.
    pub fn literal(&self, token: &str) -> Option<&Literal<'a>> {
        let start_of = |literal: &Literal<'_>| self.start_of(literal.token);
        let index = self.literals.binary_search_by_key(&self.start_of(token), start_of).ok()?;
        Some(&self.literals[index])
    }

    /// What stands in a node that is a string with no code in it.
    pub fn string_in(&self, node: Node<'_>) -> Option<&'a str> {
        let token = self.text.get(node.byte_range())?;
        let literal = self.literal(token)?;
        if literal.has_code || literal.token != token { None } else { Some(literal.content) }
    }

    fn add_literal(&mut self, node: Node<'_>, has_code: bool) {
        let Some(token) = self.text.get(node.byte_range()) else { return };
        let mut parts: Vec<Node<'_>> = node.children(&mut node.walk()).collect();
        parts.retain(|part| CONTENT_KINDS.iter().any(|ending| part.kind().ends_with(ending)));
        let span = match (parts.first(), parts.last()) {
            (Some(first), Some(last)) => first.start_byte()..last.end_byte(),
            _ => 0..0,
        };
        let content = self.text.get(span).unwrap_or_default();
        self.tokens.push(token);
        self.literals.push(Literal { token, content, has_code });
    }

    /// Notes all of an `if` or the like as code that may not run, apart from its condition.
    fn add_branches(&mut self, node: Node<'_>) {
        let Some(condition) = field(node, "condition") else {
            self.branches.push(node.byte_range());
            return;
        };
        if MAIN_GUARDS.iter().all(|guard| !self.text_of(condition).contains(guard)) {
            self.branches.push(node.start_byte()..condition.start_byte());
            self.branches.push(condition.end_byte()..node.end_byte());
        }
    }
}
