//! Reads `problem.xml`, and finds things in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use roxmltree::{Document, Node};

const DEEPEST_NESTING: usize = 64;
const MOST_TESTS: usize = 100_000;

pub fn parse(text: &str) -> Result<Document<'_>> {
    ensure!(
        nesting(text) <= DEEPEST_NESTING,
        "it nests deeper than the limit of {DEEPEST_NESTING}"
    );
    Ok(Document::parse(text)?)
}

/// How deeply elements nest. The parser recurses, so this is checked before parsing. A stray `<`
/// can only make the result larger.
fn nesting(xml: &str) -> usize {
    let step = |tag: &str| match tag.as_bytes() {
        [b'/', ..] => -1,
        [b'!' | b'?', ..] => 0,
        _ => isize::from(!tag.trim_end().ends_with("/>")),
    };
    xml.split('<')
        .skip(1)
        .fold((0usize, 0), |(depth, deepest), tag| {
            (depth.saturating_add_signed(step(tag)), deepest.max(depth))
        })
        .1
}

/// The elements at the end of a path of names.
pub fn below<'a, 'input>(node: Node<'a, 'input>, path: &[&str]) -> Vec<Node<'a, 'input>> {
    path.iter().fold(vec![node], |nodes, &name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

/// The text of a child element.
pub fn value<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    below(node, &[name]).pop().and_then(|node| node.text()).map(str::trim)
}

/// How many tests a `<testset>` has. If it does not say, those are counted for which `exists` holds.
pub fn test_count(set: Node<'_, '_>, exists: impl Fn(usize) -> bool) -> Result<usize> {
    let Some(count) = value(set, "test-count") else {
        let stored = (1..=MOST_TESTS).take_while(|&number| exists(number)).count();
        return Ok(stored.max(below(set, &["tests", "test"]).len()));
    };
    let number = count.parse().ok().filter(|&count| count <= MOST_TESTS);
    number.with_context(|| format!("<test-count>: `{count}` is not a number up to {MOST_TESTS}"))
}

/// Fills in a pattern such as `tests/%02d.a`.
pub fn numbered(folder: &Path, pattern: &str, number: usize) -> PathBuf {
    let parts =
        pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    folder.join(parts.map_or_else(
        || pattern.to_owned(),
        |(before, (width, after))| {
            format!(
                "{before}{number:0width$}{after}",
                width = width.parse::<u8>().map_or(0, usize::from)
            )
        },
    ))
}
