//! Looks up values in the YAML files of other tools, with errors that name the file and the key.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use harness_base::text::{display_path, read_small_file, suggest};
use yaml_rust2::Yaml as Node;

use super::yaml_parser;

/// A parsed YAML file, which is a mapping or is empty.
pub struct YamlFile {
    /// The file's path, as messages show it.
    shown_path: String,
    root: Node,
}

impl YamlFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_replacing(path, &[])
    }

    /// Reads the file with each `(old, new)` replacement made in its text before it is parsed.
    pub fn read_replacing(path: &Path, replacements: &[(String, String)]) -> Result<Self> {
        let shown_path = display_path(path);
        let root =
            read_tree(path, replacements).with_context(|| format!("cannot read {shown_path}"))?;
        ensure!(
            matches!(root, Node::Hash(_) | Node::Null | Node::BadValue),
            "{shown_path}: expected keys and their values"
        );
        Ok(Self { shown_path, root })
    }

    /// The mapping at the top of the file.
    pub fn whole(&self) -> Yaml<'_> {
        Yaml { file: &self.shown_path, key: "", node: &self.root }
    }

    /// The value of a key at the top of the file, which may be absent.
    pub fn get(&self, key: &'static str) -> Yaml<'_> {
        self.whole().get(key)
    }
}

fn read_tree(path: &Path, replacements: &[(String, String)]) -> Result<Node> {
    let mut text = read_small_file(path)?;
    for (old, new) in replacements {
        text = text.replace(old, new);
    }
    yaml_parser::parse(&text)
}

/// A value in a YAML file, which knows its file and its key. It may be absent, so that look-ups can
/// be chained: `file.get("limits").get("memory")` is absent if either key is.
#[derive(Clone, Copy)]
pub struct Yaml<'a> {
    file: &'a str,
    key: &'a str,
    node: &'a Node,
}

impl<'a> Yaml<'a> {
    /// A value of no file, such as the contents of an optional file that is not there.
    pub fn absent() -> Self {
        Self { file: "", key: "", node: &Node::BadValue }
    }

    /// The value of a key of this mapping. It is absent if this is no mapping, or lacks the key.
    pub fn get(self, key: &'a str) -> Self {
        Self { key, node: &self.node[key], ..self }
    }

    /// Whether there is a value. A key with nothing after it has none.
    pub fn is_present(self) -> bool {
        !matches!(self.node, Node::BadValue | Node::Null)
    }

    /// This value if it is present, and otherwise `other`. It serves a key that has two spellings.
    pub fn or(self, other: Self) -> Self {
        if self.is_present() { self } else { other }
    }

    /// An error that begins with this value's file and key.
    pub fn error(self, cause: impl Display) -> Error {
        anyhow!("{}", self.located_message(cause))
    }

    /// The text after this value's file and key, as a warning or an error has it.
    pub fn located_message(self, text: impl Display) -> String {
        format!("{}: `{}`: {text}", self.file, self.key)
    }

    /// The path of the value's file, as messages show it.
    pub fn file(self) -> &'a str {
        self.file
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn is_mapping(self) -> bool {
        matches!(self.node, Node::Hash(_))
    }

    /// A mapping's values, each with its own [`key`](Self::key). Anything else has no entries.
    pub fn entries(self) -> Vec<Self> {
        let Node::Hash(mapping) = self.node else {
            return Vec::new();
        };
        let mut entries = Vec::new();
        for (key, node) in mapping {
            // YAML allows a list or a mapping as a key, which has no text to show.
            let key = scalar_text(key).unwrap_or("?");
            entries.push(Self { key, node, ..self });
        }
        entries
    }

    /// A warning for each key of this mapping that is not among `known`.
    pub fn unknown_key_warnings(self, known: &[&str]) -> Vec<String> {
        let mut warnings = Vec::new();
        for Self { file, key, .. } in self.entries() {
            if !known.contains(&key) {
                let suggestion = suggest(key, known.iter().copied());
                warnings.push(format!("{file}: the unknown key `{key}` is not read{suggestion}"));
            }
        }
        warnings
    }

    /// A string, a number or a boolean, as it is written.
    pub fn text(self) -> Option<String> {
        scalar_text(self.node).map(str::to_owned)
    }

    /// Whether the value is `true`, in any letter case.
    pub fn is_true(self) -> bool {
        scalar_text(self.node).is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// Parses the value's text, or returns `None` if it is absent. A list or a mapping is an error.
    pub fn parsed<T>(self, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>> {
        if !self.is_present() {
            return Ok(None);
        }
        let Some(text) = scalar_text(self.node) else {
            return Err(self.error("expected a single value"));
        };
        let value = parse(text).map_err(|cause| self.error(cause))?;
        Ok(Some(value))
    }

    /// A list's elements, or a mapping's values. In messages, each has the key of the whole.
    pub fn elements(self) -> Vec<Self> {
        match self.node {
            Node::Array(list) => list.iter().map(|node| Self { node, ..self }).collect(),
            Node::Hash(mapping) => mapping.values().map(|node| Self { node, ..self }).collect(),
            _ => Vec::new(),
        }
    }

    /// The texts in a list, or the words of a string: `[a, b]` and `a b` give the same.
    pub fn words(self) -> Vec<String> {
        if let Node::Array(list) = self.node {
            return list.iter().filter_map(scalar_text).map(str::to_owned).collect();
        }
        let text = scalar_text(self.node).unwrap_or_default();
        text.split_whitespace().map(str::to_owned).collect()
    }
}

/// The text of a string, a number or a boolean. The parser has made strings of whole numbers and
/// booleans.
fn scalar_text(node: &Node) -> Option<&str> {
    match node {
        Node::String(text) | Node::Real(text) => Some(text),
        _ => None,
    }
}
