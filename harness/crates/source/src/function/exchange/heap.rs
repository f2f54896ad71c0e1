//! The nodes that pass between the harness and a driver, each known by its number.

use std::fmt::Write;

use harness_model::ObjectKind;
use serde_json::Value;

use crate::function::classes::{FieldType, class_of};

/// The key of the JSON object that stands for a node.
const NUMBER: &str = "@";

#[derive(Clone, PartialEq)]
enum FieldValue {
    Plain(Value),
    Link(Option<usize>),
    Links(Vec<usize>),
}

#[derive(Clone, PartialEq)]
struct HeapNode {
    kind: ObjectKind,
    fields: Vec<FieldValue>,
}

#[derive(Clone, Default)]
pub struct Heap {
    nodes: Vec<HeapNode>,
}

pub fn reference(node: Option<usize>) -> String {
    node.map_or_else(|| "null".to_owned(), |number| format!("{{\"{NUMBER}\":{number}}}"))
}

impl Heap {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a node with no links. `values` are those of its other fields.
    pub fn add(&mut self, kind: ObjectKind, values: &[Value]) -> usize {
        let mut values = values.iter().cloned();
        let fields = class_of(kind).fields.iter().map(|(_, field_type)| match field_type {
            FieldType::Link => FieldValue::Link(None),
            FieldType::Links => FieldValue::Links(Vec::new()),
            _ => FieldValue::Plain(values.next().unwrap_or_default()),
        });
        self.nodes.push(HeapNode { kind, fields: fields.collect() });
        self.nodes.len() - 1
    }

    pub fn kind(&self, node: usize) -> ObjectKind {
        self.nodes[node].kind
    }

    fn place(&self, node: usize, name: &str) -> Option<usize> {
        class_of(self.kind(node)).fields.iter().position(|(field, _)| *field == name)
    }

    fn field(&self, node: usize, name: &str) -> Option<&FieldValue> {
        self.place(node, name).map(|place| &self.nodes[node].fields[place])
    }

    pub fn value(&self, node: usize, name: &str) -> &Value {
        if let Some(FieldValue::Plain(value)) = self.field(node, name) {
            value
        } else {
            &Value::Null
        }
    }

    pub fn link(&self, node: usize, name: &str) -> Option<usize> {
        if let Some(FieldValue::Link(link)) = self.field(node, name) { *link } else { None }
    }

    pub fn links(&self, node: usize, name: &str) -> &[usize] {
        if let Some(FieldValue::Links(links)) = self.field(node, name) { links } else { &[] }
    }

    /// Sets a link, or adds one to a list of them. It does nothing if the class has no such field.
    pub fn join(&mut self, node: usize, name: &str, other: usize) {
        match self.place(node, name).map(|place| &mut self.nodes[node].fields[place]) {
            Some(FieldValue::Links(links)) => links.push(other),
            Some(field) => *field = FieldValue::Link(Some(other)),
            None => {}
        }
    }

    /// Whether any of the first `count` nodes can be reached from this one.
    pub fn reaches_below(&self, start: usize, count: usize) -> bool {
        let (mut pending, mut is_seen) = (vec![start], vec![false; self.len()]);
        while let Some(node) = pending.pop() {
            if node < count {
                return true;
            }
            for field in self.nodes[node].fields.iter().filter(|_| !is_seen[node]) {
                match field {
                    FieldValue::Link(link) => pending.extend(link),
                    FieldValue::Links(links) => pending.extend(links),
                    FieldValue::Plain(_) => {}
                }
            }
            is_seen[node] = true;
        }
        false
    }

    pub fn starts_with(&self, earlier: &Self) -> bool {
        self.nodes.starts_with(&earlier.nodes)
    }

    /// The three lines of a driver's input that give the classes, each node's class, and the fields.
    pub fn as_lines(&self, classes: &[ObjectKind]) -> String {
        let describe = |&kind: &ObjectKind| {
            let class = class_of(kind);
            class.fields.iter().fold(class.name.to_owned(), |text, (field, _)| text + " " + field)
        };
        let index_of = |node: &HeapNode| {
            classes.iter().position(|&kind| class_of(kind).name == class_of(node.kind).name)
        };
        let indices = Value::from_iter(self.nodes.iter().map(index_of));
        let mut text =
            format!("{}\n{indices}\n", Vec::from_iter(classes.iter().map(describe)).join("\t"));
        for (index, field) in self.nodes.iter().flat_map(|node| &node.fields).enumerate() {
            text.extend((index > 0).then_some('\t'));
            _ = match field {
                FieldValue::Plain(value) => write!(text, "{value}"),
                FieldValue::Link(link) => text.write_str(&reference(*link)),
                FieldValue::Links(links) => {
                    let links = Vec::from_iter(links.iter().map(|&link| reference(Some(link))));
                    write!(text, "[{}]", links.join(","))
                }
            };
        }
        text + "\n"
    }

    /// Takes in the nodes that a driver has written after a call, both new and changed ones.
    pub fn update(&mut self, rows: &str, classes: &[ObjectKind]) -> Result<(), String> {
        let unreadable = || "a node of the result has a value that JSON cannot hold".to_owned();
        let rows: Vec<Vec<Value>> = serde_json::from_str(rows).map_err(|_| unreadable())?;
        let number_of = |row: &[Value]| Some(row.first()?.as_u64()? as usize);
        let new = rows.iter().filter(|row| number_of(row) >= Some(self.len())).count();
        let blank = HeapNode { kind: ObjectKind::Iterator, fields: Vec::new() };
        self.nodes.resize(self.len() + new, blank);
        for row in &rows {
            let number =
                number_of(row).filter(|&number| number < self.len()).ok_or_else(unreadable)?;
            let is_named =
                |kind: &&ObjectKind| row.get(1).is_some_and(|name| name == class_of(**kind).name);
            let kind = *classes.iter().find(is_named).ok_or_else(unreadable)?;
            let fields =
                class_of(kind).fields.iter().enumerate().map(|(index, &(name, field_type))| {
                    let value = row.get(index + 2).unwrap_or(&Value::Null);
                    self.field_from(value, field_type).ok_or_else(|| {
                        format!("a node's `{name}` holds something that is not a node")
                    })
                });
            self.nodes[number] = HeapNode { kind, fields: fields.collect::<Result<_, _>>()? };
        }
        Ok(())
    }

    fn field_from(&self, value: &Value, field_type: FieldType) -> Option<FieldValue> {
        Some(match (field_type, value) {
            (FieldType::Link, Value::Null) => FieldValue::Link(None),
            (FieldType::Link, _) => FieldValue::Link(Some(self.node_in(value)?)),
            (FieldType::Links, Value::Null) => FieldValue::Links(Vec::new()),
            (FieldType::Links, _) => FieldValue::Links(
                value.as_array()?.iter().map(|link| self.node_in(link)).collect::<Option<_>>()?,
            ),
            _ => FieldValue::Plain(value.clone()),
        })
    }

    /// The node that a value stands for, if it is a reference.
    pub fn node_in(&self, value: &Value) -> Option<usize> {
        value.get(NUMBER)?.as_u64().map(|number| number as usize).filter(|&it| it < self.len())
    }
}
