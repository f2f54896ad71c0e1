//! Reads the YAML files of other tools, with errors that name the file and the key.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use harness_base::text::{display_path, read_small_file, suggest};
use yaml_rust2::parser::{Event, MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Yaml as Node, YamlLoader};

const DEEPEST_NESTING: usize = 64;
/// Counted in values and their bytes, with each alias as a copy of what it stands for.
const LARGEST_EXPANSION: usize = 16 << 20;
const COST_OF_A_VALUE: usize = 64;

pub struct YamlFile {
    file: String,
    root: Node,
}

impl YamlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_replacing(path, &[])
    }

    /// Reads the file with the first text of each pair replaced by the second.
    pub fn read_replacing(path: &Path, pairs: &[(String, String)]) -> Result<Self> {
        let load = || -> Result<Node> {
            let text = pairs
                .iter()
                .fold(read_small_file(path)?, |text, (old, new)| text.replace(old, new));
            check_size(&text)?;
            // Only this call reports a key that is there twice.
            YamlLoader::load_from_str(&text)?;
            let mut loader = TextLoader::default();
            Parser::new_from_str(&text).load(&mut loader, false)?;
            Ok(loader.0.documents().first().cloned().unwrap_or(Node::Null))
        };
        let root = load().with_context(|| format!("cannot read {}", display_path(path)))?;
        ensure!(
            matches!(root, Node::Hash(_) | Node::Null | Node::BadValue),
            "{}: expected keys and their values",
            display_path(path)
        );
        Ok(Self { file: display_path(path), root })
    }

    /// Stands for a file that is not there.
    pub fn empty() -> Self {
        Self { file: String::new(), root: Node::Null }
    }

    pub fn whole(&self) -> Yaml<'_> {
        Yaml { file: &self.file, key: "", node: &self.root }
    }

    pub fn get(&self, key: &'static str) -> Yaml<'_> {
        Yaml { file: &self.file, key, node: &self.root[key] }
    }
}

/// Keeps whole numbers as they are written, since `0011` in a case is not 11.
#[derive(Default)]
struct TextLoader(YamlLoader);

impl MarkedEventReceiver for TextLoader {
    fn on_event(&mut self, mut event: Event, mark: Marker) {
        if let Event::Scalar(text, style, ..) = &mut event
            && matches!(Node::from_str(text), Node::Integer(_) | Node::Boolean(_))
        {
            *style = TScalarStyle::DoubleQuoted;
        }
        self.0.on_event(event, mark);
    }
}

/// A few lines of aliases can stand for gigabytes, so this is worked out before they are expanded.
fn check_size(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let (mut total, mut open, mut anchors) = (0, Vec::new(), HashMap::new());
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::Scalar(value, _, anchor, _) => {
                total += COST_OF_A_VALUE + value.len();
                anchors.insert(anchor, COST_OF_A_VALUE + value.len());
            }
            Event::Alias(anchor) => total += anchors.get(&anchor).unwrap_or(&0),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, total));
                total += COST_OF_A_VALUE;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchors.extend(open.pop().map(|(anchor, before)| (anchor, total - before)))
            }
            _ => {}
        }
        ensure!(
            open.len() <= DEEPEST_NESTING,
            "it nests deeper than the limit of {DEEPEST_NESTING}"
        );
        ensure!(
            total <= LARGEST_EXPANSION,
            "it expands to more than the limit of {} MB",
            LARGEST_EXPANSION >> 20
        );
    }
}

/// A value, which may be absent.
#[derive(Clone, Copy)]
pub struct Yaml<'a> {
    file: &'a str,
    key: &'a str,
    node: &'a Node,
}

impl<'a> Yaml<'a> {
    pub fn get(self, key: &'a str) -> Self {
        Self { key, node: &self.node[key], ..self }
    }

    pub fn is_present(self) -> bool {
        !matches!(self.node, Node::BadValue | Node::Null)
    }

    /// The first of two spellings that is there.
    pub fn or(self, other: Self) -> Self {
        if self.is_present() { self } else { other }
    }

    pub fn error(self, cause: impl std::fmt::Display) -> Error {
        anyhow!("{}", self.remark(cause))
    }

    pub fn remark(self, text: impl std::fmt::Display) -> String {
        format!("{}: `{}`: {text}", self.file, self.key)
    }

    pub fn file(self) -> &'a str {
        self.file
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn is_mapping(self) -> bool {
        matches!(self.node, Node::Hash(_))
    }

    /// A mapping's values, each of which knows its key.
    pub fn entries(self) -> Vec<Self> {
        let Node::Hash(map) = self.node else { return Vec::new() };
        let entry = |(key, node): (&'a Node, &'a Node)| match key {
            Node::String(key) | Node::Real(key) => Self { key, node, ..self },
            _ => Self { key: "?", node, ..self },
        };
        map.iter().map(entry).collect()
    }

    /// A warning for each key of a mapping that is not among these.
    pub fn unknown_keys(self, known: &[&str]) -> Vec<String> {
        let warning = |entry: Self| {
            let nearest = suggest(entry.key, known.iter().copied());
            format!("{}: the unknown key `{}` is not read{nearest}", self.file, entry.key)
        };
        self.entries()
            .into_iter()
            .filter(|entry| !known.contains(&entry.key))
            .map(warning)
            .collect()
    }

    /// A string, a number or a boolean, as text.
    pub fn text(self) -> Option<String> {
        match self.node {
            Node::String(text) | Node::Real(text) => Some(text.clone()),

            _ => None,
        }
    }

    pub fn is_true(self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn parsed<T>(self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>> {
        let parse = || {
            self.text()
                .ok_or_else(|| "expected a single value".to_owned())
                .and_then(|text| parse(&text))
        };
        self.is_present().then(parse).transpose().map_err(|cause| self.error(cause))
    }

    /// A list's elements, or a mapping's values.
    pub fn elements(self) -> Vec<Self> {
        let nodes: Vec<&Node> = match self.node {
            Node::Array(list) => list.iter().collect(),
            Node::Hash(map) => map.values().collect(),
            _ => Vec::new(),
        };
        nodes.into_iter().map(|node| Self { node, ..self }).collect()
    }

    /// A list of words, or one string of them.
    pub fn words(self) -> Vec<String> {
        match (self.node, self.text()) {
            (Node::Array(_), _) => self.elements().into_iter().filter_map(Self::text).collect(),
            (_, text) => {
                text.iter().flat_map(|text| text.split_whitespace()).map(str::to_owned).collect()
            }
        }
    }
}
