//! Parses `problem.xml`, and finds elements and values in it.

use anyhow::{Result, ensure};
use roxmltree::{Document, Node};

/// A document whose elements nest deeper is refused, since parsing it could overflow the stack.
const DEEPEST_NESTING: usize = 64;

/// Parses a document. The parser recurses, so one that nests too deeply is refused beforehand.
pub fn parse(text: &str) -> Result<Document<'_>> {
    ensure!(
        nesting_depth(text) <= DEEPEST_NESTING,
        "it nests deeper than the limit of {DEEPEST_NESTING}"
    );
    Ok(Document::parse(text)?)
}

/// Estimates how many elements can be open around one tag, without parsing. A stray `<` counts as
/// an opening tag, which only makes the result larger.
fn nesting_depth(xml: &str) -> usize {
    let mut depth: usize = 0;
    let mut deepest = 0;
    // Each piece is a tag without its `<`, and the text up to the next tag.
    for piece in xml.split('<').skip(1) {
        deepest = deepest.max(depth);
        let is_closing_tag = piece.starts_with('/');
        let is_comment_or_declaration = piece.starts_with(['!', '?']);
        let closes_itself = piece.trim_end().ends_with("/>");
        if is_closing_tag {
            depth = depth.saturating_sub(1);
        } else if !is_comment_or_declaration && !closes_itself {
            depth += 1;
        }
    }
    deepest
}

/// The elements at the end of a path of tag names. For example, `["tests", "test"]` gives each
/// `<test>` in each `<tests>` of `parent`.
pub fn elements_at<'a, 'input>(parent: Node<'a, 'input>, path: &[&str]) -> Vec<Node<'a, 'input>> {
    let mut elements = vec![parent];
    for &name in path {
        let children = elements.iter().flat_map(Node::children);
        elements = children.filter(|child| child.has_tag_name(name)).collect();
    }
    elements
}

/// The child element with this tag name. If there are several, it is the last.
pub fn child<'a, 'input>(parent: Node<'a, 'input>, name: &str) -> Option<Node<'a, 'input>> {
    parent.children().rfind(|child| child.has_tag_name(name))
}

/// The text of that [`child`], without the whitespace around it.
pub fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let text = child(parent, name)?.text()?;
    Some(text.trim())
}
