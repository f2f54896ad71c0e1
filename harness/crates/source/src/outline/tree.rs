//! Parses a text with tree-sitter, and walks the tree.
//!
//! A tree is as deep as its source makes it, so nothing here recurses. The languages go by the
//! kinds of nodes and not by tree-sitter's queries, since compiling one query for C++ takes longer
//! than a whole run of a small problem.

use std::ops::{ControlFlow, Range};

use tree_sitter::{Language, ParseOptions, ParseState, Parser};
pub use tree_sitter::{Node, Tree};

/// A longer source is not parsed. Judges take a small fraction of this.
const LONGEST_SOURCE: usize = 4 << 20;
/// The parser reports its progress after every hundred steps, and real code takes a few steps for a
/// byte. Recovery from errors can take far more, so a parse is given up after one report for each
/// byte and this many more. Unlike a time limit, that gives the same result on every machine.
const SPARE_REPORTS: usize = 1000;

/// The kind of a node that holds whatever the parser could not fit into its grammar.
pub const ERROR: &str = "ERROR";

/// Returns `None` for a text that is too long, or too unlike its language.
pub fn parse(language: &Language, text: &str) -> Option<Tree> {
    if text.len() > LONGEST_SOURCE {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(language).ok()?;

    let mut reports = 0;
    let mut on_progress = |_: &ParseState| {
        reports += 1;
        if reports > text.len() + SPARE_REPORTS {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let options = ParseOptions::new().progress_callback(&mut on_progress);
    let mut read = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

/// The text with spaces in the place of these bytes, so that all else stays where it is.
pub fn blanked(text: &str, spans: &[Range<usize>]) -> String {
    let mut copy = text.to_owned();
    for span in spans {
        copy.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    copy
}

/// Every grammar has names for its comments that end in this word.
pub fn is_comment(node: Node<'_>) -> bool {
    node.kind().ends_with("comment")
}

/// A node's children, without its keywords, signs and comments.
pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|&child| !is_comment(child)).collect()
}

/// The first child of this kind, which may also be a keyword or a sign.
pub fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// The child that the grammar has under this name, such as a function's `body`. One that the parser
/// made up, to get past an error, does not count.
pub fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name).filter(|child| !child.byte_range().is_empty())
}

/// All the children under this name.
pub fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

/// A node's [`children`], with each one of a `wrappers` kind replaced by its own, at any depth. An
/// error counts as a wrapper, since it may hold whole declarations.
pub fn members<'t>(node: Node<'t>, wrappers: &[&str]) -> Vec<Node<'t>> {
    let mut found = Vec::new();
    let mut pending = children(node);
    pending.reverse();
    while let Some(member) = pending.pop() {
        if member.kind() == ERROR || wrappers.contains(&member.kind()) {
            pending.extend(children(member).into_iter().rev());
        } else {
            found.push(member);
        }
    }
    found
}

/// Visits a node and all below it, in the order of the text. What lies below a node is left out if
/// `visit` returns false for it.
pub fn walk<'t>(node: Node<'t>, mut visit: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = node.walk();
    loop {
        if visit(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

/// The nodes of these kinds at any depth, in the order of the text.
pub fn find_all<'t>(node: Node<'t>, kinds: &[&str]) -> Vec<Node<'t>> {
    let mut found = Vec::new();
    walk(node, |descendant| {
        if descendant.is_named() && kinds.contains(&descendant.kind()) {
            found.push(descendant);
        }
        true
    });
    found
}
