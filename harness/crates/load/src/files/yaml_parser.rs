//! Parses YAML text into a tree in which numbers and booleans keep their spelling. It refuses a
//! text that would take too much stack or memory.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use yaml_rust2::parser::{Event, MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Yaml as Node, YamlLoader};

/// A text whose lists and mappings nest deeper is refused, since loading it could overflow the
/// stack.
const DEEPEST_NESTING: usize = 64;
/// The limit on the size of the tree, in which each alias is a copy of what it stands for.
const LARGEST_TREE_MB: usize = 16;
const LARGEST_TREE_BYTES: usize = LARGEST_TREE_MB * 1024 * 1024;
/// What each scalar, list or mapping counts towards that limit, besides its text.
const BYTES_PER_NODE: usize = 64;

/// The tree of the text's first document, or `Null` if there is none.
pub fn parse(text: &str) -> Result<Node> {
    // YAML forbids NUL, but the parser takes it for the end of the text, and drops what follows.
    ensure!(!text.contains('\0'), "it has a NUL byte; save it as UTF-8");
    check_size(text)?;
    // The text is loaded once only to find a key that is there twice, which is not reported when
    // `SpellingLoader` loads it.
    YamlLoader::load_from_str(text)?;

    let mut loader = SpellingLoader::default();
    let reads_every_document = false;
    Parser::new_from_str(text).load(&mut loader, reads_every_document)?;
    Ok(loader.inner.documents().first().cloned().unwrap_or(Node::Null))
}

/// A loader that treats whole numbers and booleans as if they were quoted. Otherwise a case whose
/// input is `0011` would be given `11`.
#[derive(Default)]
struct SpellingLoader {
    inner: YamlLoader,
}

impl MarkedEventReceiver for SpellingLoader {
    fn on_event(&mut self, mut event: Event, mark: Marker) {
        if let Event::Scalar(text, style, ..) = &mut event
            && matches!(Node::from_str(text), Node::Integer(_) | Node::Boolean(_))
        {
            *style = TScalarStyle::DoubleQuoted;
        }
        self.inner.on_event(event, mark);
    }
}

/// A list or a mapping whose end has not been reached yet.
struct OpenCollection {
    anchor: usize,
    /// The size of the tree before the collection began.
    bytes_before: usize,
}

/// Fails if the tree would be too deep or too large. A few lines of aliases can stand for
/// gigabytes, so the size is added up from the parser's events, without building the tree.
fn check_size(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut total_bytes = 0;
    let mut open: Vec<OpenCollection> = Vec::new();
    let mut bytes_by_anchor: HashMap<usize, usize> = HashMap::new();
    loop {
        let (event, _) = parser.next_token()?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::Scalar(value, _, anchor, _) => {
                let bytes = BYTES_PER_NODE + value.len();
                total_bytes += bytes;
                bytes_by_anchor.insert(anchor, bytes);
            }
            Event::Alias(anchor) => total_bytes += bytes_by_anchor.get(&anchor).unwrap_or(&0),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(OpenCollection { anchor, bytes_before: total_bytes });
                total_bytes += BYTES_PER_NODE;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some(ended) = open.pop() {
                    bytes_by_anchor.insert(ended.anchor, total_bytes - ended.bytes_before);
                }
            }
            _ => {}
        }
        ensure!(
            open.len() <= DEEPEST_NESTING,
            "it nests deeper than the limit of {DEEPEST_NESTING}"
        );
        ensure!(
            total_bytes <= LARGEST_TREE_BYTES,
            "it expands to more than the limit of {LARGEST_TREE_MB} MB"
        );
    }
}
